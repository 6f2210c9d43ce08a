"""A working pane's list of things to do, with its progress."""

from collections.abc import Sequence
from dataclasses import dataclass

from PySide6.QtCore import QSize, Qt, Signal
from PySide6.QtWidgets import QListWidget, QListWidgetItem, QProgressBar, QWidget

from annotator.domain.interface import _, isolated
from annotator.domain.work import State
from annotator.gui.platform import icons, theme
from annotator.gui.widgets.parts import column, label, named, tooltip

_KEY = Qt.ItemDataRole.UserRole


@dataclass(frozen=True)
class Line:
    key: str
    text: str
    state: State
    detail: str = ""
    group: str = ""  # a heading, shown above the first line that has it
    warned: bool = False


class Queue(QWidget):
    picked = Signal(str)  # by the user

    def __init__(self) -> None:
        super().__init__()
        self.progress, self._bar = label(role="muted"), QProgressBar(textVisible=False)
        self._bar.setAccessibleName(_("Progress"))
        self.list = named(QListWidget(), _("Queue"))
        self.list.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.list.currentItemChanged.connect(self._pick)
        self.setLayout(column(self.progress, self._bar, self.list, spacing=6))
        self.lines: dict[str, Line] = {}
        self._items: dict[str, QListWidgetItem] = {}
        self._dark = theme.current.dark

    def show_lines(self, lines: Sequence[Line]) -> None:
        self.list.setMinimumWidth(self.fontMetrics().horizontalAdvance("0") * 18)
        self.list.setIconSize(QSize(1, 1) * self.fontMetrics().height())
        if list(self.lines) != [line.key for line in lines] or self._dark != theme.current.dark:
            self._rebuild(lines)
        for line in lines:
            self._paint(line)
        self._count()

    def _rebuild(self, lines: Sequence[Line]) -> None:
        self.list.blockSignals(True)
        self.list.clear()
        self.lines, self._items, self._dark, group = {}, {}, theme.current.dark, ""
        for line in lines:
            if line.group != group:
                heading = QListWidgetItem(isolated(group := line.group), self.list)
                heading.setFlags(Qt.ItemFlag.NoItemFlags)
                heading.setForeground(theme.colour("muted"))
                heading.setToolTip(tooltip(group))
                font = heading.font()
                font.setBold(True)
                heading.setFont(font)
            self._items[line.key] = QListWidgetItem(self.list)
            self._items[line.key].setData(_KEY, line.key)
        self.list.blockSignals(False)

    def _paint(self, line: Line) -> None:
        if (old := self.lines.get(line.key)) is not line and old != line:
            self.lines[line.key] = line
            item = self._items[line.key]
            text = "\n".join(filter(None, (isolated(line.text), line.detail)))
            item.setText(text)
            warned = line.warned and line.state is State.DONE
            item.setIcon(icons.icon("warning", "warn") if warned else icons.state_icon(line.state))
            state = _(icons.STATES[line.state][0])
            item.setToolTip(tooltip(f"{text}\n{state}"))
            item.setData(Qt.ItemDataRole.AccessibleDescriptionRole, state)

    def update_line(self, line: Line) -> None:
        if line.key in self.lines:
            self._paint(line)
            self._count()

    def _count(self) -> None:
        done = sum(line.state is State.DONE for line in self.lines.values())
        self.progress.setText(_("{n} of {total} done", n=done, total=len(self.lines)))
        self._bar.setRange(0, max(len(self.lines), 1))
        self._bar.setValue(done)

    def select(self, key: str) -> None:
        self.list.blockSignals(True)
        self.list.setCurrentItem(self._items[key])
        self.list.blockSignals(False)

    def neighbour(self, key: str, step: int) -> str | None:
        keys = list(self.lines)
        at = keys.index(key) + step if key in self.lines else -1
        return keys[at] if 0 <= at < len(keys) else None

    def next_open(self, after: str = "") -> str | None:
        """The next unfinished line, going round to the start."""
        keys = list(self.lines)
        at = keys.index(after) + 1 if after in self.lines else 0
        others = (key for key in keys[at:] + keys[:at] if key != after)
        return next((key for key in others if self.lines[key].state is not State.DONE), None)

    def _pick(self, item: QListWidgetItem | None) -> None:
        if item and item.data(_KEY):
            self.picked.emit(item.data(_KEY))
