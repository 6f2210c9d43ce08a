"""How well the graders agree."""

from PySide6.QtCore import Qt

from annotator.gui.panes.results.display.cards import TableCard
from annotator.gui.panes.results.tab import Picker, Plan, ResultsTab
from annotator.gui.session.session import Session
from annotator.gui.widgets.parts import side_by_side
from annotator.project.results import agreement
from annotator.project.results.summaries import Results


class AgreementTab(ResultsTab):
    title = "Agreement"

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.measure = Picker("Question")
        self.languages, self.graders = TableCard("Agreement"), TableCard("Graders")
        cards = side_by_side((self.languages, 1), (self.graders, 1))
        cards.setOrientation(Qt.Orientation.Vertical)
        self.arrange(
            [self.languages, self.graders],
            self.choices(self.measure),
            (cards, 1),
        )

    def plan(self, results: Results) -> Plan | None:
        if not (graded := results.questions):
            self.ask_for_grades()
            return None
        measure = results.measures[self.measure.fill_measures(graded)]
        return lambda _: [
            agreement.by_language(
                results, *(graded if len(results.languages()) == 1 else [measure])
            ),
            agreement.by_grader(results, measure),
        ]
