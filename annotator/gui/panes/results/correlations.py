"""How far each metric follows the grades, or another metric."""

from typing import cast

from annotator.gui.panes.results.display.cards import ChartCard, Content, SentenceCard, TableCard
from annotator.gui.panes.results.display.layouts import CardPair
from annotator.gui.panes.results.tab import Picker, Plan, ResultsTab
from annotator.gui.session.session import Session
from annotator.project.results import correlations, result_charts
from annotator.project.results.correlations import METHODS, Level
from annotator.project.results.summaries import Results
from annotator.scoring.statistics.correlation import Method


class CorrelationsTab(ResultsTab):
    title = "Correlations"

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.language, self.against, self.plotted = map(Picker, ("Language", "With", "Plot"))
        self.level = Picker("Level", {level.value: level.title() for level in Level})
        self.method = Picker("Method", {str(key): name for key, name in METHODS.items()})
        self.table, self.chart = TableCard("Correlations"), ChartCard("Scatter plot")
        self.view = Picker("Table", {"each": "Each metric", "pairs": "Metric against metric"})
        self.findings = SentenceCard()
        pickers = (self.language, self.against, self.level, self.method, self.view, self.plotted)
        self.arrange(
            [self.findings, self.table, self.chart],
            self.choices(*pickers),
            self.findings,
            (CardPair(self.table, self.chart), 1),
        )

    def plan(self, results: Results) -> Plan | None:
        measures = correlations.comparable(results)
        if len(measures) < 2 or not correlations.metrics(results):
            self.say("No scores yet", "Correlations need system summaries that have been scored.")
            return None
        against = results.measures[self.against.fill_measures(measures)]
        metrics = correlations.metrics(results, against)
        others = {m.key: m.label for m in metrics or measures if m != against}
        plotted = self.plotted.fill(({"": "The closest"} if metrics else {}) | others)
        language = self.language.fill_scopes(results, against)
        level, method = Level(self.level.value), cast(Method, self.method.value)
        table = correlations.table if self.view.value == "each" else correlations.lead_table
        asked = (results, against, language, level, method)

        def contents(_: object) -> list[Content]:
            metric = results.measures.get(plotted) or correlations.closest(*asked)
            chart = result_charts.scatter(results, metric, against, language, level)
            return [correlations.verdict(*asked), table(*asked), chart]

        return contents
