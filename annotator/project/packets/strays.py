"""Work that arrives for tasks which this copy of the project did not give to its sender.

Organizers restore backups and work on copies, so such work is ordinary. It takes its place at
once where that is certain, and otherwise waits in the file until the organizer adopts it.
"""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from graphlib import TopologicalSorter

from annotator.domain.bodies import PERSONAL
from annotator.domain.catalogue import (
    Assignment,
    Document,
    Item,
    ItemKind,
    Pair,
    Person,
    Segment,
    Topic,
)
from annotator.domain.grouping import grouped
from annotator.domain.ids import digest
from annotator.domain.tasks.registry import BODIES, ITEM_WORK, ROW_WORK, TASK_TYPES, TOPIC_WORK
from annotator.domain.work import Answer, Placement, Revision, Slot, Stray
from annotator.project.campaign import queues
from annotator.project.records import pairs, slots, work
from annotator.store import queries
from annotator.store.received import Received
from annotator.store.transaction import Transaction


def fits(tx: Transaction, slot: Slot, history: Iterable[Revision]) -> bool:
    """Whether the answer is one that the project could have asked for."""
    heads = (head for head in Answer.of(slot, history).heads if head.submitted)
    return slot.kind in PERSONAL or all(
        TASK_TYPES[slot.kind].fits(head.read(BODIES[slot.kind]), tx.settings) for head in heads
    )


def described(file: Received, name: str, histories: Mapping[str, list[Revision]]) -> list[Stray]:
    """The file's account of the slots with these ids: enough to know their tasks again."""
    if not histories:
        return []
    held = {slot.id: slot for slot in file.records(Slot)[0]}
    codes = {topic.id: topic.code for topic in file.records(Topic)[0]}
    documents = file.records(Document)[0]
    titles = grouped((document.topic_id, document.title) for document in documents)
    marks = _marks(held.values(), file.records(Item)[0], file.records(Segment)[0], documents)
    alike = grouped(((slot.kind, marks[id]), id) for id, slot in held.items())
    return [
        Stray(
            slot.id,
            file.identity.owner,
            name,
            slot,
            codes.get(slot.topic_id, ""),
            tuple(titles.get(slot.topic_id, ())),
            marks[slot.id],
            tuple(id for id in alike[slot.kind, marks[slot.id]] if id != slot.id),
            tuple(revision for revision in histories[slot.id] if revision.is_intact(slot.kind)),
        )
        for slot in held.values()
        if slot.id in histories
    ]


def _marks(
    held: Iterable[Slot],
    items: Iterable[Item],
    rows: Iterable[Segment],
    documents: Iterable[Document],
) -> dict[str, str]:
    """For each slot, a digest of the words that it is about. Ids differ when a step is repeated."""
    bases = {slot.id: slot.basis for slot in held}
    # A practice item has the words of a real one, and must not pass for it.
    texts = {it.id: digest("".join(it.text.split()), it.kind is ItemKind.PRACTICE) for it in items}
    reviewed = {row.review_id: row.id for row in rows}
    titles = grouped((d.topic_id, d.title) for d in documents if not d.removed)
    return {
        slot.id: digest(sorted(titles.get(slot.topic_id, ())))
        if slot.kind in TOPIC_WORK
        else texts.get(slot.subject) or bases.get(reviewed.get(slot.id, slot.id), "")
        for slot in held
    }


def _reissued(history: Iterable[Revision], placement: Placement) -> list[Revision]:
    """The sender's revisions as they would be had they been written in their new slot."""
    old = {revision.id: revision for revision in history}
    ids: dict[str, str] = {}
    found = []
    for id in TopologicalSorter({id: own.parents for id, own in old.items()}).static_order():
        if revision := old.get(id):
            own = revision.author == placement.person_id
            moved = replace(
                revision,
                slot_id=placement.home,
                parents=tuple(sorted(ids.get(parent, parent) for parent in revision.parents)),
                basis=placement.bases[1]
                if revision.basis == placement.bases[0]
                else revision.basis,
                author=placement.author if own else revision.author,
            )
            ids[id] = moved.true_id
            found += [replace(moved, id=ids[id])] * own
    return found


class _Finder:
    """Finds the slots of this project in which one sender's waiting work belongs."""

    def __init__(self, tx: Transaction, person_id: str, author: str) -> None:
        self._tx, self._author = tx, author
        self._codes: dict[str, str] = dict(tx.rows(Topic, "id code"))
        self._titles = grouped((id, title) for id, title in tx.rows(Document, "topic_id title"))
        self._assigned = set(tx.values(Assignment, "slot_id", person_id=author))
        self._moved = {it.slot_id: it for it in tx.all(Placement, person_id=person_id)}
        self._taken = {placement.home for placement in self._moved.values()}
        self._tasks: dict[tuple[object, ...], tuple[dict[str, Slot], dict[str, list[Slot]]]] = {}
        self._undrawn: dict[str, Pair] = {}
        self._barred: dict[tuple[object, ...], set[str]] = {}

    def home(self, stray: Stray, adopting: bool) -> Slot | None:
        """Unless the organizer is `adopting` it, only a slot that is surely the sender's."""
        tx, slot = self._tx, stray.slot
        if slot.kind in PERSONAL:
            # Its id is derived afresh, so it cannot pass for somebody else's.
            return slots.personal_slot(slot.kind, self._author, slot.language, slot.topic_id)
        if slot.language not in tx.settings.languages or not fits(tx, slot, stray.revisions):
            return None
        if earlier := self._moved.get(slot.id):
            return tx.find(Slot, id=earlier.home, kind=slot.kind)
        for home in self._candidates(stray):
            # Only a copy of this project can have made the id of a person's own slot.
            issued = home.id == slot.id and home.owner == self._author
            sure = issued or (home.id in self._assigned and home.id not in stray.twins)
            if sure or (adopting and not self._is_own_work(home)):
                return home
        return None

    def settle(self, stray: Stray, home: Slot) -> Placement:
        if earlier := self._moved.get(stray.slot_id):
            return earlier
        # A summary's basis names documents by their ids, which are new in a topic made again.
        again = home.kind in TOPIC_WORK and home.topic_id != stray.slot.topic_id
        bases = (stray.slot.basis, home.basis) if again else ("", "")
        placement = Placement(stray.slot_id, stray.person_id, home.id, self._author, bases)
        if (home.id, self._author) != (stray.slot_id, stray.person_id):
            self._tx.put([placement])
        if pair := self._undrawn.get(home.subject):
            pairs.store(self._tx, [pair])
        self._taken.add(home.id)
        return placement

    def _candidates(self, stray: Stray) -> Iterator[Slot]:
        tx, slot = self._tx, stray.slot
        known = tx.find(Slot, id=slot.id, kind=slot.kind)
        if known and (known.kind not in ITEM_WORK or known.owner == self._author):
            yield known
            return
        topics = self._topics(stray)
        place = (slot.kind, slot.language, *topics)
        if place not in self._tasks:
            self._tasks[place] = self._tasks_in(slot, topics)
        by_subject, by_mark = self._tasks[place]
        if slot.kind in TOPIC_WORK and topics == [slot.topic_id]:
            yield from by_subject.values()
            return
        if slot.kind in ITEM_WORK and slot.subject in by_subject:
            yield by_subject[slot.subject]
            return
        found = [home for home in by_mark.get(stray.mark, ()) if home.id not in self._taken]
        # The same words twice are two tasks, unless a newer packet put one in the other's place.
        found = [home for home in found if slot.retired or home.id not in stray.twins]
        if len({home.topic_id for home in found}) == 1:
            yield from sorted(found, key=lambda home: home.subject != slot.subject)

    def _topics(self, stray: Stray) -> list[str]:
        """A topic that was made again has the same documents, but perhaps another code."""
        if stray.slot.topic_id in self._codes:
            return [stray.slot.topic_id]
        alike = [id for id in self._codes if set(stray.titles) <= set(self._titles.get(id, ()))]
        coded = [id for id in alike if self._codes[id] == stray.topic]
        return coded or (alike if any(stray.titles) or not stray.topic else [])

    def _tasks_in(
        self, like: Slot, topics: Sequence[str]
    ) -> tuple[dict[str, Slot], dict[str, list[Slot]]]:
        """The slots that the author could have there, by their subjects and by their marks."""
        tx, kind, where = self._tx, like.kind, {"topic_id": topics, "language": like.language}
        documents = tx.all(Document, topic_id=topics)
        items, rows = list[Item](), list[Segment]()
        if kind in ITEM_WORK:
            usual = TASK_TYPES[kind].item
            items = tx.all(Item, "id", kind=(usual, ItemKind.PRACTICE, ItemKind.CONTROL), **where)
            if usual is ItemKind.PAIR:  # another copy may have drawn other pairs
                possible = pairs.undrawn(tx, like.language, topics)
                self._undrawn |= {pair.id: pair for pair in possible}
                items += work.pair_items(tx, possible)
            held = [slots.item_slot(tx, kind, item, self._author) for item in items]
        elif kind in TOPIC_WORK:
            held = [slots.summary_slot(tx, id, like.language, self._author) for id in topics]
        else:
            held = tx.all(Slot, "id", kind=ROW_WORK, retired=False, **where)
            rows = tx.all(Segment, document_id=[d.id for d in documents], language=like.language)
        marks, held = _marks(held, items, rows, documents), [s for s in held if s.kind is kind]
        # A file keeps no text of a withdrawn task, which is then known by its basis.
        by_mark = grouped((mark, s) for s in held for mark in {marks[s.id], s.basis} - {""})
        return {slot.subject: slot for slot in held}, by_mark

    def _is_own_work(self, home: Slot) -> bool:
        """Adopting it would have somebody judge what they wrote."""
        tx, judged = self._tx, TASK_TYPES[home.kind].judges
        if (place := (home.kind, home.language)) not in self._barred and judged:
            written = queries.authors(tx, kind=judged, language=home.language)
            self._barred[place] = {subject for subject, id in written if id == self._author}
            self._barred[place] |= queues.made_by(tx, self._author, home.language)
        pair = self._undrawn.get(home.subject)
        shown = (pair.left_id, pair.right_id) if pair else (home.subject,)
        return any(id in self._barred.get(place, ()) for id in shown)


def author_for(tx: Transaction, person_id: str, name: str) -> Person | None:
    """Who a packet's owner is here: a person who was added again may have another id."""
    earlier = tx.values(Placement, "author", person_id=person_id)[:1]
    by_name = (p for p in tx.all(Person) if p.name.casefold().split() == name.casefold().split())
    return tx.find(Person, id=earlier or person_id) or next(by_name, None)


def add_sender(tx: Transaction, waiting: Sequence[Stray]) -> Person:
    """Under the packet's own id, so that the next packet merges into their working file."""
    done = [stray.slot for stray in waiting if stray.slot.kind in TASK_TYPES]
    languages = sorted({slot.language for slot in done} & tx.settings.languages.keys())
    roles = sorted({TASK_TYPES[slot.kind].role for slot in done})
    tx.put([person := Person(waiting[0].person_id, waiting[0].name, (*languages,), (*roles,))])
    return person


def placed(
    tx: Transaction, person_id: str, author: str, arrived: Sequence[Stray], adopting: bool
) -> tuple[list[Slot], list[Revision], bool]:
    """Updates a sender's waiting list, and says whether it grew. Without an `author` all waits.

    The caller stores the slots and the revisions of what has found a place.
    """
    before = {stray.slot_id: stray for stray in tx.all(Stray, person_id=person_id)}
    waiting = dict(before)
    for stray in arrived:
        known = waiting.get(stray.slot_id, stray)
        every = tuple(dict.fromkeys(known.revisions + stray.revisions))
        waiting[stray.slot_id] = replace(known, revisions=every)
    homes, revisions = [], []
    if author and waiting:
        finder = _Finder(tx, person_id, author)
        for id, stray in sorted(waiting.items()):
            if home := finder.home(stray, adopting):
                homes.append(home)
                revisions += _reissued(waiting.pop(id).revisions, finder.settle(stray, home))
    tx.delete(Stray, person_id=person_id, slot_id=before.keys() - waiting.keys())
    tx.put(grown := [stray for id, stray in waiting.items() if stray != before.get(id)])
    return homes, revisions, bool(grown)
