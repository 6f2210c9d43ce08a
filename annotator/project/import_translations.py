"""Importing translations: other tools' files, and whole documents in the MultiLing naming."""

from collections.abc import Sequence
from pathlib import Path

from annotator.domain.catalogue import Document, Topic
from annotator.domain.errors import AnnotatorError
from annotator.domain.languages import language_name
from annotator.domain.progress import Progress
from annotator.domain.wording import counted
from annotator.formats.articles import read_articles
from annotator.formats.multiling import DocumentRecord, read_corpus
from annotator.formats.multiling_names import NAMES_FILE
from annotator.formats.sources import Source, collect
from annotator.formats.tables import is_table
from annotator.formats.units import is_unit_file
from annotator.project import documents, exchange, import_documents, import_tables, links, segments
from annotator.project.handle import Project
from annotator.project.import_names import Topics, add_languages, fault, project_language
from annotator.project.import_plan import ImportKind, ImportReport, Options, Plan, amounts, preview
from annotator.store.transaction import Transaction

_EXPECTS = (
    "TMX or XLIFF files, a two-column XLSX sheet, or whole translated documents named like "
    "M0001.french."
)
_NOT_OPEN = "is not open for work yet. Open it in Topics before adding its translations"


def add_translation(project: Project, document: Document, language: str, path: Path) -> str:
    """Aligns one file with a document. Returns what happened, as a sentence."""
    source, *others = collect([path]) or [Source.of(str(path), b"")]
    if others:
        raise AnnotatorError(f"{path} holds several files. Choose one.")
    text = _whole_text(source, language)
    if not text.strip():
        raise AnnotatorError(f"{source.name} holds no text.")
    with project.read() as tx:
        topic, sentences = tx.get(Topic, document.topic_id), documents.sentences_of(tx, document.id)
    if not topic.opened:
        raise fault("", f"{topic.code} {_NOT_OPEN}")
    rows = links.align_text(sentences, text, language)
    with project.organize() as tx:
        if not links.put_translation(tx, document, language, rows):
            return f"This {language_name(language)} translation was added before."
    return f"Aligned in {counted(len(rows), 'row')}. Check the links in Translate."


def _whole_text(source: Source, language: str) -> str:
    if source.suffix not in (".docx", ".html", ".htm"):
        return source.prose(language)
    return "".join(each.text for each in read_articles([source], [language], note=lambda _: None))


def _whole_documents(
    project: Project, sources: Sequence[Source], progress: Progress
) -> tuple[list[DocumentRecord], list[str]]:
    """The translations among files that are named as documents, and what is odd about them."""
    named = [source for source in sources if import_tables.written_in(source)]
    if not named:
        return [], []
    names = [source for source in sources if source.parts[-1] == NAMES_FILE]
    campaign, corpus = project.settings, read_corpus(named + names, progress)
    records = [
        record
        for record in corpus.documents
        if project_language(campaign, record.language) != campaign.source_language
    ]
    with project.read() as tx:
        topics = Topics(tx)
    for record in records:
        if not topics.named(record.topic, record.place).opened:
            raise fault(record.place, f"{record.topic} {_NOT_OPEN}")
    return records, corpus.oddities


def _read(
    project: Project, sources: Sequence[Source], options: Options, progress: Progress
) -> Plan:
    records, notes = _whole_documents(project, sources, progress)
    used = {record.place for record in records}
    others = [source for source in sources if source.name not in used]
    exchanged = [source for source in others if is_unit_file(source) and not source.hidden]
    if records:  # a corpus's own tables are no translations
        exchanged = [source for source in exchanged if not is_table(source)]
    if not records and not exchanged:
        raise AnnotatorError(
            f"{import_tables.subject(sources)} no translations. Expected: {_EXPECTS}"
        )
    files = exchange.read(project, exchanged, progress)
    aligned = import_documents.prepare(project, records, options, progress)
    notes += import_tables.left_out([source for source in others if source not in exchanged])

    def write(tx: Transaction, progress: Progress) -> ImportReport:
        report = ImportReport(notes=list(notes))
        add_languages(tx, (record.language for record in records), report)
        import_documents.put(tx, aligned, report, progress)
        segments.prepare(tx)
        report.outcome.extend(exchange.bring_in(tx, files))
        return report

    rows = [
        *((language_name(r.language), import_documents.file_name(r), r.text) for r in records),
        *((language_name(f.language), u.source, u.target) for f in files for u in f.units),
    ]
    units = sum(len(file.units) for file in files)
    found = amounts({"translated document": len(records), "translation unit": units})
    return Plan(found, preview(("Language", "Source", "Translation"), rows), write, notes)


def _recognises(sources: Sequence[Source]) -> bool:
    return any(is_unit_file(source) and not is_table(source) for source in sources) or (
        import_tables.has_language_columns(sources)
    )


KIND = ImportKind("translations", "Translations", _EXPECTS, _recognises, _read)
