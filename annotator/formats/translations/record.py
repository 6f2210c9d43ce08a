"""Translation units: what every translation format holds."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from annotator.domain.errors import AnnotatorError
from annotator.domain.languages import language_code
from annotator.domain.wording import shortened


@dataclass(frozen=True)
class TranslationUnit:
    source: str
    target: str  # "" if it is not translated yet
    id: str = ""
    note: str = ""
    done: bool = True  # not a draft, a suggestion or a match that nobody has confirmed
    confirmed: bool = field(
        default=False, compare=False
    )  # the file says in so many words that it is
    approved: bool = False  # so that even a copy of the source is meant
    version: str = ""  # of the row when it was exported, if the file says


@dataclass(frozen=True)
class UnitFile:
    """Languages keep the region that the file gives them, as in "en-US". A file need not state
    the language that it translates into."""

    source_language: str
    language: str
    units: Sequence[TranslationUnit]
    origin: str = field(default="", compare=False)  # the name of the file

    def __post_init__(self) -> None:
        object.__setattr__(self, "units", tuple(self.units))


def stated_language(spelling: str | None, place: str, which: str = "language") -> str:
    if not spelling:
        raise AnnotatorError(f"{place}: the {which} is not stated.")
    try:
        return language_code(shortened(spelling))
    except AnnotatorError as error:
        raise AnnotatorError(f"{place}: {error}") from error
