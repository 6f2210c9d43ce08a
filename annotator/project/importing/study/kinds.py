"""Importing a study's tables: all that they hold, or only their summaries, grades or scores."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from functools import partial

from annotator.domain.catalogue import System, Topic
from annotator.domain.errors import AnnotatorError
from annotator.domain.languages import language_name
from annotator.domain.progress import Progress
from annotator.domain.study.questionnaire import Question
from annotator.domain.tables import Table
from annotator.formats.files.reading import InputFile
from annotator.formats.multiling.names import NAMES_FILE
from annotator.formats.multiling.reading import is_grade_file, read_corpus
from annotator.formats.study import headers
from annotator.formats.study.answers import named_questions
from annotator.formats.study.fields import example
from annotator.formats.study.reading import find_tables, read_study
from annotator.formats.study.record import Field, Setting, Study, Use
from annotator.project.importing import grades, scores, system_summaries, table_files
from annotator.project.importing.names import add_languages
from annotator.project.importing.plan import (
    Columns,
    ColumnUse,
    ImportKind,
    ImportPlan,
    ImportReport,
    Options,
    amounts,
    preview,
)
from annotator.project.importing.study import sources as study_sources
from annotator.project.importing.study.names import StudyNames
from annotator.project.records import segments
from annotator.project.records.handle import Project
from annotator.store.transaction import Transaction

_LABELS = {
    Use.NONE: "Leave out",
    Use.TOPIC: "Topic id",
    Use.SOURCE_LANGUAGE: "Language of the source",
    Use.URL: "URL",
    Use.SYSTEM: "Name of the system",
    Use.OUTPUTS: "One system's summaries",
    Use.QUESTION: "Name of the question",
    Use.RATING: "Ratings",
    Use.RATED_BY: "One grader's ratings",
    Use.METRIC: "Name of the metric",
    Use.SCORE: "Scores of a metric",
}
_WHICH = (Use.NONE, Use.TOPIC, Use.LANGUAGE, Use.SYSTEM)


@dataclass(frozen=True)
class _Part:
    """As much of a study as one kind of import takes."""

    uses: Collection[Use]
    lacks: str
    expects: str

    def kind(self, name: str, label: str, *signs: set[Use]) -> ImportKind:
        """Its files are recognised by having all the columns of one of the signs."""

        def recognises(sources: Sequence[InputFile]) -> bool:
            tables = find_tables(table_files.tried(sources), Setting(), glance=True)
            held = {it.use for _, table in tables for it in table.all}
            return any(sign <= held for sign in signs)

        return ImportKind(name, label, self.expects, recognises, self._read, self._columns)

    def _setting(self, tx: Transaction, options: Options) -> Setting:
        return Setting(
            self.uses,
            options.choices,
            tx.settings.questions,
            tx.values(Topic, "code"),
            [name for system in tx.all(System) for name in (system.name, *system.former_names)],
            options.scale,
        )

    def _tables(self, sources: Sequence[InputFile], options: Options) -> list[InputFile]:
        in_layout = Use.RATING in self.uses and not options.choices
        return [
            table
            for table in table_files.tables(sources, headers.HINTS, options)
            if table.parts[-1] != NAMES_FILE and not (in_layout and is_grade_file(table))
        ]

    def _columns(self, project: Project, sources: Sequence[InputFile], options: Options) -> Columns:
        with project.read() as tx:
            setting = self._setting(tx, options)
        offered = {str(use): _LABELS.get(use, use.capitalize()) for use in Use if use in self.uses}
        if Use.RATING in self.uses:
            offered |= {
                it.key: f"Ratings of {it.name}" for it in setting.questions if it.key not in offered
            }
        tables = [table for _, table in find_tables(self._tables(sources, options), setting)]
        tables.sort(key=lambda table: table.is_aside)
        found = [
            ColumnUse(it.table, it.header, example(it), _use(it, setting.questions))
            for table in tables
            for it in table.all
        ]
        return Columns(offered, found)

    def _read(
        self, project: Project, sources: Sequence[InputFile], options: Options, progress: Progress
    ) -> ImportPlan:
        found = ImportReport()
        with project.read() as tx:
            study, exported = self._study(tx, sources, options, progress)
            names = StudyNames(tx, options.language, opens_topics=Use.SOURCE in self.uses)
            names.settle(study)
            study.ratings, study.scores = (
                grades.merged(study.ratings),
                scores.merged(tx, study.scores),
            )
            new = study_sources.new_sources(tx, study.sources, found)
            questions = [*tx.settings.questions, *study.questions]
        notes, topics = [*study.notes, *found.notes], names.topics
        prepared = study_sources.prepare(new, options, progress)

        def write(tx: Transaction, progress: Progress) -> ImportReport:
            report = ImportReport(notes=list(notes))
            progress("Storing the texts", None)
            written = {it.language for it in study.references} | {
                it.language for it in study.summaries
            }
            add_languages(tx, (language for _, language in topics), report, native=True)
            add_languages(tx, written, report, native=Use.SOURCE in self.uses)
            grown = study_sources.put(tx, topics, prepared, report)
            outdated = system_summaries.put(tx, study.summaries, report)
            study_sources.put_references(tx, study.references, grown, report)
            segments.prepare(tx)
            system_summaries.note_gaps(tx, study.summaries, report)
            system_summaries.note_lengths(tx, study.summaries, report)
            progress("Storing grades and scores", None)
            grades.add_questions(tx, study.questions, report)
            grades.put(tx, study.ratings, report, outdated, exported)
            scores.put(tx, study.scores, report, outdated)
            return report

        return ImportPlan(_found(study, topics), _preview(study, questions), write, notes)

    def _study(
        self, tx: Transaction, sources: Sequence[InputFile], options: Options, progress: Progress
    ) -> tuple[Study, bool]:
        """Also whether it has grade files in the layout of an export."""
        setting, tables = self._setting(tx, options), self._tables(sources, options)
        sheets, taken = find_tables(tables, setting, progress), set(tables)
        study = read_study(sheets, setting, partial(study_sources.codes_by_sources, tx), progress)
        others = [source for source in sources if source not in taken]
        layout = [it for it in others if Use.RATING in self.uses and is_grade_file(it)]
        if layout:
            corpus = read_corpus([*layout, *(it for it in others if it.parts[-1] == NAMES_FILE)])
            ratings, questions = grades.from_layout(tx, corpus.grades)
            study.ratings += ratings
            study.questions = list({it.key: it for it in (*study.questions, *questions)}.values())
            study.notes += corpus.remarks
            others = [source for source in others if source not in layout]
        if Use.SUMMARY in self.uses:
            summaries, notes = system_summaries.from_files(others, progress)
            study.summaries += summaries
        else:
            notes = table_files.left_out(others)
        if not any((study.sources, study.references, study.summaries, study.ratings, study.scores)):
            said = "".join(f" {note}" for note in study.notes[:3])
            raise AnnotatorError(
                f"{table_files.subject(sources)} no {self.lacks}. Expected: {self.expects}{said}"
            )
        study.notes += notes
        return study, bool(layout)


def _use(column: Field, questions: Sequence[Question]) -> str:
    if column.chosen and column.grader == column.header:
        return Use.RATED_BY
    asked = named_questions(column.name, questions) if column.use is Use.RATING else []
    return asked[0].key if len(asked) == 1 and asked[0].key not in [*Use] else column.use


def _found(study: Study, topics: Sequence[tuple[str, str]]) -> str:
    counts = {
        "topic": len(topics),
        "source": len(study.sources),
        "reference": len(study.references),
        "system": len({it.system for it in study.summaries}),
        "summary": len(study.summaries),
        "grade": len(study.ratings),
        "score": len(study.scores),
    }
    return amounts(counts)


def _preview(study: Study, questions: Sequence[Question]) -> Table:
    """Of the part that says most."""
    which = ("Topic", "Language", "System")
    if study.ratings:
        used = {key for rating in study.ratings for key in rating.answers}
        asked = [question for question in questions if question.key in used]
        texts = {(it.topic, it.language, it.system): [it.text] for it in study.summaries}
        rows = (
            (
                it.topic,
                language_name(it.language),
                it.system,
                it.grader,
                *(it.answers.get(question.key) for question in asked),
                *texts.get((it.topic, it.language, it.system), [""] * bool(texts)),
            )
            for it in study.ratings
        )
        return preview(
            (*which, "Grader", *(it.name for it in asked), *["Summary"] * bool(texts)), rows
        )
    if study.summaries:
        written = (
            (it.topic, language_name(it.language), it.system, it.text) for it in study.summaries
        )
        return preview((*which, "Summary"), written)
    if study.scores:
        scored = (
            (it.topic, language_name(it.language), it.system, it.metric, it.value)
            for it in study.scores
        )
        return preview((*which, "Metric", "Score"), scored)
    own = [(it.topic, language_name(it.language), "Source", it.text) for it in study.sources]
    own += ((it.topic, language_name(it.language), "Reference", it.text) for it in study.references)
    return preview((*which[:2], "Part", "Text"), own)


STUDY = _Part(
    tuple(Use),
    "part of a study",
    "Tables with any of topic, language, source, reference, system, summary, grader and ratings: "
    "a row a summary, a row a rating, or a column a system.",
).kind(
    "study",
    "A study: sources, summaries, ratings",
    {Use.SOURCE, Use.SUMMARY},
    {Use.REFERENCE, Use.SYSTEM},
    {Use.REFERENCE, Use.OUTPUTS},
    {Use.SUMMARY, Use.RATING},
    {Use.SUMMARY, Use.SCORE},
)
GRADES = _Part(
    (*_WHICH, Use.GRADER, Use.QUESTION, Use.RATING, Use.RATED_BY, Use.COMMENT),
    "grades",
    "A table with the columns topic, language, system and grader, and one for each question. "
    "The system may be a model summary's letter.",
).kind("grades", "Grades", {Use.RATING, Use.GRADER}, {Use.RATING, Use.SYSTEM})
SCORES = _Part(
    (*_WHICH, Use.METRIC, Use.SCORE),
    "scores",
    "A table with the columns topic, language, system, metric and value, or one for each metric.",
).kind("scores", "Scores from another program", {Use.SCORE})
SUMMARIES = _Part(
    (*_WHICH, Use.SUMMARY, Use.OUTPUTS),
    "summaries",
    "A table with the columns topic, language, system and text, or a folder or zip of files "
    "named SYSTEM/Language/TOPIC.",
).kind("summaries", "System summaries", {Use.SYSTEM, Use.SUMMARY})
