"""The start screen: new, open, recent, and the sample."""

from collections.abc import Callable
from importlib.resources import files
from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtGui import QIcon
from PySide6.QtWidgets import QLabel, QListWidget, QListWidgetItem, QWidget

from annotator.domain import interface
from annotator.domain.interface import _
from annotator.gui.platform import language, messages, preferences
from annotator.gui.widgets.parts import Choice, button, column, label, named, panel, row


def app_icon() -> QIcon:
    return QIcon(str(files("annotator.resources") / "icon.png"))


class StartScreen(QWidget):
    def __init__(
        self,
        later: Callable[[str], Callable[[], object]],
        choose_file: Callable[[], object],
        open_file: Callable[[Path], object],
        set_language: Callable[[str], object],
    ) -> None:
        super().__init__()
        self._open_file = open_file
        self.language = interface.spoken()
        self.switch = Choice(_("Language"))
        self.switch.offer(interface.LANGUAGES, interface.locale())
        self.switch.activated.connect(messages.guarded(lambda: set_language(self.switch.value)))
        logo = QLabel(pixmap=app_icon().pixmap(56, 56))
        name = column(
            label("MultiLing Annotator", "title"),
            label(_("Build and judge a multilingual summarization corpus."), "muted"),
            spacing=2,
        )
        cards = row(
            _card(
                _("I was sent a file"),
                _("Open the packet from your organizer, or a project of your own."),
                button(_("Open…"), choose_file, "primary"),
            ),
            _card(
                _("I organize a study"),
                _("Have your summaries judged, or build a corpus from news articles."),
                button(_("New project…"), later("dialogs.setup.new_project:new_project")),
            ),
            _card(
                _("I want to look around"),
                _("Two small invented projects, with something to do in every pane."),
                button(_("Try the sample campaign"), later("dialogs.setup.new_project:try_sample")),
                button(_("Try the sample study"), later("dialogs.setup.new_project:try_study")),
            ),
            spacing=12,
        )
        self.recent = named(QListWidget(), _("Recent files"))
        self.recent.setTextElideMode(Qt.TextElideMode.ElideMiddle)
        self.recent.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.recent.itemClicked.connect(self._open_recent)
        self.recent.itemActivated.connect(self._open_recent)
        self._recent_part = panel(column(label(_("Recent"), "heading"), self.recent))
        head = row(logo, (name, 1), self.switch, spacing=14)
        credit = label(_(language.CREDIT), "muted", wrap=True)
        credit.setHidden(self.language == "en")
        middle = column(..., head, cards, (self._recent_part, 2), ..., credit, spacing=22)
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


def _card(title: str, text: str, *starts: QWidget) -> tuple[QWidget, int]:
    texts = label(title, "heading", wrap=True), label(text, "muted", wrap=True)
    return panel(column(*texts, ..., *starts, margin=16), "card"), 1
