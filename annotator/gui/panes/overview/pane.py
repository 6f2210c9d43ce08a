"""The tabs of the Overview, filled one after another by a background job."""

from collections.abc import Callable
from functools import partial
from typing import Any

from PySide6.QtWidgets import QTabWidget, QWidget

from annotator.domain.bodies import Kind
from annotator.domain.interface import _
from annotator.domain.wording import counted, listed
from annotator.gui import commands
from annotator.gui.panes.overview.inbox import QuestionsTab
from annotator.gui.panes.overview.settling import SettleTab
from annotator.gui.session import jobs
from annotator.gui.session.session import ProjectJob, Session
from annotator.gui.widgets.notices import Banner
from annotator.gui.widgets.parts import ElidedLabel, button, column, label, row
from annotator.gui.workbench.pane import MARGIN, Pane
from annotator.project.campaign import conflicts, effort, overview, own_work, questions, warnings
from annotator.project.campaign.alert import Alert
from annotator.project.campaign.questions import Exchange

Step = tuple[ProjectJob[Any], Callable[[Any], object]]  # what to read, and what shows it


class OverviewPane(Pane):
    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._job, self._problem = jobs.Background(self), Banner()
        self._job.failed.connect(self._failed)
        self._counts, self._busy = ElidedLabel(role="muted"), label(role="muted")
        self.tabs = QTabWidget()
        self.tabs.tabBar().setAccessibleName(_("Overview"))
        self._titles: dict[QWidget, str] = {}
        self.settling, self.questions = SettleTab(session), QuestionsTab(session)
        packet = session.project.is_packet
        self._steps, offered = self._for_volunteer() if packet else self._for_organizer()
        self._add(_("To settle"), self.settling)
        self._add(_("Questions"), self.questions)
        self._steps[1:1] = [
            (lambda project, _progress: conflicts.open_conflicts(project), self._show_conflicts),
            (lambda project, _progress: questions.listing(project), self._show_questions),
        ]
        buttons = [button(text, partial(self._use, target)) for text, target in offered.items()]
        head = row(label(_("Overview"), "title"), self._busy, ..., *buttons)
        parts = (head, self._counts, self._problem, (self.tabs, 1))
        self.setLayout(column(*parts, margin=MARGIN, spacing=6))
        self._counts.setVisible(not packet)

    def _for_organizer(self) -> tuple[list[Step], dict[str, str]]:
        """Each side loads only its own tabs, so that the window is up sooner."""
        from annotator.gui.panes.overview.alerts import AlertsTab
        from annotator.gui.panes.overview.costs import EffortTab
        from annotator.gui.panes.overview.progress import ProgressTab
        from annotator.gui.panes.overview.team import PeopleTab

        self.alerts, self.people = AlertsTab(self.session), PeopleTab(self.session)
        self.costs = EffortTab()
        self.progress = ProgressTab(
            self.session,
            assign=partial(self._use, commands.ASSIGN),
            show_alert=self._open_alert,
        )
        self._add("Progress", self.progress)
        self._add("Warnings", self.alerts)
        self._add("People", self.people)
        self._add("Effort", self.costs)
        steps: list[Step] = [
            (lambda project, _progress: overview.by_language(project), self.progress.show_progress),
            (lambda project, _progress: overview.status(project), self._show_counts),
            (overview.campaign, self._show_campaign),
            (warnings.find, self._show_alerts),
            (effort.measure, self.costs.show_effort),
        ]
        return steps, {
            "Assign…": commands.ASSIGN,
            "Send packets…": commands.SEND,
            "Receive returns…": commands.RECEIVE,
        }

    def _for_volunteer(self) -> tuple[list[Step], dict[str, str]]:
        from annotator.gui.panes.overview.own import OwnProgressTab
        from annotator.project.translation import document_queue, proofreading

        own = OwnProgressTab(self.session, partial(self._use, commands.SEND_BACK))
        self._add(_("Your progress"), own)
        steps: list[Step] = [
            (lambda project, _progress: overview.by_language(project), own.show_progress),
            (lambda project, _progress: document_queue.returned_rows(project), own.show_returned),
            (lambda project, _progress: own_work.standing(project), own.show_standing),
            (proofreading.open_warnings, own.show_warned),
        ]
        return steps, {_("Merge a newer packet…"): commands.RECEIVE}

    def _add(self, title: str, tab: QWidget) -> None:
        self._titles[tab] = title
        self.tabs.addTab(tab, title)

    def _use(self, target: str) -> None:
        commands.resolve(target)(self, self.session)

    def _badge(self, tab: QWidget, number: int) -> None:
        title = self._titles[tab]
        self.tabs.setTabText(self.tabs.indexOf(tab), f"{title} ({number:,})" if number else title)

    def refresh(self) -> None:
        self._problem.say("")
        self._busy.setText(_("Updating…"))
        self._run(0)

    def _run(self, number: int) -> None:
        if number == len(self._steps):
            self._busy.clear()
            return
        read, show = self._steps[number]

        def done(found: object) -> None:
            show(found)
            self._run(number + 1)

        self._job.start(self.session.bound(read), done)

    def _failed(self, message: str) -> None:
        self._busy.clear()
        self._problem.say(message, (_("Try again"), self.refresh), role="error")

    def _show_counts(self, status: overview.Counts) -> None:
        written = Kind.SUMMARY in self.session.settings.work
        numbers = {
            "language": status.languages,
            "topic": status.topics,
            "source document": status.source_documents,
            "translation": status.documents - status.source_documents,
            "model summary" if written else "reference": status.model_summaries,
            "system summary": status.system_summaries,
            "grade": status.grades,
        }
        self._counts.setText(listed((counted(n, noun) for noun, n in numbers.items() if n), 9))

    def _show_campaign(self, campaign: overview.TeamStatus) -> None:
        self.progress.show_campaign(campaign)
        self.people.show_campaign(campaign)

    def _show_alerts(self, alerts: list[Alert]) -> None:
        current = [alert for alert in alerts if not alert.dismissed]
        self.alerts.show_alerts(alerts)
        self.progress.show_alerts(current)
        self._badge(self.alerts, len(current))

    def _open_alert(self, alert: Alert) -> None:
        self.tabs.setCurrentWidget(self.alerts)
        self.alerts.select(alert)

    def _show_conflicts(self, found: list[conflicts.Conflict]) -> None:
        self.settling.show_conflicts(found)
        self._badge(self.settling, len(found))
        if self.session.project.is_packet:
            self.tabs.setTabVisible(self.tabs.indexOf(self.settling), bool(found))

    def _show_questions(self, asked: list[tuple[Exchange, str]]) -> None:
        self.questions.show_questions(asked)
        waiting = sum(not exchange.reply for exchange, _place in asked)
        self._badge(self.questions, len(asked) if self.session.project.is_packet else waiting)
