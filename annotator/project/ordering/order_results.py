"""The tables and charts of the ordering study, after Okazaki et al. (2004)."""

from collections import defaultdict
from collections.abc import Container, Iterator, Mapping, Sequence
from dataclasses import replace
from statistics import fmean, stdev

from annotator.domain.catalogue import HUMAN, SentenceSet
from annotator.domain.grouping import grouped
from annotator.domain.study.scales import POOR, RATINGS
from annotator.domain.tables import Cell, PValue, Table
from annotator.domain.wording import counted
from annotator.formats.charts.shapes import BeforeAfter, Shares
from annotator.project.ordering.order_verdicts import Study, Verdict, judgements
from annotator.project.ordering.sentence_sets import METHODS, method_order, set_label
from annotator.project.records.handle import Project
from annotator.scoring.statistics import blocks
from annotator.scoring.statistics.inference import LEVEL
from annotator.scoring.statistics.orders import OrderComparison, compare_orders

MEASURES = ("Spearman", "Kendall", "Continuity")
_BEST_FIRST = RATINGS[::-1]
_SPREAD_COLUMNS = tuple(column for name in MEASURES for column in (name, f"{name} SD"))

# For each method, one row of the three measures for each observation.
_Samples = Mapping[str, Sequence[Sequence[float]]]
_Observed = Iterator[tuple[str, str, Sequence[float]]]  # method, sentence set, the three measures
_Rows = tuple[tuple[Cell, ...], ...]


def load(project: Project, language: str = "", without: Container[str] = ()) -> Study:
    """`without` has the ids of topics that are left out of the results."""
    with project.read() as tx:
        study = judgements(tx, language)
    sets = {id: own for id, own in study.sets.items() if own.topic_id not in without}
    return replace(
        study,
        sets=sets,
        omitted=len(study.sets) - len(sets),
        orderings=[ordering for ordering in study.orderings if ordering.set_id in sets],
        verdicts=[verdict for verdict in study.verdicts if verdict.set_id in sets],
    )


def languages(project: Project) -> list[str]:
    """Those that have a sentence set."""
    with project.read() as tx:
        studied = set(tx.values(SentenceSet, "language", removed=False))
        return [code for code in tx.settings.languages if code in studied]


def tables(project: Project, language: str = "") -> list[Table]:
    without = {one.id for one in project.settings.excluded}
    return tables_of(load(project, language, without))


def tables_of(study: Study) -> list[Table]:
    """Those that have anything to show, so none without a study."""
    found = [ratings_table(study), corrected_table(study), human_table(study), *significance(study)]
    return [table for table in found if table.rows]


def chart_of(study: Study) -> Shares | None:
    counts = _rating_counts(study)
    parts = [level.name for level in _BEST_FIRST]
    return Shares("Ratings", list(counts), parts, list(counts.values())) if counts else None


def methods_key(study: Study) -> str:
    """What the short names of the study's methods stand for."""
    used = {ordering.method for ordering in study.orderings}
    named = (f"{key}: {name}" for key, (name, _) in METHODS.items() if key in used and key != name)
    return " · ".join(named)


def corrections(study: Study) -> list[Verdict]:
    return [verdict for verdict in study.verdicts if verdict.is_correction]


def corrections_table(study: Study) -> Table:
    """One row for each of `corrections`."""
    ratings = {level.value: level.name for level in RATINGS}
    rows: _Rows = tuple(
        (
            set_label(own := study.sets[verdict.set_id], study.topics[own.topic_id]),
            ", ".join(verdict.methods),
            study.names.get(verdict.judge_id, ""),
            ratings[verdict.rating],
            *_values(verdict.measures),
            len(verdict.moves),
            verdict.measures.moves,
        )
        for verdict in corrections(study)
    )
    columns = ("Set", "Method", "Judge", "Rating", *MEASURES, "Moves made", "Fewest moves")
    return Table("Corrections", columns, rows)


def correction_chart(verdict: Verdict) -> BeforeAfter:
    """Sentences bear their numbers in the set."""
    title = f"A correction of {', '.join(verdict.methods)} in {counted(len(verdict.moves), 'move')}"
    orders = (verdict.judged, verdict.corrected, verdict.moved_sentences)
    before, after, moved = ([index + 1 for index in order] for order in orders)
    return BeforeAfter(title, ("Judged", "Corrected"), before, after, moved)


def _by_method(verdicts: Sequence[Verdict]) -> dict[str, list[Verdict]]:
    found = defaultdict(list)
    for verdict in verdicts:
        for method in verdict.methods:
            found[method].append(verdict)
    return {method: found[method] for method in sorted(found, key=method_order)}


def _rating_counts(study: Study) -> dict[str, list[int]]:
    return {
        method: [sum(verdict.rating == level.value for verdict in own) for level in _BEST_FIRST]
        for method, own in _by_method(study.verdicts).items()
    }


def ratings_table(study: Study) -> Table:
    rows: _Rows = tuple(
        (method, sum(counts), *(100 * count / sum(counts) for count in counts))
        for method, counts in _rating_counts(study).items()
    )
    note = "n counts verdicts. One on an order that two methods share counts for both."
    if study.left_out:
        note += (
            " Left out as unfinished, with a changed source or in two versions: "
            f"{counted(study.left_out, 'verdict')}."
        )
    if study.omitted:
        note += f" Left out with their topics: {counted(study.omitted, 'sentence set')}."
    columns = ("Method", "n", *(level.name for level in _BEST_FIRST))
    return Table("Ratings of each method, in percent", columns, rows, note, decimals=1)


def _values(measures: OrderComparison) -> list[float]:
    """A set has at least two sentences, so none of them is undefined."""
    return [value or 0.0 for value in (measures.spearman, measures.kendall, measures.continuity)]


def _spreads(sample: Sequence[Sequence[float]]) -> list[Cell]:
    return [
        cell
        for values in zip(*sample, strict=True)
        for cell in (fmean(values), stdev(values) if len(values) > 1 else None)
    ]


def _against_corrections(study: Study) -> _Samples:
    changed = _by_method(corrections(study))
    return {method: [_values(v.measures) for v in own] for method, own in changed.items()}


def corrected_table(study: Study) -> Table:
    samples = _against_corrections(study)
    rows: _Rows = tuple(
        (
            method,
            len(own),
            *_spreads(samples[method]),
            fmean(len(verdict.moves) for verdict in own),
            fmean(verdict.measures.moves for verdict in own),
        )
        for method, own in _by_method(corrections(study)).items()
    )
    return Table(
        "Closeness to the corrected orders",
        ("Method", "n", *_SPREAD_COLUMNS, "Moves made", "Fewest moves"),
        rows,
        "Means over the n verdicts that changed the order; 1 would mean no change. Spearman and "
        "Kendall compare the sentences' places. Continuity is the share of sentences that keep "
        "their predecessor.",
    )


def _beside_humans(study: Study) -> _Observed:
    """One observation an ordering, so that more arrangers do not pass for more evidence."""
    humans = grouped((one.set_id, one) for one in study.orderings if one.method == HUMAN)
    for ordering in study.orderings:
        others = [human for human in humans.get(ordering.set_id, ()) if human != ordering]
        if rows := [_values(compare_orders(ordering.order, human.order)) for human in others]:
            yield ordering.method, ordering.set_id, [fmean(own) for own in zip(*rows, strict=True)]


def _beside_verdicts(study: Study) -> _Observed:
    """An order that was left as it is agrees perfectly, unless it was found beyond mending."""
    for verdict in study.verdicts:
        if verdict.is_correction or verdict.rating > POOR:
            for method in verdict.methods:
                yield method, verdict.set_id, _values(verdict.measures)


def _against_humans(study: Study) -> _Samples:
    found = grouped((method, values) for method, _, values in _beside_humans(study))
    return {method: found[method] for method in sorted(found, key=method_order)}


def _tests(study: Study) -> Iterator[tuple[str, str, blocks.Anova]]:
    """Each rests on one mean for each topic and method."""
    rated = ((m, v.set_id, [v.rating]) for v in study.verdicts for m in v.methods)
    for name, measures, observed in (
        ("Verdicts", ("Rating",), rated),
        ("Corrected", MEASURES, _beside_verdicts(study)),
        ("Human", MEASURES, _beside_humans(study)),
    ):
        cells = grouped(((method, study.sets[id].topic_id), own) for method, id, own in observed)
        for column, measure in enumerate(measures):
            means: dict[str, dict[str, float]] = defaultdict(dict)
            for method, topic in sorted(cells, key=lambda cell: method_order(cell[0])):
                means[method][topic] = fmean(row[column] for row in cells[method, topic])
            if test := blocks.anova(means):
                yield name, measure, test


def human_table(study: Study) -> Table:
    samples = _against_humans(study)
    return Table(
        "Closeness to the human orders",
        ("Method", "n", *_SPREAD_COLUMNS),
        tuple((method, len(own), *_spreads(own)) for method, own in samples.items()),
        "Means over n orderings, each averaged over the human orders of its set. A human order "
        "would score 1 against itself, so HO is compared with other people's orders only.",
    )


def significance(study: Study) -> list[Table]:
    """ANOVA and Tukey's test, for the ratings and for each measure of closeness."""
    effects: list[tuple[Cell, ...]] = []
    pairs: list[tuple[Cell, ...]] = []
    for name, measure, test in _tests(study):
        freedom = f"{test.df_between}, {test.df_within}"
        effects.append((name, measure, test.f, freedom, *_judged(test.p)))
        pairs += [
            (name, measure, f"{t.first} − {t.second}", t.difference, *_judged(t.p))
            for t in test.pairs
        ]
    return [
        Table(
            "Do the methods differ? ANOVA with topics as blocks",
            ("Against", "Measure", "F", "Degrees of freedom", "p", "Significant"),
            tuple(effects),
            f"Significant means p below {LEVEL}. It takes two methods on two "
            "topics. An order that was rated acceptable or perfect and left unchanged counts as "
            "perfect agreement.",
            decimals=3,
        ),
        Table(
            "Which methods differ? Tukey's test",
            ("Against", "Measure", "Methods", "Difference", "p", "Significant"),
            tuple(pairs),
            "The difference on the same topics. p allows for the number of pairs compared."
            if pairs
            else "There is nothing to compare until the ANOVA can be done.",
            decimals=3,
        ),
    ]


def _judged(p: float) -> tuple[PValue, str]:
    return PValue(p), "yes" if p < LEVEL else "no"
