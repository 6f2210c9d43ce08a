"""Matches from the translation memory, and the concordance. Both are looked up off the thread."""

from collections import defaultdict
from collections.abc import Callable, Iterator

from PySide6.QtCore import QObject, Signal
from PySide6.QtWidgets import QLineEdit, QWidget

from annotator.domain.interface import _, ngettext
from annotator.domain.progress import Progress
from annotator.domain.work import State
from annotator.gui.session import jobs
from annotator.gui.session.session import Session
from annotator.gui.widgets.parts import ElidedLabel, button, column, key_name, label, row
from annotator.gui.widgets.passages import Passages
from annotator.gui.widgets.text import TextView
from annotator.project.records.handle import Project
from annotator.project.translation import memory
from annotator.project.translation.translation import Row
from annotator.text.diff import word_diff
from annotator.text.search import find_spans
from annotator.text.translation.matching import Match, Memory

Translations = dict[str, dict[str, str]]  # by source, then by row
_ENTRIES_A_REPORT = 32  # a report takes as long as indexing an entry


class Recall(QObject):
    """One language's memory, which the rows confirmed meanwhile keep up to date."""

    loaded = Signal()

    def __init__(self, session: Session, parent: QWidget) -> None:
        super().__init__(parent)
        self.translations: Translations = defaultdict(dict)
        self._session, self._job, self._language = session, jobs.Background(self), ""
        self.politely = jobs.Courtesy()
        self._memory: Memory | None = None
        self._recent: dict[str, tuple[str, str, str]] = {}
        self._withdrawn: set[tuple[str, str]] = set()

    def load(self, language: str) -> None:
        def build(project: Project, progress: Progress) -> tuple[Memory, Translations]:
            translations: Translations = defaultdict(dict)

            def entries(report: Progress) -> Iterator[tuple[str, str, str]]:
                for number, entry in enumerate(memory.entries(project.read, language)):
                    if number % _ENTRIES_A_REPORT == 0:
                        report("", None)
                    if entry.origin != memory.IMPORTED:
                        translations[entry.source][entry.id] = entry.target
                    yield entry.source, entry.target, entry.origin

            return Memory(entries(self.politely(progress))), translations

        if language != self._language:
            self._memory, self.translations, self._language = None, defaultdict(dict), language
        self._recent, self._withdrawn = {}, set()
        self._job.start(self._session.bound(build), self._take)

    def _take(self, built: tuple[Memory, Translations]) -> None:
        self._memory, self.translations = built
        for id, (source, target, _origin) in self._recent.items():
            self.translations[source][id] = target
        self.loaded.emit()

    def note(self, before: Row, now: Row) -> None:
        id, same_source = now.segment.id, self.translations[now.source]
        same_source.pop(id, None)
        self._recent.pop(id, None)
        if before.text not in same_source.values():
            self._withdrawn.add((before.source, before.text))
        if now.translation.state is State.DONE:
            same_source[id] = now.text
            self._recent[id] = (now.source, now.text, _("Just translated"))

    def others(self, row: Row) -> list[str]:
        """How the same source is translated elsewhere."""
        same_source = self.translations.get(row.source, {})
        return [text for id, text in same_source.items() if id != row.segment.id]

    def search(self, ask: Callable[[Memory], list[Match]]) -> Callable[[Progress], list[Match]]:
        """A job, with its own copy of everything that may change while it runs."""
        older, recent, withdrawn = self._memory, list(self._recent.values()), set(self._withdrawn)

        def job(_progress: Progress) -> list[Match]:
            found = [
                m for m in (ask(older) if older else ()) if (m.source, m.target) not in withdrawn
            ]
            found += ask(Memory(recent)) if recent else []
            unique = {(match.source, match.target): match for match in found}
            return sorted(unique.values(), key=lambda match: -match.percent)

        return job


class Matches(QWidget):
    used = Signal(str)
    counted = Signal(int)

    def __init__(self, recall: Recall) -> None:
        super().__init__()
        self.found: list[Match] = []
        self._recall, self._job = recall, jobs.Background(self)
        self._source, self._languages, self._at = "", ("", ""), 0
        self.source, self.target = TextView(_("Match's source")), TextView(_("Match's translation"))
        self.caption = ElidedLabel(role="muted")
        self._next = button(_("Next"), self.next, "quiet", key_name("Ctrl+M"))
        self._use = button(_("Use it"), self.use, "quiet", key_name("Ctrl+I"))
        head = row((self.caption, 1), self._next, self._use, spacing=2)
        self.setLayout(column(head, (row(self.source, self.target), 1), spacing=2))

    def look_up(self, current: Row, languages: tuple[str, str]) -> None:
        source, own = current.source, (current.source, current.text)
        repeated = current.text in self._recall.others(current)
        self._source, self._languages = source, languages
        self._show([])
        self._job.start(
            self._recall.search(lambda memory: memory.matches(source, 6)),
            lambda found: self._show([m for m in found if repeated or (m.source, m.target) != own]),
        )

    def _show(self, found: list[Match], at: int = 0) -> None:
        self.found, self._at = found, at
        match = found[at] if found else Match("", "", "", 0)
        self.source.set_pieces(
            word_diff(match.source, self._source) if found else (), self._languages[0]
        )
        self.target.set_text(match.target, self._languages[1])
        place = _("{n} of {total}", n=at + 1, total=len(found))
        told = f"{match.percent}% · {place} · {match.origin}"
        self.caption.setText(told if found else _("No similar sentence has been translated."))
        self._next.setEnabled(len(found) > 1)
        self._use.setEnabled(bool(found))
        self.counted.emit(len(found))

    def next(self) -> None:
        if self.found:
            self._show(self.found, (self._at + 1) % len(self.found))

    def use(self) -> None:
        if self.found:
            self.used.emit(self.found[self._at].target)


class Concordance(QWidget):
    def __init__(self, recall: Recall) -> None:
        super().__init__()
        self.languages = ("", "")
        self._recall, self._job = recall, jobs.Background(self)
        self.query = QLineEdit(placeholderText=_("A word or phrase, in either language"))
        self.query.setAccessibleName(_("Concordance"))
        self.query.textChanged.connect(self._look_up)
        self.results, self.count = Passages(_("Concordance results")), label(role="muted")
        self.results.viewport().unsetCursor()
        self.setLayout(column(row((self.query, 1), self.count), (self.results, 1), spacing=4))

    def _look_up(self, query: str) -> None:
        self._job.start(self._recall.search(lambda memory: memory.concordance(query)), self._show)

    def _show(self, found: list[Match]) -> None:
        source_language, language = self.languages
        self.results.show_entries(
            [("muted", match.source, source_language), ("", match.target, language)]
            for match in found
        )
        self.results.mark("warn_tint", find_spans(self.results.text(), self.query.text())[:200])
        self.count.setText(
            ngettext("{n} found", "{n} found", len(found)) if self.query.text().strip() else ""
        )
