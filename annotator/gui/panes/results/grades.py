"""One language's grades, with people beside systems."""

from PySide6.QtCore import Qt

from annotator.gui.panes.results.display.cards import ChartCard, TableCard
from annotator.gui.panes.results.tab import Picker, Plan, ResultsTab
from annotator.gui.session.session import Session
from annotator.gui.widgets.parts import label, side_by_side
from annotator.project.results import result_charts, standings
from annotator.project.results.measures import LAG, OR
from annotator.project.results.result_charts import BOXES
from annotator.project.results.summaries import Results


class GradesTab(ResultsTab):
    title = "Grades"

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.language, self.measure = Picker("Language"), Picker("Plot")
        self.table = TableCard("Grades")
        self.plot, self.lag_plot = ChartCard("Box plot"), ChartCard("Box plot of LAG")
        cards = side_by_side((side_by_side((self.plot, 1), (self.lag_plot, 1)), 6), (self.table, 5))
        cards.setOrientation(Qt.Orientation.Vertical)
        self.arrange(
            [self.table, self.plot, self.lag_plot],
            self.choices(self.language, self.measure, label(BOXES, "muted")),
            (cards, 1),
        )

    def plan(self, results: Results) -> Plan | None:
        if not results.graded:
            self.ask_for_grades()
            return None
        plotted = (measure for measure in results.graded if measure.key != LAG)
        measure = results.measures[self.measure.fill_measures(plotted)]
        language = self.language.fill_languages(results.languages(measure.key))
        lag = results.measures.get(LAG) if measure.key == OR else None
        self.lag_plot.setVisible(bool(lag))
        return lambda _: [
            standings.grade_means(results, language),
            result_charts.box_plot(results, measure, language),
            result_charts.box_plot(results, lag, language) if lag else None,
        ]
