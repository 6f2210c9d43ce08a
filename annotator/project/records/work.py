"""Reading answers and appending to them. Everything that people do passes through here."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from graphlib import TopologicalSorter

import msgspec

from annotator.domain.bodies import Body, Kind
from annotator.domain.catalogue import Assignment, Item, ItemKind, Pair, Person, Segment
from annotator.domain.grouping import grouped
from annotator.domain.tasks.arrangement import Reordering
from annotator.domain.tasks.comparison import pair_text
from annotator.domain.tasks.registry import ITEM_WORK, TASK_TYPES, TOPIC_WORK
from annotator.domain.tasks.summary import Summary
from annotator.domain.work import Answer, B, Draft, FormerBasis, Revision, Slot, State, encode
from annotator.project.records import orders, people
from annotator.project.records.handle import Project
from annotator.project.records.slots import item_basis
from annotator.store.transaction import Transaction


@dataclass(frozen=True)
class Edit:
    """A revision on its way to the file. A draft gives way to the next edit of its slot."""

    slot: Slot
    revision: Revision
    draft: bool = False

    @property
    def lasting(self) -> bool:
        return not self.draft and bool(self.revision.id)

    @classmethod
    def undrafted(cls, answer: Answer, author: str) -> "Edit":
        """Only clears a draft, for typing that was undone again."""
        return cls(answer.slot, Revision("", answer.slot.id, (), "", author, "", 0, False, ""))


def _by_slot(tx: Transaction, slots: Sequence[Slot]) -> dict[str, list[Revision]]:
    found = defaultdict(list)
    for revision in tx.all(Revision, slot_id=[slot.id for slot in slots]):
        found[revision.slot_id].append(revision)
    return found


def answers(tx: Transaction, slots: Sequence[Slot]) -> list[Answer]:
    revisions = _by_slot(tx, slots)
    return [Answer.of(slot, revisions[slot.id]) for slot in slots]


def load_many(
    project: Project, slots: Sequence[Slot], waiting: Sequence[Edit] = ()
) -> list[Answer]:
    """The answers as the file has them, or will once the waiting edits are in it.

    The slots themselves need not be stored yet.
    """
    with project.read() as tx:
        stored, revisions = tx.by_id(Slot, id=[slot.id for slot in slots]), _by_slot(tx, slots)
    for edit in waiting:
        if edit.lasting and edit.revision not in revisions[edit.slot.id]:
            revisions[edit.slot.id].append(edit.revision)
    return [Answer.of(stored.get(slot.id, slot), revisions[slot.id]) for slot in slots]


def load(project: Project, slot: Slot) -> Answer:
    return load_many(project, [slot])[0]


def bodies(project: Project, slots: Sequence[Slot], body_type: type[B]) -> dict[str, B]:
    """The current body of each slot that has one, by the slot's id."""
    with project.read() as tx:
        heads = tx.rows(Revision, "slot_id body", id=[slot.head for slot in slots if slot.head])
    return {id: msgspec.json.decode(body, type=body_type) for id, body in heads}


def history(project: Project, slot_id: str) -> list[tuple[Revision, str]]:
    """Every revision with its author's name, each before the ones that it replaces."""
    with project.read() as tx:
        revisions = {r.id: r for r in tx.all(Revision, "time id", slot_id=slot_id)}
        names = dict(tx.rows(Person, "id name"))
    graph = {id: [p for p in r.parents if p in revisions] for id, r in revisions.items()}
    ordered = [revisions[id] for id in TopologicalSorter(graph).static_order()]
    return [(revision, names.get(revision.author, "")) for revision in reversed(ordered)]


def former_basis(project: Project, answer: Answer) -> str | None:
    """What a stale answer was written for, if the file knows."""
    with project.read() as tx:
        former = tx.find(FormerBasis, slot_id=answer.slot.id, basis=answer.heads[0].basis)
        return former.text if former else None


def save(project: Project, edits: Sequence[Edit]) -> None:
    with project.write() as tx:
        add_slots(tx, [edit.slot for edit in edits])
        for edit in edits:
            tx.delete(Draft, slot_id=edit.slot.id, author=edit.revision.author)
            if edit.draft:
                tx.put([Draft(**vars(edit.revision))])
        append(tx, [edit.revision for edit in edits if edit.lasting])


def submit(project: Project, slot: Slot, body: Body, author: str, seconds: int = 0) -> Answer:
    """Replaces whatever the slot holds now, which also settles a fork or confirms stale work."""
    with project.write():
        answer = load(project, slot).revised(body, author, submitted=True, seconds=seconds)
        save(project, [Edit(answer.slot, answer.heads[0])])
    return answer


def add_slots(tx: Transaction, slots: Sequence[Slot]) -> None:
    """Stores the slots that are new, and gives their summarizers, graders and judges letters."""
    tx.add(replace(slot, head="", state=State.EMPTY) for slot in slots)
    if not tx.identity.owner:
        lettered = (s for s in slots if s.kind in (*TOPIC_WORK, *ITEM_WORK))
        for who in dict.fromkeys((s.language, TASK_TYPES[s.kind].role, s.owner) for s in lettered):
            people.give_letter(tx, *who)


def append(tx: Transaction, revisions: Sequence[Revision]) -> None:
    """Set union: a revision that is already there changes nothing."""
    tx.add(revisions)
    refresh(tx, {revision.slot_id for revision in revisions})


def import_answers(tx: Transaction, given: Sequence[tuple[Slot, Body]]) -> int:
    """Adds answers from a file, and returns how many were new.

    One that meets a person's own work forks from it. One that its slot ever held is skipped.
    """
    slots = [slot for slot, _ in given]
    add_slots(tx, slots)
    held = _by_slot(tx, slots)
    new: list[Revision] = []
    for slot, body in given:
        imported = tuple(head for head in Answer.of(slot, held[slot.id]).heads if not head.time)
        if encode(body) not in (revision.says(slot.kind) for revision in held[slot.id]):
            new += Answer(slot, imported).revised(body, slot.owner, submitted=True, time="").heads
    append(tx, new)
    return len(new)


def rebase(tx: Transaction, slots: Sequence[Slot], basis: str, former_text: str) -> None:
    """Makes the slots depend on something new, which leaves their answers stale."""
    changed = [slot for slot in slots if slot.basis != basis]
    tx.add(FormerBasis(slot.id, slot.basis, former_text) for slot in changed)
    tx.put(replace(slot, basis=basis) for slot in changed)
    refresh(tx, [slot.id for slot in changed])


def put_items(tx: Transaction, items: Sequence[Item]) -> None:
    """Stores items to grade or judge. Answers to a text that has changed go stale."""
    before = tx.by_id(Item, id=[item.id for item in items])
    tx.put(items)
    for item in items:
        if item.id in before and before[item.id].text != item.text:
            follow_item(tx, item, before[item.id].text)
    if changed := [item.id for item in items if before.get(item.id, item) != item]:
        paired = {*tx.all(Pair, left_id=changed), *tx.all(Pair, right_id=changed)}
        put_items(tx, pair_items(tx, list(paired)))


def follow_item(tx: Transaction, item: Item, former_text: str) -> None:
    """Gives the answers about an item the basis that it has now."""
    held = tx.all(Slot, subject=item.id, kind=ITEM_WORK)
    for basis, own in grouped((item_basis(tx, slot.kind, item), slot) for slot in held).items():
        rebase(tx, own, basis, former_text)


def pair_items(tx: Transaction, pairs: Sequence[Pair]) -> list[Item]:
    """While one of its summaries is withdrawn a pair keeps its text, which a draft never enters."""
    ids = {id for pair in pairs for id in (pair.id, pair.left_id, pair.right_id)}
    held, found = tx.by_id(Item, id=ids), []
    for pair in pairs:
        left, right = held[pair.left_id], held[pair.right_id]
        text, live = pair_text(left.text, right.text), left.live and right.live
        made = Item(pair.id, ItemKind.PAIR, left.topic_id, left.language, text, live)
        found.append(made if live else replace(held.get(pair.id, made), live=False))
    return found


def refresh(tx: Transaction, slot_ids: Iterable[str]) -> None:
    """Works out the slots' heads and states again, and then whatever depends on them."""
    if not (slot_ids := list(slot_ids)):
        return
    current = answers(tx, tx.all(Slot, id=slot_ids))
    tx.put(replace(answer.slot, head=answer.head, state=answer.state) for answer in current)
    _rebase_reviews(tx, {a.slot.id: a.head for a in current if a.slot.kind is Kind.TRANSLATION})
    if not tx.identity.owner:
        models = {a.slot.id: a for a in current if a.slot.kind is Kind.SUMMARY and a.heads}
        put_items(tx, [_model_item(answer) for answer in models.values()])
        for given in tx.all(Assignment, "person_id", slot_id=list(models)) if models else ():
            language = models[given.slot_id].slot.language
            people.give_letter(tx, language, given.role, given.person_id)  # to a successor too
        for answer in current:
            if answer.slot.kind is Kind.ARRANGEMENT:
                done = answer.state is State.DONE and not answer.slot.retired
                orders.put_human(tx, answer.slot, answer.read(Reordering) if done else None)


def _rebase_reviews(tx: Transaction, heads: Mapping[str, str]) -> None:
    """A review holds for one revision of its translation."""
    if heads:
        bases = {r: heads[id] for id, r in tx.rows(Segment, "id review_id", id=list(heads))}
        reviews = [replace(slot, basis=bases[slot.id]) for slot in tx.all(Slot, id=list(bases))]
        tx.put(reviews)
        refresh(tx, [review.id for review in reviews if review.head])


def _model_item(answer: Answer) -> Item:
    slot, text = answer.slot, answer.read(Summary).text
    live = answer.state is State.DONE and not slot.retired
    return Item(slot.subject, ItemKind.SUMMARY, slot.topic_id, slot.language, text, live)
