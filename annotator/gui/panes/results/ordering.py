"""The ordering study: its tables and tests, and any one correction before and after."""

from collections.abc import Sequence

from PySide6.QtWidgets import QStackedWidget, QWidget

from annotator.domain.bodies import Kind
from annotator.domain.catalogue import SentenceSet
from annotator.gui.panes.results.display.cards import ChartCard, Content, ResultCard, TableCard
from annotator.gui.panes.results.display.layouts import CardPair
from annotator.gui.panes.results.tab import Picker, Plan, ResultsTab
from annotator.gui.session.session import Place, Session
from annotator.gui.widgets.parts import column, label, panel, row
from annotator.gui.widgets.text import TextView
from annotator.project.ordering import order_results
from annotator.project.ordering.order_verdicts import Study, Verdict
from annotator.project.results.summaries import ResultChart, Results

_VIEWS = {
    "ratings": "Ratings",
    "corrected": "Closeness to the corrected orders",
    "human": "Closeness to the human orders",
    "tests": "Significance",
    "corrections": "Corrections, one by one",
}


def _contents(study: Study, view: str) -> Sequence[Content]:
    if view == "ratings":
        chart = order_results.chart_of(study)
        return [order_results.ratings_table(study), ResultChart(chart) if chart else None]
    if view == "corrected":
        return [order_results.corrected_table(study)]
    if view == "human":
        return [order_results.human_table(study)]
    if view == "tests":
        return order_results.significance(study)
    return [order_results.corrections_table(study)]


class OrderingTab(ResultsTab):
    title = "Ordering study"

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._study: Study | None = None
        self.view, self.language = Picker("Show", _VIEWS), Picker("Language")
        self.corrections, self.diagram = TableCard("Corrections"), ChartCard("Before and after")
        self.before, self.after = TextView("Judged order"), TextView("Corrected order")
        self.corrections.view.moved.connect(self._show_correction)
        self._groups: dict[str, list[ResultCard]] = {
            "ratings": [TableCard("Ratings"), ChartCard("Ratings chart")],
            "corrected": [TableCard(_VIEWS["corrected"])],
            "human": [TableCard(_VIEWS["human"])],
            "tests": [TableCard("ANOVA"), TableCard("Tukey's test")],
            "corrections": [self.corrections],
        }
        self._views = QStackedWidget()
        for page in self._lay_out():
            self._views.addWidget(page)
        self._key = label(role="muted", wrap=True)
        self.arrange([], self.choices(self.view, self.language), (self._views, 1), self._key)

    def _lay_out(self) -> list[QWidget]:
        *plain, _ = self._groups.values()
        texts = (
            (column(label(view.accessibleName(), "strong"), view, spacing=4), 1)
            for view in (self.before, self.after)
        )
        top = CardPair(self.corrections, self.diagram)
        return [
            *(CardPair(*cards) if len(cards) > 1 else cards[0] for cards in plain),
            panel(column((top, 1), (row(*texts, spacing=12), 1))),
        ]

    @staticmethod
    def is_used(session: Session) -> bool:
        return Kind.VERDICT in session.settings.work

    @staticmethod
    def has_more(session: Session) -> bool:
        return bool(order_results.languages(session.project))

    def plan(self, results: Results) -> Plan | None:
        project, view = self.session.project, self.view.value
        language = self.language.fill_languages(order_results.languages(project), everything=True)
        study = order_results.load(project, language, results.omitted.topics)
        if not (language or study.verdicts or order_results.human_table(study).rows):
            self.say(
                "No ordering has been judged" if study.sets else "No ordering study yet",
                "In Reorder, make sentence sets and have their orders rated and corrected.",
                ("Go to Reorder", lambda: self.session.go(Place("reorder"))),
            )
            return None
        self._study, self._cards = study, self._groups[view]
        self._key.setText(order_results.methods_key(study))
        self._views.setCurrentIndex(list(_VIEWS).index(view))
        for card in self._cards:
            card.heading.setText(card.heading.whole or "Working it out…")
        return lambda _: _contents(study, view)

    def _fill(self, contents: Sequence[Content]) -> None:
        super()._fill(contents)
        table = self.corrections.view
        if self.corrections in self._cards:
            if table.table.rows and table.current_row() is None:
                table.selectRow(0)
            self._show_correction()

    def _show_correction(self) -> None:
        found = order_results.corrections(self._study) if self._study else []
        at = self.corrections.view.current_row()
        if not self._study or at is None or at >= len(found):
            self.diagram.show_content(None)
            self.before.clear()
            self.after.clear()
            return
        verdict, own = found[at], self._study.sets[found[at].set_id]
        self.diagram.show_content(ResultChart(order_results.correction_chart(verdict)))
        self.before.set_pieces(_numbered(own, verdict, verdict.judged), own.language)
        self.after.set_pieces(_numbered(own, verdict, verdict.corrected), own.language)


def _numbered(own: SentenceSet, verdict: Verdict, order: Sequence[int]) -> list[tuple[str, str]]:
    """The moved sentences are shaded."""
    pieces, moved = [], verdict.moved_sentences
    for index in order:
        style = "warn_tint" if index in moved else ""
        pieces += [("bold", f"{index + 1}.  "), (style, own.sentences[index].text), ("", "\n")]
    return pieces[:-1]
