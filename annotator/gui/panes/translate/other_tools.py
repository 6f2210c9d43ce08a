"""Taking rows to another tool and back, and the glossary."""

from collections.abc import Sequence
from functools import partial
from pathlib import Path

from PySide6.QtWidgets import QHeaderView, QTableWidget, QTableWidgetItem, QWidget

from annotator.domain.catalogue import Term
from annotator.domain.errors import AnnotatorError, Cancelled
from annotator.domain.interface import _
from annotator.domain.languages import language_name
from annotator.domain.progress import Progress
from annotator.domain.wording import shortened
from annotator.formats.files.output import write_file
from annotator.formats.files.reading import collect, remarks_on
from annotator.formats.tables.glossary import GLOSSARY_SUFFIXES, UnknownColumns, read_glossary
from annotator.formats.translations.reading import UNIT_SUFFIXES
from annotator.gui.platform import file_dialogs, messages
from annotator.gui.session.session import Session
from annotator.gui.widgets.dialog import Dialog, form
from annotator.gui.widgets.encodings import decoded
from annotator.gui.widgets.parts import Choice, button, check_box, label, row
from annotator.project.records.handle import Project
from annotator.project.translation import cat_files, memory


def export_rows(parent: QWidget, session: Session, language: str, documents: Sequence[str]) -> None:
    stem = f"{session.settings.name} {language_name(language)}"
    kinds = {".xlf": "XLIFF 1.2", ".xlsx": _("Two-column sheet"), ".tmx": _("TMX memory")}
    if not (path := file_dialogs.pick_target(parent, _("Export for another tool"), stem, kinds)):
        return

    def job(project: Project, progress: Progress) -> None:
        if path.suffix.lower() == ".tmx":
            data = cat_files.to_tmx(project, [language], documents, progress)
        else:
            kind = "xlsx" if path.suffix.lower() == ".xlsx" else "xliff"
            data = cat_files.to_work_on(project, kind, language, documents)
        write_file(path, data, overwrite=True)

    session.run(_("Exporting"), job)
    session.told.emit(_("Wrote {name}.", name=path.name))


def import_rows(parent: QWidget, session: Session) -> None:
    patterns = " ".join(f"*{suffix}" for suffix in UNIT_SUFFIXES)
    kinds = f"{_('Translation files')} ({patterns})"
    if not (paths := file_dialogs.pick_many(parent, _("Import translations or a memory"), kinds)):
        return

    def job(encoding: str, project: Project, progress: Progress) -> list[str]:
        sources = collect(paths, encoding)
        return cat_files.import_files(project, sources, session.person_id, progress)

    said = decoded(parent, lambda encoding: session.run(_("Importing"), partial(job, encoding)))
    messages.inform(parent, "\n".join(said))


class _Terms(QTableWidget):
    """Always ends in an empty row, for the next term."""

    def __init__(self, source_language: str, language: str) -> None:
        super().__init__(1, 3)
        self._language = language
        self.setAccessibleName(_("Terms"))
        self.setHorizontalHeaderLabels(
            [language_name(source_language), language_name(language), _("Note")]
        )
        self.horizontalHeader().setSectionResizeMode(QHeaderView.ResizeMode.Stretch)
        self.verticalHeader().hide()
        self.cellChanged.connect(
            lambda line, _place: self.setRowCount(max(self.rowCount(), line + 2))
        )

    def add(self, terms: Sequence[Term]) -> None:
        held = set(self.terms())
        for term in dict.fromkeys(term for term in terms if term not in held):
            line = self.rowCount() - 1
            for place, text in enumerate((term.source, term.target, term.note)):
                self.setItem(line, place, QTableWidgetItem(text))

    def terms(self) -> list[Term]:
        found = []
        for line in range(self.rowCount()):
            source, target, note = (
                i.text().strip() if (i := self.item(line, n)) else "" for n in range(3)
            )
            if bool(source) != bool(target):
                raise AnnotatorError(
                    f'Row {line + 1} has "{source or target}" in one language only.'
                )
            if source:
                found.append(Term(self._language, source, target, note))
        return found


def _ask_columns(
    parent: QWidget, first_row: Sequence[str], source_language: str, language: str
) -> tuple[dict[str, int], bool]:
    """The place of each column, and whether the first row is a header."""
    cells = {str(at): f"{at + 1}: {shortened(cell, 40)}" for at, cell in enumerate(first_row)}
    names = {"source": language_name(source_language), "target": language_name(language)}
    choices = {key: Choice(name, cells) for key, name in names.items()}
    choices["note"] = Choice("Note", {"": "No column"} | cells)
    choices["target"].choose("1")
    dialog, headed = Dialog(parent, "Import a glossary"), check_box("The first row is a header")
    fields = form(*((choice.accessibleName(), choice) for choice in choices.values()))
    dialog.fill(label("Which column holds what?"), fields, headed, primary="Import")
    if not dialog.ask():
        raise Cancelled
    return {key: int(it.value) for key, it in choices.items() if it.value}, headed.isChecked()


def edit_glossary(parent: QWidget, session: Session, language: str) -> None:
    source_language = session.settings.source_language
    dialog = Dialog(parent, _("Glossary: {language}", language=language_name(language)), (90, 28))
    table = _Terms(source_language, language)
    table.add(memory.glossary(session.project, language))

    def read(path: Path, encoding: str) -> None:
        sources = collect([path], encoding)
        for source in sources:
            try:
                table.add(read_glossary(source, language, source_language))
            except UnknownColumns as doubt:
                chosen = _ask_columns(dialog, doubt.first_row, source_language, language)
                table.add(read_glossary(source, language, source_language, *chosen))
        dialog.problem.say("\n".join(remarks_on(sources)))

    def bring_in() -> None:
        kinds = f"Glossaries ({' '.join(f'*{suffix}' for suffix in GLOSSARY_SUFFIXES)})"
        if path := file_dialogs.pick_one(dialog, "Import a glossary", kinds):
            decoded(dialog, partial(read, path))

    if session.project.is_packet:
        table.setEditTriggers(QTableWidget.EditTrigger.NoEditTriggers)
        dialog.fill(label(_("Your organizer keeps this list."), "muted"), table)
    else:
        advice = label("Type in the last row to add a term. Empty a row to remove it.", "muted")
        dialog.fill(
            row(advice, ..., button("Import…", bring_in)),
            table,
            primary="Keep",
            on_accept=lambda: session.do(memory.set_glossary, language, table.terms()),
        )
    dialog.ask()
