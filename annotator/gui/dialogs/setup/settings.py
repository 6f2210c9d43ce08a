"""The campaign's settings. Each page reads its part of them, and gives it back changed."""

from dataclasses import replace
from functools import partial

from PySide6.QtWidgets import QGridLayout, QLineEdit, QSpinBox, QTabWidget, QWidget

from annotator.domain.errors import AnnotatorError
from annotator.domain.languages import language_name
from annotator.domain.length import LengthRule, Unit, default_rule
from annotator.domain.settings import Settings
from annotator.gui.dialogs.setup.questionnaire import QuestionnaireEditor
from annotator.gui.session.session import Session
from annotator.gui.widgets.dialog import Dialog, form
from annotator.gui.widgets.language_choice import LanguageChoice
from annotator.gui.widgets.parts import (
    Choice,
    button,
    column,
    label,
    named,
    row,
    scrolling,
)
from annotator.gui.widgets.text import TextEditor
from annotator.project.records import settings as campaign

_UNITS = {
    Unit.WORDS: "words",
    Unit.LETTER_WORDS: "words with a letter or digit",
    Unit.CHARACTERS: "characters",
    Unit.BYTES: "bytes",
}
_QUOTAS = {
    "documents": "Documents in a topic",
    "summarizers": "Summarizers for a topic, in each language",
    "graders": "Graders for a summary",
    "judges": "Judges for an ordering",
}


def _number(name: str, value: int, most: int) -> QSpinBox:
    return named(QSpinBox(minimum=min(value, 1), maximum=max(most, value), value=value), name)


class _General(QWidget):
    def __init__(self, settings: Settings) -> None:
        super().__init__()
        self._name, self._licence = QLineEdit(settings.name), QLineEdit(settings.licence)
        self._licence.setPlaceholderText("For example, CC BY 4.0")
        self._description = TextEditor("Description")
        self._description.setProperty("role", "")
        self._description.set_text(settings.description, "en")
        self._description.setPlaceholderText("For the dataset card and the report")
        self._quotas = {
            name: _number(text, getattr(settings.quota, name), 99) for name, text in _QUOTAS.items()
        }
        about = form(
            ("Name", self._name),
            ("Corpus licence", self._licence),
            ("Description", self._description),
        )
        plan = form(*((_QUOTAS[name], box) for name, box in self._quotas.items()))
        self.setLayout(column(about, label("The plan", "strong"), row(plan, ...), margin=12))

    def changed(self, settings: Settings) -> Settings:
        if not self._name.text().strip():
            raise AnnotatorError("The project needs a name.")
        return replace(
            settings,
            name=self._name.text().strip(),
            licence=self._licence.text().strip(),
            description=self._description.typed().strip(),
            quota=replace(
                settings.quota, **{name: box.value() for name, box in self._quotas.items()}
            ),
        )


class _Languages(QWidget):
    def __init__(self, settings: Settings) -> None:
        super().__init__()
        self._source = settings.source_language
        self._rules: dict[str, tuple[QSpinBox, QSpinBox, Choice]] = {}
        self._grid = QGridLayout()
        for place, title in enumerate(
            ("Language", "Shortest summary", "Longest summary", "Counted in")
        ):
            self._grid.addWidget(label(title, "muted"), 0, place)
        for code, rule in settings.languages.items():
            self._add(code, rule)
        self._new = LanguageChoice("Add a language…")
        self._new.activated.connect(self._add_chosen)
        self.setLayout(column(self._grid, row(self._new, ...), ..., margin=12))

    def _add(self, code: str, rule: LengthRule) -> None:
        name, line = language_name(code), self._grid.rowCount()
        unit = Choice(f"{name} unit", {unit.value: text for unit, text in _UNITS.items()})
        unit.choose(rule.unit.value)
        limits = (
            _number(f"{name} shortest", rule.minimum, 99_999),
            _number(f"{name} longest", rule.maximum, 99_999),
        )
        self._rules[code] = (*limits, unit)
        cells: list[QWidget] = [label(name), *limits, unit]
        if code == self._source:
            cells.append(label("source", "muted"))
        else:
            cells.append(button("Remove", partial(self._remove, code, cells), "quiet"))
            cells[-1].setAccessibleName(f"Remove {name}")
        for place, cell in enumerate(cells):
            self._grid.addWidget(cell, line, place)

    def _add_chosen(self) -> None:
        if self._new.value and self._new.value not in self._rules:
            self._add(self._new.value, default_rule(self._new.value))
        self._new.choose("")

    def _remove(self, code: str, cells: list[QWidget]) -> None:
        del self._rules[code]
        for cell in cells:
            cell.hide()

    def changed(self, settings: Settings) -> Settings:
        rules = {
            code: LengthRule(shortest.value(), longest.value(), Unit(unit.value))
            for code, (shortest, longest, unit) in self._rules.items()
        }
        return replace(settings, languages=rules)


class _Guidelines(QWidget):
    def __init__(self, settings: Settings) -> None:
        super().__init__()
        self._editors = {role: TextEditor(f"{role.capitalize()}s") for role in settings.guidelines}
        for role, editor in self._editors.items():
            editor.setProperty("role", "")
            editor.document().setDocumentMargin(4)
            editor.set_text(settings.guidelines[role], "en")
        rows = ((editor.accessibleName(), editor) for editor in self._editors.values())
        self.setLayout(column(form(*rows), margin=12))

    def changed(self, settings: Settings) -> Settings:
        texts = {role: editor.typed().strip() for role, editor in self._editors.items()}
        return replace(settings, guidelines=texts)


def edit_settings(parent: QWidget, session: Session) -> None:
    dialog, tabs, now = (
        Dialog(parent, "Project settings", (130, 36)),
        QTabWidget(),
        session.settings,
    )
    pages: dict[str, _General | _Languages | _Guidelines | QuestionnaireEditor] = {
        "Languages": _Languages(now),
        "General": _General(now),
        "Guidelines": _Guidelines(now),
        "Questions": QuestionnaireEditor(now),
    }
    for title, page in pages.items():
        tabs.addTab(scrolling(page), title)

    def keep() -> None:
        settings = session.settings
        for page in pages.values():
            settings = page.changed(settings)
        session.run("Changing the settings", lambda project, _: campaign.change(project, settings))

    dialog.fill(tabs, primary="Keep", on_accept=keep)
    dialog.ask()
