"""The word vectors on this computer: getting, adding and removing them."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtWidgets import QWidget

from annotator.domain.errors import AnnotatorError, Cancelled
from annotator.domain.languages import language_name
from annotator.domain.progress import Progress
from annotator.gui.platform import file_dialogs, messages
from annotator.gui.session import jobs
from annotator.gui.session.session import Session
from annotator.gui.widgets.dialog import Dialog, form
from annotator.gui.widgets.parts import Choice, button, label, row
from annotator.gui.widgets.table import TableView
from annotator.project.vectors import installed_vectors

_ABOUT = (
    "Word vectors tell which words are alike in meaning. WEEM4TS and WETS need them; nothing else "
    "does, and volunteers need none. They stay on this computer and serve all its projects."
)
_FILES = "word2vec, GloVe or fastText (*.vec *.bin *.txt *.gz);;All files (*)"


class VectorsDialog(Dialog):
    def __init__(self, parent: QWidget, session: Session) -> None:
        super().__init__(parent, "Word vectors", (86, 19))
        self._session = session
        self.list, self.state = TableView("Installed vectors"), label(role="muted", wrap=True)
        size = f"{installed_vectors.DOWNLOAD_MEGABYTES} MB"
        self.get = button(f"Download for all languages ({size})", self._download, "primary")
        self.remove = button("Remove", self._remove)
        folder_tip = "The default vectors, copied from a computer that has them."
        ways = row(
            self.get,
            button("Add a folder…", self._add_folder, tip=folder_tip),
            button("Add a file…", self._add_file, tip="Your own vectors for one language."),
            ...,
            self.remove,
        )
        self.fill(label(_ABOUT, wrap=True), (self.list, 1), self.state, ways)
        self._show()

    def _show(self) -> None:
        self._installed = installed_vectors.listing()
        table = installed_vectors.table(self._installed)
        self.list.show_table(table, stretch=0)
        self.state.setText(table.note if table.rows else "No word vectors are installed yet.")
        self.get.setEnabled(all(v.name != installed_vectors.DEFAULT_NAME for v in self._installed))
        self.remove.setEnabled(bool(table.rows))
        if table.rows:
            self.list.select_row(0)

    def _change(self, title: str, job: Callable[[Progress], object]) -> None:
        self.problem.say("")
        try:
            jobs.wait_for(title, job)
        except Cancelled:
            return
        except AnnotatorError as error:
            self.problem.say(str(error), role="error")
        self._show()

    def _download(self) -> None:
        self._change("Getting word vectors", installed_vectors.download_default)

    def _add(self, path: Path, language: str | None) -> None:
        self._change("Adding word vectors", partial(installed_vectors.add_vectors, path, language))

    def _add_folder(self) -> None:
        if folder := file_dialogs.pick_folder(self, "Folder with word vectors"):
            self._add(folder, None)

    def _add_file(self) -> None:
        if path := file_dialogs.pick_one(self, "File with word vectors", _FILES):
            names = {code: language_name(code) for code in self._session.settings.languages}
            dialog, language = Dialog(self, "Add word vectors"), Choice("Language", names)
            question = label(f"Which language are the words in {path.name}?", wrap=True)
            dialog.fill(question, form(("Language", language)), primary="Add")
            if dialog.ask():
                self._add(path, language.value)

    def _remove(self) -> None:
        name = self._installed[self.list.current_row() or 0].name
        if messages.confirm(self, f"Remove {name} from this computer?", "Remove"):
            self._change("Removing", lambda _: installed_vectors.remove_vectors(name))


def manage_vectors(parent: QWidget, session: Session) -> None:
    VectorsDialog(parent, session).ask()
    session.announce()
