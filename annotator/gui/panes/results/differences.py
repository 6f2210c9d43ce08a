"""Which systems really differ."""

from annotator.gui.panes.results.display.cards import ChartCard, TableCard
from annotator.gui.panes.results.display.layouts import CardPair
from annotator.gui.panes.results.tab import Picker, Plan, ResultsTab
from annotator.gui.session.session import Session
from annotator.project.results import correlations, result_charts, standings
from annotator.project.results.summaries import Results


class DifferencesTab(ResultsTab):
    title = "Differences"

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.language, self.measure = Picker("Language"), Picker("Measure")
        self.view = Picker("Table", {"leads": "Who leads whom", "pairs": "Every pair"})
        self.table, self.chart = TableCard("Differences"), ChartCard("Intervals")
        self.arrange(
            [self.chart, self.table],
            self.choices(self.measure, self.language, self.view),
            (CardPair(self.chart, self.table), 1),
        )

    def plan(self, results: Results) -> Plan | None:
        if not (measures := correlations.comparable(results)):
            self.ask_for_grades()
            return None
        usual = results.main or measures[0]
        measure = results.measures[self.measure.fill_measures(measures, usual.key)]
        language = self.language.fill_scopes(results, measure)
        table = standings.leads if self.view.value == "leads" else standings.differences
        return lambda _: [
            result_charts.intervals(results, measure, language),
            table(results, measure, language),
        ]
