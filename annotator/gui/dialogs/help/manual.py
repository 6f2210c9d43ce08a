"""The manual, offline, opened at the page for what is in view."""

from importlib.resources import files
from pathlib import Path

from PySide6.QtCore import Qt, QUrl
from PySide6.QtGui import QTextCursor, QTextDocument, QTextTable
from PySide6.QtWidgets import QLineEdit, QListWidget, QTextBrowser, QTextEdit

from annotator import __version__
from annotator.domain import interface, manual
from annotator.domain.folders import data_folder
from annotator.domain.interface import N_, _
from annotator.gui.dialogs.help.search import matching, page_text, sections
from annotator.gui.platform import language, messages
from annotator.gui.widgets.dialog import Dialog
from annotator.gui.widgets.parts import action, column, label, named, panel, side_by_side
from annotator.gui.widgets.text import direction, look, text_option, to_qt
from annotator.gui.window import APP_NAME, Window
from annotator.text.search import find_spans

FOLDER = Path(str(files("annotator.docs")))
PAGES = {
    "volunteers.md": N_("For volunteers"),
    "organizers.md": "For organizers",
    "glossary.md": "Glossary",
    "topics.md": "Importing and topics",
    "campaign.md": "People and packets",
    "judging.md": "Comparisons and errors",
    "ordering.md": "The ordering study",
    "results.md": "Results",
    "safety.md": "Saving and backups",
    "scoring.md": "Scoring",
    "evaluation.md": "Evaluation",
    "vectors.md": "Word vectors",
    "methods.md": "Text methods",
    "files.md": "Files and limits",
    "commands.md": "Commands",
    "languages.md": "Interface languages",
    "installing.md": "Installing",
}


def _anchor(heading: str) -> str:
    return heading.lower().replace(" ", "-")


class Page(QTextBrowser):
    def __init__(self) -> None:
        super().__init__(openLinks=False)
        self.setAccessibleName(_("Manual page"))
        self.setProperty("role", "reading")
        self.document().setDocumentMargin(18)
        self.name = ""
        self.anchorClicked.connect(self._follow)

    def loadResource(self, kind: int, url: QUrl | str) -> object:
        if isinstance(url, QUrl) and url.fileName() == manual.TRANSLATED_PAGE:
            return page_text(FOLDER / manual.TRANSLATED_PAGE)
        return super().loadResource(kind, url)

    def _follow(self, url: QUrl) -> None:
        if url.isRelative():
            self.open(url.toString())

    def open(self, place: str) -> None:
        """A page's file name, a heading after "#" as Markdown links spell it, or both."""
        name, _mark, heading = place.partition("#")
        if not (FOLDER / (name or self.name)).is_file():
            return
        self.name = name or self.name
        self.setSource(
            QUrl.fromLocalFile(FOLDER / self.name), QTextDocument.ResourceType.MarkdownResource
        )
        written_in = interface.locale() if self.name == manual.TRANSLATED_PAGE else "en"
        self.setLayoutDirection(direction(written_in))
        self.document().setDefaultTextOption(text_option(written_in))
        for frame in self.document().rootFrame().childFrames() if self.isRightToLeft() else ():
            if isinstance(frame, QTextTable):
                (table := frame.format()).setAlignment(Qt.AlignmentFlag.AlignRight)
                table.setRightMargin(self.document().documentMargin())
                frame.setFormat(table)
        headings = {heading, _anchor(manual.translated(heading.replace("-", " ").capitalize()))}
        block, found = self.document().begin(), None
        while block.isValid():
            cursor, shape = QTextCursor(block), block.blockFormat()
            if shape.headingLevel():
                shape.setTopMargin(self.fontMetrics().height() * bool(block.blockNumber()))
                shape.setBottomMargin(6)
                cursor.setBlockFormat(shape)
                found = cursor if _anchor(block.text()) in headings else found
            block = block.next()
        if found:
            self.moveCursor(QTextCursor.MoveOperation.End)
            self.setTextCursor(found)

    def mark(self, words: list[str]) -> None:
        """Tints the words, and brings the first one after the cursor into view."""
        text, marks = self.document().toRawText(), []
        for start, end in sorted(span for word in words for span in find_spans(text, word))[:500]:
            mark, cursor = QTextEdit.ExtraSelection(), QTextCursor(self.document())
            cursor.setPosition(to_qt(text, start))
            cursor.setPosition(to_qt(text, end), QTextCursor.MoveMode.KeepAnchor)
            mark.cursor, mark.format = cursor, look("warn_tint")
            marks.append(mark)
        self.setExtraSelections(marks)
        here = self.textCursor()
        if later := [m.cursor.position() for m in marks if m.cursor.position() >= here.position()]:
            here.setPosition(later[0])
            self.setTextCursor(here)


def _place(window: Window) -> str:
    if not (window.session and window.workspace):
        return "volunteers.md"
    entry = window.workspace.entry
    return entry.manual if entry.work or not window.session.project.is_packet else "volunteers.md"


def show_manual(window: Window) -> None:
    dialog, page = Dialog(window, _("Manual"), (130, 40)), Page()
    contents, known = named(QListWidget(), _("Contents")), sections(FOLDER / name for name in PAGES)
    contents.setWordWrap(True)
    query = named(QLineEdit(placeholderText=_("Search"), clearButtonEnabled=True), _("Search"))
    none, places = label(_("Not found"), "muted"), list[str]()

    titles = {name: _(title) for name, title in PAGES.items()}

    def follow() -> None:
        if not query.text().strip():
            contents.blockSignals(True)
            contents.setCurrentRow(places.index(page.name) if page.name in places else -1)
            contents.blockSignals(False)

    def search() -> None:
        found = {
            f"{it.page}#{_anchor(it.heading)}": f"{it.heading}\n{titles[it.page]}"
            for it in matching(known, query.text())
        }
        listed = found if query.text().strip() else titles
        contents.clear()
        places[:] = listed
        contents.addItems(list(listed.values()))
        none.setVisible(not listed)
        page.mark([])
        contents.setCurrentRow(0) if listed is found else follow()

    def show(row: int) -> None:
        if row >= 0:
            page.open(places[row])
            page.mark(query.text().split())

    def onward() -> None:
        contents.setCurrentRow((contents.currentRow() + 1) % max(contents.count(), 1))

    page.sourceChanged.connect(follow)
    contents.currentRowChanged.connect(show)
    query.textChanged.connect(search)
    query.returnPressed.connect(onward)
    action(dialog, _("Search"), query.setFocus, "Ctrl+F")
    dialog.fill((side_by_side((panel(column(query, none, contents)), 1), (page, 4)), 1))
    dialog.buttons.buttons()[0].setProperty("autoDefault", False)  # Enter is for the search
    search()
    dialog.setModal(True)
    dialog.show()  # so that the page has its size before it scrolls to a heading
    page.open(_place(window))
    query.setFocus()
    dialog.ask()


def show_about(window: Window) -> None:
    parts = [
        f"{APP_NAME} {__version__}",
        _("Free software under the MIT licence. It uses Qt, under the LGPL."),
        _("Backups, word vectors and the error log are kept in {folder}.", folder=data_folder()),
    ]
    credit = [] if interface.spoken() == "en" else [_(language.CREDIT)]
    messages.inform(window, "\n\n".join(parts + credit))
