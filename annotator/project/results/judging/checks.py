"""How each grader did in the practice round and on the controls."""

from collections import Counter
from collections.abc import Sequence
from statistics import fmean
from typing import Any

from annotator.domain.grouping import grouped
from annotator.domain.languages import language_name
from annotator.domain.tables import Cell
from annotator.domain.tasks.registry import TASK_TYPES
from annotator.project.results.judged import Attempt, Outcome
from annotator.project.results.summaries import Results, ResultTable, Selection, kept
from annotator.scoring.statistics import attention

Who = tuple[str, str]  # a language, and a grader's letter in it
_LIKENESS = (
    "Only a first answer counts, given before the explanation. A match is 1 for the expected "
    "answer. A grade loses its distance as a share of the scale, and marks the share that only "
    "one side has."
)


def _by_grader(results: Results, given: Sequence[Any]) -> dict[Who, list[Any]]:
    own = grouped(((one.language, one.grader_id), one) for one in given)
    return {
        (code, grader.letters[code]): own[code, grader.id]
        for code in results.settings.languages
        for grader in results.graders
        if (code, grader.id) in own and code in grader.letters
    }


def outcomes(results: Results) -> dict[Who, list[Outcome]]:
    return _by_grader(results, results.judged.outcomes)


def attempts(results: Results) -> dict[Who, list[Attempt]]:
    return _by_grader(results, results.judged.attempts)


@kept
def failing(results: Results) -> set[Who]:
    return attention.flagged({w: [o.noticed for o in own] for w, own in outcomes(results).items()})


def _table(
    title: str, columns: Sequence[str], rows: Sequence[tuple[Who, Sequence[Cell]]], note: str
) -> ResultTable:
    return ResultTable(
        title,
        ("Language", "Grader", *columns),
        tuple((language_name(code), letter, *cells) for (code, letter), cells in rows),
        note,
        behind_rows=tuple(Selection(code, grader=letter) for (code, letter), _ in rows),
    )


def _verdict(results: Results, who: Who, controls: int) -> str:
    if who in failing(results):
        return "failed"
    return "passed" if attention.caught(controls) else "too few"


def power_in_words() -> str:
    shares = ", ".join(f"{n} catch {attention.caught(n):.0%}" for n in (3, 5, 10))
    return (
        f"At most {attention.FALSE_ALARMS:.0%} of attentive graders fail, if the damage costs two "
        "points of five. Of graders who answer at "
        f"random, {shares.replace(' catch', ' controls catch', 1)}. Catching 80% takes "
        f"{attention.controls_needed()}."
    )


def control_table(results: Results) -> ResultTable:
    rows = []
    for who, own in outcomes(results).items():
        seen = Counter(one.noticed for one in own)
        rows.append((who, (len(own), seen[1], seen[0], seen[-1], _verdict(results, who, len(own)))))
    note = "A control is a corrupted summary, which should be ranked below its original."
    columns = ("Controls", "Ranked below", "Level", "Ranked above", "Result")
    unused = "No control has been answered. Assign mixes them in on request."
    return _table("Controls", columns, rows, f"{note if rows else unused} {power_in_words()}")


def practice_table(results: Results) -> ResultTable:
    rows = [
        (who, [len(own), sum(one.likeness == 1 for one in own), fmean(o.likeness for o in own)])
        for who, own in attempts(results).items()
    ]
    unused = "Nobody has practised. “Use for practice…” in a working pane picks an item."
    columns = ("Answered", "As expected", "Mean match")
    return _table("Practice round", columns, rows, _LIKENESS if rows else unused)


def attempt_table(results: Results) -> ResultTable:
    """For the organizer alone: an answer may hold a comment."""
    rows = [
        (who, (one.topic, TASK_TYPES[one.kind].stage, one.likeness, one.given, one.expected))
        for who, own in attempts(results).items()
        for one in own
    ]
    columns = ("Topic", "Stage", "Match", "First answer", "Expected")
    return _table("Practice answers", columns, rows, _LIKENESS if rows else "Nobody has practised.")


def tables(results: Results) -> list[ResultTable]:
    return [practice_table(results), control_table(results)]


def as_data(results: Results) -> dict[str, list[dict[str, Any]]]:
    names = {
        "practice": ("answered", "as_expected", "match"),
        "controls": ("controls", "below", "level", "above", "result"),
    }
    return {
        name: [
            {
                "language": who.language,
                "grader": who.grader,
                **dict(zip(keys, row[2:], strict=True)),
            }
            for row, who in zip(table.rows, table.behind_rows, strict=True)
        ]
        for (name, keys), table in zip(names.items(), tables(results), strict=True)
    }
