"""Importing a corpus in the MultiLing layout."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import partial

from annotator.domain.bodies import Body, Kind
from annotator.domain.catalogue import Topic
from annotator.domain.grouping import grouped
from annotator.domain.ids import new_id
from annotator.domain.languages import language_name
from annotator.domain.progress import Progress, quietly
from annotator.domain.study.settings import Role
from annotator.domain.tables import Cell
from annotator.domain.tasks.summary import Summary
from annotator.domain.work import Revision, Slot
from annotator.formats.files.reading import InputFile
from annotator.formats.multiling.reading import read_corpus
from annotator.formats.multiling.record import Corpus, ModelRecord, TopicRecord
from annotator.project.importing import corpus_documents, grades, system_summaries, table_files
from annotator.project.importing.credits import credit
from annotator.project.importing.names import Topics, add_languages, project_language
from annotator.project.importing.plan import (
    ImportKind,
    ImportPlan,
    ImportReport,
    Options,
    amounts,
    preview,
)
from annotator.project.records import people, segments, slots
from annotator.project.records.handle import Project
from annotator.store.transaction import Transaction

_NO_OPTIONS = Options()


@dataclass(frozen=True)
class Prepared:
    """A corpus with its slow work done, so that the write is short."""

    corpus: Corpus
    documents: corpus_documents.Documents


def import_corpus(project: Project, corpus: Corpus, progress: Progress = quietly) -> ImportReport:
    """Adds all of the corpus that the project lacks or, on an error, nothing."""
    prepared = prepare(project, corpus, progress)
    with project.organize() as tx:
        return put(prepared, tx, progress)


def prepare(
    project: Project, corpus: Corpus, progress: Progress = quietly, options: Options = _NO_OPTIONS
) -> Prepared:
    project.require_organizer()
    return Prepared(corpus, corpus_documents.prepare(project, corpus.documents, options, progress))


def put(prepared: Prepared, tx: Transaction, progress: Progress = quietly) -> ImportReport:
    corpus, report = prepared.corpus, ImportReport(notes=list(prepared.corpus.remarks))
    add_languages(tx, _languages(corpus), report)
    _put_topics(tx, corpus, report)
    corpus_documents.put(tx, prepared.documents, report, progress)
    progress("Storing summaries and grades", None)
    letters = _put_models(tx, corpus.models, report)
    summaries = system_summaries.checked(tx, corpus.summaries)
    outdated = system_summaries.put(tx, summaries, report)
    system_summaries.note_lengths(tx, summaries, report)
    ratings, questions = grades.from_layout(tx, corpus.grades)
    for rating in ratings:
        rating.system = letters.get((rating.language, rating.system), rating.system)
    grades.add_questions(tx, questions, report)
    grades.put(tx, grades.merged(ratings), report, outdated, exported=True)
    segments.prepare(tx)
    return report


def _languages(corpus: Corpus) -> set[str]:
    parts = (corpus.documents, corpus.models, corpus.summaries)
    return {record.language for part in parts for record in part}


def _put_topics(tx: Transaction, corpus: Corpus, report: ImportReport) -> None:
    """What the organizer has written about a topic stays."""
    known, filled = Topics(tx), {record.topic.casefold() for record in corpus.documents}
    records = {record.topic.casefold(): TopicRecord(record.topic) for record in corpus.documents}
    records |= {record.code.casefold(): record for record in corpus.topics}
    for key, record in records.items():
        held = known.find(record.code)
        report.added["topic"] += held is None
        topic = held or Topic(new_id(), record.code, "", language=tx.settings.source_language)
        title, news_type = topic.title or record.title, topic.news_type or record.news_type
        opened = topic.opened or key in filled
        tx.put([replace(topic, title=title, news_type=news_type, opened=opened)])


def _put_models(
    tx: Transaction, records: Sequence[ModelRecord], report: ImportReport
) -> dict[tuple[str, str], str]:
    """Returns the letter that each of the files' summarizers has here, by language and theirs."""
    topics, letters = Topics(tx), {}
    given: list[tuple[Slot, Body]] = []
    by_language = grouped((project_language(tx.settings, it.language), it) for it in records)
    for language, own in by_language.items():
        texts = grouped(
            (it.letter, (topics.named(it.topic, it.place, language).id, it.text)) for it in own
        )
        wrote = partial(_wrote, tx, language, texts)
        for label, id in credit(tx, language, Role.SUMMARIZER, texts, wrote, report).items():
            letters[language, label] = people.letters(tx, language, Role.SUMMARIZER)[id]
            given += (
                (slots.summary_slot(tx, topic_id, language, id), Summary(text))
                for topic_id, text in texts[label]
            )
    noun = "model summary"
    report.added[noun] += grades.put_answers(tx, given, Kind.SUMMARY, noun, report)
    return letters


def _wrote(
    tx: Transaction,
    language: str,
    texts: Mapping[str, Sequence[tuple[str, str]]],
    label: str,
    person: str,
) -> bool:
    own = tx.values(Slot, "id", owner=person, kind=Kind.SUMMARY, language=language)
    written = {it.read(Summary).text.strip() for it in tx.all(Revision, slot_id=own)}
    return any(text.strip() in written for _, text in texts[label])


def _read(
    project: Project, sources: Sequence[InputFile], options: Options, progress: Progress
) -> ImportPlan:
    corpus = read_corpus(sources, progress)
    prepared = prepare(project, corpus, progress, options)
    parts = (corpus.documents, corpus.models, corpus.summaries, corpus.grades)
    counts = [Counter(record.language for record in part) for part in parts]
    languages = sorted({code for count in counts for code in count}, key=language_name)
    rows: list[list[Cell]]
    rows = [[language_name(code), *(count[code] for count in counts)] for code in languages]
    columns = ("Language", "Documents", "Model summaries", "System summaries", "Grades")
    nouns = ("document", "model summary", "system summary", "grade")
    found = {"topic": len(corpus.topic_codes())} | dict(zip(nouns, map(len, parts), strict=True))
    return ImportPlan(
        amounts(found), preview(columns, rows), partial(put, prepared), corpus.remarks
    )


KIND = ImportKind(
    "corpus",
    "A corpus in the MultiLing layout",
    "A folder or zip with SourceTexts, Model Summaries, systems' summaries and grade files, or "
    "any part of that. The official 2011 zip is read as it is.",
    table_files.has_layout,
    _read,
    unmistakable=True,
    has_articles=True,
)
