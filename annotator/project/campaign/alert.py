"""A warning in Overview, and the items behind it."""

from dataclasses import dataclass

from annotator.domain.work import Slot


@dataclass(frozen=True)
class Lead:
    """An item behind a warning."""

    label: str
    text: str
    language: str
    topic_id: str
    item_id: str = ""
    slot: Slot | None = None


@dataclass(frozen=True)
class Alert:
    key: str  # changes with the trouble, so that a dismissal hides nothing new
    text: str
    advice: str
    leads: tuple[Lead, ...]
    gravity: float = 0  # among warnings of its kind
    dismissed: bool = False
    grader_id: str = ""  # whose grades the organizer may want to leave out
    adoptable: str = ""  # the person whose waiting work it is about
