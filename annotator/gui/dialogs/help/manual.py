"""The manual, offline, opened at the page for what is in view."""

from importlib.resources import files
from pathlib import Path

from PySide6.QtCore import QUrl
from PySide6.QtGui import QTextCursor, QTextDocument
from PySide6.QtWidgets import QListWidget, QTextBrowser

from annotator import __version__
from annotator.domain.folders import data_folder
from annotator.gui.platform import messages
from annotator.gui.widgets.dialog import Dialog
from annotator.gui.widgets.parts import named, side_by_side
from annotator.gui.window import APP_NAME, Window

FOLDER = Path(str(files("annotator.docs")))
PAGES = {
    "volunteers.md": "For volunteers",
    "organizers.md": "For organizers",
    "topics.md": "Importing and topics",
    "campaign.md": "People and packets",
    "ordering.md": "The ordering study",
    "results.md": "Results",
    "safety.md": "Saving and backups",
    "scoring.md": "Scoring",
    "vectors.md": "Word vectors",
    "methods.md": "Text methods",
    "files.md": "Files and limits",
    "commands.md": "Commands",
    "installing.md": "Installing",
}


class Page(QTextBrowser):
    def __init__(self) -> None:
        super().__init__(openLinks=False)
        self.setAccessibleName("Manual page")
        self.setProperty("role", "reading")
        self.document().setDocumentMargin(18)
        self.name = ""
        self.anchorClicked.connect(self._follow)

    def _follow(self, url: QUrl) -> None:
        if url.isRelative():
            self.open(url.toString())

    def open(self, place: str) -> None:
        """A page's file name, a heading after "#" as Markdown links spell it, or both."""
        name, _, heading = place.partition("#")
        if not (FOLDER / (name or self.name)).is_file():
            return
        self.name = name or self.name
        self.setSource(
            QUrl.fromLocalFile(FOLDER / self.name), QTextDocument.ResourceType.MarkdownResource
        )
        block, found = self.document().begin(), None
        while block.isValid():
            cursor, shape = QTextCursor(block), block.blockFormat()
            if shape.headingLevel():
                shape.setTopMargin(self.fontMetrics().height() * bool(block.blockNumber()))
                shape.setBottomMargin(6)
                cursor.setBlockFormat(shape)
                found = cursor if block.text().lower().replace(" ", "-") == heading else found
            block = block.next()
        if found:
            self.moveCursor(QTextCursor.MoveOperation.End)
            self.setTextCursor(found)


def _place(window: Window) -> str:
    if not (window.session and window.workspace):
        return "volunteers.md"
    entry = window.workspace.entry
    return entry.manual if entry.work or not window.session.project.is_packet else "volunteers.md"


def show_manual(window: Window) -> None:
    dialog, page = Dialog(window, "Manual", (130, 40)), Page()
    contents = named(QListWidget(), "Contents")
    contents.addItems(list(PAGES.values()))

    def follow() -> None:
        contents.blockSignals(True)
        contents.setCurrentRow(list(PAGES).index(page.name) if page.name in PAGES else -1)
        contents.blockSignals(False)

    page.sourceChanged.connect(follow)
    contents.currentRowChanged.connect(lambda row: page.open(list(PAGES)[row]))
    dialog.fill((side_by_side((contents, 1), (page, 4)), 1))
    dialog.setModal(True)
    dialog.show()  # so that the page has its size before it scrolls to a heading
    page.open(_place(window))
    dialog.ask()


def show_about(window: Window) -> None:
    messages.inform(
        window,
        f"{APP_NAME} {__version__}\n\nFree software under the MIT licence. It uses Qt, under the "
        f"LGPL.\n\nBackups, word vectors and the error log are kept in {data_folder()}.",
    )
