"""Reads a project's results at one go: first what people gave, then the metrics' scores."""

from array import array
from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping, MutableSequence, Sequence
from dataclasses import replace
from functools import cache
from statistics import mode

import numpy as np

from annotator.domain.catalogue import Person, Topic
from annotator.domain.grouping import grouped
from annotator.domain.languages import language_name
from annotator.domain.progress import Progress, quietly
from annotator.domain.study.length import LengthRule
from annotator.domain.study.scoring import ScoringSettings
from annotator.domain.study.settings import Role, Settings
from annotator.domain.wording import counted, listed
from annotator.project.records import people
from annotator.project.records.handle import Project
from annotator.project.results import exclusions, judged, judgements, measures
from annotator.project.results.exclusions import EVERYTHING, Choice, Omitted
from annotator.project.results.measures import OR, Measure, Value
from annotator.project.results.summaries import Author, Column, Grader, MeasuredSummary, Results
from annotator.project.scoring import references, scores
from annotator.scoring.statistics.grades import lag
from annotator.store.transaction import Transaction
from annotator.text.length import measure as length_of

# A source reads one language's values. Whatever it returns gets means, tests, correlations,
# charts and exports; values of summaries or graders that are left out are dropped here.
Source = Callable[[Transaction, str], Mapping[Measure, Sequence[Value]]]
SOURCES: tuple[Source, ...] = (judgements.answers, judged.error_rates, judgements.outside_scores)
_Rule = Callable[[Topic, str], LengthRule]
_author = cache(Author)


class _Reader:
    def __init__(self, settings: Settings, omitted: Omitted, rule: _Rule | None) -> None:
        self.rule = rule or (lambda topic, language: topic.rule(settings, language))
        self.settings, self.omitted = settings, omitted
        self.entries: list[MeasuredSummary] = []
        self.rules: dict[tuple[str, str], LengthRule] = {}  # by language and topic
        self.shares: list[float] = []  # of each entry's grade, that its length leaves it
        self.graders: dict[str, int] = {}
        self.letters: dict[str, dict[str, str]] = defaultdict(dict)
        self.remarks: dict[str, list[tuple[str, str]]] = defaultdict(list)
        self.parts: dict[Measure, list[np.ndarray]] = defaultdict(list)

    def read(self, tx: Transaction, language: str) -> None:
        found = [source(tx, language) for source in SOURCES]
        valued = {v.item_id for own in found for values in own.values() for v in values}
        numbers: dict[str, int] = {}
        lengths = []
        for group in references.by_topic(tx, language):
            rule, topic = self.rule(group.topic, language), group.topic.code
            for peer in filter(self.omitted.keeps, (*group.models, *group.systems)):
                id, length = peer.item.id, length_of(peer.item.text, rule.unit)
                numbers[id], self.rules[language, topic] = len(self.entries), rule
                author = _author(scores.author_label(peer), peer.is_model)
                self.entries.append(MeasuredSummary(numbers[id], peer, author, language, topic))
                self.shares.append(lag(1, length, rule))
                # References that nobody is asked to judge are no contestants.
                if not peer.is_model or self.settings.grade_models or id in valued:
                    lengths.append(Value(id, "", length))
        letters = people.letters(tx, language, Role.GRADER)
        for id, letter in sorted(letters.items(), key=lambda pair: people.letter_order(pair[1])):
            if id not in self.omitted.graders:
                self.graders.setdefault(id, len(self.graders))
                self.letters[id][language] = letter
        graders = {"": 0} | self.graders
        for own in (*found, {measures.LENGTH_MEASURE: lengths}):
            for measure, values in own.items():
                if rows := [
                    (numbers[item], graders[grader], value)
                    for item, grader, value in values
                    if item in numbers and grader in graders
                ]:
                    self.parts[measure].append(np.array(sorted(rows), float))
        for item, grader, grade in judgements.with_remarks(tx, language):
            for what, text in (("flagged", grade.flag), ("wrote", grade.comment)):
                if text and grader in self.graders:
                    self.remarks[item].append((f"Grader {letters[grader]}", f"{what}: {text}"))

    def columns(self) -> dict[str, Column]:
        asked = [measures.of_question(question) for question in self.settings.questions]
        found = {}
        for measure in dict.fromkeys(m for m in (*asked, *self.parts) if m in self.parts):
            summary, grader, value = np.concatenate(self.parts[measure]).T
            own = measures.directed(measure, self.settings)
            found[own.key] = Column(own, summary.astype(int), grader.astype(int), value)
        if OR in found and (self.lengths() or self.settings.news_topics):
            overall = found[OR]
            measure = measures.of_lag(overall.measure, self.lengths() or "there is no limit")
            value = overall.value * np.array(self.shares)[overall.summary]
            found[measure.key] = replace(overall, measure=measure, value=value)
        return found

    def lengths(self) -> str:
        """The limits that the summaries were held to, or nothing if there are none."""
        if not any(rule.limited for rule in self.rules.values()):
            return ""
        given = grouped((code, (topic, rule)) for (code, topic), rule in self.rules.items())
        usual = {code: mode(rule for _, rule in own) for code, own in given.items()}
        held = grouped((rule, code) for code, rule in usual.items())
        own = {topic for code in given for topic, rule in given[code] if rule != usual[code]}
        said = "; ".join(
            str(rule) + f" in {listed(map(language_name, codes))}" * (len(held) > 1)
            for rule, codes in held.items()
        )
        return said + f", and other limits in {counted(len(own), 'topic')}" * bool(own)


def read_grades(
    project: Project,
    progress: Progress = quietly,
    choice: Choice = EVERYTHING,
    rule: _Rule | None = None,
) -> Results:
    """The results without the metrics' scores, which can take a while.

    `rule` gives other length limits than the project's, by topic and language.
    """
    project.require_organizer()
    with project.read() as tx:
        reader = _Reader(tx.settings, exclusions.omitted(tx, choice), rule)
    for language in reader.settings.languages:
        progress("Reading grades", None)
        with project.read() as tx:
            reader.read(tx, language)
    with project.read() as tx:
        left_out = (str(judgements.left_out(tx)), reader.omitted.statement)
        unnamed = {tx.key("person", code, Role.GRADER, "") for code in reader.settings.languages}
        return Results(
            reader.settings,
            reader.entries,
            reader.columns(),
            [Grader(id, reader.letters[id], id in unnamed) for id in reader.graders],
            reader.omitted,
            dict(reader.remarks),
            reader.lengths(),
            " ".join(filter(None, left_out)),
            names=_names(tx),
            judged=judged.read(tx),
        )


def _names(tx: Transaction) -> dict[tuple[str, str], str]:
    """People who came from an imported table may have no name but their letter."""
    names = dict(tx.rows(Person, "id name"))
    return {
        (language, label): names[person]
        for language in tx.settings.languages
        for role in (Role.SUMMARIZER, Role.GRADER)
        for person, letter in people.letters(tx, language, role).items()
        if not names[person].casefold().endswith((label := f"{role.title()} {letter}").casefold())
    }


def with_scores(
    project: Project,
    results: Results,
    metrics: str | Iterable[str] | None = None,
    progress: Progress = quietly,
    *,
    jackknife: bool = False,
) -> Results:
    """By default every metric is computed, WEEM4TS wherever there are word vectors."""
    settings = results.settings
    names = scores.available_metrics(settings.languages) if metrics is None else metrics
    kinds = scores.reference_kinds(settings.automatic_reference, jackknife)
    numbers = {entry.peer.item.id: entry.number for entry in results.entries}
    values: dict[str, MutableSequence[float]] = defaultdict(
        lambda: array("d", [np.nan]) * len(numbers)
    )
    signatures: set[str] = set()

    def take(one: scores.Scored) -> None:
        number = numbers.get(one.peer.item.id)
        # A text that was edited meanwhile gets no other text's score.
        if number is not None and results.entries[number].peer.item == one.peer.item:
            signatures.update(one.signatures.values())
            for name, value in one.scores.items():
                values[name + one.against][number] = value

    warnings = scores.score_each(project, take, names, settings.scoring, progress, kinds)
    columns = dict(results.columns)
    for measure in (m for m in measures.of_metrics(settings.grade_models) if m.key in values):
        if len(at := np.flatnonzero(~np.isnan(values[measure.key]))):
            columns[measure.key] = Column(measure, at, at * 0, np.array(values[measure.key])[at])
    return replace(results, columns=columns, warnings=warnings, signatures=sorted(signatures))


def load(
    project: Project,
    metrics: str | Iterable[str] | None = None,
    settings: ScoringSettings | None = None,
    progress: Progress = quietly,
    *,
    jackknife: bool = False,
    automatic: bool | None = None,
    choice: Choice = EVERYTHING,
) -> Results:
    """`settings` and `automatic`, the automatic reference, default to the project's own."""
    results = read_grades(project, progress, choice)
    own = replace(results.settings, scoring=settings or results.settings.scoring)
    if automatic is not None:
        own = replace(own, automatic_reference=automatic)
    results = replace(results, settings=own)
    return with_scores(project, results, metrics, progress, jackknife=jackknife)
