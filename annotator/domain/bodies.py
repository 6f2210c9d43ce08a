"""What a revision can say. Each kind of slot has one type of body."""

from dataclasses import dataclass
from enum import StrEnum
from typing import Annotated

from msgspec import Meta

Position = Annotated[int, Meta(ge=0)]


class Kind(StrEnum):
    """A kind of work has a module of its name in `tasks`. They come in the order of stages."""

    TRANSLATION = "translation"
    REVIEW = "review"
    SUMMARY = "summary"
    GRADE = "grade"
    COMPARISON = "comparison"
    MARKING = "marking"
    ARRANGEMENT = "arrangement"
    VERDICT = "verdict"
    NOTE = "note"
    QUESTION = "question"
    DISMISSAL = "dismissal"
    CONSENT = "consent"


@dataclass(frozen=True)
class Body:
    @property
    def sends_back(self) -> bool:
        """Whether it returns the work that it judges."""
        return False

    def in_words(self, subject: str) -> str:
        """For a person to read, given the text that it is about."""
        return ""


@dataclass(frozen=True)
class Note(Body):
    """One person's private marks on a topic's documents."""

    text: str = ""
    read: tuple[str, ...] = ()
    highlights: tuple[tuple[str, Position, str], ...] = ()  # document, offset, passage
    confirmed: bool = False  # a grader's word that they have read the sources


@dataclass(frozen=True)
class Inquiry(Body):
    about: str = ""  # a slot
    text: str = ""
    term: tuple[str, str, str] | None = None  # for the glossary: source, translation and note
    sentences: tuple[str, ...] = ()  # of the source, which `texts` should replace
    texts: tuple[str, ...] = ()


@dataclass(frozen=True)
class Dismissal(Body):
    warning: str = ""


@dataclass(frozen=True)
class Consent(Body):
    text: str = ""  # the organizer's, which tells one version from another
    shown: str = ""  # its wording in the volunteer's language, if they read one


# Private notes are combined and the others are lists, so none of them is anyone's to settle.
PERSONAL: dict[Kind, type[Body]] = {
    Kind.NOTE: Note,
    Kind.QUESTION: Inquiry,
    Kind.DISMISSAL: Dismissal,
    Kind.CONSENT: Consent,
}
