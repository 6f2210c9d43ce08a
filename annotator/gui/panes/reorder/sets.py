"""The organizer's list of sentence sets."""

from dataclasses import replace
from functools import partial

from PySide6.QtWidgets import QWidget

from annotator.gui.panes.reorder.new_set import new_set
from annotator.gui.platform import file_dialogs
from annotator.gui.session.session import Session
from annotator.gui.widgets.dialog import Dialog
from annotator.gui.widgets.encodings import decoded
from annotator.gui.widgets.parts import button, label, row
from annotator.gui.widgets.table import TableView
from annotator.gui.widgets.text import TextView
from annotator.project.ordering import sentence_sets

_IMPORT = (
    "Add your own methods from a table with the columns method and order. An order lists the "
    "sentences' numbers as shown below: 3 1 2."
)


class SetsDialog(Dialog):
    def __init__(self, parent: QWidget, session: Session, language: str) -> None:
        super().__init__(parent, "Sentence sets", (145, 34))
        self._session, self.language = session, language
        self._sets: list[sentence_sets.Listed] = []
        self.table, self.sentences = TableView("Sentence sets"), TextView("Sentences of the set")
        self.table.setSelectionMode(TableView.SelectionMode.SingleSelection)
        self.sentences.setPlaceholderText("There is no sentence set yet.")
        self.table.moved.connect(self._show_set)
        self._import = button("Import orders…", self._import_orders, tip=_IMPORT)
        self._remove = button("Remove", self._toggle)
        self._said = label(role="muted", wrap=True)
        new = button("New sentence set…", self._add, "primary")
        tools = row(new, self._import, self._remove, (self._said, 1))
        self.fill(tools, (self.table, 1), (self.sentences, 1))
        self._load("")

    @property
    def _current(self) -> sentence_sets.Listed | None:
        row = self.table.current_row()
        return None if row is None else self._sets[row]

    def _load(self, set_id: str, said: str = "") -> None:
        self._sets = sentence_sets.all_sets(self._session.project)
        table = sentence_sets.sets_table(
            self._sets
        )  # its first column, the id, is for the command line
        shown = replace(table, columns=table.columns[1:], rows=tuple(r[1:] for r in table.rows))
        self.table.show_table(shown, stretch=0)
        if ids := [listed.set.id for listed in self._sets]:
            self.table.select_row(ids.index(set_id) if set_id in ids else 0)
        self._said.setText(said)
        self._show_set()

    def _show_set(self) -> None:
        listed = self._current
        self._import.setEnabled(bool(listed and not listed.set.removed))
        self._remove.setEnabled(bool(listed))
        if listed:
            self._remove.setText("Restore" if listed.set.removed else "Remove")
            pieces = [
                piece
                for number, sentence in enumerate(listed.set.sentences, 1)
                for piece in (("bold", "\n" * (number > 1) + f"{number}.  "), ("", sentence.text))
            ]
            self.sentences.set_pieces(pieces, listed.set.language)

    def _add(self) -> None:
        known = {listed.set.id for listed in self._sets}
        self.language = new_set(self, self._session, self.language) or self.language
        now = {listed.set.id for listed in sentence_sets.all_sets(self._session.project)}
        self._load(next(iter(now - known), ""))

    def _import_orders(self) -> None:
        listed = self._current
        if listed and (
            path := file_dialogs.pick_one(
                self, "Import orders", "Tables (*.csv *.tsv *.xlsx *.xls *.ods)"
            )
        ):
            from annotator.project.ordering.sentence_sets import import_table

            said = decoded(self, partial(self._session.do, import_table, listed.set.id, path))
            self._load(listed.set.id, said)

    def _toggle(self) -> None:
        if listed := self._current:
            removed = listed.set.removed
            self._session.do(
                sentence_sets.restore_set if removed else sentence_sets.remove_set, listed.set.id
            )
            said = "It has left the queues and the results. The work on it is kept."
            self._load(listed.set.id, "" if removed else said)


def manage_sets(parent: QWidget, session: Session, language: str) -> str:
    """Returns the language of the last set that was made, or else the one given."""
    session.settle()
    dialog = SetsDialog(parent, session, language)
    dialog.ask()
    return dialog.language
