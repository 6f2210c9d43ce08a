"""What there is to say about the rows: warnings, glossary terms and the reviewer's edits."""

from dataclasses import replace
from itertools import islice

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QListWidgetItem, QWidget

from annotator.domain.interface import _, isolated
from annotator.domain.wording import shortened
from annotator.gui.panes.translate.all_rows import AllRows
from annotator.gui.panes.translate.open_document import OpenDocument
from annotator.gui.widgets.lines import Lines
from annotator.gui.widgets.parts import button, column, key_name, label, row
from annotator.gui.widgets.passages import Paragraph, Passages
from annotator.text.diff import word_diff
from annotator.text.translation.checks import Issue
from annotator.text.translation.glossary import find_terms

_MOST_LISTED = 200


class RowChecks(QWidget):
    """The current row's warnings and terms."""

    term_picked = Signal(str)

    def __init__(self, all_rows: AllRows, open_document: OpenDocument) -> None:
        super().__init__()
        self._all, self._document = all_rows, open_document
        self._issues: list[Issue] = []
        self._terms: list[str] = []
        self.here = Lines(_("This row"))
        self.here.itemActivated.connect(self._use)
        self._dismiss = button(_("Accept as it is"), self.dismiss, "quiet", key_name("Ctrl+D"))
        head = row(label(_("This row"), "muted"), ..., self._dismiss)
        self.setLayout(column(head, self.here, spacing=2))

    @property
    def warnings(self) -> dict[int, list[Issue]]:
        return self._all.of(self._document.id)

    def show_row(self, typed: str) -> None:
        """Typing takes a warning away once it is mended, and never brings a new one."""
        current, at, proofreader = self._document.row, self._document.at, self._all.proofreader
        self._issues = self.warnings.get(at, [])
        if self._issues and typed != current.text:
            now = proofreader.issues(replace(self._all.text_of(current, at), text=typed))
            self._issues = [issue for issue in self._issues if issue.kind in {i.kind for i in now}]
        terms = dict.fromkeys(found[2] for found in find_terms(current.source, proofreader.terms))
        self._terms = [term.target for term in terms]
        lines = [(issue.message, "warning", "warn") for issue in self._issues]
        arrow = "←" if self.here.isRightToLeft() else "→"
        for term in terms:
            note = f" ({isolated(term.note)})" if term.note else ""
            text = f"{isolated(term.source)} {arrow} \u2068{term.target}\u2069{note}"
            lines.append((text, "topics", "muted"))
        self.here.show_lines(lines)
        self._dismiss.setEnabled(bool(self._issues))

    def _use(self, item: QListWidgetItem) -> None:
        if (number := self.here.row(item) - len(self._issues)) >= 0:
            self.term_picked.emit(self._terms[number])

    def missing_term(self, text: str) -> str:
        """The first glossary translation that the text lacks."""
        return next((term for term in self._terms if term not in text), "")

    def dismiss(self) -> None:
        """The selected warning, or else the first."""
        if self._issues:
            chosen = (
                self.here.currentRow() if 0 <= self.here.currentRow() < len(self._issues) else 0
            )
            self._all.dismiss(self._document.row, self._document.at, self._issues[chosen])


class RowList(Passages):
    """Rows of all the documents. It is filled only while it is in view."""

    row_picked = Signal(str, int)

    def __init__(self, name: str, all_rows: AllRows, open_document: OpenDocument) -> None:
        super().__init__(name)
        self._all, self._document = all_rows, open_document
        self._found: list[tuple[str, int, Paragraph]] = []
        self.picked.connect(lambda n: self.row_picked.emit(*self._found[n][:2]))
        all_rows.warned.connect(self.fill)

    def find_rows(self) -> list[tuple[str, int, Paragraph]]:
        raise NotImplementedError

    def fill(self) -> None:
        if self.isVisible() and (found := self.find_rows()) != self._found:
            self._found, tasks, top = found, self._all.tasks, self.verticalScrollBar().value()
            places = (
                _("{title}, row {n}", title=shortened(tasks[id].document.title), n=number + 1)
                for id, number, _said in found
            )
            self.show_entries(
                [("muted", place, ""), each[2]] for place, each in zip(places, found, strict=True)
            )
            self.verticalScrollBar().setValue(top)

    def showEvent(self, event: object) -> None:
        self.fill()


class WarningList(RowList):
    def find_rows(self) -> list[tuple[str, int, Paragraph]]:
        ids = sorted(self._all.tasks, key=lambda id: id != self._document.id)
        found = (
            (id, number, ("", " ".join(issue.message for issue in issues), ""))
            for id in ids
            for number, issues in sorted(self._all.of(id).items())
        )
        return list(islice(found, _MOST_LISTED))


class EditList(RowList):
    def find_rows(self) -> list[tuple[str, int, Paragraph]]:
        edited = [each for each in self._all.rows() if each.before_edit is not None]
        edited.sort(key=lambda each: each.document_id != self._document.id)
        language = self._document.language
        return [
            (
                each.document_id,
                each.number,
                ("", word_diff(each.before_edit or "", each.text), language),
            )
            for each in edited[:_MOST_LISTED]
        ]
