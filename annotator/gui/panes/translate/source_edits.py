"""Repairs to a source sentence, which a volunteer asks for, and to a translation's links."""

from PySide6.QtWidgets import QWidget

from annotator.domain.catalogue import Sentence
from annotator.domain.errors import AnnotatorError
from annotator.domain.interface import N_, _
from annotator.domain.languages import is_unspaced
from annotator.domain.wording import shortened
from annotator.gui.panes.translate.editor import RowEditor
from annotator.gui.panes.translate.grid import RowGrid
from annotator.gui.panes.translate.open_document import OpenDocument
from annotator.gui.platform import messages
from annotator.gui.session.session import Session
from annotator.gui.widgets.dialog import Dialog, ask_text
from annotator.gui.widgets.parts import Choice, label
from annotator.gui.widgets.text import TextView
from annotator.gui.workbench.meaning import means_the_same
from annotator.project.campaign import wishes
from annotator.project.translation import links

_KEPT = "Every language keeps its translation, marked for a second look."


def _sentence_at_cursor(open_document: OpenDocument, grid: RowGrid) -> int:
    """Its position in the document."""
    if not open_document.row.sentences:
        raise AnnotatorError(_("This row has no source sentence."))
    left = grid.source.selection()[0]
    for sentence in open_document.row.sentences:
        left -= len(sentence.text + sentence.after)
        if left < 0:
            break
    return sentence.position


def _rewrite(
    parent: QWidget, session: Session, editor: RowEditor, old: list[Sentence], texts: list[str]
) -> None:
    asks = not session.project.is_packet and "".join(texts).strip() and links.rewords(old, texts)
    same = means_the_same(parent) if asks else False
    session.do(wishes.rewrite_source, session.person_id, editor.open_document.row, old, texts, same)
    if session.project.is_packet:
        session.told.emit(_("It will go with your next Send back."))


def _ending(session: Session) -> str:
    asked = _("The organizer decides. Go on translating meanwhile.")
    return asked if session.project.is_packet else _KEPT


def correct_source(parent: QWidget, session: Session, editor: RowEditor) -> None:
    position = _sentence_at_cursor(editor.open_document, editor.grid)
    [sentence] = [s for s in editor.open_document.row.sentences if s.position == position]
    prompt = _("Correct the sentence, or press Enter where it should be split.")
    text = ask_text(
        parent,
        _("Correct or split"),
        f"{prompt} {_ending(session)}",
        _("Ask") if session.project.is_packet else "Change",
        sentence.text,
        editor.source_language,
    )
    if text is not None:
        _rewrite(parent, session, editor, [sentence], text.split("\n"))


def join_source(parent: QWidget, session: Session, editor: RowEditor) -> None:
    open_document, grid = editor.open_document, editor.grid
    position = _sentence_at_cursor(open_document, grid)
    pair = [
        s for row in open_document.rows for s in row.sentences if s.position - position in (0, 1)
    ]
    if len(pair) < 2:
        raise AnnotatorError(_("This is the last sentence, so there is none to join it with."))
    text = ("" if is_unspaced(editor.source_language) else " ").join(s.text for s in pair)
    prompt = "\n\n".join((_("Make this one sentence?"), text, _ending(session)))
    if messages.confirm(parent, prompt, _("Ask") if session.project.is_packet else "Join"):
        _rewrite(parent, session, editor, pair, [text])


def join_rows(parent: QWidget, session: Session, editor: RowEditor) -> None:
    session.do(links.join_rows, editor.open_document.row.segment.id)


def split_row(parent: QWidget, session: Session, editor: RowEditor) -> None:
    open_document, grid = editor.open_document, editor.grid
    text, offset = grid.editor.text(), grid.editor.selection()[0]
    offset -= len(text) - len(text.lstrip())
    places = {"0": "No source sentence"} | {
        str(number): f"Up to “{shortened(sentence.text, 50)}”"
        for number, sentence in enumerate(open_document.row.sentences, 1)
    }
    kept, halves = Choice("Source of the first row", places), TextView("The two rows")
    kept.choose("1")
    offset = max(offset, 0)
    halves.set_text(
        f"{text.strip()[:offset]}\n―\n{text.strip()[offset:].lstrip()}", grid.editor.language
    )
    dialog = Dialog(parent, "Split the row", (80, 22))
    dialog.fill(
        label("The translation is split where the cursor stands.", wrap=True),
        halves,
        label("The first row translates:"),
        kept,
        primary="Split",
        on_accept=lambda: session.do(
            links.split_row, open_document.row.segment.id, int(kept.value), offset
        ),
    )
    dialog.ask()


WISHES = {
    N_("Ask to correct or split the source sentence…"): correct_source,
    N_("Ask to join the source sentence with the next…"): join_source,
}
REPAIRS = {
    "Correct or split the source sentence…": correct_source,
    "Join the source sentence with the next…": join_source,
    "Relink: join this row with the next": join_rows,
    "Relink: split this row at the cursor…": split_row,
}
