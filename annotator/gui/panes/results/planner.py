"""What a study of some size can find and what it costs, as the sizes are changed."""

from PySide6.QtWidgets import QSpinBox, QWidget

from annotator.gui.panes.results.display.cards import ChartCard, SentenceCard, TableCard
from annotator.gui.panes.results.display.layouts import CardPair, Wrapping
from annotator.gui.session.session import Session
from annotator.gui.widgets.dialog import Dialog
from annotator.gui.widgets.parts import Choice, label, named, panel, row
from annotator.project.campaign import study_size
from annotator.project.campaign.study_size import LIMITS, Planner
from annotator.project.results.summaries import ResultChart

_SIZES = {
    "topics": "Topics",
    "systems": "Systems",
    "people": "Graders",
    "grades": "Grades a summary",
}


class PlannerDialog(Dialog):
    def __init__(self, parent: QWidget, session: Session) -> None:
        super().__init__(parent, "Plan the study", (150, 30))
        self._session = session
        self._question = Choice("Question", {q.key: q.name for q in session.settings.asked})
        self._planner = self._load()
        self._sizes = {name: named(QSpinBox(), text) for name, text in _SIZES.items()}
        for name, box in self._sizes.items():
            box.setRange(*LIMITS[name])
            box.setValue(getattr(self._planner.design, name))
            box.valueChanged.connect(self._show)
        self._question.activated.connect(self._ask_another)
        self.findings, self.table, self.chart = (
            SentenceCard(),
            TableCard("Designs"),
            ChartCard("Plan"),
        )
        fields: list[QWidget] = [
            *self._sizes.values(),
            *[self._question] * (self._question.count() > 1),
        ]
        self.fill(
            Wrapping(
                *(panel(row(label(f.accessibleName(), "muted"), f, spacing=6)) for f in fields)
            ),
            self.findings,
            (CardPair(self.table, self.chart), 1),
        )
        self._show()

    def _load(self) -> Planner:
        question = self._question.value or ""
        return self._session.run(
            "Planning", lambda project, progress: study_size.planner(project, progress, question)
        )

    def _ask_another(self) -> None:
        self._planner = self._load()
        self._show()

    def _show(self) -> None:
        self._sizes["grades"].setMaximum(min(self._sizes["people"].value(), LIMITS["grades"][1]))
        planner = self._planner
        design = planner.sized(**{name: box.value() for name, box in self._sizes.items()})
        self.findings.show_content(f"{planner.finding(design)} {planner.advice(design)}")
        self.table.show_content(planner.table(design))
        self.chart.show_content(ResultChart(planner.chart(design)))


def plan_study(parent: QWidget, session: Session) -> None:
    PlannerDialog(parent, session).ask()
