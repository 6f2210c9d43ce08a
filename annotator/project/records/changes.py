"""What a write has changed, so that only the views concerned read again."""

from collections.abc import Iterable
from enum import Flag, auto

from annotator.domain import catalogue as c
from annotator.domain.study.settings import Identity, Settings
from annotator.domain.work import Draft


class Change(Flag):
    SETTINGS = auto()
    PEOPLE = auto()  # and what they were assigned, sent or told
    POOL = auto()
    TOPICS = auto()
    MEMORY = auto()  # and the glossary
    WORK = auto()  # answers, and the items that they are about


NOTHING, EVERYTHING = Change(0), ~Change(0)
_CHANGES: dict[type, Change] = {
    Settings: Change.SETTINGS,
    **dict.fromkeys((c.Person, c.Assignment, c.Sending, c.Reply), Change.PEOPLE),
    **dict.fromkeys((c.Article, c.ArticleText), Change.POOL),
    **dict.fromkeys((c.Topic, c.Document, c.Sentence, c.Segment, c.Reading), Change.TOPICS),
    **dict.fromkeys((c.Term, c.MemoryEntry), Change.MEMORY),
    **dict.fromkeys((Identity, Draft, c.Imported, c.CachedScore), NOTHING),
}


def change_of(records: Iterable[type]) -> Change:
    found = NOTHING
    for record in records:
        found |= _CHANGES.get(record, Change.WORK)
    return found
