"""The systems ranked by any measure, with what that establishes."""

from dataclasses import replace
from functools import partial

from PySide6.QtWidgets import QCheckBox

from annotator.gui.dialogs.setup.systems import add_built_in
from annotator.gui.panes.results.display.cards import ChartCard, Content, SentenceCard, TableCard
from annotator.gui.panes.results.display.layouts import CardPair
from annotator.gui.panes.results.tab import Picker, Plan, ResultsTab
from annotator.gui.platform import messages
from annotator.gui.session.session import Session
from annotator.gui.widgets.notices import Empty
from annotator.project.records import settings
from annotator.project.results import correlations, findings, rankings, result_charts, standings
from annotator.project.results.summaries import Results

_CHARTS = {"ranking": "Ranking", "languages": "By language"}


class LeaderboardTab(ResultsTab):
    title = "Leaderboard"

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.measure, self.language, self.view = map(Picker, ("Measure", "Language", "Chart"))
        self.findings = SentenceCard()
        self.table, self.chart = TableCard("Leaderboard"), ChartCard("Ranking")
        self._ungraded = Empty()
        self.ask_for_grades(self._ungraded)
        self.turned = QCheckBox("Lower is better")
        self.turned.clicked.connect(messages.guarded(self._turn))
        self._choices = self.choices(self.measure, self.turned, self.language, self.view)
        self.arrange(
            [self.findings, self.table, self.chart],
            self._choices,
            self.findings,
            (CardPair(self.table, self.chart), 1),
            (self._ungraded, 1),
        )

    def _turn(self) -> None:
        assert self.results
        name, held = self.results.measures[self.measure.value].users_name, self.session.settings
        names = [own for own in held.lower_is_better if own != name]
        names += [name] * self.turned.isChecked()
        self.session.do(settings.change, replace(held, lower_is_better=tuple(names)))

    def plan(self, results: Results) -> Plan | None:
        if all(author.is_person for author in results.authors):
            self.say(
                "No system summaries yet",
                "The leaderboard ranks systems by their grades. Import their summaries from the "
                "File menu, or start with the built-in systems. Then have them graded.",
                ("Add built-in systems…", partial(add_built_in, self, self.session)),
            )
            return None
        main = results.main
        for part in (self._choices, self.chart):
            part.setVisible(bool(main))
        self._ungraded.setVisible(not main)
        if not main:
            return lambda _: [None, standings.entrants(results), None]
        key = self.measure.fill_measures(correlations.comparable(results), main.key)
        measure = results.measures[key]
        self.turned.setVisible(bool(measure.users_name))
        self.turned.setChecked(measure.lower_is_better)
        language = self.language.fill_scopes(results, measure)
        view = self.view.fill(_CHARTS)

        def contents(_: object) -> list[Content]:
            return [
                " ".join(findings.sentences(rankings.ranking(results, key, language))),
                standings.leaderboard(results, measure, language),
                result_charts.intervals(results, measure, language)
                if view == "ranking"
                else result_charts.heat_map(standings.by_language(results, measure)),
            ]

        return contents
