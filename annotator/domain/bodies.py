"""What a revision can say. Each kind of slot has one type of body."""

from dataclasses import dataclass, field
from enum import StrEnum
from typing import Annotated, Literal

from msgspec import Meta

Position = Annotated[int, Meta(ge=0)]
Move = tuple[Position, Position]  # a sentence's place before and after


class Kind(StrEnum):
    TRANSLATION = "translation"
    REVIEW = "review"
    SUMMARY = "summary"
    GRADE = "grade"
    ARRANGEMENT = "arrangement"
    VERDICT = "verdict"
    NOTE = "note"
    QUESTION = "question"
    DISMISSAL = "dismissal"


@dataclass(frozen=True)
class Translation:
    text: str = ""
    before: str = ""  # white space, kept so that an imported document exports unchanged
    after: str | None = None  # None follows the source's
    by_reviewer: bool = False


@dataclass(frozen=True)
class Review:
    verdict: Literal["accepted", "edited", "returned"] = "accepted"
    comment: str = ""
    seen: str = ""  # the translator's text, to show what the reviewer changed


@dataclass(frozen=True)
class Summary:
    text: str = ""


@dataclass(frozen=True)
class Grade:
    overall: Annotated[int, Meta(ge=0, le=5)] | None = None  # imported files hold zeros
    criteria: dict[str, Annotated[int, Meta(ge=0, le=5)]] = field(default_factory=dict)
    flag: str = ""


@dataclass(frozen=True)
class Reordering:
    """A judge's verdict or, without a rating, a person's own arrangement."""

    rating: Annotated[int, Meta(ge=1, le=4)] | None = None
    moves: tuple[Move, ...] = ()


@dataclass(frozen=True)
class Note:
    """One person's private marks on a topic's documents."""

    text: str = ""
    read: tuple[str, ...] = ()
    highlights: tuple[tuple[str, Position, str], ...] = ()  # document, offset, passage
    confirmed: bool = False  # a grader's word that they have read the sources


@dataclass(frozen=True)
class Question:
    about: str = ""  # a slot
    text: str = ""


@dataclass(frozen=True)
class Dismissal:
    warning: str = ""


Body = Translation | Review | Summary | Grade | Reordering | Note | Question | Dismissal

BODIES: dict[Kind, type[Body]] = {
    Kind.TRANSLATION: Translation,
    Kind.REVIEW: Review,
    Kind.SUMMARY: Summary,
    Kind.GRADE: Grade,
    Kind.ARRANGEMENT: Reordering,
    Kind.VERDICT: Reordering,
    Kind.NOTE: Note,
    Kind.QUESTION: Question,
    Kind.DISMISSAL: Dismissal,
}

# Private notes are combined and the other two are lists, so none of them is anyone's to settle.
PERSONAL = (Kind.NOTE, Kind.QUESTION, Kind.DISMISSAL)
ROW_WORK = (Kind.TRANSLATION, Kind.REVIEW)
CAMPAIGN_WORK = tuple(kind for kind in Kind if kind not in PERSONAL)


def moved(count: int, moves: tuple[Move, ...]) -> list[int]:
    """The order of `count` sentences after the moves, as their starting positions."""
    order = list(range(count))
    for start, end in moves:
        if start < count:
            order.insert(end, order.pop(start))
    return order
