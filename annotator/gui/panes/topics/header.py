"""The chosen topic's name and checklist, and what can be done to the topic as a whole."""

from collections.abc import Sequence
from dataclasses import replace

from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QBoxLayout, QFrame, QLabel, QLineEdit, QSizePolicy

from annotator.domain.catalogue import Topic
from annotator.domain.languages import language_name
from annotator.domain.wording import counted, shortened
from annotator.gui.dialogs.setup.length_effect import agree_to_lengths
from annotator.gui.platform import icons, messages
from annotator.gui.session.session import Session
from annotator.gui.widgets.dialog import Dialog, ask_line, form
from annotator.gui.widgets.language_choice import LanguageChoice
from annotator.gui.widgets.numbers import LengthLimits
from annotator.gui.widgets.parts import (
    Choice,
    ElidedLabel,
    action,
    button,
    check_box,
    column,
    label,
    menu_button,
    panel,
    row,
    tooltip,
)
from annotator.project.records.handle import Project
from annotator.project.topics import topics
from annotator.project.topics.checklist import NEWS_TYPES, Readiness

_GAP, _MOST_LINES = 14, 8
_OTHER = "\n"  # no news type holds a line break
_SEQUENCE = (
    "Tick this once you have read the documents: they tell of one event, with the same actors "
    "or place, as it unfolds in time."
)


class Header(QFrame):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self.setProperty("role", "card")
        self._session = session
        self._name, self._opened = ElidedLabel(role="heading"), label("Opened", "good")
        self._open = button("Open for work…", self._open_for_work, "primary")
        self._delete = action(self, "Delete topic…", self._delete_topic)
        self._open_all = action(self, "Open all topics for work…", self._open_the_rest)
        edit = action(self, "Title, language and length…", self._edit)
        more = menu_button("Topic", [edit, self._open_all, self._delete])
        self._facts, self._checks = label(role="muted"), panel(self._build_checklist())
        top = row((self._name, 1), self._facts, self._opened, more, self._open)
        self.setLayout(column(top, self._checks, margin=10))
        # The checklist folds when room is short, so it must not hold the window open.
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)

    def _build_checklist(self) -> QBoxLayout:
        self._confirmed = check_box("It is an event sequence", tip=_SEQUENCE)
        self._confirmed.clicked.connect(messages.guarded(self._confirm))
        self._type = Choice("News type")
        self._type.activated.connect(messages.guarded(self._set_type))
        self._texts = [label() for _ in range(3)]
        fields = [*self._texts, self._confirmed, self._type]
        self._marks = [QLabel() for _ in fields]
        checks = [row(*pair, spacing=4) for pair in zip(self._marks, fields, strict=True)]
        self._halves = row(*checks[:3], ..., spacing=_GAP), row(*checks[3:], ..., spacing=_GAP)
        self._checklist = row(self._halves[0], (self._halves[1], 1))
        return self._checklist

    def resizeEvent(self, event: QResizeEvent | None) -> None:
        fits = sum(half.sizeHint().width() for half in self._halves) + 3 * _GAP < self.width()
        sides = QBoxLayout.Direction
        self._checklist.setDirection(sides.LeftToRight if fits else sides.TopToBottom)
        self._checklist.setSpacing(_GAP if fits else 4)

    def show_topic(self, readiness: Readiness, every: Sequence[Readiness]) -> None:
        self._readiness, topic, settings = readiness, readiness.topic, self._session.settings
        self._unopened = [it for it in every if it.documents and not it.topic.opened]
        self._open_all.setEnabled(bool(self._unopened))
        self._facts.setText(
            f"{language_name(topic.language)} · {topic.rule(settings, topic.language)}"
        )
        self._checks.setVisible(settings.news_topics)
        news_types = [it.topic.news_type for it in every]
        self._name.setText(readiness.label)
        self._opened.setVisible(topic.opened)
        self._open.setVisible(not topic.opened)
        self._open.setEnabled(bool(readiness.documents))
        self._delete.setEnabled(not topic.opened)
        self._confirmed.setChecked(topic.confirmed)
        offered = {name: shortened(name, 30) for name in sorted({*NEWS_TYPES, *news_types} - {""})}
        self._type.offer({"": "No news type"} | offered | {_OTHER: "Other…"}, topic.news_type)
        for text, check in zip(self._texts, readiness.checks, strict=False):
            text.setText(check.text)
        for mark, check in zip(self._marks, readiness.checks, strict=False):
            icon = icons.icon("done", "good") if check.passed else icons.icon("warning", "warn")
            mark.setPixmap(icon.pixmap(self.fontMetrics().height()))
            mark.setAccessibleName(f"{'Done' if check.passed else 'To do'}: {check.text}")
            mark.setToolTip(tooltip(check.text))
        self.resizeEvent(None)

    @property
    def _topic(self) -> Topic:
        return self._readiness.topic

    def _store(self, topic: Topic) -> None:
        self._session.do(topics.describe, topic.id, topic.title, topic.news_type, topic.confirmed)

    def _confirm(self) -> None:
        self._store(replace(self._topic, confirmed=self._confirmed.isChecked()))

    def _set_type(self) -> None:
        chosen = self._type.value
        if chosen == _OTHER:
            chosen = ask_line(self, "News type", "News type", "Set") or self._topic.news_type
        self._store(replace(self._topic, news_type=chosen))

    def _edit(self) -> None:
        topic, settings = self._topic, self._session.settings
        title, code = QLineEdit(topic.title), QLineEdit(topic.code)
        language = LanguageChoice("Language", topic.language)
        language.setEnabled(not topic.opened)
        rule = topic.rule(settings, topic.language)
        own, limits = (
            check_box("Its own", bool(topic.length)),
            LengthLimits("Summary", rule.minimum, rule.maximum),
        )
        limits.setEnabled(own.isChecked())
        own.toggled.connect(limits.setEnabled)

        def keep() -> None:
            ends = limits.ends if own.isChecked() else None
            [changed] = topics.with_length(self._session.project, [topic.id], ends)
            if changed.length != topic.length:
                agree_to_lengths(dialog, self._session, settings, [changed])
            self._session.do(store, ends)

        def store(project: Project, ends: tuple[int, int] | None) -> None:
            with project.organize():
                topics.describe(project, topic.id, title.text(), topic.news_type, topic.confirmed)
                topics.recode(project, topic.id, code.text())
                topics.set_language(project, topic.id, language.value)
                topics.set_length(project, [topic.id], ends)

        length = panel(row(own, limits, label(rule.unit.noun), ...))
        fields = form(("Title", title), ("Code", code), ("Language", language), ("Length", length))
        dialog = Dialog(self, "Topic", (75, 0))
        dialog.fill(fields, primary="Keep", on_accept=keep)
        dialog.ask()

    def _delete_topic(self) -> None:
        question = f"Delete {self._topic.label}? Its articles stay in the pool."
        if messages.confirm(self, question, "Delete"):
            self._session.do(topics.delete, self._topic.id)

    def _open_the_rest(self) -> None:
        failed = [
            f"{it.topic.code}: {check.text}"
            for it in self._unopened
            for check in it.checks
            if not check.passed
        ]
        self._ask_to_open(counted(len(self._unopened), "topic"), self._unopened, failed)

    def _open_for_work(self) -> None:
        failed = [check.text for check in self._readiness.checks if not check.passed]
        self._ask_to_open(self._topic.label, [self._readiness], failed)

    def _ask_to_open(self, name: str, chosen: Sequence[Readiness], failed: list[str]) -> None:
        lines = [f"Open {name} for work?", ""]
        if len(failed) > _MOST_LINES:
            failed[_MOST_LINES:] = [f"and {len(failed) - _MOST_LINES:,} more"]
        if failed:
            lines += ["It is not ready:", *(f"• {text}" for text in failed), ""]
        words = counted(sum(it.words for it in chosen), "word")
        lines.append(
            f"People can then work on its {words}. An open topic cannot be deleted, and its "
            "sources are corrected sentence by sentence."
        )
        if messages.confirm(self, "\n".join(lines), "Open anyway" if failed else "Open"):
            ids = [it.topic.id for it in chosen]
            self._session.run("Opening", lambda project, _: topics.open_for_work(project, *ids))
