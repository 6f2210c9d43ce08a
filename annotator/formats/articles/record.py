"""An article as every article format hands it over, and what those formats share."""

import datetime
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from urllib.parse import urlsplit

from annotator.domain.limits import checked_text
from annotator.domain.wording import shortened
from annotator.text.dates import Order, article_head, date_line

_TOP_LINES = 10  # captions and notices may stand above the date line
_LONGEST_DATE_LINE = 80


@dataclass(frozen=True)
class ArticleRecord:
    title: str
    date: datetime.date | None
    text: str  # the whole document: a title line, a date line if dated, then a paragraph a line
    categories: tuple[str, ...] = ()
    url: str = ""
    origin: str = ""
    licence: str = ""


@dataclass(frozen=True)
class ArticleImport:
    """What the user chose for an import, and how a reader speaks to them."""

    languages: Sequence[str]  # the articles' own comes first
    mapping: Mapping[str, str] | None
    order: Order | None
    note: Callable[[str], None]
    advance: Callable[[float], None]  # takes the share of the current file that is read

    def undated(self, place: str, title: str, problem: str) -> None:
        self.note(f'{place}: "{shortened(title)}" is undated, since {problem}.')

    def as_given(self, text: str, place: str, origin: str) -> ArticleRecord | None:
        """A text that begins with its own title and date."""
        if not text.strip():
            self.note(f"{place} is left out, since it holds no text.")
            return None
        head = article_head(checked_text(text, place), self.languages, self.order)
        if not head.date:
            self.undated(place, head.title, head.problem)
        return ArticleRecord(head.title, head.date, text, origin=origin)

    def composed(
        self, title: str, day: datetime.date | None, body: str
    ) -> tuple[datetime.date | None, str]:
        """The date and the whole document. A title or date line in the body is not repeated."""
        lines = paragraphs(body)
        if lines and one_line(lines[0]) == title:
            del lines[0]
        day = day or self._date_in(lines[0] if lines else "")
        if day:
            own = (at for at, line in enumerate(lines[:_TOP_LINES]) if self._date_in(line) == day)
            at = next(own, None)
            lines.insert(
                0, date_line(day, (*self.languages, "en")[0]) if at is None else lines.pop(at)
            )
        return day, "".join(f"{line}\n" for line in (title, *lines) if line)

    def _date_in(self, line: str) -> datetime.date | None:
        """The date of a line that holds nothing else."""
        if len(line) > _LONGEST_DATE_LINE:
            return None
        head = article_head(text := f"Title\n{line}", self.languages, self.order)
        return head.date if head.body_start == len(text) else None


def paragraphs(text: str) -> list[str]:
    return [line.strip() for line in text.split("\n") if line.strip()]


def one_line(text: str) -> str:
    return " ".join(paragraphs(text))


def known_licence(url: str, day: datetime.date | None) -> str:
    """The licence of an English WikiNews article, which depends on its date, or ""."""
    try:
        if not day or urlsplit(url).hostname != "en.wikinews.org":
            return ""
    except ValueError:
        return ""
    if day <= datetime.date(2005, 9, 25):
        return "Public domain"
    return "CC BY 2.5" if day <= datetime.date(2024, 12, 15) else "CC BY 4.0"
