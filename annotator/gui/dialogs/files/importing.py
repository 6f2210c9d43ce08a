"""The one import dialog: what was recognised, which column is which, a preview, then a report."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import closing
from dataclasses import dataclass, field, replace
from functools import partial
from itertools import groupby
from pathlib import Path
from typing import Any

from PySide6.QtGui import QDragEnterEvent, QDropEvent
from PySide6.QtWidgets import QLineEdit, QProgressBar, QStackedWidget, QWidget

from annotator.domain.errors import AnnotatorError, Cancelled, NoLanguage
from annotator.domain.progress import Progress
from annotator.domain.wording import listed
from annotator.formats.files.reading import InputFile
from annotator.formats.multiling.remarks import is_harmless
from annotator.formats.study.answers import USUAL_SCALE, read_scale
from annotator.formats.study.record import Use
from annotator.gui.dialogs.files.import_columns import ColumnPicker
from annotator.gui.platform import file_dialogs
from annotator.gui.session import jobs
from annotator.gui.session.session import Session
from annotator.gui.widgets.dialog import Dialog
from annotator.gui.widgets.encodings import samples
from annotator.gui.widgets.language_choice import LanguageChoice
from annotator.gui.widgets.notices import Empty
from annotator.gui.widgets.parts import Choice, ElidedLabel, button, column, label, panel, row
from annotator.gui.widgets.table import TableView
from annotator.gui.widgets.text import TextView
from annotator.project.importing import imports
from annotator.project.importing.plan import Columns, ImportKind, ImportPlan, ImportReport, Options
from annotator.project.records.handle import Project
from annotator.text.dates import Order
from annotator.text.decoding import UnknownEncoding

_ORDERS: dict[str, Order | None] = {"": None, "DMY": "DMY", "MDY": "MDY"}
_ORDER_LABELS = {"": "Do not guess", "DMY": "3 April (day first)", "MDY": "March 4 (month first)"}
_SCALES = ("1-5", "1-3", "1-4", "1-7", "1-10", "0-1", "0-10", "0-100")
_SHORT_NOTES = 300  # characters, which need no box of their own
_INVITATION = (
    "Tables of sources, summaries, ratings or scores, articles, translations, or a whole corpus. "
    "You see what was found before anything is imported."
)


@dataclass
class _Reading:
    """As far as reading the files got. Columns are offered even when a row is at fault."""

    options: Options
    sources: Sequence[InputFile] = ()
    kind: ImportKind | None = None
    columns: Columns | None = None
    plan: ImportPlan | None = None
    problem: str = ""
    encodings: Mapping[str, str] = field(default_factory=dict)  # to choose from, with samples
    asks_language: bool = False


def _read(found: _Reading, paths: Sequence[Path], project: Project, progress: Progress) -> _Reading:
    try:
        progress("Looking at the files", None)
        found.sources = found.sources or imports.gather(paths)
        found.sources = [replace(it, encoding=found.options.encoding) for it in found.sources]
        found.kind = found.kind or imports.recognise(found.sources, project.settings.news_topics)
        if not found.kind:
            raise AnnotatorError("These files were not recognised. Choose what to import them as.")
        found.columns = found.kind.columns(project, found.sources, found.options)
        found.plan = imports.read(project, found.kind, found.sources, found.options, progress)
    except Cancelled:
        raise
    except UnknownEncoding as error:
        found.problem = f"{error.question} Choose the one that reads right."
        found.encodings = error.choices
    except NoLanguage:
        found.problem = "The file does not state its language. Choose the language above."
        found.asks_language = True
    except AnnotatorError as error:
        found.problem = str(error)
    return found


class ImportDialog(Dialog):
    def __init__(self, parent: QWidget, session: Session, paths: Sequence[Path]) -> None:
        super().__init__(parent, "Import", (150, 38))
        self._session, self._paths, self._found = session, list(paths), _Reading(Options())
        self.report: ImportReport | None = None
        self._job = jobs.Background(self)
        self._job.progressed.connect(self._show_progress)
        self._job.failed.connect(partial(self.problem.say, role="error"))
        self._names, self._pages = ElidedLabel(role="strong"), QStackedWidget()
        invitation = Empty()
        invitation.say("Choose files, a folder or a zip, or drop them here", _INVITATION)
        self._pages.addWidget(invitation)
        self._pages.addWidget(self._build_reading())
        choose = (
            button("Choose files…", self._pick_files),
            button("Choose a folder…", self._pick_folder),
        )
        top = row((self._names, 1), *choose)
        self.fill(top, (self._pages, 1), primary="Import", on_accept=self._import)
        self.primary.setEnabled(False)
        self.setAcceptDrops(True)
        self.finished.connect(self._forget)
        self.take(paths)

    def _build_reading(self) -> QWidget:
        self._kind, self._expects = Choice("Import as"), label(role="muted", wrap=True)
        self._kind.activated.connect(self._change_kind)
        self._columns = ColumnPicker()
        self._columns.chosen.connect(self._change_column)
        self._order = Choice("Order of day and month", _ORDER_LABELS)
        self._order.activated.connect(lambda: self._change(order=_ORDERS[self._order.value]))
        self._licence = QLineEdit(placeholderText="For articles that state none")
        self._licence.setAccessibleName("Default licence")
        dates, licence = label("03/04/2005 means"), label("Default licence")
        self._about = panel(row(dates, self._order, licence, (self._licence, 1)))
        self._status, self._bar = label(role="strong", wrap=True), QProgressBar(textVisible=False)
        self._preview, self._notes = TableView("Preview"), TextView("Notes")
        self._notes.setProperty("role", "")
        self._build_questions()
        kind = row(label("Import as"), self._kind, ..., self._about_language, self._about_scale)
        shown = (self._status, self._bar, (self._preview, 1), self._notes)
        results = column(*shown)
        results.addStretch(0)
        both = panel(row((self._columns, 1), (panel(results), 2), spacing=12))
        return panel(column(kind, self._expects, self._about_encoding, self._about, (both, 1)))

    def _build_questions(self) -> None:
        """What the files may leave open."""
        self._language = LanguageChoice("Choose the language…")
        self._language.activated.connect(lambda: self._change(language=self._language.value))
        self._about_language = panel(row(label("Language"), self._language))
        self._scale = Choice("Scale of new questions", dict(zip(_SCALES, _SCALES, strict=True)))
        self._scale.setEditable(True)
        self._scale.activated.connect(self._change_scale)
        if typed := self._scale.lineEdit():
            typed.editingFinished.connect(self._change_scale)
        self._about_scale = panel(row(label("New questions run from"), self._scale))
        self._encoding = Choice("Encoding")
        self._encoding.activated.connect(lambda: self._change(encoding=self._encoding.value))
        self._about_encoding = panel(row(label("Encoding"), (self._encoding, 1)))

    def _pick_files(self) -> None:
        self.take(file_dialogs.pick_many(self, "Files to import"))

    def _pick_folder(self) -> None:
        if folder := file_dialogs.pick_folder(self, "Folder to import"):
            self.take([folder])

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        if file_dialogs.dropped(event):
            event.acceptProposedAction()

    def dropEvent(self, event: QDropEvent) -> None:
        self.take(file_dialogs.dropped(event))

    def take(self, paths: Sequence[Path]) -> None:
        if paths:
            self._paths = list(paths)
            self._names.setText(listed(path.name for path in paths))
            self._pages.setCurrentIndex(1)
            self._scale.setCurrentIndex(0)
            self._start(_Reading(Options(order=_ORDERS[self._order.value])))

    def _change_kind(self) -> None:
        options = replace(self._found.options, mapping={}, uses={})
        kind = imports.KINDS.get(self._kind.value)
        self._start(_Reading(options, self._found.sources, kind, encodings=self._found.encodings))

    def _change_column(self, number: int, use: str) -> None:
        if columns := self._found.columns:
            self._reread(columns.with_use(self._found.options, columns.found[number], use))

    def _change_scale(self) -> None:
        try:
            scale = read_scale(self._scale.currentText())
        except AnnotatorError as error:
            self.problem.say(str(error), role="error")
            self.primary.setEnabled(False)
        else:
            if (
                scale != (self._found.options.scale or USUAL_SCALE)
                or not self._found.plan
                or not self.primary.isEnabled()
            ):
                self._change(scale=scale)

    def _change(self, **options: Any) -> None:
        self._reread(replace(self._found.options, **options))

    def _reread(self, options: Options) -> None:
        found = self._found
        self._start(replace(found, options=options, plan=None, problem=""))

    def _start(self, wanted: _Reading) -> None:
        self._forget()
        self._show(wanted)
        self._show_progress("Reading", None)
        job = partial(_read, replace(wanted), self._paths)
        self._job.start(self._session.bound(job), self._show)

    def _forget(self) -> None:
        self._job.cancel()
        if self._found.plan:
            self._found.plan.close()

    def _show_progress(self, step: str, share: float | None) -> None:
        self._status.setText(f"{step}…")
        self._bar.setRange(0, 0 if share is None else 100)
        self._bar.setValue(round((share or 0) * 100))
        self._bar.show()

    def _show(self, found: _Reading) -> None:
        self._found, kind, plan = found, found.kind, found.plan
        labels = {name: each.label for name, each in imports.KINDS.items()}
        self._kind.offer(labels if kind else {"": "Choose…"} | labels, kind.name if kind else "")
        self._expects.setText(kind.expects if kind else "")
        self._columns.show_columns(found.columns or Columns())
        self._show_questions(found)
        self._about.setVisible(bool(kind and kind.has_articles))
        self._bar.hide()
        self._status.setText(f"Found {plan.found}." if plan else "")
        self._preview.setVisible(plan is not None)
        self._notes.setVisible(bool(plan and plan.notes))
        if plan:
            self._preview.show_table(plan.preview, _widest(plan))
            self._notes.set_pieces(_headed(plan.notes), "en")
            lines = sum(len(note) // 95 + 1.6 for note in self._notes.text().split("\n"))
            self._notes.setMaximumHeight(round(self.fontMetrics().height() * min(lines, 9)) + 26)
        is_question = not found.options.language and found.asks_language
        self.problem.say(found.problem, role="warning" if is_question else "error")
        self.primary.setEnabled(plan is not None)

    def _show_questions(self, found: _Reading) -> None:
        self._about_language.setVisible(found.asks_language or bool(found.options.language))
        self._language.choose(found.options.language)
        uses = [column.use for column in found.columns.found] if found.columns else []
        self._about_scale.setVisible(Use.RATING in uses)
        self._encoding.offer({"": "Choose…"} | samples(found.encodings), found.options.encoding)
        self._about_encoding.setVisible(bool(found.encodings))

    def _import(self) -> None:
        found, licence = self._found, self._licence.text().strip()
        kind, plan = found.kind, found.plan
        if not (kind and plan):
            raise Cancelled

        def job(project: Project, progress: Progress) -> ImportReport:
            if not (licence and kind.has_articles):
                return imports.carry_out(project, plan, progress)
            options = replace(found.options, licence=licence)
            with closing(imports.read(project, kind, found.sources, options, progress)) as licensed:
                return imports.carry_out(project, licensed, progress)

        self.report = self._session.run("Importing", job)


def _widest(plan: ImportPlan) -> int | None:
    """The column of running text, if there is one."""
    columns = zip(*plan.preview.rows, strict=True)
    lengths = [max(len(str(cell)) for cell in cells) for cells in columns]
    return lengths.index(max(lengths)) if lengths and max(lengths) > 30 else None


def import_files(parent: QWidget, session: Session, paths: Sequence[Path] = ()) -> None:
    session.project.require_organizer()
    dialog = ImportDialog(parent, session, paths)
    if dialog.ask() and dialog.report:
        _show_report(parent, dialog.report)


def _headed(notes: Sequence[str]) -> Iterator[tuple[str, str]]:
    """The notes as styled pieces, those that may need action apart from the rest."""
    for number, (harmless, own) in enumerate(groupby(notes, is_harmless)):
        yield "bold", "\n" * number + ("Needs no action" if harmless else "Worth a look")
        yield "muted" * harmless, "".join(f"\n{note}" for note in own)


def _show_report(parent: QWidget, report: ImportReport) -> None:
    text = "\n".join((report.headline, "", *report.notes)).strip()
    if sum(map(len, report.notes)) <= _SHORT_NOTES:
        dialog = Dialog(parent, "Import")
        dialog.fill(label(text, wrap=True))
    else:
        dialog, notes = Dialog(parent, "Import", (110, 30)), TextView("Notes")
        notes.setProperty("role", "")
        notes.set_pieces(_headed(report.notes), "en")
        dialog.fill(label(report.headline, "strong", wrap=True), (notes, 1))
    dialog.ask()
