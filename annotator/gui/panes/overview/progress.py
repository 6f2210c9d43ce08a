"""Progress by language and stage, and what to do next."""

from collections.abc import Callable
from functools import partial

from PySide6.QtWidgets import QGridLayout, QWidget

from annotator.domain.languages import language_name
from annotator.domain.tasks.registry import TASK_TYPES
from annotator.gui import commands
from annotator.gui.panes.overview.parts import OverviewTab, card, meter
from annotator.gui.session.session import Place, Session
from annotator.gui.widgets.lines import Lines
from annotator.gui.widgets.notices import Banner
from annotator.gui.widgets.parts import column, label, row, scrolling
from annotator.project.campaign import overview
from annotator.project.campaign.alert import Alert
from annotator.project.campaign.overview import TeamStatus
from annotator.project.campaign.tallies import Tallies
from annotator.project.records.labels import tasks_in_words


class ProgressTab(OverviewTab):
    def __init__(
        self,
        session: Session,
        assign: Callable[[], object],
        show_alert: Callable[[Alert], object],
    ) -> None:
        super().__init__()
        self._session, self._assign, self._finished = session, assign, False
        self._alerts: list[Alert] = []
        self._next, self._grid = Banner(), scrolling(QWidget())
        self._blockers, self._warnings = Lines("Waiting"), Lines("Warnings at a glance")

        def open_alert() -> None:
            if self._alerts:
                show_alert(self._alerts[self._warnings.currentRow()])

        self._warnings.itemClicked.connect(open_alert)
        self._warnings.itemActivated.connect(open_alert)
        below = row(
            (column(label("Waiting", "strong"), self._blockers, spacing=4), 1),
            (column(label("Warnings", "strong"), self._warnings, spacing=4), 1),
            spacing=12,
        )
        self._content = column(self._next, self._grid, (below, 1), spacing=10)
        self.fill(self._content)

    def show_progress(self, progress: dict[str, Tallies]) -> None:
        kinds, grid = overview.stages_in(progress), QGridLayout()
        for place, kind in enumerate(kinds, 1):
            grid.addWidget(label(TASK_TYPES[kind].stage, "muted"), 0, place)
            grid.setColumnStretch(place, 1)
        for line, (code, own) in enumerate(progress.items(), 1):
            grid.addWidget(label(language_name(code), "strong"), line, 0)
            for place, kind in enumerate(kinds, 1):
                if (tally := own[kind]).total:
                    name = f"{language_name(code)} {TASK_TYPES[kind].stage.lower()}"
                    percent = tally.done * 100 // tally.total or ("<1" if tally.done else 0)
                    share = f"{percent}% of {tally.total:,} words"
                    text = share if TASK_TYPES[kind].unit == "word" else f"{tally} done"
                    grid.addLayout(meter(tally, name, text), line, place)
        shown = card(grid)
        self._grid.setWidget(shown)
        self._grid.setMaximumHeight(shown.sizeHint().height())
        self._content.setStretchFactor(self._grid, 2)
        self._finished = overview.is_finished(progress)
        if self._session.settings.news_topics:
            self.explain(
                not kinds,
                "Start with a topic",
                "Import articles, gather about ten on one event into a topic, and open it for "
                "work. Then add people here, assign the work and send each of them a packet.",
                ("Go to Topics", partial(self._session.go, Place("topics"))),
            )
        else:
            self.explain(
                not kinds,
                "Start with your table",
                "Import your documents and the summaries of them, with any references and ratings "
                "that you have. Then assign the work and send each grader a packet.",
                ("Import…", self._import),
            )

    def _import(self) -> None:
        commands.resolve(commands.DROPPED_OTHER_FILES)(self, self._session)

    def show_campaign(self, campaign: TeamStatus) -> None:
        lines = [(line, "stale", "muted") for line in campaign.blockers]
        self._blockers.show_lines(lines or [("Nothing is held up.", "done", "good")])
        changes = {"give out": campaign.to_give, "take back": campaign.to_take_back}
        if ready := [f"Ready to {how}: {tasks_in_words(n)}." for how, n in changes.items() if n]:
            self._next.say(" ".join(ready), ("Assign…", self._assign), role="info")
        elif self._finished:
            results = ("See the results", partial(self._session.go, Place("results")))
            self._next.say("All the work that the plan asks for is done.", results, role="info")
        elif not any(person.active and person.roles for person in campaign.people):
            text = "Add the people who will help. Or do the work yourself, in the panes."
            self._next.say(text, ("Add people and assign…", self._assign), role="info")
        else:
            self._next.say("")

    def show_alerts(self, alerts: list[Alert]) -> None:
        self._alerts = alerts
        lines = [(alert.text, "warning", "warn") for alert in alerts]
        self._warnings.show_lines(lines or [("Nothing looks wrong.", "done", "good")])
