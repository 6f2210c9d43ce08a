"""The chosen topic's name and checklist, and what can be done to the topic as a whole."""

from collections.abc import Sequence
from dataclasses import replace

from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QBoxLayout, QFrame, QLabel, QSizePolicy

from annotator.domain.catalogue import Topic
from annotator.domain.wording import counted, shortened
from annotator.gui.platform import icons, messages
from annotator.gui.session.session import Session
from annotator.gui.widgets.dialog import ask_line
from annotator.gui.widgets.parts import (
    Choice,
    ElidedLabel,
    action,
    button,
    check_box,
    column,
    label,
    menu_button,
    row,
    tooltip,
)
from annotator.project.topics import topics
from annotator.project.topics.checklist import NEWS_TYPES, Readiness

_GAP = 14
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
        more = menu_button("Topic", [action(self, "Rename…", self._rename), self._delete])
        top = row((self._name, 1), self._opened, more, self._open)
        self.setLayout(column(top, self._build_checklist(), margin=10))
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

    def show_topic(self, readiness: Readiness, news_types: Sequence[str]) -> None:
        self._readiness, topic = readiness, readiness.topic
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
        for mark, check in zip(self._marks, readiness.checks, strict=True):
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

    def _rename(self) -> None:
        title = ask_line(self, "Rename topic", "Title", "Rename", self._topic.title)
        if title is not None:
            self._store(replace(self._topic, title=title))

    def _delete_topic(self) -> None:
        question = f"Delete {self._topic.label}? Its articles stay in the pool."
        if messages.confirm(self, question, "Delete"):
            self._session.do(topics.delete, self._topic.id)

    def _open_for_work(self) -> None:
        topic, readiness = self._topic, self._readiness
        lines = [f"Open {topic.label} for work?", ""]
        if failed := [f"• {check.text}" for check in readiness.checks if not check.passed]:
            lines += ["It is not ready:", *failed, ""]
        lines.append(
            f"Its {counted(readiness.words, 'word')} can then be translated and summarized. The "
            "topic can no longer be deleted, and its sources are corrected sentence by sentence."
        )
        if messages.confirm(self, "\n".join(lines), "Open anyway" if failed else "Open"):
            self._session.run("Opening", lambda project, _: topics.open_for_work(project, topic.id))
