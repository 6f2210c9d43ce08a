"""The organizer's own words for the guidelines and questions, in each language."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QGridLayout, QStackedWidget, QWidget

from annotator.domain import interface, study_texts
from annotator.domain.languages import base_language, language_name
from annotator.domain.study.settings import Settings, Wording
from annotator.gui.session.session import Session
from annotator.gui.widgets.dialog import Dialog
from annotator.gui.widgets.parts import Choice, check_box, column, label, panel, row, scrolling
from annotator.gui.widgets.text import TextEditor
from annotator.project.records import settings as campaign

_ADVICE = (
    "What you write or change here is read by all who work in this language, or whose window is "
    "in it. Built-in texts start as their model translation, which only a window in this language "
    "shows. Results keep the originals' names."
)


class _Line:
    def __init__(self, original: study_texts.Original, language: str, own: Wording | None) -> None:
        usual = interface.built_in(original.text, base_language(language))
        self._before = own.text if own else "" if usual == original.text else usual
        self.editor = TextEditor(original.title)
        self.editor.setProperty("role", "")
        self.editor.document().setDocumentMargin(4)
        self.editor.set_text(self._before, language)
        lines = min(1 + len(original.text) // 50, 8)
        self.editor.setFixedHeight(round(self.editor.fontMetrics().height() * 1.3 * lines) + 12)
        self.confirmed = check_box("The original has changed. Use this wording all the same")
        self.confirmed.setHidden(not own or own.original == original.text)

    @property
    def is_changed(self) -> bool:
        return self.editor.typed() != self._before or self.confirmed.isChecked()


def _page(settings: Settings, language: str) -> tuple[QWidget, dict[str, _Line]]:
    grid, lines, own = QGridLayout(), {}, settings.wordings.get(language, {})
    for number, original in enumerate(study_texts.originals(settings)):
        line = lines[original.place] = _Line(original, language, own.get(original.place))
        said = column(label(original.title, "small"), label(original.text, wrap=True), spacing=0)
        grid.addLayout(said, number, 0, Qt.AlignmentFlag.AlignTop)
        grid.addLayout(column(line.editor, line.confirmed, spacing=2), number, 1)
    grid.setColumnStretch(0, 1)
    grid.setColumnStretch(1, 1)
    grid.setSpacing(12)
    return scrolling(panel(column(grid, ...))), lines


def edit_wordings(parent: QWidget, session: Session) -> None:
    dialog, now = Dialog(parent, "Wording by language", (130, 36)), session.settings
    codes = dict.fromkeys([*now.targets, *now.languages, *now.wordings, *interface.LANGUAGES])
    languages = Choice("Language", {code: language_name(code) for code in codes})
    stack, pages = QStackedWidget(), dict[str, tuple[QWidget, dict[str, _Line]]]()

    def show() -> None:
        if languages.value not in pages:
            pages[languages.value] = _page(now, languages.value)
            stack.addWidget(pages[languages.value][0])
        stack.setCurrentWidget(pages[languages.value][0])

    def keep() -> None:
        settings = session.settings
        for code, (_, lines) in pages.items():
            texts = {place: it.editor.typed() for place, it in lines.items() if it.is_changed}
            settings = study_texts.with_wordings(settings, code, texts)
        session.run("Changing the settings", lambda project, _: campaign.change(project, settings))

    languages.activated.connect(show)
    show()
    head = row(languages, (label(_ADVICE, "muted", wrap=True), 1), spacing=16)
    dialog.fill(head, (stack, 1), primary="Keep", on_accept=keep)
    dialog.ask()
