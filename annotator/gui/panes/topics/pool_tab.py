"""The article pool: search, filters, and the ranking of "More like these"."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from functools import partial

from PySide6.QtCore import QSignalBlocker, QTimer, Signal
from PySide6.QtWidgets import QComboBox, QLineEdit, QWidget

from annotator.domain.catalogue import Article, Topic
from annotator.domain.errors import AnnotatorError
from annotator.domain.progress import Progress
from annotator.domain.wording import counted, listed, shortened
from annotator.gui.panes.topics.listing import Listing, correct_date
from annotator.gui.platform import messages
from annotator.gui.session import jobs
from annotator.gui.session.session import Session
from annotator.gui.widgets.notices import Banner
from annotator.gui.widgets.parts import (
    Choice,
    ElidedLabel,
    action,
    button,
    column,
    menu_button,
    mnemonic_free,
    row,
    tooltip,
)
from annotator.gui.widgets.text import direction
from annotator.gui.workbench.meaning import means_the_same
from annotator.project.records.handle import Project
from annotator.project.topics import article_pool, corrections, topics
from annotator.project.topics.topic_suggestions import TopicFinder

_PAUSE_MS = 150
_FILTERS = {"": "All articles", "flag:undated": "Undated", "flag:duplicate": "Duplicates"}
_DATES = "A year, a month or a day: 2005, 2005-03 or 3 March 2005."


@dataclass(frozen=True)
class _Found:
    articles: Sequence[Article]
    topics: dict[str, list[str]]
    likeness: dict[str, float] = field(default_factory=dict)

    def remark(self, article: Article) -> str:
        alike, held = self.likeness.get(article.id), self.topics.get(article.id)
        parts = (
            f"{alike:.0%} alike" if alike else "",
            f"in {listed(held, 2)}" if held else "",
            "duplicate" if article.duplicate_of else "",
        )
        text = ", ".join(filter(None, parts))
        return text[:1].upper() + text[1:]


class PoolTab(QWidget):
    topic_wanted = Signal(list)  # the ids of the articles that a new topic is to start with

    def __init__(self, session: Session, finder: TopicFinder, bring: Callable[[], object]) -> None:
        super().__init__()
        self._session, self._finder = session, finder
        self._topic: Topic | None = None
        self._like: Sequence[str] = ()
        self._like_what, self._new_list = "", True
        self._job, self._counting = jobs.Background(self), jobs.Background(self)
        self._pause = QTimer(self, interval=_PAUSE_MS, singleShot=True)
        self._pause.timeout.connect(self._search)
        self._banner, self._status = Banner(), ElidedLabel(role="muted")
        self._job.progressed.connect(self._show_progress)
        self._job.failed.connect(self._status.setText)
        self.listing: Listing[Article] = Listing("Articles", session.settings.source_language)
        self.listing.changed.connect(self._follow)
        self._build_filters()
        self._build_commands()
        filters = row((self._filter, 2), (self._since, 1), (self._until, 1))
        buttons = row(self._add, self._start, ..., self._menu)
        top = row((self.search, 1), button("Import…", bring))
        self.setLayout(column(top, filters, self._banner, (self.listing, 1), self._status, buttons))

    def _build_filters(self) -> None:
        self.search = self._field("Search", "Search the pool")
        self.search.setClearButtonEnabled(True)
        self.search.setLayoutDirection(direction(self._session.settings.source_language))
        self._since = self._field("From", "From date", _DATES)
        self._until = self._field("To", "To date", _DATES)
        self._filter = Choice("Category", _FILTERS)
        self._filter.setSizeAdjustPolicy(
            QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon
        )
        self._filter.activated.connect(lambda: self._search())

    def _field(self, name: str, placeholder: str, tip: str = "") -> QLineEdit:
        made = QLineEdit(placeholderText=placeholder)
        made.setAccessibleName(name)
        made.setToolTip(tooltip(tip))
        made.textChanged.connect(lambda: self._pause.start())
        made.returnPressed.connect(self._search)
        return made

    def _build_commands(self) -> None:
        self._add = button("", self._add_chosen, tip="Or double-click, or press Ctrl+Enter.")
        self._start = button("Start a topic…", self._new_topic, tip="With the chosen articles.")
        action(self, "Add to the topic", self._add_chosen, "Ctrl+Return")
        self.listing.doubleClicked.connect(messages.guarded(self._add_chosen))
        commands = [
            action(self, "More like the chosen articles", self._like_chosen),
            action(self, "Start a topic with the chosen articles…", self._new_topic),
            action(self, "Correct the date…", self._correct_date),
            action(self, "Remove from the pool…", self._remove),
        ]
        self.listing.insertActions(self.listing.actions()[0], commands)
        self._menu = menu_button("Article", commands)

    @property
    def words(self) -> list[str]:
        return article_pool.search_words(self.search.text())

    def refresh(self) -> None:
        self._load()
        counts = self._session.bound(lambda project, _: article_pool.categories(project))
        self._counting.start(counts, self._offer_categories)

    def aim_at(self, topic: Topic | None) -> None:
        self._topic = topic
        self._add.setVisible(topic is not None)
        if topic:
            self._add.setText(mnemonic_free(f"Add to {shortened(topic.code, 12)}"))

    def _offer_categories(self, counts: list[tuple[str, int]]) -> None:
        named = {f"category:{name}": f"{shortened(name)} ({count:,})" for name, count in counts}
        self._filter.offer(_FILTERS | named)

    def more_like(self, ids: Sequence[str], what: str) -> None:
        self._pause.stop()
        for typed in (self.search, self._since, self._until):
            with QSignalBlocker(typed):
                typed.clear()
        self._filter.choose("")
        self._like, self._like_what = ids, what
        self.listing.show_entries([], str)
        self._search()

    def _show_all(self) -> None:
        self._like = ()
        self._search()

    def _search(self) -> None:
        self._pause.stop()
        self._new_list = True
        self._load()

    def _load(self) -> None:
        try:
            query = self._query()
        except AnnotatorError as error:
            self._banner.say(str(error))
            return
        like = f"Most like {self._like_what}" if self._like else ""
        self._banner.say(like, ("Show all", self._show_all), role="info")
        job = partial(_look_up, self._finder, self._like, query)
        self._job.start(self._session.bound(job), self._show)

    def _query(self) -> article_pool.Query:
        languages = list(self._session.settings.languages)
        since, until = (
            article_pool.period(typed.text(), languages)[end] if typed.text().strip() else None
            for end, typed in enumerate((self._since, self._until))
        )
        kind, _, name = self._filter.value.partition(":")
        category, flagged = (name, "") if kind == "category" else ("", name)
        return article_pool.Query(self.search.text(), category, since, until, flagged)

    def _show_progress(self, step: str, share: float | None) -> None:
        self._status.setText(f"{step}…" if share is None else f"{step}, {share:.0%}")

    def _show(self, found: _Found) -> None:
        self.listing.show_entries(found.articles, found.remark, self._new_list)
        self._new_list, shown = False, len(found.articles)
        if shown == article_pool.MOST_RESULTS:
            self._status.setText(f"Only {shown} are shown. Narrow the search.")
        else:
            self._status.setText(counted(shown, "article") if shown else "Nothing found.")

    def _follow(self) -> None:
        for control in (self._add, self._start, self._menu):
            control.setEnabled(bool(self.listing.chosen))

    @property
    def _ids(self) -> list[str]:
        return [article.id for article in self.listing.chosen]

    def _new_topic(self) -> None:
        self.topic_wanted.emit(self._ids)

    def _add_chosen(self) -> None:
        topic, ids = self._topic, self._ids
        if not ids:
            return
        if not topic:
            self._new_topic()
            return
        question = (
            f"{topic.label} is open for work. A new document has to be translated too, and the "
            "topic's model summaries will need confirming."
        )
        if not topic.opened or messages.confirm(self, question, "Add"):
            judged = corrections.is_judged(self._session.project, topic.id)
            same = not judged or means_the_same(self)
            self._session.run(
                "Adding", lambda project, _: topics.add_documents(project, topic.id, ids, same)
            )

    def _like_chosen(self) -> None:
        if chosen := self.listing.chosen:
            self.more_like(self._ids, listed((f'"{shortened(a.title, 40)}"' for a in chosen), 2))

    def _correct_date(self) -> None:
        if article := self.listing.current:
            correct_date(self, self._session, article)

    def _remove(self) -> None:
        ids = self._ids
        question = f"Remove {counted(len(ids), 'article')} from the pool?"
        if ids and messages.confirm(self, question, "Remove"):
            self._session.run("Removing", lambda project, _: article_pool.remove(project, ids))


def _look_up(
    finder: TopicFinder,
    like: Sequence[str],
    query: article_pool.Query,
    project: Project,
    progress: Progress,
) -> _Found:
    if not like:
        return _Found(article_pool.search(project, query), article_pool.topics_of(project))
    ranked = finder.more_like(project, like, query, progress)
    likeness = {article.id: cosine for article, cosine in ranked}
    return _Found([article for article, _ in ranked], article_pool.topics_of(project), likeness)
