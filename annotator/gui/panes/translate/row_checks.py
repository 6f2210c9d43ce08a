"""What there is to say about the rows: checks, glossary terms and the reviewer's word."""

from collections.abc import Sequence

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QListWidget, QListWidgetItem, QWidget

from annotator.domain.catalogue import Term
from annotator.domain.progress import Progress
from annotator.gui.panes.translate.matches import Recall
from annotator.gui.platform import icons
from annotator.gui.session import jobs
from annotator.gui.session.session import Session
from annotator.gui.widgets.parts import button, column, key_name, label, named, row
from annotator.project.translation import memory, translation
from annotator.project.translation.translation import Row
from annotator.text.translation.checks import Issue, check
from annotator.text.translation.glossary import find_terms

_DATA = Qt.ItemDataRole.UserRole


def _list(name: str) -> QListWidget:
    made = named(QListWidget(), name)
    made.setWordWrap(True)
    made.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
    return made


class RowChecks(QWidget):
    """The current row's warnings and terms. `everything` lists the whole document's warnings."""

    changed = Signal()
    row_picked = Signal(int)
    term_picked = Signal(str)

    def __init__(self, session: Session, recall: Recall) -> None:
        super().__init__()
        self.warnings: dict[int, list[Issue]] = {}
        self.terms: list[Term] = []
        self._session, self._recall, self._job = session, recall, jobs.Background(self)
        self._language, self._dismissed = "", set[str]()
        self._rows: Sequence[Row] = ()
        self._at = -1
        self.here, self.everything = _list("This row"), _list("All warnings")
        self.here.itemActivated.connect(self._use)
        self.everything.itemClicked.connect(lambda item: self.row_picked.emit(item.data(_DATA)))
        self.everything.itemActivated.connect(lambda item: self.row_picked.emit(item.data(_DATA)))
        self._dismiss = button("Dismiss warning", self.dismiss, "quiet", key_name("Ctrl+D"))
        head = row(label("This row", "muted"), ..., self._dismiss)
        self.setLayout(column(head, self.here, spacing=2))

    def load(self, language: str) -> None:
        session, self._language = self._session, language
        self.terms = memory.glossary(session.project, language)
        self._dismissed = translation.dismissed(session.project, session.person_id, language)

    def _issues(self, row: Row, text: str, others: Sequence[str]) -> list[Issue]:
        if not text and not row.translation.heads:
            return []
        languages = self._session.settings.source_language, self._language
        found = check(row.source, text, *languages, terms=self.terms, other_translations=others)
        return [i for i in found if translation.warning_id(row, i) not in self._dismissed]

    def check_all(self, rows: Sequence[Row]) -> None:
        if rows is not self._rows:
            self.warnings.clear()
        self._rows, checked = rows, [(row, self._recall.others(row)) for row in rows]

        def job(progress: Progress) -> list[list[Issue]]:
            found = []
            for each, others in checked:
                progress("Checking", None)
                found.append(self._issues(each, each.text, others))
            return found

        def take(found: list[list[Issue]]) -> None:
            for number, issues in enumerate(found):
                if rows[number] is checked[number][0] and number != self._at:
                    self._set(number, issues)
            self._list_all()

        self._job.start(job, take)

    def _set(self, number: int, issues: list[Issue]) -> bool:
        changed = issues != self.warnings.pop(number, [])
        if issues:
            self.warnings[number] = issues
        return changed

    def check_row(self, number: int, text: str) -> None:
        each = self._rows[number]
        if self._set(number, self._issues(each, text, self._recall.others(each))):
            self._list_all()

    def show_row(self, number: int, text: str) -> None:
        self._at = number
        self.check_row(number, text)
        self.here.clear()
        for issue in self.warnings.get(number, ()):
            QListWidgetItem(icons.icon("warning", "warn"), issue.message, self.here)
        for term in dict.fromkeys(
            t for _, _, t in find_terms(self._rows[number].source, self.terms)
        ):
            told = f"{term.source} → \u2068{term.target}\u2069" + (
                f" ({term.note})" if term.note else ""
            )
            item = QListWidgetItem(icons.icon("topics"), told, self.here)
            item.setData(_DATA, term.target)
            item.setToolTip(f"A glossary term. Double-click or {key_name('Ctrl+G')} inserts it.")
        self._dismiss.setEnabled(number in self.warnings)

    def _list_all(self) -> None:
        self.everything.clear()
        for number, issues in sorted(self.warnings.items()):
            for issue in issues:
                told = f"Row {number + 1}: {issue.message}"
                QListWidgetItem(icons.icon("warning", "warn"), told, self.everything).setData(
                    _DATA, number
                )
        self.changed.emit()

    def _use(self, item: QListWidgetItem) -> None:
        if item.data(_DATA):
            self.term_picked.emit(item.data(_DATA))

    def missing_term(self, text: str) -> str:
        """The first glossary translation that the text lacks."""
        terms = find_terms(self._rows[self._at].source, self.terms)
        return next((term.target for _, _, term in terms if term.target not in text), "")

    def dismiss(self) -> None:
        """The selected warning, or else the first."""
        if issues := self.warnings.get(self._at):
            chosen = self.here.currentRow() if 0 <= self.here.currentRow() < len(issues) else 0
            warning = translation.warning_id(self._rows[self._at], issues[chosen])
            self._dismissed.add(warning)
            session = self._session
            session.saver.put([translation.dismissal(session.person_id, self._language, warning)])
            self.here.takeItem(chosen)
            self._set(self._at, issues[:chosen] + issues[chosen + 1 :])
            self._dismiss.setEnabled(self._at in self.warnings)
            self._list_all()
