"""Builders for small ordering studies."""

from annotator.domain.catalogue import Item, Ordering
from annotator.domain.tasks.arrangement import Reordering
from annotator.project.ordering import sentence_sets
from annotator.project.records import work
from annotator.project.records.handle import ORGANIZER
from tests import campaign
from tests.campaign import answer_slot

WORDS = ("one", "two", "three", "four", "five", "six", "seven", "eight", "nine")
# Figure 5 of Okazaki et al. (2004), and two moves that make its correction.
JUDGED, CORRECTED = (5, 6, 7, 8, 1, 2, 9, 3, 4), (5, 6, 7, 9, 2, 8, 1, 3, 4)
MOVES = ((6, 3), (6, 4))


def sentences(numbers):
    return [f"This is sentence {WORDS[number - 1]}." for number in numbers]


def as_written(project, topic, texts, language="en", system="Secret"):
    item = campaign.add_system(project, system, topic, language, " ".join(texts))
    return sentence_sets.from_summary(project, item.id)


def answer(project, sentence_set, method, rating, moves=(), judge=ORGANIZER):
    """A verdict on a method's order or, without a method, an arrangement."""
    with project.write() as tx:
        ordering = tx.find(Ordering, set_id=sentence_set.id, method=method)
        item = tx.get(Item, ordering.item_id if method else sentence_set.id)
        return work.submit(
            project, answer_slot(tx, item, judge), Reordering(rating, tuple(moves)), judge
        )
