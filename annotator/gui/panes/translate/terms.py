"""Adding a glossary term while translating."""

from PySide6.QtWidgets import QLineEdit, QWidget

from annotator.domain.catalogue import Term
from annotator.domain.errors import AnnotatorError
from annotator.domain.interface import _
from annotator.domain.languages import language_name
from annotator.gui.panes.translate.editor import RowEditor
from annotator.gui.session.session import Session
from annotator.gui.widgets.dialog import Dialog, form
from annotator.gui.widgets.parts import label
from annotator.project.campaign import wishes


def add_term(parent: QWidget, session: Session, editor: RowEditor) -> None:
    """It starts from the words that are selected on each side."""
    source, target = (
        QLineEdit(view.selected_text().strip()) for view in (editor.grid.source, editor.editor)
    )
    note, dialog = QLineEdit(), Dialog(parent, _("Add a glossary term"))

    def add() -> None:
        term = Term(editor.language, *(field.text().strip() for field in (source, target, note)))
        if not (term.source and term.target):
            raise AnnotatorError(_("Write the term in both languages."))
        session.do(wishes.add_term, session.person_id, editor.open_document.row, term)

    advice = _("You can use it at once. Your colleagues get it when the organizer has agreed.")
    fields = form(
        (language_name(editor.source_language), source),
        (language_name(editor.language), target),
        (_("Note"), note),
    )
    dialog.fill(
        *[label(advice, wrap=True)] * session.project.is_packet,
        fields,
        primary=_("Add"),
        on_accept=add,
    )
    (target if source.text() else source).setFocus()
    dialog.ask()
