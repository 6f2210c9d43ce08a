"""A bundle's documents, with their sentences and links exactly as they were exported."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

from annotator.domain.catalogue import Document, Imported, Segment, Sentence
from annotator.domain.errors import AnnotatorError
from annotator.domain.grouping import grouped
from annotator.domain.ids import digest, new_id
from annotator.domain.languages import language_name
from annotator.domain.progress import Progress
from annotator.domain.study.settings import Role
from annotator.domain.tasks.review import Review
from annotator.domain.tasks.translation import Translation
from annotator.domain.work import Answer, Revision, Slot, State
from annotator.formats.articles.record import ArticleRecord
from annotator.formats.bundle.rows import AlignedRow, ArticleRow, Bundle, SourceSentenceRow
from annotator.project.importing.bundle_names import BundleNames
from annotator.project.importing.plan import ImportReport
from annotator.project.records import documents, segments, work
from annotator.project.topics import article_pool, topics
from annotator.store.transaction import Transaction

_BATCH = 30
_REVIEWS = {
    "accepted": Review("accepted"),
    "edited": Review("edited"),
    "returned": Review("returned"),
}

Link = tuple[Segment, AlignedRow]


@dataclass(frozen=True)
class Original:
    row: ArticleRow
    sentences: Sequence[SourceSentenceRow]
    entry: article_pool.PreparedArticle

    @property
    def key(self) -> tuple[str, int]:
        return self.row.topic, self.row.number

    def mark(self, document: Document) -> Imported:
        """Lets a source that was corrected here be known again."""
        return Imported(digest(document.id, self.entry.text.text))


def entries_of(bundle: Bundle, licence: str, progress: Progress) -> list[Original]:
    """The slow part, which needs no file."""
    sentences = grouped(((row.topic, row.number), row) for row in bundle.source_sentences)
    found, languages = [], bundle.source_languages
    for done, row in enumerate(bundle.articles):
        progress("Reading the documents", done / len(bundle.articles))
        own = sentences[row.topic, row.number]
        text = row.lead + "".join(sentence.text + sentence.after for sentence in own)
        record = ArticleRecord(
            row.title,
            row.date,
            text,
            categories=row.categories,
            url=row.url,
            origin=row.origin,
            licence=row.licence,
        )
        entry = article_pool.entry(record, languages[row.topic], licence)
        found.append(Original(row, own, entry))
    return found


def put_documents(
    places: BundleNames,
    bundle: Bundle,
    originals: Sequence[Original],
    report: ImportReport,
    progress: Progress,
) -> None:
    tx = places.tx
    new = [each for each in originals if each.key not in places.documents]
    grown = {places.topics[each.row.topic] for each in new}
    before = {id: documents.of_topic(tx, id) for id in grown}
    if new:
        article_pool.put(tx, [each.entry for each in new])
        article_pool.flag_duplicates(tx)
    for each in new:
        places.documents[each.key] = _put_source(tx, places.topics[each.row.topic], each)
    report.added["source document"] += len(new)
    same = {each.key for each in originals if _is_same(tx, places.documents[each.key], each)}
    report.note(
        "Changed in this project, so its translations are left out",
        "document",
        [f"{each.row.topic} {each.row.number}" for each in originals if each.key not in same],
    )
    rows = (row for row in bundle.aligned_sentences if (row.topic, row.number) in same)
    translations = grouped(((row.topic, row.number, row.language), row) for row in rows)
    _put_translations(places, list(translations.values()), report, progress)
    for id in grown:
        topics.documents_changed(tx, id, before[id])


def _put_source(tx: Transaction, topic_id: str, original: Original) -> Document:
    row, article = original.row, original.entry.article
    about = (row.number, row.title, row.date, article.words, row.lead)
    document = Document(new_id(), topic_id, article.id, *about)
    tx.put([document])
    tx.put(
        Sentence(new_id(), document.id, each.position, each.text, each.after, each.heading)
        for each in original.sentences
    )
    tx.add([original.mark(document)])
    return document


def _is_same(tx: Transaction, document: Document, original: Original) -> bool:
    """Whether the bundle's links fit the project's sentences. Another text is an error."""
    held = documents.sentences_of(tx, document.id)
    if [each.text for each in held] == [each.text for each in original.sentences]:
        return not document.removed
    text = document.lead + "".join(each.text + each.after for each in held)
    known = tx.find(Imported, id=original.mark(document).id)
    if known or text.split() == original.entry.text.text.split():
        return False
    raise AnnotatorError(
        f"The project's topic {original.row.topic} has another text than the bundle as document "
        f'{document.number} ("{document.title}"). Import the bundle into a new project.'
    )


def _put_translations(
    places: BundleNames,
    translations: Sequence[Sequence[AlignedRow]],
    report: ImportReport,
    progress: Progress,
) -> None:
    tx, kept = places.tx, []
    forks = tx.count(Slot, state=State.FORKED)
    for start in range(0, len(translations), _BATCH):
        progress("Storing the translations", start / len(translations))
        links: list[Link] = []
        for rows in translations[start : start + _BATCH]:
            first = rows[0]
            if (own := _link(tx, places.documents[first.topic, first.number], rows)) is None:
                kept.append(f"{first.topic} {first.number} in {language_name(first.language)}")
            links += own or ()
        changed = _put_texts(places, [link for link in links if link[1].status != "unfinished"])
        report.added["translation"] += len({(r.topic, r.number, r.language) for r in changed})
        report.added["review"] += _put_reviews(places, links)
    report.note("Linked otherwise and worked on here, so left out", "translation", kept)
    if tx.count(Slot, state=State.FORKED) > forks:
        report.notes.append(
            "Some translated sentences differ from what people entered here. Both versions are "
            "kept; choose between them in Overview."
        )


def _link(tx: Transaction, document: Document, rows: Sequence[AlignedRow]) -> list[Link] | None:
    """The rows' segments. None if making them would undo people's work."""
    language = rows[0].language
    mark = Imported(digest(document.id, rows))
    if tx.find(Imported, id=mark.id):
        return []
    ids = [sentence.id for sentence in documents.sentences_of(tx, document.id)]
    groups = [tuple(ids[n] for n in row.source_positions) for row in rows]
    held = segments.of_document(tx, document.id, language)
    if [segment.sentence_ids for segment in held] != groups:
        slot_ids = [id for segment in held for id in (segment.id, segment.review_id)]
        if any(tx.values(Revision, "time", slot_id=slot_ids)):
            return None
        held = segments.relink(tx, document, language, groups)
    # The second keeps the same text, imported as a whole, from being aligned afresh.
    text = "".join(row.before + row.text + row.after for row in rows)
    tx.add([mark, Imported(digest(document.id, language, text))])
    return list(zip(held, rows, strict=True))


def _histories(tx: Transaction, ids: Sequence[str]) -> Mapping[str, tuple[Answer, list[Revision]]]:
    """Each slot's answer, and all its revisions that were made for its present basis."""
    revisions = defaultdict(list, grouped((r.slot_id, r) for r in tx.all(Revision, slot_id=ids)))
    return {
        slot.id: (Answer.of(slot, own), [each for each in own if each.basis == slot.basis])
        for slot in tx.all(Slot, id=ids)
        for own in [revisions[slot.id]]
    }


def _put_texts(places: BundleNames, links: Sequence[Link]) -> list[AlignedRow]:
    """A text that its row ever held is skipped. One that meets a person's own forks from it."""
    held = _histories(places.tx, [segment.id for segment, _ in links])
    new, changed = list[Revision](), []
    for segment, row in links:
        answer, history = held[segment.id]
        if row.text.strip() not in (each.read(Translation).text.strip() for each in history):
            imported = Answer(answer.slot, tuple(head for head in answer.heads if not head.time))
            author = places.person(row.language, Role.TRANSLATOR, row.translator)
            body = Translation(row.text, row.before, row.after)
            new += imported.revised(body, author, submitted=True, time="").heads
            changed.append(row)
    work.append(places.tx, new)
    return changed


def _put_reviews(places: BundleNames, links: Sequence[Link]) -> int:
    """A verdict holds only for the text that it was given on, and replaces none given here."""
    reviewed = [link for link in links if link[1].status in _REVIEWS]
    held = _histories(places.tx, [id for it, _ in reviewed for id in (it.id, it.review_id)])
    new: list[Revision] = []
    for segment, row in reviewed:
        translation, (answer, history) = held[segment.id][0], held[segment.review_id]
        text = translation.read(Translation).text
        fits = translation.state is State.DONE and text.strip() == row.text.strip()
        known = any(each.time or each.read(Review).verdict == row.status for each in history)
        if fits and not known:
            author = places.person(row.language, Role.REVIEWER, row.reviewer)
            body = replace(_REVIEWS[row.status], comment=row.comment, seen=text)
            new += answer.revised(body, author, submitted=True, time="").heads
    work.append(places.tx, new)
    return len(new)
