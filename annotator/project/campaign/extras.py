"""What a grader gets besides their share of the study: the practice round, and controls."""

from collections.abc import Collection, Iterator, Sequence
from itertools import chain, islice, zip_longest

from annotator.domain.bodies import Kind
from annotator.domain.catalogue import Assignment, Control, Item, ItemKind, Pair, Practice
from annotator.domain.grouping import grouped
from annotator.domain.layout import laid_out
from annotator.domain.study.settings import Role
from annotator.domain.tasks.comparison import pair_text
from annotator.domain.tasks.registry import CHECKED, TASK_TYPES
from annotator.domain.wording import counted
from annotator.domain.work import Slot, State
from annotator.project.campaign import queues
from annotator.project.records import slots, work
from annotator.project.records.handle import Project
from annotator.store.transaction import Transaction

_OTHER_TEXTS = 20


def has_any(project: Project) -> bool:
    with project.read() as tx:
        return bool(tx.count(Practice) or tx.count(Control))


def controls_in_words(number: int) -> str:
    from annotator.scoring.statistics import attention  # slow to load

    return (
        f"Up to {counted(number, 'control')} will be hidden in each grader's unstarted work, which "
        f"can expose {attention.caught(number):.0%} of those who answer at random "
        f"({attention.controls_needed()} expose 80%)."
    )


def follow(tx: Transaction, person_ids: Collection[str] | None = None) -> None:
    """Brings these people's extras, or everybody's, in line with the work that they hold."""
    if not (
        tx.settings.quota.controls or tx.count(Control) or tx.count(Item, kind=ItemKind.PRACTICE)
    ):
        return
    who = {} if person_ids is None else {"person_id": person_ids}
    ids = tx.values(Assignment, "slot_id", role=Role.GRADER, active=True, **who)
    held = tx.all(Slot, "id", id=ids, kind=CHECKED, retired=False)
    practice, controls = tx.by_id(Practice), tx.by_id(Control)
    for own in grouped(((slot.owner, slot.language), slot) for slot in held).values():
        real = [s for s in own if s.subject not in practice and s.subject not in controls]
        _follow_practice(tx, real, [s for s in own if s.subject in practice], practice.values())
        _follow_controls(tx, real, {s: controls[s.subject] for s in own if s.subject in controls})


def _follow_practice(
    tx: Transaction, real: Sequence[Slot], held: Sequence[Slot], practice: Collection[Practice]
) -> None:
    kinds = {slot.kind for slot in real}
    _release(tx, [slot for slot in held if slot.kind not in kinds and not slot.head])
    if ahead := {slot.kind for slot in real if slot.state is not State.DONE}:
        person_id, language, known = real[0].owner, real[0].language, {s.subject for s in held}
        wanted = {it.id: it.kind for it in practice if it.kind in ahead and it.id not in known}
        offered = tx.all(Item, id=wanted, language=language, live=True)
        for item in queues.open_to(tx, person_id, language, offered):
            _give(tx, wanted[item.id], item, person_id)


def _follow_controls(tx: Transaction, real: Sequence[Slot], held: dict[Slot, Control]) -> None:
    """A control only joins work that is not begun: arriving alone, it would stand out."""
    pairs = tx.by_id(Pair, id=[slot.subject for slot in real])
    originals = {
        (s.kind, pairs[s.subject].left_id if s.subject in pairs else s.subject): s for s in real
    }
    kept = [s for s, it in held.items() if s.head or (s.kind, it.original_id) in originals]
    kept.sort(key=lambda slot: not slot.head)
    wanted = tx.settings.quota.controls
    _release(tx, [slot for slot in held if not slot.head and slot not in kept[:wanted]])
    used = {(slot.kind, control.original_id) for slot, control in held.items()}
    free = grouped(
        ((slot.topic_id, kind), (slot, id))
        for (kind, id), slot in originals.items()
        if not slot.head and (kind, id) not in used
    )
    spread = filter(None, chain.from_iterable(zip_longest(*free.values())))
    made = ((slot, item) for slot, id in spread for item in _control(tx, slot.kind, id))
    for slot, item in islice(made, max(wanted - len(kept), 0)):
        _give(tx, slot.kind, item, slot.owner)


def _control(tx: Transaction, kind: Kind, original_id: str) -> Iterator[Item]:
    """Nothing, if the summary is too short to corrupt."""
    from annotator.scoring.negatives import wrecked  # slow to load

    id, original = tx.key("control", kind, original_id), tx.get(Item, original_id)
    if stored := tx.find(Item, id=id):
        yield stored
        return
    # Only systems' summaries lend sentences: a person's may be the grader's own.
    where = {"language": original.language, "kind": ItemKind.SUMMARY, "live": True}
    models = set(tx.values(Slot, "subject", kind=Kind.SUMMARY, language=original.language))
    others = {it for it, of in tx.rows(Item, "id topic_id", **where) if of != original.topic_id}
    lenders = tx.values(Item, "text", id=sorted(others - models)[:_OTHER_TEXTS])
    if original.live and (
        text := laid_out(wrecked(laid_out(original.text), original.language, id, lenders))
    ):
        on_left = False
        if TASK_TYPES[kind].item is ItemKind.PAIR:
            on_left = bool(int(tx.key("side", id), 16) % 2)
            text = pair_text(text, original.text) if on_left else pair_text(original.text, text)
        tx.put([Control(id, original_id, on_left)])
        tx.put([item := Item(id, ItemKind.CONTROL, original.topic_id, original.language, text)])
        yield item


def _give(tx: Transaction, kind: Kind, item: Item, person_id: str) -> None:
    work.add_slots(tx, [slot := slots.item_slot(tx, kind, item, person_id)])
    tx.put([Assignment(slot.id, person_id, Role.GRADER)])


def _release(tx: Transaction, given: Sequence[Slot]) -> None:
    tx.update(Assignment, {"slot_id": [slot.id for slot in given]}, active=False)
