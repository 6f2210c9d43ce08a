"""Importing a corpus's source documents, and whole translations of them."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace

from annotator.domain.catalogue import Article, Document, Imported, Sentence, Topic
from annotator.domain.errors import AnnotatorError
from annotator.domain.ids import digest
from annotator.domain.languages import language_name
from annotator.domain.progress import Progress
from annotator.domain.wording import listed
from annotator.formats.articles.record import ArticleRecord
from annotator.formats.multiling.record import DocumentRecord
from annotator.project.importing.names import Topics, fault, project_language, short_place
from annotator.project.importing.plan import ImportReport, Options
from annotator.project.records import documents, work
from annotator.project.records.handle import Project
from annotator.project.topics import article_pool, topics
from annotator.project.translation import links
from annotator.store.transaction import Transaction
from annotator.text.dates import article_head

_BATCH = 30

Key = tuple[str, int]  # a topic's code, case-folded, and a document's number


@dataclass(frozen=True)
class Documents:
    """The source documents that are new to the project, and the translations, aligned."""

    sources: list[tuple[DocumentRecord, article_pool.PreparedArticle]] = field(default_factory=list)
    translations: list[tuple[DocumentRecord, list[links.Aligned]]] = field(default_factory=list)
    remarks: ImportReport = field(default_factory=ImportReport)


def prepare(
    project: Project, records: Sequence[DocumentRecord], options: Options, progress: Progress
) -> Documents:
    found = Documents()
    with project.read() as tx:
        source = tx.settings.source_language
        records = [replace(r, language=project_language(tx.settings, r.language)) for r in records]
        held, marks = _held(tx), set(tx.values(Imported, "id"))
        named = Topics(tx)
        written = {r.topic: it.language if (it := named.find(r.topic)) else source for r in records}
        originals = {_key(r): r for r in records if r.language == written[r.topic]}
        _check_sources(records, originals.keys() | held.keys(), source)
        sentences = {
            key: documents.sentences_of(tx, held[key].id)
            for key in {_key(record) for record in records} & held.keys()
        }
    for done, (key, record) in enumerate(originals.items()):
        progress("Splitting the documents into sentences", done / len(originals))
        if key not in held:
            found.sources.append((record, _entry(record, options)))
            sentences[key] = documents.split("", record.text, record.language)[1]
        elif _mark(record).id not in marks:
            _check_same(record, held[key], sentences[key])
    translated = [record for record in records if record.language != written[record.topic]]
    for done, record in enumerate(translated):
        progress("Aligning the translations", done / len(translated))
        document = held.get(_key(record))
        known = document and digest(document.id, record.language, record.text) in marks
        if record.text.strip() and not known and not (document and document.removed):
            rows = links.align_text(sentences[_key(record)], record.text, record.language)
            found.translations.append((record, rows))
    undated = [file_name(record) for record, entry in found.sources if not entry.article.date]
    found.remarks.note("No clear date; set it in Topics", "document", undated)
    if found.sources and source != "en" and any(r.language == "en" for r in records):
        found.remarks.notes.append(
            f"The {language_name(source)} texts are taken as the sources, as in this project, "
            "and the English ones as translations."
        )
    return found


def put(tx: Transaction, found: Documents, report: ImportReport, progress: Progress) -> None:
    """The caller then gives untranslated documents their rows, with `segments.prepare`."""
    report.notes.extend(found.remarks.notes)
    held, known = _held(tx), Topics(tx)
    sources = [(record, entry) for record, entry in found.sources if _key(record) not in held]
    if sources:
        article_pool.put(tx, [entry for _, entry in sources])
        article_pool.flag_duplicates(tx)
    grown = {known.named(record.topic, record.place).id for record, _ in sources}
    before = {id: documents.of_topic(tx, id) for id in grown}
    for record, entry in sources:
        topic, article = known.named(record.topic, record.place), tx.get(Article, entry.article.id)
        held[_key(record)] = topics.put_document(tx, topic.id, article, record.text, record.number)
    tx.add(_mark(record) for record, _ in sources)
    report.added["source document"] += len(sources)
    report.added["translation"] += _put_translations(tx, found, held, progress)
    for id in grown:
        topics.documents_changed(tx, id, before[id])


def _put_translations(
    tx: Transaction, found: Documents, held: Mapping[Key, Document], progress: Progress
) -> int:
    added = 0
    for start in range(0, len(found.translations), _BATCH):
        progress("Storing the translations", start / len(found.translations))
        revisions = []
        for record, rows in found.translations[start : start + _BATCH]:
            try:
                own = links.link_translation(tx, held[_key(record)], record.language, rows)
            except AnnotatorError as error:
                raise AnnotatorError(f"{record.place}: {error}") from error
            revisions += own
            added += bool(own)
        work.append(tx, revisions)
    return added


def file_name(record: DocumentRecord) -> str:
    return short_place(record.place) or f"{record.topic}{record.number}"


def _key(record: DocumentRecord) -> Key:
    return record.topic.casefold(), record.number


def _mark(record: DocumentRecord) -> Imported:
    """Lets a source that was corrected here be known again."""
    return Imported(digest(_key(record), record.text))


def _held(tx: Transaction) -> dict[Key, Document]:
    codes = dict(tx.rows(Topic, "id code"))
    return {(codes[each.topic_id].casefold(), each.number): each for each in tx.all(Document)}


def _entry(record: DocumentRecord, options: Options) -> article_pool.PreparedArticle:
    if not record.text.strip():
        raise fault(record.place, "a source document cannot be empty")
    head = article_head(record.text, [record.language], options.order)
    article = ArticleRecord(head.title, head.date, record.text, origin=file_name(record))
    return article_pool.entry(article, record.language, options.licence)


def _check_sources(records: Sequence[DocumentRecord], known: set[Key], source: str) -> None:
    orphans = [record for record in records if _key(record) not in known]
    if not orphans:
        return
    first, name = orphans[0], language_name(source)
    if any(topic == first.topic.casefold() for topic, _ in known):
        cause = f"there is no {name} source for document {first.number} of {first.topic}"
    else:
        languages = listed(sorted({language_name(record.language) for record in records}), 10)
        cause = (
            f"these documents are in {languages}, but the project's source language is {name}. "
            f"Import the {name} sources first, or make a project with their source language"
        )
    raise fault(first.place, cause)


def _check_same(record: DocumentRecord, held: Document, sentences: Sequence[Sentence]) -> None:
    if held.lead + "".join(each.text + each.after for each in sentences) != record.text:
        raise fault(
            record.place,
            f"the project's topic {record.topic} has another text as document {record.number} "
            f'("{held.title}"). Give the topic another code in the files, or use a new project',
        )
