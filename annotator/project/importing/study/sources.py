"""The topics of a study's tables, with their sources and references."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace

from annotator.domain.bodies import Kind
from annotator.domain.catalogue import ArticleText, Document, Sentence, System, Topic
from annotator.domain.grouping import grouped
from annotator.domain.ids import new_id
from annotator.domain.progress import Progress
from annotator.domain.study.settings import Role
from annotator.domain.tasks.summary import Summary
from annotator.domain.wording import counted, shortened
from annotator.domain.work import Answer, Revision, Slot, State
from annotator.formats.articles.record import ArticleRecord
from annotator.formats.study.record import ReferenceRecord, SourceRecord
from annotator.formats.study.rows import sources_key, spaceless
from annotator.project.importing.credits import credit
from annotator.project.importing.names import Topics, fault, short_place
from annotator.project.importing.plan import ImportReport, Options
from annotator.project.records import documents, people, slots, work
from annotator.project.topics import article_pool, topics
from annotator.store.transaction import Transaction
from annotator.text.dates import DateError, read_date

_LONGEST_TITLE = 80
_CORRECTION = 90  # percent alike, from which a reference is a new version of one that is held

Place = tuple[str, str]  # a topic's code and language


@dataclass(frozen=True)
class Source:
    """A new document, with its slow work done."""

    title: str  # as the table gave it
    entry: article_pool.PreparedArticle
    document: Document
    sentences: list[Sentence]


def _held_texts(tx: Transaction) -> dict[str, list[str]]:
    """By topic, each document as it came in."""
    articles = tx.rows(Document, "topic_id article_id")
    texts = dict(tx.rows(ArticleText, "id text", id={id for _, id in articles}))
    return grouped((topic_id, texts.get(id, "")) for topic_id, id in articles)


def codes_by_sources(tx: Transaction) -> dict[str, str]:
    codes = dict(tx.rows(Topic, "id code"))
    return {sources_key(texts): codes[id] for id, texts in _held_texts(tx).items()}


def new_sources(
    tx: Transaction, records: Sequence[SourceRecord], report: ImportReport
) -> list[SourceRecord]:
    """Those that the project lacks. A topic may gain documents, but never gets others."""
    known, held, translated = Topics(tx), _held_texts(tx) if records else {}, []
    new: list[SourceRecord] = []
    for (code, language), own in grouped(((it.topic, it.language), it) for it in records).items():
        given = {spaceless(record.text): record for record in reversed(own)}
        topic = known.find(code, language)
        if topic and language in topic.targets(tx.settings):
            translated.append(code)
            continue
        if topic and topic.language == language and topic.id in held:
            every = tx.all(Document, topic_id=topic.id)
            texts = [reading.text for reading in documents.readings(tx, every, language)]
            had = given.keys() & map(spaceless, (*held[topic.id], *texts))
            if not had:
                cause = f'the topic "{code}" already has another source. Give this one another id'
                raise fault(own[0].place, cause)
            given = {key: record for key, record in given.items() if key not in had}
        new += (record for record in own if given.get(spaceless(record.text)) is record)
    report.note("Left out, since the project translates the source itself", "topic", translated)
    return new


def prepare(
    records: Sequence[SourceRecord], options: Options, progress: Progress
) -> dict[Place, list[Source]]:
    found: dict[Place, list[Source]] = {}
    for done, record in enumerate(records):
        progress("Splitting the sources into sentences", done / len(records))
        id, date, given = new_id(), None, " ".join(record.title.split())
        with suppress(DateError):
            date = read_date(record.date, [record.language], options.order) if record.date else None
        title = given or shortened(record.text, _LONGEST_TITLE)
        origin = short_place(record.place).partition(", ")[0]
        article = ArticleRecord(title, date, record.text, url=record.url, origin=origin)
        entry = article_pool.entry(article, record.language, options.licence, headed=False)
        lead, sentences = documents.split(id, record.text, record.language, headed=False)
        document = Document(id, "", entry.article.id, 0, title, date, entry.article.words, lead)
        source = Source(given, entry, document, sentences)
        found.setdefault((record.topic, record.language), []).append(source)
    return found


def put(
    tx: Transaction,
    wanted: Sequence[Place],
    sources: Mapping[Place, list[Source]],
    report: ImportReport,
) -> set[str]:
    """Opens the topics. Returns the ids of those that had model summaries, and have grown."""
    known, grown = Topics(tx), set()
    article_pool.put(tx, [source.entry for own in sources.values() for source in own])
    for code, language in wanted:
        topic, new = known.find(code, language), sources.get((code, language), [])
        if not topic or topic.language != language:
            title = new[0].title if new else ""
            topic = Topic(tx.free_key(Topic, code, language), code, title, language=language)
            report.added["topic"] += 1
        if not topic.opened:
            tx.put([replace(topic, opened=True)])
        before = tx.all(Document, topic_id=topic.id)
        for number, source in enumerate(new, max((it.number for it in before), default=-1) + 1):
            tx.put([replace(source.document, topic_id=topic.id, number=number)])
            tx.put(source.sentences)
        if new and tx.count(Slot, kind=Kind.SUMMARY, topic_id=topic.id):
            topics.documents_changed(tx, topic.id, [it for it in before if not it.removed])
            grown.add(topic.id)
        report.added["source document"] += len(new)
    return grown


def put_references(
    tx: Transaction, records: Sequence[ReferenceRecord], grown: set[str], report: ImportReport
) -> None:
    """They become model summaries, under the first letters that their topic has free."""
    known, revisions, fresh = Topics(tx), list[Revision](), []
    by_topic = grouped(
        ((known.named(it.topic, it.place, it.language).id, it.language), it.text) for it in records
    )
    every = tx.all(Slot, kind=Kind.SUMMARY, topic_id={id for id, _ in by_topic})
    history = grouped((it.slot_id, it) for it in tx.all(Revision, slot_id=[it.id for it in every]))
    held = grouped(
        ((slot.topic_id, slot.language), Answer.of(slot, history.get(slot.id, ())))
        for slot in every
    )
    authors = _Authors(tx)
    for place, texts in by_topic.items():
        own, given = held.get(place, []), {spaceless(text): text for text in texts}
        seen = {spaceless(r.read(Summary).text) for it in own for r in history.get(it.slot.id, ())}
        loose = [
            it for it in own if _is_imported(it) and spaceless(it.read(Summary).text) not in given
        ]
        free = authors.free(place[1], {answer.slot.owner for answer in own})
        for text in (text for key, text in given.items() if key not in seen):
            if earlier := _earlier_version(text, loose):
                loose.remove(earlier)
                revisions += _revised(earlier, text)
            else:
                fresh.append((slots.summary_slot(tx, *place, next(free)), Summary(text)))
    report.added["reference"] += len(revisions) + work.import_answers(tx, fresh)
    if revisions:
        report.notes.append(
            f"Changed what an earlier import held: {counted(len(revisions), 'reference')}."
        )
    work.append(tx, revisions)
    # References that came before their sources were written for them all the same.
    waiting = work.answers(tx, tx.all(Slot, kind=Kind.SUMMARY, topic_id=grown, state=State.STALE))
    confirmed = (_revised(it, it.read(Summary).text) for it in waiting if _is_imported(it))
    work.append(tx, [revision for heads in confirmed for revision in heads])


def _is_imported(answer: Answer) -> bool:
    return len(answer.heads) == 1 and not answer.heads[0].time


def _revised(answer: Answer, text: str) -> tuple[Revision, ...]:
    return answer.revised(Summary(text), answer.slot.owner, submitted=True, time="").heads


def _earlier_version(text: str, held: Sequence[Answer]) -> Answer | None:
    from rapidfuzz.fuzz import ratio

    return next((it for it in held if ratio(text, it.read(Summary).text) >= _CORRECTION), None)


class _Authors:
    """The nameless authors of references, none of whom is a volunteer here."""

    def __init__(self, tx: Transaction) -> None:
        self._tx = tx
        self._systems = {name.upper() for name in tx.values(System, "name")}
        self._ids: dict[tuple[str, str], str] = {}

    def free(self, language: str, taken: set[str]) -> Iterator[str]:
        for label in people.free_letters(self._systems):
            if (language, label) not in self._ids:
                role, unsaid = Role.SUMMARIZER, ImportReport()
                found = credit(self._tx, language, role, [label], lambda *_: False, unsaid)
                self._ids[language, label] = found[label]
            if self._ids[language, label] not in taken:
                yield self._ids[language, label]
