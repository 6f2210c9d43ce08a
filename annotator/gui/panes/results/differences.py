"""How sure the means are, and which systems really differ."""

from annotator.gui.panes.results.cards import ChartCard, Content, TableCard
from annotator.gui.panes.results.layouts import CardPair
from annotator.gui.panes.results.tab import Picker, Plan, ResultsTab
from annotator.gui.session.session import Session
from annotator.project.results import result_charts, standings
from annotator.project.results.measures import LAG, LENGTH
from annotator.project.results.summaries import Results


class DifferencesTab(ResultsTab):
    title = "Differences"

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.language, self.measure = Picker("Language"), Picker("Measure")
        self.view = Picker(
            "Table", {"leads": "Who leads whom", "pairs": "Every pair", "means": "Means"}
        )
        self.table, self.chart = TableCard("Differences"), ChartCard("Intervals")
        self.arrange(
            [self.chart, self.table],
            self.choices(self.language, self.measure, self.view),
            (CardPair(self.chart, self.table), 1),
        )

    def plan(self, results: Results) -> Plan | None:
        measures = [measure for measure in results.measures.values() if measure is not LENGTH]
        if not measures:
            self.ask_for_grades()
            return None
        measure = results.measures[self.measure.fill_measures(measures, LAG.key)]
        # Only LAG has a rule, CMP, for comparing systems that entered different languages.
        language = self.language.fill_languages(results.languages(measure.key), measure is LAG)
        view = self.view.value

        def contents(_: object) -> list[Content]:
            tables = {"leads": standings.leads, "pairs": standings.differences}
            if view in tables:
                table = tables[view](results, measure, language)
            elif language:
                table = standings.means(results, measure, language)
            else:
                table = standings.leaderboard(results)
            if language:
                return [result_charts.intervals(results, measure, language), table]
            return [result_charts.leaderboard(results), table]

        return contents
