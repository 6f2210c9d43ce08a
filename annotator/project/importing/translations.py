"""Importing translations: other tools' files, and whole documents in the MultiLing naming."""

from collections.abc import Sequence
from pathlib import Path

from annotator.domain.catalogue import Document, Topic
from annotator.domain.errors import AnnotatorError
from annotator.domain.languages import language_name
from annotator.domain.progress import Progress
from annotator.domain.wording import counted
from annotator.formats.articles.reading import read_articles
from annotator.formats.files.reading import InputFile, collect
from annotator.formats.multiling.names import NAMES_FILE
from annotator.formats.multiling.reading import read_corpus
from annotator.formats.multiling.record import DocumentRecord
from annotator.formats.tables.columns import is_table
from annotator.formats.translations.reading import is_unit_file
from annotator.project.importing import corpus_documents, table_files
from annotator.project.importing.names import Topics, add_languages, fault, project_language
from annotator.project.importing.plan import (
    ImportKind,
    ImportPlan,
    ImportReport,
    Options,
    amounts,
    preview,
)
from annotator.project.records import documents, segments
from annotator.project.records.handle import Project
from annotator.project.translation import cat_files, links
from annotator.store.transaction import Transaction

_EXPECTS = (
    "TMX or XLIFF files, a two-column XLSX sheet, or whole translated documents named like "
    "M0001.french."
)
_NOT_OPEN = "is not open for work yet. Open it in Topics before adding its translations"


def add_translation(
    project: Project, document: Document, language: str, path: Path, encoding: str = ""
) -> str:
    """Aligns one file with a document. Returns what happened, as a sentence."""
    source, *others = collect([path], encoding) or [InputFile.of(str(path), b"")]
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


def _whole_text(source: InputFile, language: str) -> str:
    if source.suffix not in (".docx", ".html", ".htm"):
        return source.prose()
    return "".join(each.text for each in read_articles([source], [language], note=lambda _: None))


def _whole_documents(
    project: Project, sources: Sequence[InputFile], progress: Progress
) -> tuple[list[DocumentRecord], list[str]]:
    """The translations among files that are named as documents, and what is odd about them."""
    named = [source for source in sources if table_files.written_in(source)]
    if not named:
        return [], []
    names = [source for source in sources if source.parts[-1] == NAMES_FILE]
    campaign, corpus = project.settings, read_corpus(named + names, progress)
    with project.read() as tx:
        topics = Topics(tx)
    records = [
        record
        for record in corpus.documents
        if project_language(campaign, record.language)
        != topics.named(record.topic, record.place).language
    ]
    for record in records:
        if not topics.named(record.topic, record.place).opened:
            raise fault(record.place, f"{record.topic} {_NOT_OPEN}")
    return records, corpus.remarks


def _read(
    project: Project, sources: Sequence[InputFile], options: Options, progress: Progress
) -> ImportPlan:
    records, notes = _whole_documents(project, sources, progress)
    used = {record.place for record in records}
    others = [source for source in sources if source.name not in used]
    exchanged = [source for source in others if is_unit_file(source) and not source.hidden]
    if records:  # a corpus's own tables are no translations
        exchanged = [source for source in exchanged if not is_table(source)]
    if not records and not exchanged:
        raise AnnotatorError(
            f"{table_files.subject(sources)} no translations. Expected: {_EXPECTS}"
        )
    files = cat_files.read(project, exchanged, progress, options.language)
    aligned = corpus_documents.prepare(project, records, options, progress)
    notes += table_files.left_out([source for source in others if source not in exchanged])

    def write(tx: Transaction, progress: Progress) -> ImportReport:
        report = ImportReport(notes=list(notes))
        add_languages(tx, (record.language for record in records), report)
        corpus_documents.put(tx, aligned, report, progress)
        segments.prepare(tx)
        report.outcome.extend(cat_files.store_units(tx, files))
        return report

    rows = [
        *((language_name(r.language), corpus_documents.file_name(r), r.text) for r in records),
        *((language_name(f.language), u.source, u.target) for f in files for u in f.units),
    ]
    units = sum(len(file.units) for file in files)
    found = amounts({"translated document": len(records), "translation unit": units})
    return ImportPlan(found, preview(("Language", "Source", "Translation"), rows), write, notes)


def _recognises(sources: Sequence[InputFile]) -> bool:
    return any(is_unit_file(source) and not is_table(source) for source in sources) or (
        table_files.has_language_columns(sources)
    )


KIND = ImportKind("translations", "Translations", _EXPECTS, _recognises, _read)
