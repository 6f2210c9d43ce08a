"""The start screen: new, open, recent, and the sample."""

from collections.abc import Callable
from importlib.resources import files
from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtGui import QIcon
from PySide6.QtWidgets import QLabel, QListWidget, QListWidgetItem, QWidget

from annotator.gui.platform import messages, preferences
from annotator.gui.widgets.parts import button, column, label, named, panel, row


def app_icon() -> QIcon:
    return QIcon(str(files("annotator.resources") / "icon.png"))


class StartScreen(QWidget):
    def __init__(
        self,
        later: Callable[[str], Callable[[], object]],
        choose_file: Callable[[], object],
        open_file: Callable[[Path], object],
    ) -> None:
        super().__init__()
        self._open_file = open_file
        logo = QLabel(pixmap=app_icon().pixmap(56, 56))
        name = column(
            label("MultiLing Annotator", "title"),
            label("Build and judge a multilingual summarization corpus.", "muted"),
            spacing=2,
        )
        cards = row(
            _card(
                "I was sent a file",
                "Open the packet from your organizer, or a project of your own.",
                button("Open…", choose_file, "primary"),
            ),
            _card(
                "I organize a campaign",
                "Choose languages, then find topics and share out the work.",
                button("New project…", later("dialogs.setup.new_project:new_project")),
            ),
            _card(
                "I want to look around",
                "A small invented campaign, with something to do in every pane.",
                button("Try the sample", later("dialogs.setup.new_project:try_sample")),
            ),
            spacing=12,
        )
        self.recent = named(QListWidget(), "Recent files")
        self.recent.setTextElideMode(Qt.TextElideMode.ElideMiddle)
        self.recent.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.recent.itemClicked.connect(self._open_recent)
        self.recent.itemActivated.connect(self._open_recent)
        self._recent_part = panel(column(label("Recent", "heading"), self.recent))
        middle = column(
            ..., row(logo, (name, 1), spacing=14), cards, (self._recent_part, 2), ..., spacing=22
        )
        self.setLayout(row(..., (middle, 5), ..., margin=16))

    def show_recent(self) -> None:
        self.recent.clear()
        for path in preferences.recent():
            item = QListWidgetItem(f"{path.stem}   ·   {path.parent}", self.recent)
            item.setData(Qt.ItemDataRole.UserRole, str(path))
        self._recent_part.setVisible(self.recent.count() > 0)

    def _open_recent(self, item: QListWidgetItem) -> None:
        with messages.explained():
            self._open_file(Path(item.data(Qt.ItemDataRole.UserRole)))


def _card(title: str, text: str, start: QWidget) -> tuple[QWidget, int]:
    parts = (label(title, "heading", wrap=True), label(text, "muted", wrap=True), ..., start)
    return panel(column(*parts, margin=16), "card"), 1
