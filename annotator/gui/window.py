"""The main window: the start screen, or one open file."""

from functools import partial
from pathlib import Path

from PySide6.QtCore import QSize, Qt, QTimer, Signal
from PySide6.QtGui import QCloseEvent, QDragEnterEvent, QDropEvent
from PySide6.QtWidgets import QApplication, QMainWindow, QStackedWidget

from annotator.domain import interface
from annotator.domain.errors import AnnotatorError
from annotator.domain.folders import SUFFIX
from annotator.domain.interface import _
from annotator.gui import commands, menus
from annotator.gui.commands import later
from annotator.gui.platform import file_dialogs, language, messages, preferences
from annotator.gui.session import jobs
from annotator.gui.session.session import Session
from annotator.gui.start import StartScreen
from annotator.gui.status import SaveStatus
from annotator.gui.widgets.notices import Banner
from annotator.gui.widgets.parts import column, panel
from annotator.gui.workspace import Workspace
from annotator.project.packets import attachments
from annotator.project.records.changes import Change

APP_NAME = "MultiLing Annotator"


class Window(QMainWindow):
    opened = Signal(Workspace)

    def __init__(self) -> None:
        super().__init__()
        language.use(language.preferred())
        self.session: Session | None = None
        self.workspace: Workspace | None = None
        self.banner = Banner()
        self.banner.setObjectName("alert")
        self.status = SaveStatus(self.banner, later(self, "dialogs.files.recovery:save_elsewhere"))
        self.start = self._start_screen()
        self._stack = QStackedWidget()
        self._stack.addWidget(self.start)
        self.setCentralWidget(panel(column(self.banner, (self._stack, 1), spacing=0)))
        self.setStatusBar(self.status)
        self.setAcceptDrops(True)
        self.resize(self.screen().availableSize().boundedTo(QSize(1366, 768)))
        self._show_state()

    def _start_screen(self) -> StartScreen:
        return StartScreen(partial(later, self), self.choose_file, self.open, self.set_language)

    def _speak(self, session: Session | None) -> None:
        """An organizer's project is in English, and so is everything written from it."""
        organizing = session and not session.project.is_packet
        language.use("en" if organizing else language.preferred())

    def set_language(self, code: str) -> None:
        """An open packet is opened again, since its panes keep the words they were made with."""
        language.choose(code)
        path = (
            self.session.project.path if self.session and self.session.project.is_packet else None
        )
        if path and not self.close_file():
            return
        self._speak(self.session)
        self._show_state()
        if path:
            self.open(path)

    def show_as_last_time(self) -> None:
        """At first it fills a small screen, where its frame would push the status bar out."""
        known = self.restoreGeometry(bytes.fromhex(preferences.get("geometry")))
        if not known and self.screen().availableSize().height() < 860:
            self.setWindowState(Qt.WindowState.WindowMaximized)
        self.show()

    def choose_file(self) -> None:
        if path := file_dialogs.pick_one(
            self, _("Open a project or a packet"), file_dialogs.PROJECTS
        ):
            self.open(path)

    def open(self, path: Path, successor: bool = False) -> None:
        """If the file cannot be opened, the one that is open stays.

        A `successor` was just made from the open file, and takes its place without a question.
        """
        if self.session and self.session.project.path.resolve() == path.resolve():
            return
        fleeting = attachments.may_vanish(path)
        is_new = not successor and (fleeting or path.resolve() not in preferences.recent())
        if is_new and commands.resolve(commands.OPENING_NEW_FILE)(self, path):
            return
        try:
            if fleeting:
                self._open_lasting_copy(path, ask=not successor)
            else:
                self._open(path, ask=not successor)
        except AnnotatorError as error:
            commands.resolve("dialogs.files.recovery:would_not_open")(self, path, error)

    def _open_lasting_copy(self, path: Path, ask: bool) -> None:
        job = partial(attachments.keep, path, file_dialogs.documents())
        self._open(copy := jobs.wait_for(_("Saving a copy"), job), ask)
        if self.session and self.session.project.path == copy:
            self.session.saver.notice = _(
                "{name} was in a temporary folder, so you now work in a lasting copy: {path}",
                name=path.name,
                path=copy,
            )
            self.session.noticed.emit()

    def _open(self, path: Path, ask: bool) -> None:
        session = Session(path, self)
        self._speak(session)
        if not (self._may_work(session) and self.close_file(ask)):
            session.close()
            self._speak(self.session)
            return
        try:
            self._speak(session)
            self.workspace = Workspace(session)
        except BaseException:
            session.close()
            self._speak(None)
            raise
        self.session = session
        self._stack.addWidget(self.workspace)
        preferences.add_recent(path)
        file_dialogs.write_beside(path)
        session.changed.connect(self._show_title)
        if session.project.is_packet:
            session.changed.connect(self._settings_may_differ)
        self._show_state()
        self.workspace.pane.entered()
        self.opened.emit(self.workspace)

    def _settings_may_differ(self, change: Change) -> None:
        if Change.SETTINGS in change:
            QTimer.singleShot(0, self, messages.guarded(self._welcome_again))

    def _welcome_again(self) -> None:
        """A newer packet may bring a consent text. It waits until the merge's dialogs are gone."""
        if QApplication.activeModalWidget():
            QTimer.singleShot(100, self, messages.guarded(self._welcome_again))
        elif self.session and not self._may_work(self.session):
            self.close_file()

    def _may_work(self, session: Session) -> bool:
        return not session.project.is_packet or commands.resolve(commands.WELCOME)(self, session)

    def close_file(self, ask: bool = True) -> bool:
        """Returns False if the user would rather stay with work that could not be saved."""
        if not (self.session and self.workspace):
            return True
        self.session.sealing.emit()
        safe = self.session.saver.flush()
        if ask and not safe and not later(self, "dialogs.files.recovery:may_close")():
            return False
        self.workspace.remember()
        self.workspace.hide()
        self.session.close(self.workspace)
        self.workspace.deleteLater()
        self.session.deleteLater()
        self.session = self.workspace = None
        self._speak(None)
        self._show_state()
        return True

    def _show_state(self) -> None:
        if not self.workspace:
            if self.start.language != interface.spoken():
                self.start.deleteLater()
                self.start = self._start_screen()
                self._stack.addWidget(self.start)
            self.start.show_recent()
        self._stack.setCurrentWidget(self.workspace or self.start)
        self.status.follow(self.session)
        menus.build(self, self.session, self.choose_file, self.close_file, self.set_language)
        self._show_title()

    def _show_title(self) -> None:
        self.setWindowTitle(
            f"{self.session.project.path.name} – {APP_NAME}" if self.session else APP_NAME
        )

    def closeEvent(self, event: QCloseEvent) -> None:
        preferences.put("geometry", bytes(self.saveGeometry().data()).hex())
        event.setAccepted(self.close_file())

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        if file_dialogs.dropped(event):
            event.acceptProposedAction()

    def dropEvent(self, event: QDropEvent) -> None:
        paths = file_dialogs.dropped(event)
        # After the drop has ended, so that the file manager is not kept waiting.
        QTimer.singleShot(0, self, messages.guarded(partial(self.take_files, paths)))

    def take_files(self, paths: list[Path]) -> None:
        projects = all(path.suffix.lower() == SUFFIX for path in paths)
        if self.session:
            target = commands.DROPPED_PROJECT_FILES if projects else commands.DROPPED_OTHER_FILES
            commands.resolve(target)(self, self.session, paths)
        elif projects:
            self.open(paths[0])
        else:
            raise AnnotatorError(_("Make or open a project first, then drop the files again."))
