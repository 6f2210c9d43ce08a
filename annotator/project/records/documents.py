"""A document's text in each language."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence

import regex

from annotator.domain.bodies import Kind
from annotator.domain.catalogue import Document, Reading, Segment, Sentence, Topic
from annotator.domain.ids import new_id
from annotator.domain.languages import is_unspaced
from annotator.domain.tasks.translation import Translation
from annotator.domain.work import State
from annotator.project.records.handle import Project
from annotator.store import queries
from annotator.store.transaction import Transaction

_LONGEST_HEADING = 200


def split(
    document_id: str, text: str, language: str, *, headed: bool = True
) -> tuple[str, list[Sentence]]:
    """The white space that leads a text, and its sentences. Together they are the text.

    A `headed` text may start with title and date lines.
    """
    # Slow to load, and most sittings only read documents.
    from annotator.text.dates import article_head
    from annotator.text.sentences import sentence_spans

    start = article_head(text, [language]).body_start if headed else 0
    lines = [line.span() for line in regex.finditer(r"\S(?:[^\n]*\S)?", text[:start])]
    if any(end - begin > _LONGEST_HEADING for begin, end in lines):
        start, lines = 0, []
    spans = lines + [(start + a, start + b) for a, b in sentence_spans(text[start:], language)]
    starts = [begin for begin, _ in spans] + [len(text)]
    return text[: starts[0]], [
        Sentence(new_id(), document_id, n, text[a:b], text[b : starts[n + 1]], heading=b <= start)
        for n, (a, b) in enumerate(spans)
    ]


def of_topic(tx: Transaction, topic_id: str) -> list[Document]:
    """In date order."""
    found = tx.all(Document, topic_id=topic_id, removed=False)
    return sorted(found, key=lambda document: document.chronology)


def language_of(tx: Transaction, topic_id: str) -> str:
    """The language in which a topic's documents were written."""
    return tx.get(Topic, topic_id).language


def sentences_of(tx: Transaction, document_id: str) -> list[Sentence]:
    return tx.all(Sentence, "position", document_id=document_id, retired=False)


def space_after(body: Translation, sources: Sequence[Sentence], language: str) -> str:
    """What follows a translated row: its own white space if imported, else the source's."""
    if body.after is not None:
        return body.after
    after = sources[-1].after if sources else ""
    if "\n" in after:
        return after
    return "" if is_unspaced(language) else " "


def running_text(rows: Iterable[tuple[Translation, Sequence[Sentence]]], language: str) -> str:
    pieces = []
    for body, sources in rows:
        after = space_after(body, sources, language)
        if body.text or "\n" in after or body.after is not None:
            pieces.append(body.before + body.text + after)
    return "".join(pieces).rstrip(" ") if pieces and body.after is None else "".join(pieces)


def readings(tx: Transaction, documents: Sequence[Document], language: str) -> list[Reading]:
    """A topic's documents in one language, as far as their translation has come."""
    ids = [document.id for document in documents]
    if tx.identity.owner:
        sent = {r.document_id: r for r in tx.all(Reading, document_id=ids, language=language)}
        return [sent.get(id) or Reading(id, language, "", "", complete=False) for id in ids]
    sentences = tx.all(Sentence, "position", document_id=ids, retired=False)
    topic_ids = {document.topic_id for document in documents}
    if all(language == own for own in tx.values(Topic, "language", id=topic_ids)):
        own = defaultdict(list)
        for sentence in sentences:
            own[sentence.document_id].append(sentence)
        return [_original(document, own[document.id], language) for document in documents]
    work = queries.current_work(tx, subject=ids, kind=Kind.TRANSLATION, language=language)
    bodies = {slot.id: revision.read(Translation) for slot, revision in work}
    done = {slot.id for slot, _ in work if slot.state is State.DONE}
    rows = defaultdict(list)
    for segment in tx.all(Segment, "position", document_id=ids, language=language, retired=False):
        rows[segment.document_id].append(segment)
    by_id = {sentence.id: sentence for sentence in sentences}
    return [_translated(id, language, rows[id], by_id, bodies, done) for id in ids]


def _original(document: Document, sentences: Sequence[Sentence], language: str) -> Reading:
    text = document.lead + "".join(s.text + s.after for s in sentences)
    body = "".join(s.text + s.after for s in sentences if not s.heading)
    return Reading(document.id, language, text, body, complete=True)


def _translated(
    document_id: str,
    language: str,
    segments: Sequence[Segment],
    sentences: Mapping[str, Sentence],
    bodies: Mapping[str, Translation],
    done: set[str],
) -> Reading:
    rows = [
        (bodies.get(segment.id, Translation()), [sentences[id] for id in segment.sentence_ids])
        for segment in segments
    ]
    past_heading = (n for n, (_, own) in enumerate(rows) if any(not s.heading for s in own))
    body = running_text(rows[next(past_heading, len(rows)) :], language)
    complete = bool(segments) and all(segment.id in done for segment in segments)
    return Reading(document_id, language, running_text(rows, language), body, complete)


def read_topic(project: Project, topic_id: str, language: str) -> list[tuple[Document, Reading]]:
    """A topic's documents in date order. One that is not fully translated comes as its source."""
    with project.read() as tx:
        documents = of_topic(tx, topic_id)
        found = readings(tx, documents, language)
        for n, document in enumerate(documents):
            if not found[n].complete:
                [found[n]] = readings(tx, [document], language_of(tx, topic_id))
        return list(zip(documents, found, strict=True))
