"""The metrics' scores: one metric in every language, or every metric in one."""

from functools import partial

from PySide6.QtWidgets import QCheckBox

from annotator.gui.dialogs.setup.scoring import edit_scoring
from annotator.gui.dialogs.setup.vectors import manage_vectors
from annotator.gui.panes.results.display.cards import ChartCard, TableCard
from annotator.gui.panes.results.tab import Picker, Plan, ResultsTab
from annotator.gui.session.session import Session
from annotator.gui.widgets.parts import button
from annotator.project.results import result_charts, standings
from annotator.project.results.summaries import Results
from annotator.project.scoring.scores import Against


class ScoresTab(ResultsTab):
    title = "Scores"

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.language, self.measure = Picker("Language"), Picker("Metric")
        self.table, self.chart = TableCard("Scores"), ChartCard("Chart of scores")
        get = partial(manage_vectors, self, session)
        self.get_vectors = button("Get WEEM4TS…", get, "quiet")
        self.view = Picker("Show", {"table": "Table", "chart": "Chart"})
        self.people = QCheckBox("People too (jackknifed)")
        self.people.clicked.connect(self.people_wanted)
        self.people.clicked.connect(self.update_cards)
        choices = self.choices(
            self.language, self.measure, self.view, self.people, self.get_vectors
        )
        self.arrange([self.table, self.chart], choices, (self.table, 1), (self.chart, 1))

    def plan(self, results: Results) -> Plan | None:
        metrics = [
            m for m in results.measures.values() if m.scored and m.against != Against.JACKKNIFE
        ]
        if not metrics:
            self.say(
                "No scores yet",
                "A system's summary is scored against the model summaries of its topic. Where "
                "there are none, the scoring settings can let an automatic extract stand in.",
                ("Scoring settings…", partial(edit_scoring, self, self.session)),
            )
            return None
        self.get_vectors.setVisible(all(measure.metric != "weem4ts" for measure in metrics))
        measure = results.measures[self.measure.fill_measures(metrics, "rouge2_r")]
        self.people.setEnabled(standings.can_jackknife(results))
        if self.people.isChecked():
            measure = results.measures.get(measure.key + Against.JACKKNIFE, measure)
        # People are known by their letters, which hold within one language only.
        everything = measure.against is not Against.JACKKNIFE
        language = self.language.fill_languages(results.languages(measure.key), everything)
        drawn = self.view.value == "chart"
        self.table.setVisible(not drawn)
        self.chart.setVisible(drawn)
        if language:
            return lambda _: [
                standings.metric_means(results, language, measure.against),
                result_charts.intervals(results, measure, language) if drawn else None,
            ]
        return lambda _: [
            table := standings.by_language(results, measure),
            result_charts.heat_map(table) if drawn else None,
        ]
