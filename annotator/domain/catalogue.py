"""The organizer's records. Each class is a table of the project file."""

import datetime
from dataclasses import dataclass
from enum import StrEnum

from annotator.domain.bodies import Kind
from annotator.domain.ids import digest
from annotator.domain.study.length import LengthRule
from annotator.domain.study.settings import Role, Settings

HUMAN = "HO"  # the method of an ordering that a person made


@dataclass(frozen=True)
class Person:
    id: str
    name: str
    languages: tuple[str, ...] = ()
    roles: tuple[Role, ...] = ()
    active: bool = True
    cap: int = 0  # the most summaries to judge, in place of the project's own cap
    former_names: tuple[str, ...] = ()  # which imported tables may still use

    def can(self, role: Role, language: str) -> bool:
        return self.active and role in self.roles and language in self.languages


@dataclass(frozen=True)
class Letter:
    """How a person is known in results and exports. English grader A is not Greek grader A."""

    language: str
    role: Role
    person_id: str
    letter: str


@dataclass(frozen=True)
class Sending:
    """The latest packet that was written for a person."""

    person_id: str
    number: int
    time: str  # UTC
    app_format: int = 1  # the newest format that their app is known, or taken, to read


@dataclass(frozen=True)
class Article:
    """An article of the pool, without its text, so that long lists stay cheap."""

    id: str
    title: str
    date: datetime.date | None
    categories: tuple[str, ...] = ()
    url: str = ""
    origin: str = ""
    licence: str = ""
    words: int = 0
    duplicate_of: str = ""


@dataclass(frozen=True)
class ArticleText:
    id: str
    fingerprint: bytes
    text: str


@dataclass(frozen=True)
class Topic:
    id: str
    code: str
    title: str
    news_type: str = ""
    confirmed: bool = False  # the organizer has checked that it is an event sequence
    opened: bool = False  # for work
    language: str = ""  # of its documents. Topics of two languages may have the same code
    length: LengthRule | None = None  # in place of its language's limits
    corrections: tuple[tuple[str, str], ...] = ()  # to its sources' meaning: before and after

    @property
    def label(self) -> str:
        return f"{self.code} · {self.title}" if self.title else self.code

    def basis(self, own: str) -> str:
        """The basis of work that rests on what the sources say, besides something of its `own`."""
        return f"{own}+{digest(self.corrections)}" if self.corrections else own

    def corrected_since(self, basis: str) -> tuple[str, str] | None:
        """The sentences that have changed since work with this basis, before and after."""
        mark, every = basis.partition("+")[2], self.corrections
        known = next((n for n in range(len(every) + 1) if digest(every[:n]) == mark), 0)
        if not (later := every[known:]):
            return None
        return "\n".join(old for old, _ in later), "\n".join(new for _, new in later)

    def targets(self, settings: Settings) -> list[str]:
        return [code for code in settings.targets if code != self.language]

    def languages(self, settings: Settings) -> list[str]:
        return [self.language, *self.targets(settings)]

    def rule(self, settings: Settings, language: str) -> LengthRule:
        """Its own limits also hold for translations that are counted in the same unit."""
        usual = settings.languages[language]
        if self.length and (language == self.language or self.length.unit is usual.unit):
            return self.length
        return usual


@dataclass(frozen=True)
class Document:
    """An article as a topic holds it. Its text is `lead` and then its sentences."""

    id: str
    topic_id: str
    article_id: str
    number: int
    title: str
    date: datetime.date | None
    words: int
    lead: str = ""
    removed: bool = False

    @property
    def chronology(self) -> tuple[datetime.date, int]:
        return self.date or datetime.date.max, self.number


@dataclass(frozen=True)
class Sentence:
    id: str
    document_id: str
    position: int
    text: str
    after: str  # the white space that follows
    heading: bool = False  # part of the title or the date line
    replaces: tuple[str, ...] = ()
    retired: bool = False


@dataclass(frozen=True)
class Segment:
    """The unit of translation. Its id is its translation's slot."""

    id: str
    document_id: str
    language: str
    position: int
    sentence_ids: tuple[str, ...]
    review_id: str
    replaces: tuple[str, ...] = ()
    retired: bool = False


@dataclass(frozen=True)
class Reading:
    """A document in one language. Stored only in packets, which hold no one else's work on it."""

    document_id: str
    language: str
    text: str
    body: str  # the text without its title and date lines
    complete: bool


class ItemKind(StrEnum):
    SUMMARY = "summary"
    ORDERING = "ordering"
    SHUFFLE = "shuffle"
    PAIR = "pair"
    PRACTICE = "practice"
    CONTROL = "control"  # only in the organizer's file: in a packet it passes for the real thing


@dataclass(frozen=True)
class Item:
    """An anonymous text to grade, judge or arrange. An ordering has one sentence a line."""

    id: str
    kind: ItemKind
    topic_id: str
    language: str
    text: str
    live: bool = True


@dataclass(frozen=True)
class System:
    id: str
    name: str
    former_names: tuple[str, ...] = ()  # which imported files may still use
    built_in: bool = False


@dataclass(frozen=True)
class SystemSummary:
    item_id: str
    system_id: str


@dataclass(frozen=True)
class Pair:
    """Two summaries to compare. Its id is its item's."""

    id: str
    language: str
    left_id: str
    right_id: str


@dataclass(frozen=True)
class Practice:
    """A copy of an item, which graders answer first. Its id is the copy's."""

    id: str
    kind: Kind
    expected: str  # a body
    explanation: str
    original_id: str = ""  # only in the organizer's file


@dataclass(frozen=True)
class Control:
    """A corrupted summary, alone or in a pair with its original. Its id is its item's."""

    id: str
    original_id: str
    on_left: bool = False  # in a pair


@dataclass(frozen=True)
class OutsideScore:
    """What another program gave a summary. It is data, not cache: it cannot be computed again."""

    item_id: str
    metric: str
    value: float
    basis: str  # the digest of the text that was scored; it counts for no other


@dataclass(frozen=True)
class Picked:
    """A sentence of a set, and where it stands in the sources if it comes from them."""

    text: str
    document_id: str = ""
    position: int = 0


@dataclass(frozen=True)
class SentenceSet:
    """Sentences whose orders are studied. Its id is also its shuffled item's, if it has one."""

    id: str
    topic_id: str
    language: str
    name: str
    sentences: tuple[Picked, ...]
    shuffle: tuple[int, ...] = ()  # the order that a person starts arranging from
    summary_id: str = ""  # the item that it was taken from
    removed: bool = False


@dataclass(frozen=True)
class Ordering:
    """One method's order of a set. Identical orders share one item, and are judged once."""

    set_id: str
    method: str
    author: str  # a person's id for a human order
    order: tuple[int, ...]
    item_id: str


@dataclass(frozen=True)
class Assignment:
    slot_id: str
    person_id: str
    role: Role
    active: bool = True


@dataclass(frozen=True)
class Term:
    language: str
    source: str
    target: str
    note: str = ""


@dataclass(frozen=True)
class MemoryEntry:
    id: str
    language: str
    source: str
    target: str
    origin: str


@dataclass(frozen=True)
class Reply:
    question_id: str
    text: str


@dataclass(frozen=True)
class Imported:
    """Marks a translated document as imported, so that importing it again undoes no edit."""

    id: str


@dataclass(frozen=True)
class CachedScore:
    id: str
    scores: dict[str, float]
