"""Every topic with how far it has come, and what the topics add up to."""

from collections.abc import Callable, Sequence

from PySide6.QtCore import QSignalBlocker, QSize, Qt, Signal
from PySide6.QtWidgets import QListWidget, QListWidgetItem, QWidget

from annotator.domain.languages import language_name
from annotator.domain.study.settings import Settings
from annotator.domain.wording import counted
from annotator.gui.platform import icons
from annotator.gui.widgets.parts import button, column, label, row, tooltip
from annotator.project.topics.checklist import Readiness, news_mix

_MOST_TYPES = 5


class TopicList(QWidget):
    chosen = Signal()

    def __init__(self, new_topic: Callable[[], object]) -> None:
        super().__init__()
        self._topics: Sequence[Readiness] = ()
        self._list = QListWidget()
        self._list.setAccessibleName("Topics")
        self._list.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self._list.currentRowChanged.connect(self.chosen)
        self._mix, self._words = label(role="muted", wrap=True), label(role="muted", wrap=True)
        top = row(label("Topics", "heading"), ..., button("New…", new_topic, tip="A new topic."))
        self._advice = label("None yet. Search the pool, or try Suggestions.", "muted", wrap=True)
        self.setLayout(column(top, self._advice, (self._list, 1), self._mix, self._words))

    @property
    def current(self) -> Readiness | None:
        position = self._list.currentRow()
        return self._topics[position] if position >= 0 else None

    def choose(self, topic_id: str) -> None:
        ids = [each.topic.id for each in self._topics]
        self._list.setCurrentRow(ids.index(topic_id) if topic_id in ids else 0)

    def show_topics(self, topics: Sequence[Readiness], campaign: Settings) -> None:
        held, scrolled = self.current, self._list.verticalScrollBar().value()
        self._topics, mixed = topics, len({each.topic.language for each in topics}) > 1
        with QSignalBlocker(self):
            self._list.clear()
            for each in topics:
                self._add(each, mixed)
            self._list.doItemsLayout()
            self._list.verticalScrollBar().setValue(scrolled)
            self.choose(held.topic.id if held else "")
        self._list.setIconSize(QSize(1, 1) * self.fontMetrics().height())
        mix = [f"{name or 'Without a news type'}: {count}" for name, count in news_mix(topics)]
        if len(mix) > _MOST_TYPES:
            mix[_MOST_TYPES - 1 :] = [counted(len(mix) - _MOST_TYPES + 1, "more type")]
        self._mix.setText("\n".join(mix))
        words = counted(sum(each.words for each in topics), "word")
        into = counted(len(campaign.targets), "language")
        self._words.setText(f"{words} to translate into {into}" if campaign.targets else words)
        self._advice.setVisible(not topics)
        self._mix.setVisible(bool(topics) and campaign.news_topics)
        self._words.setVisible(bool(topics))

    def _add(self, each: Readiness, mixed: bool) -> None:
        if each.topic.opened:
            icon, state = icons.icon("done", "good"), "Opened"
        elif each.ready:
            icon, state = icons.icon("flag", "accent"), "Ready"
        else:
            icon, state = icons.icon("draft", "faint"), "Draft"
        language = f"{language_name(each.topic.language)} · " * mixed
        text = f"{each.label}\n{language}{state} · {each.checks[0].text}"
        QListWidgetItem(icon, text, self._list).setToolTip(tooltip(text))
