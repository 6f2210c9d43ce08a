"""Groups of articles that look like event sequences."""

from collections.abc import Sequence

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QStackedWidget

from annotator.domain.catalogue import Article
from annotator.domain.tables import Table
from annotator.gui.panes.topics.listing import Listing
from annotator.gui.panes.topics.timeline import Timeline, span_words
from annotator.gui.session.session import Session
from annotator.gui.widgets.notices import Empty
from annotator.gui.widgets.parts import button, column, panel, row
from annotator.gui.widgets.table import TableView
from annotator.project.topics import article_pool, topic_suggestions
from annotator.text.pool.events import Suggestion

_COLUMNS = ("Key terms", "Articles", "From", "Span")


class SuggestionsTab(QStackedWidget):
    topic_wanted = Signal(list, str)  # the ids of its articles, and a title to start from

    def __init__(self, session: Session, finder: topic_suggestions.TopicFinder) -> None:
        super().__init__()
        self._session, self._finder = session, finder
        self._found: Sequence[Suggestion] | None = None
        self._shown: list[Suggestion] = []
        self._empty, self._timeline = Empty(), Timeline()
        self._groups = TableView("Suggested topics")
        self._groups.setSelectionMode(TableView.SelectionMode.SingleSelection)
        self._groups.moved.connect(self._show_group)
        self.listing: Listing[Article] = Listing("Its articles", session.settings.source_language)
        self.listing.changed.connect(lambda: self._timeline.highlight(self.listing.current_row()))
        self._timeline.picked.connect(self.listing.go)
        buttons = row(
            button("Make this a topic…", self._make), ..., button("Suggest again", self.suggest)
        )
        self._full = panel(column((self._groups, 1), self._timeline, (self.listing, 1), buttons))
        self.addWidget(self._empty)
        self.addWidget(self._full)

    def suggest(self) -> None:
        self._found = self._session.run("Suggesting topics", self._finder.suggest)
        self.refresh()

    def refresh(self) -> None:
        shown = topic_suggestions.unused(self._session.project, self._found) if self._found else []
        if shown != self._shown:
            self._shown = shown
            self._groups.show_table(Table("Suggested topics", _COLUMNS, tuple(map(_row, shown))), 0)
            if shown:
                self._groups.select_row(0)
        if shown or self.listing.entries:
            self._show_group()
        size = self._session.settings.quota.documents
        self._empty.say(
            "Let the app look for topics" if self._found is None else "No more topics were found",
            f"It looks for {size} or more articles that share actors, a place or a category, and "
            "that unfold in time. You read them and decide.",
            ("Suggest topics", self.suggest),
        )
        self.setCurrentWidget(self._full if shown else self._empty)

    @property
    def _group(self) -> Suggestion | None:
        position = self._groups.current_row()
        return None if position is None else self._shown[position]

    def _show_group(self) -> None:
        group, project = self._group, self._session.project
        found = article_pool.by_ids(project, group.articles if group else ())
        self._timeline.show_entries(found)
        new = found != list(self.listing.entries)
        self.listing.show_entries(found, lambda each: "Duplicate" * bool(each.duplicate_of), new)

    def _make(self) -> None:
        if group := self._group:
            ids = [article.id for article in self.listing.entries]
            self.topic_wanted.emit(ids, topic_suggestions.suggested_title(group.terms))


def _row(group: Suggestion) -> tuple[str, int, str | None, str | None]:
    terms, size = ", ".join(group.terms), len(group.articles)
    if group.first and group.last:
        return terms, size, str(group.first), span_words(group.first, group.last)
    return terms, size, None, None
