"""A table of comparisons that were made elsewhere."""

from collections import Counter
from collections.abc import Collection
from dataclasses import dataclass, replace

from annotator.domain.tasks.comparison import Winner
from annotator.domain.wording import counted, shortened
from annotator.formats.files.reading import InputFile
from annotator.formats.tables.columns import Column, TableRow, header_key, read_table
from annotator.formats.tables.language_names import row_language
from annotator.formats.tables.records import Headers, row_name


def _side(*names: str) -> tuple[str, ...]:
    whose = [(f"{noun} {name}", f"{name} {noun}") for noun in ("system", "model") for name in names]
    return (*(both for pair in whose for both in pair), *(n for n in names if not n.isdigit()))


COLUMNS = (
    Column(
        "topic",
        (
            "topic id",
            "document id",
            "doc id",
            "article id",
            "question id",
            "id",
            "document",
            "article",
        ),
    ),
    Column("language", ("lang",), required=False, vital=True),
    Column(
        "grader",
        ("annotator", "annotator id", "rater", "judge", "worker id", "worker", "evaluator"),
        required=False,
        vital=True,
    ),
    Column("first", _side("a", "1", "left", "first")),
    Column("second", _side("b", "2", "right", "second")),
    Column("winner", ("preferred", "preference", "better", "choice", "chosen", "best")),
    Column("reason", ("comment", "comments", "explanation"), required=False),
)
_WORDS = {
    header_key(word): winner
    for winner, words in (
        (Winner.LEFT, _side("a", "1", "left", "first")),
        (Winner.RIGHT, _side("b", "2", "right", "second")),
        (
            Winner.TIE,
            ("tie", "tied", "draw", "equal", "same", "=", "both", "neither", "tie (both bad)"),
        ),
    )
    for word in words
}


@dataclass(frozen=True)
class ComparisonRecord:
    topic: str
    language: str
    grader: str
    first: str
    second: str
    winner: Winner
    reason: str
    place: str


def read_comparisons(source: InputFile, mapping: Headers = None) -> list[ComparisonRecord]:
    sheet = read_table(source, COLUMNS, mapping)
    rows = [row for row in sheet if row["winner"]]
    if unanswered := len(sheet.rows) - len(rows):
        source.remarks.append(f"Left out {counted(unanswered, 'row')} without a winner")
    names = {row_name(row, side).casefold() for row in rows for side in ("first", "second")}
    found = [
        ComparisonRecord(
            row_name(row, "topic"),
            row["language"] and row_language(row, row["language"]),
            row_name(row, "grader") if "grader" in sheet.mapping else "",
            row_name(row, "first"),
            row_name(row, "second"),
            _winner(row, names),
            row["reason"],
            row.place,
        )
        for row in rows
    ]
    return found if "grader" in sheet.mapping else _told_apart(found)


def _winner(row: TableRow, systems: Collection[str]) -> Winner:
    """A word for a side, such as "A", counts only where no system has that name."""
    first, second, said = (row_name(row, column) for column in ("first", "second", "winner"))
    sides = {first.casefold(): Winner.LEFT, second.casefold(): Winner.RIGHT}
    word = _WORDS.get(header_key(said))
    if len(sides) == 1:
        raise row.error(f'"{shortened(first)}" is compared with itself')
    if said.casefold() in sides and word is Winner.TIE:
        raise row.error(f'"{said}" may mean a tie or the system. Rename the system')
    if said.casefold() in sides:
        return sides[said.casefold()]
    if word and (word is Winner.TIE or said.casefold() not in systems):
        return word
    choices = f'"{shortened(first)}", "{shortened(second)}" or "tie"'
    raise row.error(f'the winner is "{shortened(said)}". Write {choices}')


def _told_apart(records: list[ComparisonRecord]) -> list[ComparisonRecord]:
    """Where a table names nobody, a pair that comes again was judged by somebody else."""
    seen, found = Counter[tuple[str, ...]](), []
    for record in records:
        key = record.topic, record.language, *sorted((record.first, record.second))
        seen[key] += 1
        found.append(replace(record, grader=f"Unnamed {seen[key]}" if seen[key] > 1 else ""))
    return found
