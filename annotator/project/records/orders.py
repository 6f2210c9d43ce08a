"""Stores the orders of a sentence set. Identical ones share an item, and are judged once."""

from collections.abc import Sequence

from annotator.domain.catalogue import HUMAN, Item, ItemKind, Ordering, SentenceSet
from annotator.domain.tasks.arrangement import Reordering, moved
from annotator.domain.work import Slot
from annotator.store.transaction import Transaction


def item_text(sentence_set: SentenceSet, order: Sequence[int]) -> str:
    return "\n".join(" ".join(sentence_set.sentences[i].text.splitlines()) for i in order)


def put(
    tx: Transaction, sentence_set: SentenceSet, method: str, order: Sequence[int], author: str = ""
) -> None:
    text = item_text(sentence_set, order)
    item_id = tx.key("ordering", sentence_set.id, text)
    place = (sentence_set.topic_id, sentence_set.language)
    withdraw(tx, sentence_set, method, author)
    tx.put([Item(item_id, ItemKind.ORDERING, *place, text, live=not sentence_set.removed)])
    tx.put([Ordering(sentence_set.id, method, author, tuple(order), item_id)])


def put_human(tx: Transaction, slot: Slot, arrangement: Reordering | None) -> None:
    """Makes a person's finished arrangement an order to judge, or withdraws it."""
    sentence_set = tx.get(SentenceSet, slot.subject)
    if arrangement is None:
        withdraw(tx, sentence_set, HUMAN, slot.owner)
    else:
        start = sentence_set.shuffle
        order = [start[i] for i in moved(len(start), arrangement.moves)]
        put(tx, sentence_set, HUMAN, order, slot.owner)


def withdraw(tx: Transaction, sentence_set: SentenceSet, method: str, author: str = "") -> None:
    where = {"set_id": sentence_set.id, "method": method, "author": author}
    if former := tx.find(Ordering, **where):
        tx.delete(Ordering, **where)
        if not tx.count(Ordering, set_id=sentence_set.id, item_id=former.item_id):
            tx.update(Item, {"id": former.item_id}, live=False)
