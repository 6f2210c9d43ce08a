"""The systems over all languages: CMP, instability, and LAG language by language."""

from functools import partial

from annotator.gui.dialogs.setup.systems import add_built_in
from annotator.gui.panes.results.cards import ChartCard, TableCard
from annotator.gui.panes.results.layouts import CardPair
from annotator.gui.panes.results.tab import Plan, ResultsTab
from annotator.gui.session.session import Session
from annotator.gui.widgets.notices import Empty
from annotator.project.results import result_charts, standings
from annotator.project.results.measures import OR
from annotator.project.results.summaries import Results


class LeaderboardTab(ResultsTab):
    title = "Leaderboard"

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.table, self.heat_map = TableCard("Leaderboard"), ChartCard("Heat map")
        self._ungraded = Empty()
        self.ask_for_grades(self._ungraded)
        self.arrange(
            [self.table, self.heat_map],
            (CardPair(self.table, self.heat_map), 1),
            (self._ungraded, 1),
        )

    def plan(self, results: Results) -> Plan | None:
        systems = [entry for entry in results.entries if not entry.author.is_person]
        if not systems:
            self.say(
                "No system summaries yet",
                "The leaderboard ranks systems by their grades. Import their summaries from the "
                "File menu, or start with the built-in systems. Then have them graded.",
                ("Add built-in systems…", partial(add_built_in, self, self.session)),
            )
            return None
        graded = any(OR.key in entry.values for entry in systems)
        self.heat_map.setVisible(graded)
        self._ungraded.setVisible(not graded)
        return lambda _: [standings.leaderboard(results), result_charts.lag_map(results)]
