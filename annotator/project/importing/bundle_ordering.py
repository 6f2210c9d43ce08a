"""A bundle's ordering study: its sets, orders and verdicts, with their moves."""

from dataclasses import replace

from annotator.domain.bodies import Body, Kind
from annotator.domain.catalogue import Item, ItemKind, Ordering, Picked, SentenceSet
from annotator.domain.study.settings import Role
from annotator.domain.tasks.arrangement import Reordering
from annotator.domain.work import Slot
from annotator.formats.bundle.checks import pairs
from annotator.formats.bundle.rows import Bundle, SetRow
from annotator.project.importing import grades
from annotator.project.importing.bundle_names import BundleNames
from annotator.project.importing.plan import ImportReport
from annotator.project.records import orders, slots


def put_study(places: BundleNames, bundle: Bundle, report: ImportReport) -> None:
    sets: dict[int, SentenceSet] = {}
    for row in bundle.sentence_sets:
        sets[row.set] = _put_set(places, row, {found.id for found in sets.values()}, report)
    _put_orderings(places, bundle, sets, report)
    tx, given, astray = places.tx, list[tuple[Slot, Body]](), []
    for verdict in bundle.ordering_verdicts:
        found = sets[verdict.set]
        text = orders.item_text(found, verdict.order)
        if item := tx.find(Item, id=tx.key("ordering", found.id, text)):
            judge = places.person(verdict.language, Role.JUDGE, verdict.judge)
            body = Reordering(verdict.rating, pairs(verdict.moves))
            given.append((slots.item_slot(tx, Kind.VERDICT, item, judge), body))
        else:
            astray.append(f"{verdict.topic} {found.name}")
    report.added["verdict"] += grades.put_answers(tx, given, Kind.VERDICT, "verdict", report)
    report.note("Left out, since the project's ordering differs", "verdict", astray, 6)


def _put_set(
    places: BundleNames, row: SetRow, taken: set[str], report: ImportReport
) -> SentenceSet:
    tx, place = places.tx, (places.topics[row.topic], row.language)
    summary = places.summaries.get((row.topic, row.language, row.summary_kind, row.summary_author))
    summary_id, texts = summary.id if summary else "", [each.text for each in row.sentences]
    alike = [
        held
        for held in tx.all(SentenceSet, topic_id=place[0], language=row.language, name=row.name)
        if held.id not in taken and [each.text for each in held.sentences] == texts
    ]
    # The id that the study itself would give. Sets from withdrawn summaries may share it.
    set_id = tx.key("set", *place, summary_id, texts)
    set_id = tx.key(set_id, row.set) if set_id in taken else set_id
    if not (held := alike[0] if alike else tx.find(SentenceSet, id=set_id)):
        report.added["sentence set"] += 1
        held = SentenceSet(set_id, *place, row.name, _picked(places, row), (), summary_id)
    found = replace(held, shuffle=held.shuffle or row.shuffle)
    tx.put([found])
    if found.shuffle:
        text = orders.item_text(found, found.shuffle)
        tx.add([Item(found.id, ItemKind.SHUFFLE, *place, text, live=not found.removed)])
    return found


def _picked(places: BundleNames, row: SetRow) -> tuple[Picked, ...]:
    numbers = {n: it.id for (topic, n), it in places.documents.items() if topic == row.topic}
    return tuple(
        Picked(
            each.text, "" if each.number is None else numbers.get(each.number, ""), each.position
        )
        for each in row.sentences
    )


def _put_orderings(
    places: BundleNames, bundle: Bundle, sets: dict[int, SentenceSet], report: ImportReport
) -> None:
    tx, arranged = places.tx, list[tuple[Slot, Body]]()
    shuffles = {row.set: row.shuffle for row in bundle.sentence_sets}
    for row in bundle.orderings:
        found = sets[row.set]
        if not row.judge and not tx.find(Ordering, set_id=found.id, method=row.method):
            orders.put(tx, found, row.method, row.order)
            report.added["ordering"] += 1
        elif row.judge and found.shuffle == shuffles[row.set]:
            judge = places.person(row.language, Role.JUDGE, row.judge)
            slot = slots.item_slot(tx, Kind.ARRANGEMENT, tx.get(Item, found.id), judge)
            arranged.append((slot, Reordering(moves=pairs(row.moves))))
    noun = "ordering"
    report.added[noun] += grades.put_answers(tx, arranged, Kind.ARRANGEMENT, noun, report)
