"""All of a study's results as data for scripts."""

from collections.abc import Iterator
from dataclasses import asdict
from itertools import combinations, product
from typing import Any

from annotator.project.results import agreement, correlations, findings, rankings, trust
from annotator.project.results.correlations import METHODS, Level
from annotator.project.results.judging import checks, errors, preferences
from annotator.project.results.measures import LAG, Measure, Origin, script_keys
from annotator.project.results.rankings import Ranking
from annotator.project.results.summaries import Results

_Rows = Iterator[dict[str, Any]]
_Keys = dict[str, str]


def as_data(results: Results) -> dict[str, Any]:
    """What cannot be computed is None. A language of None stands for all of them."""
    keys, first = script_keys(results.measures.values()), results.first_question
    rows = {
        "systems": _systems(results),
        "agreement": _agreement(results, first) if first else (),
        "graders": _graders(results, first) if first else (),
        "question_agreement": _question_agreement(results, keys),
        "measures": _measures(results, keys),
        "correlations": _correlations(results, keys),
        "metric_differences": _metric_differences(results, keys),
        "means": _means(results, keys),
        "differences": _differences(results, keys),
        "findings": _findings(results, keys),
        "grader_correlations": _grader_correlations(results, keys),
    }
    for part in (preferences, errors, checks):
        rows |= part.as_data(results)
    return {name: list(own) for name, own in rows.items()} | {
        "lengths": results.lengths,
        "left_out": results.left_out,
        "warnings": list(results.warnings),
        "signatures": list(results.signatures),
    }


def _systems(results: Results) -> _Rows:
    for author, own in rankings.standings(results).items():
        row = {"system": author.label, **asdict(own)}
        yield row if LAG in results.measures or not results.graded else row | {"partial": False}


def _agreement(results: Results, measure: Measure) -> _Rows:
    for language in results.languages(measure.key):
        alpha = agreement.of_language(results, measure.key, language).alpha_interval
        yield {"language": language, "alpha": alpha}


def _graders(results: Results, measure: Measure) -> _Rows:
    for language, letter, own in agreement.graders(results, measure):
        doubt = agreement.doubts(results).get((language, letter))
        said = doubt and ("constant" if doubt.constant else "random")
        yield {"language": language, "grader": letter, **asdict(own), "doubt": said}


def _question_agreement(results: Results, keys: _Keys) -> _Rows:
    for measure in results.questions:
        for language in results.languages(measure.key):
            own = agreement.of_language(results, measure.key, language)
            yield {"language": language, "question": keys[measure.key], **asdict(own)}


def _measures(results: Results, keys: _Keys) -> _Rows:
    for measure in results.measures.values():
        yield {"measure": keys[measure.key], "name": measure.label, "origin": measure.origin}


def _rankings(results: Results, keys: _Keys, measure: Measure) -> Iterator[tuple[Ranking, _Keys]]:
    scopes = results.scopes(measure.key)
    for language in dict.fromkeys(["", *scopes] if measure.key == LAG else scopes):
        found = rankings.ranking(results, measure.key, language)
        about: dict[str, Any] = {"language": language or None}
        yield found, about | {"measure": "cmp" if found.is_cmp else keys[measure.key]}


def _means(results: Results, keys: _Keys) -> _Rows:
    for measure in results.measures.values():
        for found, about in _rankings(results, keys, measure):
            for author, mean in found.means.items():
                best, worst = mean.ranks or (None, None)
                yield about | {
                    "author": author.label,
                    "is_person": author.is_person,
                    "value": mean.value,
                    "low": mean.low,
                    "high": mean.high,
                    "n": mean.n,
                    "best_rank": best,
                    "worst_rank": worst,
                    "incomplete": author in found.incomplete,
                }


def _differences(results: Results, keys: _Keys) -> _Rows:
    tested = [m for m in correlations.comparable(results) if m.headline]
    for measure in sorted(tested, key=lambda measure: measure.key != LAG):
        for found, about in _rankings(results, keys, measure):
            for first, second, test in found.pairs:
                yield about | {
                    "first": first.label,
                    "second": second.label,
                    "difference": test.difference,
                    "low": test.low,
                    "high": test.high,
                    "p": test.p,
                    "significant": test.significant,
                    "n": test.n,
                }


def _findings(results: Results, keys: _Keys) -> _Rows:
    for measure in results.graded:
        for found, about in _rankings(results, keys, measure):
            yield about | {"text": " ".join(findings.sentences(found))}


def _correlations(results: Results, keys: _Keys) -> _Rows:
    metrics = correlations.metrics(results)
    wanted = [(x.key, y.key) for y in results.graded for x in metrics]
    usual = sorted((m for m in metrics if m.headline), key=lambda m: m.origin is Origin.IMPORTED)
    among = [(x.key, y.key) for y, x in combinations(usual, 2)]
    for language, level, method in product(["", *results.languages()], Level, METHODS):
        pairs = wanted if level is Level.TOPIC else wanted + among
        scope = language if len(results.languages()) > 1 else ""
        for (x, y), own in correlations.estimates(results, pairs, scope, level, method).items():
            if own:
                about = {"language": language or None, "level": level, "method": method}
                lacking = {"value": None, "low": None, "high": None, "n": own}
                figures = lacking if isinstance(own, int) else vars(own)
                yield about | {"measure": keys[x], "against": keys[y]} | figures


def _metric_differences(results: Results, keys: _Keys) -> _Rows:
    for against, level in product(results.questions, Level):
        for first, second, lead in correlations.leads(results, against, "", level, "kendall"):
            yield vars(lead) | {
                "first": keys[first.key],
                "second": keys[second.key],
                "significant": lead.significant,
                "level": level,
                "against": keys[against.key],
            }


def _grader_correlations(results: Results, keys: _Keys) -> _Rows:
    for question in results.questions:
        for language in results.scopes(question.key):
            if own := trust.one_grader(results, question, language):
                yield {"language": language or None, "question": keys[question.key]} | vars(own)
