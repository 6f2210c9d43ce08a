"""The pane's frame: it keeps the results fresh in the background, and hands them to its tabs."""

from functools import cached_property, partial

from PySide6.QtWidgets import QHBoxLayout, QProgressBar, QStackedWidget, QTabWidget

from annotator.gui.dialogs.files import exporting
from annotator.gui.dialogs.setup import scoring, systems
from annotator.gui.panes.results import writing
from annotator.gui.panes.results.agreement import AgreementTab
from annotator.gui.panes.results.correlations import CorrelationsTab
from annotator.gui.panes.results.differences import DifferencesTab
from annotator.gui.panes.results.grades import GradesTab
from annotator.gui.panes.results.judging import ChecksTab, ErrorsTab, PreferencesTab
from annotator.gui.panes.results.leaderboard import LeaderboardTab
from annotator.gui.panes.results.leaving_out import choose_what_counts
from annotator.gui.panes.results.ordering import OrderingTab
from annotator.gui.panes.results.planner import plan_study
from annotator.gui.panes.results.scorer import Scorer
from annotator.gui.panes.results.scores import ScoresTab
from annotator.gui.panes.results.summaries import SummariesPage
from annotator.gui.panes.results.tab import ResultsTab
from annotator.gui.panes.results.trust import TrustTab
from annotator.gui.platform import messages
from annotator.gui.session.session import Place, Session
from annotator.gui.widgets.notices import Banner, Empty
from annotator.gui.widgets.parts import (
    ElidedLabel,
    action,
    button,
    column,
    label,
    menu_button,
    panel,
    row,
)
from annotator.gui.workbench.pane import MARGIN, Pane
from annotator.project.results.summaries import Selection
from annotator.project.topics import topics

TABS: tuple[type[ResultsTab], ...] = (
    LeaderboardTab,
    PreferencesTab,
    ErrorsTab,
    GradesTab,
    ScoresTab,
    DifferencesTab,
    AgreementTab,
    ChecksTab,
    CorrelationsTab,
    TrustTab,
    OrderingTab,
)


class ResultsPane(Pane):
    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.scorer = Scorer(session, self)
        self.scorer.changed.connect(self._show)
        self.scorer.progressed.connect(self._show_progress)
        self.tabs = QTabWidget()
        self.tabs.tabBar().setAccessibleName("Results")
        # Tabs are built when first shown: all of them at once would stall the window.
        self._built: dict[int, ResultsTab] = {}
        for kind in TABS:
            self.tabs.addTab(panel(column()), kind.title)
        self.tabs.currentChanged.connect(self._show_tab)
        self.empty, self.banner = Empty(), Banner()
        self._pages = QStackedWidget()
        for page in (self.tabs, self.empty):
            self._pages.addWidget(page)
        self.setLayout(column(self._header(), self.banner, (self._pages, 1), margin=MARGIN))

    def _header(self) -> QHBoxLayout:
        self._step = ElidedLabel(role="muted")
        self._bar = QProgressBar(textVisible=False)
        self._bar.setAccessibleName("Scoring")
        self._bar.setFixedWidth(120)
        stop = button("Stop", self.scorer.stop, "quiet")
        self._working = panel(row(self._bar, stop, (self._step, 1)))
        self._working.hide()
        own = (self, self.session)
        changes = [
            action(self, "Add built-in systems…", partial(systems.add_built_in, *own)),
            action(self, "Rename a system…", partial(systems.rename, *own)),
        ]
        files = [
            action(self, "Write all tables…", partial(writing.write_tables, *own)),
            action(self, "Write datasheet…", partial(writing.write_datasheet, *own)),
        ]
        return row(
            label("Results", "title"),
            (column(self._working), 1),
            button("Plan…", partial(plan_study, *own), tip="What a study of this size can find."),
            button("Leave out…", partial(choose_what_counts, *own)),
            menu_button("Systems", changes),
            button("Scoring settings…", partial(scoring.edit_scoring, *own)),
            menu_button("Export", files),
            button("Write report…", partial(exporting.write_report, *own), "primary"),
            spacing=10,
        )

    @property
    def tab(self) -> ResultsTab:
        if (at := self.tabs.currentIndex()) not in self._built:
            tab = self._built[at] = TABS[at](self.session)
            tab.picked.connect(self.show_summaries)
            tab.people_wanted.connect(self.scorer.add_people)
            holder = self.tabs.currentWidget().layout()
            assert holder
            holder.addWidget(tab)
        return self._built[at]

    @cached_property
    def summaries(self) -> SummariesPage:
        page = SummariesPage(self.session)
        page.closed.connect(self._show_tabs)
        self._pages.addWidget(page)
        return page

    def refresh(self) -> None:
        self.scorer.refresh()

    def _show_progress(self, step: str, share: float | None) -> None:
        self._working.setVisible(bool(step))
        self._step.setText(f"{step}…")
        self._bar.setRange(0, 0 if share is None else 100)
        self._bar.setValue(round((share or 0) * 100))

    def _show(self) -> None:
        self._show_notices()
        for at, kind in enumerate(TABS):
            self.tabs.setTabVisible(at, kind.is_used(self.session))
        if (results := self.scorer.results) is None:
            return
        if not self._built and results.judged.duels and not results.graded:
            self.tabs.setCurrentIndex(TABS.index(PreferencesTab))
        if not results.entries and not any(kind.has_more(self.session) for kind in TABS):
            self._show_empty()
        elif isinstance(self._pages.currentWidget(), SummariesPage):
            self.summaries.show_results(results)
        else:
            self._show_tabs()

    def _show_tabs(self) -> None:
        self._pages.setCurrentWidget(self.tabs)
        self._show_tab()

    def _show_tab(self) -> None:
        if self.scorer.results:
            self.tab.show_results(self.scorer.results)

    def show_summaries(self, selection: Selection) -> None:
        if self.scorer.results:
            self.summaries.show_results(self.scorer.results, selection)
            self._pages.setCurrentWidget(self.summaries)
            self.summaries.list.setFocus()

    def _show_notices(self) -> None:
        results = self.scorer.results
        notices = (
            [text for text in (results.left_out, *results.warnings) if text] if results else []
        )
        if self.scorer.problem:
            self.banner.say(self.scorer.problem, ("Score now", self.scorer.refresh))
        elif len(notices) > 1:
            show_all = partial(messages.inform, self, "\n\n".join(notices))
            self.banner.say(notices[0], (f"{len(notices) - 1} more…", show_all), role="info")
        else:
            self.banner.say("".join(notices), role="info")

    def _show_empty(self) -> None:
        if any(topic.opened for topic in topics.all_topics(self.session.project)):
            advice = (
                "Results compare summaries. Import the systems' summaries from the File menu, "
                "or start with the built-in systems."
            )
            offer = "Add built-in systems…", partial(systems.add_built_in, self, self.session)
        else:
            advice = "Results compare the summaries of a topic. Open a topic for work first."
            offer = "Go to Topics", partial(self.session.go, Place("topics"))
        self.empty.say("No summaries yet", advice, offer)
        self._pages.setCurrentWidget(self.empty)
