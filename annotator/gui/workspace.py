"""An open file's sidebar and panes."""

from contextlib import suppress
from functools import partial

from PySide6.QtCore import QSize, Qt, QTimer
from PySide6.QtWidgets import QComboBox, QListWidget, QListWidgetItem, QStackedWidget, QWidget

from annotator.domain.errors import StorageError
from annotator.domain.interface import _
from annotator.gui import commands
from annotator.gui.pane_list import PANES, PaneInfo, pane_info, pane_key
from annotator.gui.platform import icons, messages, preferences, theme
from annotator.gui.session import jobs
from annotator.gui.session.session import Place, Session
from annotator.gui.widgets.dialog import ask_line
from annotator.gui.widgets.parts import (
    Choice,
    ElidedLabel,
    action,
    button,
    column,
    key_name,
    label,
    named,
    panel,
    row,
)
from annotator.gui.workbench.pane import Pane
from annotator.project.campaign import queues
from annotator.project.records import people
from annotator.project.records.changes import EVERYTHING, Change

_NEW_PERSON = "+"
_PREPARE_MS = 150
_NOTE_MS = 1_500


class Workspace(QWidget):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self.session = session
        self._panes: dict[str, Pane] = {}
        self._fresh: dict[str, int] = {}  # how many edits each pane has seen
        self._entries: list[PaneInfo] = []
        self.shown = ""  # the id of the pane in view
        self._stack = QStackedWidget()
        self._noting = QTimer(self, singleShot=True, interval=_NOTE_MS)
        self._noting.timeout.connect(self.remember)
        self._build_sidebar()
        self.setLayout(row(self._sidebar, (self._stack, 1), spacing=0))
        self._keys = {
            e: action(
                self,
                _("Go to {title}", title=_(e.title)),
                partial(self.show_pane, e.id),
                pane_key(e),
            )
            for e in PANES
        }
        session.changed.connect(self._changed)
        session.saver.saved.connect(self._work_saved, Qt.ConnectionType.QueuedConnection)
        session.going.connect(self._go)
        theme.current.changed.connect(self._restyle)
        self._fill_sidebar()
        self.show_pane(self._first_pane())

    def prepare_panes(self) -> None:
        """Builds the other panes in turn while the user reads, so that first visits are quick."""
        job, timer = jobs.Background(self), QTimer(self, singleShot=True, interval=_PREPARE_MS)

        def load() -> None:
            if entry := next((e for e in self._entries if e.id not in self._panes), None):
                job.start(lambda _: commands.resolve(entry.target), lambda _: build(entry))

        def build(entry: PaneInfo) -> None:
            if not self.session.saver.count:  # never in the way of typing
                self._built(entry).ensurePolished()
                timer.start()

        timer.timeout.connect(load)
        timer.start()

    def _built(self, entry: PaneInfo) -> Pane:
        if entry.id not in self._panes:
            self._panes[entry.id] = commands.resolve(entry.target)(self.session)
            self._panes[entry.id].moved.connect(self._noting.start)
            self._stack.addWidget(self._panes[entry.id])
        return self._panes[entry.id]

    def _build_sidebar(self) -> None:
        self._name = ElidedLabel(role="strong")
        self._list = named(QListWidget(), _("Panes"))
        self._list.setObjectName("panes")
        self._list.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self._list.currentRowChanged.connect(self._picked)
        self.person = Choice(_("Working as"))
        self.person.setSizeAdjustPolicy(
            QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon
        )
        self.person.activated.connect(messages.guarded(self._change_person))
        self._owner = ElidedLabel(role="strong")
        send_back = button(
            _("Send back…"), lambda: commands.resolve(commands.SEND_BACK)(self, self.session)
        )
        foot = (self._owner, send_back) if self.session.project.is_packet else (self.person,)
        self._sidebar = panel(
            column(
                row(self._name, margin=6),
                (self._list, 1),
                label(_("Working as"), "muted"),
                *foot,
                margin=8,
                spacing=6,
            )
        )
        self._sidebar.setObjectName("sidebar")

    def _fill_sidebar(self) -> None:
        session = self.session
        self._name.setText(session.settings.name)
        self._entries = [e for e in PANES if not e.work or set(e.work) & {*session.settings.work}]
        everyone = people.everyone(session.project)
        if session.project.is_packet:
            held = queues.open_work(session.project, session.person_id)
            self._entries = [e for e in PANES if e.everyone or any(k in held for k in e.work)]
            self._owner.setText(next((p.name for p in everyone if p.id == session.person_id), ""))
        for entry, key in self._keys.items():
            key.setEnabled(entry in self._entries)
        names = {p.id: p.name for p in everyone if p.active or p.id == session.person_id}
        self.person.offer(names | {_NEW_PERSON: "New person…"}, session.person_id)
        self._list.blockSignals(True)
        self._list.clear()
        for entry in self._entries:
            item = QListWidgetItem(icons.pane_icon(entry.id), _(entry.title), self._list)
            item.setToolTip(key_name(pane_key(entry)))
            if entry.id == self.shown:
                self._list.setCurrentItem(item)
        self._list.blockSignals(False)
        metrics = self.fontMetrics()
        self._list.setIconSize(QSize(metrics.height(), metrics.height()))
        widest = max(metrics.horizontalAdvance(_(entry.title)) for entry in PANES)
        self._sidebar.setFixedWidth(widest + metrics.height() + 56)

    def _first_pane(self) -> str:
        """Where work stopped or, if a volunteer has none left there, their first open task."""
        last = preferences.get(self._pane_preference)
        if not self.session.project.is_packet:
            return last or PANES[0].id
        held = queues.open_work(self.session.project, self.session.person_id)
        waiting = [e.id for e in self._entries if any(held[k].total() for k in e.work if k in held)]
        return last if last in waiting else next(iter(waiting), PANES[0].id)

    @property
    def _pane_preference(self) -> str:
        return f"pane/{self.session.project.id}{self.session.project.owner}"

    @property
    def pane(self) -> Pane:
        return self._panes[self.shown]

    @property
    def entry(self) -> PaneInfo:
        return pane_info(self.shown)

    def _picked(self, at: int) -> None:
        with messages.explained():
            self.show_pane(
                self._entries[at].id,
                take_keyboard=not self._list.hasFocus() or self._list.underMouse(),
            )

    def show_pane(self, id: str, take_keyboard: bool = True) -> Pane:
        entry = next((e for e in self._entries if e.id == id), None)
        if entry is None and self.shown:
            return self.pane
        entry = entry or self._entries[0]
        if self.shown and self.shown != entry.id:
            self.session.sealing.emit()
            self.pane.left()
            if not self.session.saver.problem:
                self.session.saver.flush()
        self._built(entry)
        self.shown = entry.id
        self._noting.start()
        self._list.blockSignals(True)
        self._list.setCurrentRow(self._entries.index(entry))
        self._list.blockSignals(False)
        self._refresh()
        self._stack.setCurrentWidget(self.pane)
        if take_keyboard:
            self.pane.entered()
        return self.pane

    def remember(self) -> None:
        preferences.put(self._pane_preference, self.shown)
        for pane in self._panes.values():
            pane.remember()

    def _refresh(self) -> None:
        edits = self.session.saver.count if Change.WORK in self.entry.shows else 0
        if self._fresh.get(self.shown) != edits:
            try:
                self.pane.refresh()
            except StorageError as error:
                self.session.told.emit(str(error))
            else:
                self._fresh[self.shown] = edits

    def _changed(self, change: Change) -> None:
        self._fresh = {id: n for id, n in self._fresh.items() if not change & pane_info(id).shows}
        if change & (Change.SETTINGS | Change.PEOPLE):
            self._fill_sidebar()
        if all(entry.id != self.shown for entry in self._entries):
            self.show_pane(self._first_pane())
        self._refresh()

    def _restyle(self) -> None:
        if self.isVisible():
            self.session.sealing.emit()
            self._changed(EVERYTHING)

    def _work_saved(self) -> None:
        if self.isVisible():
            with suppress(StorageError):
                self.pane.work_saved()

    def _go(self, place: Place) -> None:
        if self.show_pane(place.pane) is self._panes.get(place.pane):
            self.pane.go_to(place)

    def _change_person(self) -> None:
        chosen = self.person.value
        self.person.choose(self.session.person_id)
        if chosen == _NEW_PERSON:
            if not (name := ask_line(self, "New person", "Name", "Add")):
                return
            chosen = self.session.do(people.add, name).id
        self.session.work_as(chosen)
