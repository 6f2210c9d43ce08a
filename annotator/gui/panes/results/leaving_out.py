"""Choosing the topics, systems and graders that count in the results."""

from PySide6.QtWidgets import QLineEdit, QWidget

from annotator.domain.grouping import grouped
from annotator.domain.study.settings import Exclusion
from annotator.gui.session.session import Session
from annotator.gui.widgets.dialog import Dialog, form
from annotator.gui.widgets.parts import label, row
from annotator.gui.widgets.ticks import TickList
from annotator.project.results import exclusions

_ADVICE = (
    "Only what is ticked counts. Nothing is deleted: tick it again, and it is back. "
    "What is left out is stated with the results, with the reason."
)


def choose_what_counts(parent: QWidget, session: Session) -> None:
    dialog, reason = Dialog(parent, "Leave out of the results", (110, 26)), QLineEdit()
    reason.setPlaceholderText("For what you untick now. It may be published, so name nobody.")
    among = exclusions.choices(session.project)
    gone = {one.id: one.reason for one in session.settings.excluded}
    labels = grouped(
        (one.what, (one.id, f"{one.private}: {why}" if (why := gone.get(one.id)) else one.private))
        for one in among
    )
    lists = [
        TickList(f"{what.title()}s", dict(own), dict(own).keys() - gone.keys())
        for what, own in labels.items()
    ]

    def keep() -> None:
        ticked = {id for own in lists for id in own.ticked()}
        out = (one for one in among if one.id not in ticked and one.id not in gone)
        session.do(exclusions.change, [Exclusion(o.what, o.id, reason.text()) for o in out], ticked)

    dialog.fill(
        label(_ADVICE, wrap=True),
        (row(*((own, 1) for own in lists), spacing=12), 1),
        form(("Reason", reason)),
        primary="Keep",
        on_accept=keep,
    )
    dialog.ask()
