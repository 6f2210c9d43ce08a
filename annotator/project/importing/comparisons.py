"""Importing comparisons that were made elsewhere."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import partial

from annotator.domain.bodies import Body, Kind
from annotator.domain.catalogue import Item, Pair
from annotator.domain.errors import AnnotatorError
from annotator.domain.grouping import grouped
from annotator.domain.languages import language_name
from annotator.domain.progress import Progress
from annotator.domain.study.settings import Role
from annotator.domain.tasks.comparison import Preference, Winner
from annotator.domain.wording import counted
from annotator.domain.work import Revision, Slot
from annotator.formats.files.reading import InputFile
from annotator.formats.tables.comparisons import COLUMNS, ComparisonRecord, read_comparisons
from annotator.project.importing import grades, table_files
from annotator.project.importing.credits import credit
from annotator.project.importing.names import Spellings, Summaries, fault
from annotator.project.importing.plan import ImportKind, ImportPlan, ImportReport, Options, preview
from annotator.project.records import pairs, slots
from annotator.project.records.handle import Project
from annotator.store.transaction import Transaction

_FEWEST_TO_TELL = 10  # comparisons, for their match with a person's to be more than chance


@dataclass(frozen=True)
class _Given:
    pair: Pair
    grader: str
    said: Preference
    record: ComparisonRecord


def _read(
    project: Project, sources: Sequence[InputFile], options: Options, progress: Progress
) -> ImportPlan:
    tables, others = table_files.divide(sources, COLUMNS, options)
    records = [record for table in tables for record in read_comparisons(table, options.mapping)]
    if not records:
        raise AnnotatorError(f"{table_files.subject(sources)} no comparisons. {KIND.expects}")
    with project.read() as tx:
        given = _placed(tx, records, options.language)
    notes = table_files.left_out(others)

    def write(tx: Transaction, progress: Progress) -> ImportReport:
        report, answers = ImportReport(notes=list(notes)), list[tuple[Pair, str, Preference]]()
        for language, own in grouped((one.pair.language, one) for one in given).items():
            by_label = grouped((one.grader, one) for one in own)
            gave = partial(_gave, tx, by_label)
            people = credit(tx, language, Role.GRADER, by_label, gave, report)
            answers += ((one.pair, people[one.grader], one.said) for one in own)
        put(tx, answers, report)
        return report

    shown = (
        (r.topic, language_name(one.pair.language), r.grader, r.first, r.second, _winner_of(r))
        for one in given
        for r in [one.record]
    )
    table = preview(("Topic", "Language", "Grader", "First", "Second", "Winner"), shown)
    return ImportPlan(counted(len(given), "comparison"), table, write, notes)


def _winner_of(record: ComparisonRecord) -> str:
    return {Winner.LEFT: record.first, Winner.RIGHT: record.second}.get(record.winner, "tie")


def _placed(tx: Transaction, records: Sequence[ComparisonRecord], told: str) -> list[_Given]:
    summaries, graders, kept = Summaries(tx), Spellings(), dict[tuple[Pair, str], _Given]()
    for record in records:
        authors, language = (record.first, record.second), record.language or told
        left, right = summaries.of_topic(record.topic, language, authors, record.place)
        if left.id == right.id:
            raise fault(record.place, f'"{record.first}" is compared with itself')
        pair, grader = (
            pairs.pair_of(tx, left.language, left.id, right.id),
            graders.of(record.grader),
        )
        given = _Given(pair, grader, Preference(record.winner, record.reason), record)
        if (first := kept.setdefault((pair, grader), given)).said.winner is not record.winner:
            what = f"this comparison of {record.first} and {record.second} on {record.topic}"
            raise fault(
                record.place, f"{what} is also in {first.record.place}, and differs. Remove one"
            )
    return list(kept.values())


def _gave(
    tx: Transaction, by_label: Mapping[str, Sequence[_Given]], label: str, person: str
) -> bool:
    items = tx.by_id(Item, id=[one.pair.id for one in by_label[label]])
    given = {
        slots.item_slot(tx, Kind.COMPARISON, items[one.pair.id], person).id: one.said.winner
        for one in by_label[label]
        if one.pair.id in items
    }
    held = tx.all(Revision, slot_id=list(given))
    same = len({it.slot_id for it in held if it.read(Preference).winner is given[it.slot_id]})
    return same >= max(0.9 * len(by_label[label]), _FEWEST_TO_TELL)


def put(
    tx: Transaction, given: Sequence[tuple[Pair, str, Preference]], report: ImportReport
) -> None:
    """Each is a pair, a person's id and their answer. Leaving a reason out changes nothing."""
    pairs.store(tx, list(dict.fromkeys(pair for pair, *_ in given)))
    items = tx.by_id(Item, id={pair.id for pair, *_ in given})
    placed = [(slots.item_slot(tx, Kind.COMPARISON, items[p.id], who), it) for p, who, it in given]
    held = tx.all(Revision, slot_id=[slot.id for slot, _ in placed])
    whole = {
        (it.slot_id, Preference(it.read(Preference).winner)): it.read(Preference) for it in held
    }
    answers: list[tuple[Slot, Body]] = [(s, whole.get((s.id, said), said)) for s, said in placed]
    report.added["comparison"] += grades.put_answers(
        tx, answers, Kind.COMPARISON, "comparison", report
    )


def _recognises(sources: Sequence[InputFile]) -> bool:
    return table_files.has_columns(sources, COLUMNS, {"first", "second", "winner"})


KIND = ImportKind(
    "comparisons",
    "Comparisons of two summaries",
    "A table with the columns topic, language, grader, first, second and winner, where the winner "
    "is a system's name or tie.",
    _recognises,
    _read,
    partial(table_files.named_columns, COLUMNS),
)
