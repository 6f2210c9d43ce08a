"""Linking an existing translation to its source, and mending the links and the source."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from annotator.domain.bodies import Kind
from annotator.domain.catalogue import Document, Imported, Segment, Sentence, Topic
from annotator.domain.errors import AnnotatorError
from annotator.domain.ids import digest, new_id
from annotator.domain.tasks.translation import Translation
from annotator.domain.work import Answer, Revision, Slot, State
from annotator.project.records import documents, segments, work
from annotator.project.records.handle import Project
from annotator.project.topics import corrections
from annotator.store.transaction import Transaction
from annotator.text.length import measure


@dataclass(frozen=True)
class Aligned:
    """A row of an imported translation: the positions of its source sentences, and its text."""

    sources: tuple[int, ...]
    body: Translation


def align_text(sentences: Sequence[Sentence], text: str, language: str) -> list[Aligned]:
    """Rows that add up to exactly the text. This needs no file, so it runs before the write."""
    from annotator.text.translation.alignment import align

    source, spans = "", []
    for sentence in sentences:
        spans.append((len(source), len(source) + len(sentence.text)))
        source += sentence.text + sentence.after
    links = align(source, spans, text, language)
    starts = [link.start for link in links[1:]] + [len(text)]
    return [
        Aligned(
            link.sources,
            Translation(
                text[link.start : link.end], "" if n else text[: link.start], text[link.end : until]
            ),
        )
        for n, (link, until) in enumerate(zip(links, starts, strict=True))
    ]


def put_translation(
    tx: Transaction, document: Document, language: str, rows: Sequence[Aligned]
) -> bool:
    """Stores an aligned translation, and returns whether it was new."""
    revisions = link_translation(tx, document, language, rows)
    work.append(tx, revisions)
    return bool(revisions)


def link_translation(
    tx: Transaction, document: Document, language: str, rows: Sequence[Aligned]
) -> list[Revision]:
    """Makes an aligned translation's rows. The caller appends their revisions, many at once.

    It replaces an earlier import, but never what people have typed.
    """
    text = "".join(row.body.before + row.body.text + (row.body.after or "") for row in rows)
    mark = Imported(digest(document.id, language, text))
    if tx.find(Imported, id=mark.id):
        return []
    held = work.answers(
        tx, tx.all(Slot, subject=document.id, language=language, kind=Kind.TRANSLATION)
    )
    if any(head.time or head.author for answer in held for head in answer.heads):
        if documents.readings(tx, [document], language)[0].text == text:
            return []
        raise AnnotatorError(
            "People have already worked on this translation here, and a whole text would replace "
            "their work. Bring changes in as XLIFF or a two-column sheet."
        )
    ids = [sentence.id for sentence in documents.sentences_of(tx, document.id)]
    linked = segments.relink(
        tx, document, language, [tuple(ids[n] for n in r.sources) for r in rows]
    )
    revised = [
        answer.revised(row.body, "", submitted=True, time="")
        for answer, row in zip(_answers(tx, linked), rows, strict=True)
    ]
    tx.add([mark])
    return [answer.heads[0] for answer in revised]


def _answers(tx: Transaction, rows: Sequence[Segment]) -> list[Answer]:
    slots = tx.by_id(Slot, id=[row.id for row in rows])
    return work.answers(tx, [slots[row.id] for row in rows])


def _joined(tx: Transaction, rows: Sequence[Segment]) -> Translation:
    sentences = tx.by_id(Sentence, document_id=rows[0].document_id)
    answers = _answers(tx, rows)
    if any(answer.state is State.FORKED for answer in answers):
        raise AnnotatorError("One of these rows has two versions. Settle that in Overview first.")
    bodies = [answer.read(Translation) for answer in answers]
    sources = ([sentences[id] for id in row.sentence_ids] for row in rows)
    text = documents.running_text(zip(bodies, sources, strict=True), rows[0].language)
    filled = [body for body in bodies if body.text] or bodies
    return Translation(text.strip(), filled[0].before, filled[-1].after)


def _place(tx: Transaction, segment_id: str) -> tuple[Document, list[Segment], int]:
    segment = tx.get(Segment, segment_id)
    rows = segments.of_document(tx, segment.document_id, segment.language)
    return tx.get(Document, segment.document_id), rows, rows.index(segment)


def _rewrite(
    tx: Transaction, rows: Sequence[Segment], bodies: Sequence[Translation], done: bool
) -> None:
    answers = zip(_answers(tx, rows), bodies, strict=True)
    written = ((a, body) for a, body in answers if a.heads or body != Translation())
    revised = [answer.revised(body, "", submitted=done) for answer, body in written]
    work.append(tx, [answer.heads[0] for answer in revised])


def join_rows(project: Project, segment_id: str) -> None:
    """Makes one row of this one and the next, in this language only."""
    with project.organize() as tx:
        document, rows, at = _place(tx, segment_id)
        pair = rows[at : at + 2]
        if len(pair) < 2:
            raise AnnotatorError("This is the last row, so there is none to join it with.")
        body, done = _joined(tx, pair), all(a.state is State.DONE for a in _answers(tx, pair))
        group = pair[0].sentence_ids + pair[1].sentence_ids
        linked = segments.relink(tx, document, rows[0].language, [group], slice(at, at + 2))
        _rewrite(tx, linked, [body], done)


def split_row(project: Project, segment_id: str, sentences: int, offset: int) -> None:
    """Makes two rows: the first keeps that many source sentences, and the text up to `offset`."""
    with project.organize() as tx:
        document, rows, at = _place(tx, segment_id)
        body, ids = _joined(tx, rows[at : at + 1]), rows[at].sentence_ids
        done = _answers(tx, rows[at : at + 1])[0].state is State.DONE
        first, second = body.text[:offset].rstrip(), body.text[offset:].lstrip()
        if not (first or ids[:sentences]) or not (second or ids[sentences:]):
            raise AnnotatorError("Each of the two rows needs a source sentence or some text.")
        between = body.text[len(first) : len(body.text) - len(second)]
        groups = [ids[:sentences], ids[sentences:]]
        linked = segments.relink(tx, document, rows[0].language, groups, slice(at, at + 1))
        halves = [Translation(first, body.before, between), Translation(second, "", body.after)]
        if not (first and second):  # the half with the text keeps the white space round it
            blank = Translation() if body.after is None else Translation("", "", "")
            halves = [body if text else blank for text in (first, second)]
        _rewrite(tx, linked, halves, done)


def rewrite_source(
    project: Project, sentence_ids: Sequence[str], texts: Sequence[str], same_meaning: bool = False
) -> None:
    """Replaces neighbouring source sentences: a correction, a split or a join.

    Every language keeps its translation, which goes stale. So do the summaries and their
    grades if words change, unless the organizer says that they have the `same_meaning`.
    """
    if not (texts := [text.strip() for text in texts if text.strip()]):
        raise AnnotatorError("A source sentence cannot be empty.")
    with project.organize() as tx:
        old = tx.all(Sentence, "position", id=sentence_ids)
        if [sentence.text for sentence in old] == texts:
            return
        document = tx.get(Document, old[0].document_id)
        ids = tuple(sentence.id for sentence in old)
        new = [replace(old[0], id=new_id(), text=t, after=" ", replaces=ids) for t in texts]
        new[-1] = replace(new[-1], after=old[-1].after)
        every = documents.sentences_of(tx, document.id)
        every[old[0].position : old[-1].position + 1] = new
        tx.put(replace(sentence, retired=True) for sentence in old)
        tx.put(replace(sentence, position=n) for n, sentence in enumerate(every))
        words = measure("".join(sentence.text + sentence.after for sentence in every))
        tx.update(Document, {"id": document.id}, words=words)
        for language in tx.get(Topic, document.topic_id).targets(tx.settings):
            _follow(tx, document, language, ids, tuple(sentence.id for sentence in new))
        if rewords(old, texts) and not same_meaning:
            before = " ".join(sentence.text for sentence in old)
            corrections.meaning_changed(tx, document.topic_id, before, " ".join(texts))


def rewords(old: Sequence[Sentence], texts: Sequence[str]) -> bool:
    """A split or a join alone changes no word."""
    return "".join("".join(s.text for s in old).split()) != "".join("".join(texts).split())


def _follow(
    tx: Transaction, document: Document, language: str, old: segments.Group, new: segments.Group
) -> None:
    rows = segments.of_document(tx, document.id, language)
    touched = [n for n, row in enumerate(rows) if set(row.sentence_ids) & set(old)]
    if not touched:
        return
    span = slice(touched[0], touched[-1] + 1)
    held = [id for row in rows[span] for id in row.sentence_ids]
    lead, tail = tuple(held[: held.index(old[0])]), tuple(held[held.index(old[-1]) + 1 :])
    replacement: list[tuple[str, ...]] = [(id,) for id in new]
    replacement[0] = lead + replacement[0]
    replacement[-1] += tail
    if len(touched) > 1 and (joined := _joined(tx, rows[span])).text:
        # Written against the old source, so that the joined row is stale like any other.
        _rewrite(tx, rows[span][:1], [joined], done=False)
    segments.relink(tx, document, language, replacement, span)
