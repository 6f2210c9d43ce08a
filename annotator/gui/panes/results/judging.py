"""The tabs for comparisons, marked errors and the checks on graders."""

from collections.abc import Callable

from annotator.domain.bodies import Kind
from annotator.domain.tables import Table
from annotator.gui.pane_list import pane_for
from annotator.gui.panes.results.display.cards import ChartCard, SentenceCard, TableCard
from annotator.gui.panes.results.display.layouts import CardPair
from annotator.gui.panes.results.tab import Picker, Plan, ResultsTab
from annotator.gui.session.session import Place, Session
from annotator.gui.widgets.parts import side_by_side
from annotator.project.campaign import extras, quotas
from annotator.project.results.judging import checks, errors, preferences
from annotator.project.results.summaries import Results

_Tables = dict[str, Callable[[Results, str], Table]]
_PREFERENCES: _Tables = {
    "Strengths": preferences.strength_table,
    "Wins": preferences.win_table,
    "Agreement and bias": preferences.grader_table,
    "Metrics": preferences.metric_table,
}
_ERRORS: _Tables = {
    "Errors per 100 words": errors.rate_table,
    "Clean summaries": errors.clean_table,
    "By severity": errors.severity_table,
}


def _ask_for(tab: ResultsTab, kind: Kind, title: str) -> None:
    pane = pane_for(kind)
    offer = f"Go to {pane.title}", lambda: tab.session.go(Place(pane.id))
    tab.say(title, "Assign this work in Overview, or do it yourself.", offer)


class PreferencesTab(ResultsTab):
    title = "Comparisons"

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.language = Picker("Language")
        self.view = Picker("Table", {name: name for name in _PREFERENCES})
        self.findings = SentenceCard()
        self.table, self.chart = TableCard("Comparisons"), ChartCard("Strengths")
        self.arrange(
            [self.findings, self.table, self.chart],
            self.choices(self.view, self.language),
            self.findings,
            (CardPair(self.table, self.chart), 1),
        )

    @staticmethod
    def is_used(session: Session) -> bool:
        return quotas.is_used(session.project, Kind.COMPARISON)

    def plan(self, results: Results) -> Plan | None:
        if not (codes := preferences.languages(results)):
            _ask_for(self, Kind.COMPARISON, "No comparisons yet")
            return None
        language, table = self.language.fill_languages(codes), _PREFERENCES[self.view.value]
        parts = (preferences.sentences, table, preferences.strength_chart)
        return lambda _: [part(results, language) for part in parts]


class ErrorsTab(ResultsTab):
    title = "Errors"

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.language = Picker("Language")
        self.view = Picker("Table", {name: name for name in _ERRORS})
        self.table, self.agreement = TableCard("Errors"), TableCard("Agreement on errors")
        cards = side_by_side((self.table, 1), (self.agreement, 1), vertical=True)
        self.arrange(
            [self.table, self.agreement], self.choices(self.view, self.language), (cards, 1)
        )

    @staticmethod
    def is_used(session: Session) -> bool:
        return quotas.is_used(session.project, Kind.MARKING)

    def plan(self, results: Results) -> Plan | None:
        if not (codes := errors.languages(results)):
            _ask_for(self, Kind.MARKING, "No summary has been marked yet")
            return None
        language, table = self.language.fill_languages(codes), _ERRORS[self.view.value]
        return lambda _: [table(results, language), errors.agreement_table(results, language)]


class ChecksTab(ResultsTab):
    title = "Checks"

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.view = Picker("Practice", {"graders": "By grader", "answers": "Every answer"})
        self.practice, self.controls = TableCard("Practice round"), TableCard("Controls")
        cards = side_by_side((self.practice, 1), (self.controls, 1), vertical=True)
        self.arrange([self.practice, self.controls], self.choices(self.view), (cards, 1))

    @staticmethod
    def is_used(session: Session) -> bool:
        return extras.has_any(session.project)

    def plan(self, results: Results) -> Plan | None:
        table = checks.practice_table if self.view.value == "graders" else checks.attempt_table
        return lambda _: [table(results), checks.control_table(results)]
