"""How well the graders agree."""

from annotator.gui.panes.results.cards import TableCard
from annotator.gui.panes.results.layouts import CardPair
from annotator.gui.panes.results.tab import Picker, Plan, ResultsTab
from annotator.gui.session.session import Session
from annotator.project.results import agreement, result_tables
from annotator.project.results.summaries import Results


class AgreementTab(ResultsTab):
    title = "Agreement"

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.measure = Picker("Grade")
        self.languages, self.graders = TableCard("Agreement"), TableCard("Graders")
        self.arrange(
            [self.languages, self.graders],
            self.choices(self.measure),
            (CardPair(self.languages, self.graders), 1),
        )

    def plan(self, results: Results) -> Plan | None:
        if not (graded := result_tables.graded_measures(results)):
            self.ask_for_grades()
            return None
        measure = results.measures[self.measure.fill_measures(graded)]
        return lambda _: [
            agreement.by_language(results, measure),
            agreement.by_grader(results, measure),
        ]
