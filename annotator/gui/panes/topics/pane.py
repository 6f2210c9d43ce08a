"""Topics at one side, the chosen one's documents or the pool in the middle, then the reader."""

from collections.abc import Sequence

from PySide6.QtWidgets import QStackedLayout, QTabWidget

from annotator.gui import commands
from annotator.gui.panes.topics.documents_tab import DocumentsTab
from annotator.gui.panes.topics.header import Header
from annotator.gui.panes.topics.listing import Reader
from annotator.gui.panes.topics.pool_tab import PoolTab
from annotator.gui.panes.topics.suggestions_tab import SuggestionsTab
from annotator.gui.panes.topics.topic_list import TopicList
from annotator.gui.platform import messages
from annotator.gui.session import jobs
from annotator.gui.session.session import Place, Session
from annotator.gui.widgets.dialog import ask_line
from annotator.gui.widgets.notices import Empty
from annotator.gui.widgets.parts import action, column, panel, side_by_side
from annotator.gui.workbench.pane import MARGIN, Pane
from annotator.project.records.handle import Project
from annotator.project.topics import article_pool, checklist, topic_suggestions
from annotator.project.topics.checklist import Readiness

_STUDY = (
    "Start with your table",
    "Each document, or set of documents, that was summarized becomes a topic. Import a table, "
    "or drop it on this window.",
)
_NEWS = (
    "Start with some articles",
    "Topics are made from a pool of articles. Import a WikiNews dump, a table, a folder of text, "
    "Word or web pages, or a whole corpus. You can also drop the files on this window.",
)


def _survey(project: Project) -> tuple[list[Readiness], int]:
    return checklist.of_topics(project), article_pool.count(project)


class TopicsPane(Pane):
    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._shown_topic, self._topics = "", list[Readiness]()
        self._first, self._job = True, jobs.Background(self)
        self._job.failed.connect(session.told)
        self._wanted: Place | None = None  # while the topics are being read
        finder = topic_suggestions.TopicFinder()
        self._list, self._header = TopicList(self._new_topic), Header(session)
        self._documents = DocumentsTab(session, self._browse, self._more_like)
        self._pool = PoolTab(session, finder, self._import)
        self._suggestions = SuggestionsTab(session, finder)
        self._views: list[DocumentsTab | PoolTab | SuggestionsTab]
        self._views = [self._documents, self._pool, self._suggestions]
        self._reader, self._tabs, self._empty = Reader(session), QTabWidget(), Empty()
        for view, title in zip(self._views, ("Documents", "Pool", "Suggestions"), strict=True):
            page = panel(column(view))
            page.setContentsMargins(0, 8, 0, 0)
            self._tabs.addTab(page, title)
            view.listing.changed.connect(self._read)
        self._tabs.currentChanged.connect(self._read)
        self._list.chosen.connect(self._show_topic)
        self._pool.topic_wanted.connect(self._new_topic)
        self._suggestions.topic_wanted.connect(self._new_topic)
        self._empty.say("", "Reading…")
        action(self, "Search the pool", self._browse, "Ctrl+F")
        work = column(self._header, (side_by_side((self._tabs, 4), (self._reader, 3)), 1))
        self._full = panel(column(side_by_side((self._list, 2), (panel(work), 7)), margin=MARGIN))
        self._pages = QStackedLayout(self)
        self._pages.addWidget(self._empty)
        self._pages.addWidget(self._full)

    def refresh(self) -> None:
        """A change made here shows at once, so that the next one starts from it."""
        if self.isVisible():
            self._job.cancel()
            self._show(*_survey(self.session.project))
        else:
            reading = self.session.bound(lambda project, _: _survey(project))
            self._job.start(reading, lambda found: self._show(*found))

    def _show(self, topics: Sequence[Readiness], pool: int) -> None:
        focused = self.window().focusWidget() is self
        self._topics, news = list(topics), self.session.settings.news_topics
        self._list.show_topics(topics, self.session.settings)
        self._tabs.setTabText(1, f"Pool ({pool:,})")
        # Elsewhere the pool matters only once there are articles that no topic holds.
        spare = pool > len({own.article_id for each in topics for own in each.documents})
        self._tabs.setTabVisible(1, news or spare or not all(it.topic.opened for it in topics))
        self._tabs.setTabVisible(2, news)
        if self._first and (topics or pool):
            self._first = False
            self._tabs.setCurrentIndex(0 if topics else 1)
        self._show_topic()
        self._pool.refresh()
        self._suggestions.refresh()
        self._empty.say(*(_NEWS if news else _STUDY), ("Import…", self._import))
        self._pages.setCurrentWidget(self._full if topics or pool else self._empty)
        if place := self._wanted:
            self._wanted = None
            self.go_to(place)
        if focused:
            self.entered()

    def work_saved(self) -> None:
        """Nothing here depends on people's work."""

    def go_to(self, place: Place) -> None:
        if self._job.running:
            self._wanted = place
            return
        if place.topic_id:
            self._list.choose(place.topic_id)
            self._tabs.setCurrentIndex(0)
        for position, document in enumerate(self._documents.listing.entries):
            if document.id == place.subject:
                self._documents.listing.go(position)

    def entered(self) -> None:
        if self._job.running:
            self.setFocus()
            return
        empty = self._pages.currentWidget() is self._empty
        (self._empty.button if empty else self._views[self._tabs.currentIndex()].listing).setFocus()

    def _show_topic(self) -> None:
        current = self._list.current
        topic = current.topic if current else None
        self._header.setVisible(current is not None)
        if current:
            self._header.show_topic(current, self._topics)
        before, self._shown_topic = self._shown_topic, topic.id if topic else ""
        self._documents.show_topic(current, new=before != self._shown_topic)
        self._tabs.setTabText(0, f"Documents ({len(current.documents) if current else 0})")
        self._pool.aim_at(topic)
        # One document needs no list, so the reader gets the room.
        lone = bool(current and len(current.documents) == 1 and current.topic.opened)
        self._tabs.setHidden(lone and not self._tabs.isTabVisible(1))

    def _read(self) -> None:
        view = self._views[self._tabs.currentIndex()]
        words = self._pool.words if view is self._pool else ()
        with messages.explained():
            self._reader.read(view.listing.current, view.listing.language, words)

    def _import(self) -> None:
        commands.resolve(commands.DROPPED_OTHER_FILES)(self, self.session)

    def _browse(self) -> None:
        self._tabs.setTabVisible(1, True)
        self._tabs.show()
        self._tabs.setCurrentIndex(1)
        self._pool.search.setFocus()
        self._pool.search.selectAll()

    def _more_like(self) -> None:
        if current := self._list.current:
            self._tabs.setCurrentIndex(1)
            ids = [document.article_id for document in current.documents]
            self._pool.more_like(ids, current.topic.label)
            self._pool.listing.setFocus()

    def _new_topic(self, ids: Sequence[str] = (), title: str = "") -> None:
        named = ask_line(self, "New topic", "What is the topic about?", "Create", title)
        if named is None:
            return
        with messages.explained():
            topic = self.session.run(
                "Making the topic",
                lambda project, _: topic_suggestions.make_topic(project, named, ids),
            )
            self.go_to(Place("topics", topic_id=topic.id))
