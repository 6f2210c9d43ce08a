"""How long a summary should be."""

import re
from dataclasses import dataclass
from enum import StrEnum

from annotator.domain.errors import AnnotatorError
from annotator.domain.interface import N_
from annotator.domain.languages import base_language, is_unspaced


class Unit(StrEnum):
    WORDS = "words"
    LETTER_WORDS = "letter-words"
    CHARACTERS = "characters"
    BYTES = "bytes"

    @property
    def noun(self) -> str:
        return "words" if self is Unit.LETTER_WORDS else self.value

    @property
    def explanation(self) -> str:
        return {
            Unit.WORDS: N_(
                "A word is anything visible between spaces, even a lone dash. A no-break "
                "space joins two pieces into one word. In scripts without spaces, a "
                "dictionary finds the words."
            ),
            Unit.LETTER_WORDS: N_(
                "A word is a piece between spaces that holds a letter or a digit. A no-break "
                "space joins two pieces into one word."
            ),
            Unit.CHARACTERS: N_(
                "Every letter, digit and sign counts as one, with its accents. Spaces and "
                "line breaks do not count."
            ),
            Unit.BYTES: N_(
                "Length is counted in UTF-8 bytes: three for a Chinese character, one for a "
                "Latin letter. White space around the text is left out."
            ),
        }[self]


@dataclass(frozen=True)
class LengthRule:
    """A limit of 0 is no limit."""

    minimum: int = 240
    maximum: int = 250
    unit: Unit = Unit.WORDS

    def __post_init__(self) -> None:
        if not 0 <= self.minimum <= self.maximum:
            raise AnnotatorError(
                f"The length {self.minimum}-{self.maximum} is not a range. The lower limit must "
                "be no higher than the upper one."
            )

    @property
    def limited(self) -> bool:
        return bool(self.maximum)

    def __str__(self) -> str:
        if not self.minimum:
            return f"at most {self.maximum} {self.unit.noun}" if self.limited else "any length"
        return f"{self.minimum}–{self.maximum} {self.unit.noun}"

    def miss(self, length: int) -> int:
        """How far a length is outside the range: negative under it, positive over it."""
        return min(length - self.minimum, 0) + max(length - self.maximum, 0) * self.limited


def default_rule(language: str) -> LengthRule:
    if base_language(language) == "ja":
        return LengthRule(unit=Unit.CHARACTERS)
    return LengthRule(720, 750, Unit.BYTES) if is_unspaced(language) else LengthRule()


def read_limits(text: str) -> tuple[int, int]:
    """From "240-250", from "100" for at most so many, or from "none"."""
    if text.strip().lower() == "none":
        return 0, 0
    if not (limits := re.fullmatch(r"\s*(?:(\d{1,6})\s*[-–]\s*)?(\d{1,6})\s*", text)):
        raise AnnotatorError(
            f'A length is a range such as 240-250, an upper limit such as 100, or "none". '
            f'It cannot be "{text}".'
        )
    return int(limits[1] or 0), int(limits[2])
