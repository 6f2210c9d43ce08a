"""The project's settings. Each page reads its part of them, and gives it back changed."""

from dataclasses import replace
from functools import partial
from typing import Any

from PySide6.QtWidgets import QCheckBox, QGridLayout, QLineEdit, QTabWidget, QWidget

from annotator.domain.bodies import Kind
from annotator.domain.errors import AnnotatorError, Cancelled
from annotator.domain.languages import language_name
from annotator.domain.study.length import LengthRule, Unit
from annotator.domain.study.settings import GUIDELINES, Settings
from annotator.domain.tasks.registry import TASK_TYPES, TRANSLATING, roles_in
from annotator.domain.wording import listed
from annotator.gui.dialogs.setup.judging import JudgingPage
from annotator.gui.dialogs.setup.length_effect import agree_to_lengths
from annotator.gui.dialogs.setup.questionnaire import QuestionnaireEditor
from annotator.gui.platform import messages
from annotator.gui.session.session import Session
from annotator.gui.widgets.dialog import Dialog, form
from annotator.gui.widgets.language_choice import LanguageChoice
from annotator.gui.widgets.numbers import LengthLimits, QuotaFields
from annotator.gui.widgets.parts import (
    Choice,
    button,
    check_box,
    column,
    label,
    named,
    row,
    scrolling,
)
from annotator.gui.widgets.text import TextEditor
from annotator.project.campaign import quotas
from annotator.project.records import questionnaires
from annotator.project.records import settings as stored
from annotator.project.topics.article_pool import typed_date

_UNITS = {
    Unit.WORDS: "words",
    Unit.LETTER_WORDS: "words with a letter or digit",
    Unit.CHARACTERS: "characters",
    Unit.BYTES: "bytes",
}
_SWITCHES = {
    "news_topics": "Topics are news events, picked from a pool of articles by a checklist",
    "grade_models": "Model summaries and references go to graders too",
    "evidence": "Graders see the source sentences closest to each sentence of a summary",
}


class _General(QWidget):
    def __init__(self, settings: Settings) -> None:
        super().__init__()
        self._name, self._licence = QLineEdit(settings.name), QLineEdit(settings.licence)
        self._licence.setPlaceholderText("For example, CC BY 4.0")
        self._description = TextEditor("Description")
        self._description.setProperty("role", "")
        self._description.set_text(settings.description, "en")
        self._description.setPlaceholderText("For the dataset card and the report")
        self._contact = QLineEdit(settings.contact, placeholderText="Shown to volunteers")
        self._deadline = QLineEdit(str(settings.deadline or ""), placeholderText="2027-03-31")
        self._consent = TextEditor("Consent text")
        self._consent.setProperty("role", "")
        self._consent.set_text(settings.consent, "en")
        self._consent.setPlaceholderText(
            "Optional. Volunteers accept it before their first task, and again if you change it. "
            "The dataset card quotes it"
        )
        about = form(
            ("Name", self._name),
            ("Corpus licence", self._licence),
            ("Description", self._description),
            ("How to reach you", self._contact),
            ("Deadline", self._deadline),
            ("Consent text", self._consent),
        )
        self.setLayout(column(about, margin=12))

    def changed(self, settings: Settings) -> Settings:
        return replace(
            settings,
            name=self._name.text().strip(),
            licence=self._licence.text().strip(),
            description=self._description.typed().strip(),
            contact=self._contact.text().strip(),
            consent=self._consent.typed().strip(),
            deadline=typed_date(text, ["en"]) if (text := self._deadline.text().strip()) else None,
        )


class _Work(QWidget):
    def __init__(self, settings: Settings) -> None:
        super().__init__()
        self.kinds = {k: check_box(own.stage, k in settings.work) for k, own in TASK_TYPES.items()}
        self._switches = {n: check_box(text, getattr(settings, n)) for n, text in _SWITCHES.items()}
        self._quota = QuotaFields(settings.quota)
        for box in (*self.kinds.values(), self._switches["news_topics"]):
            box.toggled.connect(self._show_quotas)
        stages = column(label("What people do", "strong"), *self.kinds.values(), ...)
        plan = column(label("The plan", "strong"), self._quota, ...)
        top = row(stages, plan, ..., spacing=48)
        self.setLayout(
            column(top, label("The study", "strong"), *self._switches.values(), ..., margin=12)
        )
        self._show_quotas()

    def ticked(self) -> tuple[Kind, ...]:
        return tuple(kind for kind, box in self.kinds.items() if box.isChecked())

    def _show_quotas(self) -> None:
        pool = {"documents"} if self._switches["news_topics"].isChecked() else set()
        self._quota.show_only(quotas.in_play(self.ticked()) | pool)

    def changed(self, settings: Settings) -> Settings:
        switches: dict[str, Any] = {name: box.isChecked() for name, box in self._switches.items()}
        return replace(settings, work=self.ticked(), quota=self._quota.quota, **switches)


class _Languages(QWidget):
    def __init__(self, settings: Settings) -> None:
        super().__init__()
        self._settings, self._translating = settings, TRANSLATING in settings.work
        self._rules: dict[str, tuple[LengthLimits, Choice, QCheckBox]] = {}
        self._grid = QGridLayout()
        for place, title in enumerate(("Language", "A summary's length", "Counted in")):
            self._grid.addWidget(label(title, "muted"), 0, place)
        self._new = LanguageChoice("Add a language…")
        self._new.activated.connect(self._add_chosen)
        self.setLayout(column(row(self._grid, ...), row(self._new, ...), ..., margin=12))
        into = replace(settings, work=(TRANSLATING,)).targets
        for code, rule in settings.languages.items():
            self._add(code, rule, code in into)

    def _add(self, code: str, rule: LengthRule, is_target: bool) -> None:
        name, line = language_name(code), self._grid.rowCount()
        unit = Choice(f"{name} unit", {unit.value: text for unit, text in _UNITS.items()})
        unit.choose(rule.unit.value)
        target = named(check_box("Translate into it", is_target), f"Translate into {name}")
        self._rules[code] = (LengthLimits(name, rule.minimum, rule.maximum), unit, target)
        cells: list[QWidget] = [label(name), *self._rules[code]]
        if code == self._settings.source_language and self._settings.news_topics:
            cells.append(label("source", "muted"))
        else:
            cells.append(button("Remove", partial(self._remove, code, cells), "quiet"))
            cells[-1].setAccessibleName(f"Remove {name}")
        for place, cell in enumerate(cells):
            self._grid.addWidget(cell, line, place)
        self.offer_translation(self._translating)

    def offer_translation(self, translating: bool) -> None:
        self._translating = translating
        for *_, target in self._rules.values():
            target.setHidden(not translating)

    def _add_chosen(self) -> None:
        if (code := self._new.value) and code not in self._rules:
            self._add(code, self._settings.new_rule(code), self._translating)
        self._new.choose("")

    def _remove(self, code: str, cells: list[QWidget]) -> None:
        del self._rules[code]
        for cell in cells:
            cell.hide()

    def changed(self, settings: Settings) -> Settings:
        rules = {
            code: LengthRule(*limits.ends, Unit(unit.value))
            for code, (limits, unit, _) in self._rules.items()
        }
        into = tuple(code for code, (*_, target) in self._rules.items() if target.isChecked())
        usual = tuple(code for code in rules if code != settings.source_language)
        as_ever = settings.translate_into is None and into == usual
        return replace(settings, languages=rules, translate_into=None if as_ever else into)


class _Guidelines(QWidget):
    def __init__(self, settings: Settings) -> None:
        super().__init__()
        self._roles = {
            role: self._editor(f"{role.capitalize()}s", text)
            for role, text in (GUIDELINES | settings.guidelines).items()
        }
        self._kinds = {
            kind: self._editor(TASK_TYPES[kind].stage, text)
            for kind, text in settings.task_guidelines.items()
        }
        editors = (*self._roles.values(), *self._kinds.values())
        self._form = form(*((editor.accessibleName(), editor) for editor in editors))
        self.setLayout(column(self._form, margin=12))
        self.show_for(settings.work)

    @staticmethod
    def _editor(name: str, text: str) -> TextEditor:
        editor = TextEditor(name)
        editor.setProperty("role", "")
        editor.document().setDocumentMargin(4)
        editor.set_text(text, "en")
        return editor

    def show_for(self, kinds: tuple[Kind, ...]) -> None:
        for role, editor in self._roles.items():
            self._form.setRowVisible(editor, role in roles_in(set(kinds) - self._kinds.keys()))
        for kind, editor in self._kinds.items():
            self._form.setRowVisible(editor, kind in kinds)

    def changed(self, settings: Settings) -> Settings:
        return replace(
            settings,
            guidelines={role: editor.typed().strip() for role, editor in self._roles.items()},
            task_guidelines={kind: editor.typed().strip() for kind, editor in self._kinds.items()},
        )


def _same_criterion(dialog: Dialog, session: Session, settings: Settings) -> list[str]:
    with session.project.read() as tx:
        if not questionnaires.changes_criterion(tx, settings):
            return []
    text = (
        f'People have compared summaries by "{session.settings.criterion}". Do the new words mean '
        "the same? Another question needs another project."
    )
    if not messages.confirm(dialog, text, "They mean the same", "Go back"):
        raise Cancelled
    return [questionnaires.CRITERION]


def _reworded(dialog: Dialog, session: Session, settings: Settings) -> list[str]:
    """Asks whether questions that have answers still mean the same in their new words."""
    with session.project.read() as tx:
        keys = questionnaires.reworded_keys(tx, settings.questions)
    if not keys:
        return []
    names = listed(f'"{question.name}"' for question in settings.asked if question.key in keys)
    same, new = "It means the same", "It is a new question"
    text = (
        f"You changed the words of {names}, which people have answered or are answering.\n\n"
        "If it is a new question, the earlier answers are kept, and reported apart."
    )
    if not (choice := messages.choose(dialog, text, new, same, cancel="Go back")):
        raise Cancelled
    return keys if choice == same else []


def edit_settings(parent: QWidget, session: Session, page: str = "Languages") -> None:
    dialog, tabs = Dialog(parent, "Project settings", (130, 36)), QTabWidget()
    now = session.settings
    languages, work, guidelines = _Languages(now), _Work(now), _Guidelines(now)
    pages: dict[
        str, _Languages | _General | _Work | _Guidelines | JudgingPage | QuestionnaireEditor
    ] = {
        "Languages": languages,
        "General": _General(now),
        "Work": work,
        "Guidelines": guidelines,
        "Questions": QuestionnaireEditor(now),
        "Pairs and errors": (judging := JudgingPage(now)),
    }
    for title, own in pages.items():
        tabs.addTab(scrolling(own), title)
    tabs.setCurrentIndex(list(pages).index(page))
    work.kinds[TRANSLATING].toggled.connect(languages.offer_translation)

    def follow_work() -> None:
        guidelines.show_for(work.ticked())
        tabs.setTabVisible(list(pages.values()).index(judging), judging.show_for(work.ticked()))

    for box in work.kinds.values():
        box.toggled.connect(follow_work)
    follow_work()

    def keep() -> None:
        settings = before = session.settings
        for own in pages.values():
            settings = own.changed(settings)
        if TRANSLATING in settings.work and TRANSLATING not in before.work and not settings.targets:
            tabs.setCurrentIndex(0)
            raise AnnotatorError("Tick or add the languages to translate into.")
        agree_to_lengths(dialog, session, settings)
        same = _same_criterion(dialog, session, settings) + _reworded(dialog, session, settings)
        session.run("Changing the settings", lambda own, _: stored.change(own, settings, same))
        if lines := questionnaires.retirements(before, session.settings):
            session.told.emit(" ".join(lines))

    dialog.fill(tabs, primary="Keep", on_accept=keep)
    dialog.ask()
