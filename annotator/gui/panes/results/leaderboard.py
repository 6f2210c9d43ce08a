"""The systems over all languages: CMP, instability, and LAG language by language."""

from annotator.gui.panes.results.cards import ChartCard, TableCard
from annotator.gui.panes.results.tab import Plan, Tab
from annotator.gui.session import Session
from annotator.gui.widgets.parts import side_by_side
from annotator.project import result_charts, standings
from annotator.project.results import Results


class LeaderboardTab(Tab):
    title = "Leaderboard"

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.table, self.heat_map = TableCard("Leaderboard"), ChartCard("Heat map")
        self.arrange([self.table, self.heat_map], side_by_side((self.table, 1), (self.heat_map, 1)))

    def plan(self, results: Results) -> Plan | None:
        return lambda _: [standings.leaderboard(results), result_charts.lag_map(results)]
