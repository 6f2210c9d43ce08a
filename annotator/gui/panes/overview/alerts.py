"""Warnings, each beside the items that it is about."""

from PySide6.QtWidgets import QCheckBox

from annotator.domain.study.settings import Exclusion
from annotator.gui.pane_list import pane_info
from annotator.gui.panes.overview.parts import OverviewTab, place_of
from annotator.gui.platform import messages
from annotator.gui.session.session import Place, Session
from annotator.gui.widgets.dialog import ask_line
from annotator.gui.widgets.lines import Lines
from annotator.gui.widgets.parts import button, column, label, panel, row, side_by_side
from annotator.gui.widgets.text import TextView
from annotator.project.campaign import warnings
from annotator.project.campaign.alert import Alert, Lead
from annotator.project.results import exclusions


class AlertsTab(OverviewTab):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session = session
        self._all: list[Alert] = []
        self._shown: list[Alert] = []
        self._list, self._leads = Lines("Warnings"), Lines("Items of the warning")
        self._title, self._advice = label(role="strong", wrap=True), label(wrap=True)
        self._text, self._dismissed = TextView("Text of the item"), QCheckBox("Show dismissed")
        self._dismiss, self._open = button("Dismiss", self._toggle), button("Open", self._go)
        self._adopt = button("Adopt", self._adopt_work, "primary")
        self._leave_out = button("Leave this grader out…", self._exclude)
        self._list.currentRowChanged.connect(self._show_alert)
        self._leads.currentRowChanged.connect(self._show_lead)
        self._dismissed.toggled.connect(lambda: self.show_alerts(self._all))
        left = column((self._list, 1), self._dismissed)
        right = column(
            self._title,
            self._advice,
            (self._leads, 1),
            (self._text, 2),
            row(self._dismiss, self._leave_out, ..., self._open, self._adopt),
        )
        self.fill(column(side_by_side((panel(left), 2), (panel(right), 3))))

    def show_alerts(self, alerts: list[Alert]) -> None:
        self._all = alerts
        self._shown = [a for a in alerts if not a.dismissed or self._dismissed.isChecked()]
        lines = (
            (f"Dismissed: {a.text}", "done", "muted")
            if a.dismissed
            else (a.text, "warning", "warn")
            for a in self._shown
        )
        self._list.show_lines(lines, self._list.currentRow())
        self._dismissed.setVisible(any(alert.dismissed for alert in alerts))
        self.explain(
            not self._shown,
            "Nothing looks wrong",
            "As work comes in, this checks the model summaries' lengths and grades, "
            "the graders' agreement and their speed.",
            ("Show dismissed", self._dismissed.toggle) if alerts else None,
        )
        self._show_alert()

    def select(self, alert: Alert) -> None:
        self._list.setCurrentRow(self._shown.index(alert))
        self._list.setFocus()

    def _alert(self) -> Alert:
        return self._shown[self._list.currentRow()]

    def _lead(self) -> Lead | None:
        leads = self._alert().leads
        return leads[self._leads.currentRow()] if leads else None

    def _show_alert(self) -> None:
        if self._shown:
            alert = self._alert()
            self._title.setText(alert.text)
            self._advice.setText(alert.advice)
            self._dismiss.setText("Bring back" if alert.dismissed else "Dismiss")
            self._adopt.setVisible(bool(alert.adoptable))
            self._leave_out.setVisible(bool(alert.grader_id))
            self._leads.show_lines(((lead.label, "", "") for lead in alert.leads), 0)
            self._show_lead()

    def _show_lead(self) -> None:
        lead = self._lead()
        self._text.set_text(lead.text if lead else "", lead.language if lead else "")
        self._open.setVisible(bool(lead and lead.topic_id))
        if lead:
            self._open.setText(f"Open in {pane_info(_place(lead).pane).title}")

    def _toggle(self) -> None:
        self._session.do(warnings.toggle_dismissed, self._alert())

    def _adopt_work(self) -> None:
        from annotator.project.packets import merging  # slow to load

        person_id = self._alert().adoptable
        reports = self._session.run(
            "Adopting", lambda project, tell: merging.adopt(project, person_id, tell)
        )
        messages.inform(self, "\n".join(report.adoption for report in reports))

    def _exclude(self) -> None:
        alert = self._alert()
        prompt = (
            "Their grades are kept, and Results > Leave out takes them back in. The reason is "
            "stated with the results:"
        )
        reason = ask_line(self, "Leave this grader out", prompt, "Leave out", "careless answers")
        if reason is not None:
            self._session.do(exclusions.change, [Exclusion("grader", alert.grader_id, reason)])

    def _go(self) -> None:
        if lead := self._lead():
            self._session.go(_place(lead))


def _place(lead: Lead) -> Place:
    if lead.slot:
        return place_of(lead.slot)
    pane = "results" if lead.item_id else "topics"
    return Place(pane, lead.language, lead.topic_id, lead.item_id)
