"""Before any work in a packet: whose it is, and their consent."""

from PySide6.QtWidgets import QWidget

from annotator.domain.catalogue import Person
from annotator.domain.interface import _
from annotator.gui.platform import messages, preferences
from annotator.gui.session.session import Session
from annotator.gui.widgets.dialog import Dialog
from annotator.gui.widgets.parts import check_box, label
from annotator.gui.widgets.text import TextView
from annotator.project.records import consents, people


def may_work(parent: QWidget, session: Session) -> bool:
    [owner] = (it for it in people.everyone(session.project) if it.id == session.project.owner)
    return is_owner(parent, session, owner) and _consents(parent, session, owner)


def is_owner(parent: QWidget, session: Session, owner: Person) -> bool:
    """Asked once on each computer. An answer in the file would travel with it to anybody."""
    if preferences.get(known := f"owner/{session.project.id}/{owner.id}"):
        return True
    question = _(
        "This packet was made for {name}, and all work in it counts as theirs. "
        "If that is not you, ask the organizer for your own packet.",
        name=owner.name,
    )
    yes, no = _("I am {name}", name=owner.name), _("That is not me")
    if not messages.confirm(parent, question, yes, no):
        return False
    preferences.put(known, "yes")
    return True


def _consents(parent: QWidget, session: Session, owner: Person) -> bool:
    settings, log = session.settings, session.answer(consents.log_of(owner.id))
    if not consents.is_due(settings, log):
        return True
    lead = _("Please read this before you begin.")
    if log.heads:
        lead = _("The organizer has changed this text. Please read it again.")
    dialog, view = Dialog(parent, _("Consent"), (90, 28)), TextView(_("Consent"))
    view.set_text(*consents.wording(settings, owner))
    agreed = check_box(_("I have read this, and I agree to take part"))
    otherwise = _("If you do not agree, the packet closes and nothing in it changes.")
    dialog.fill(
        label(lead, "strong", wrap=True),
        (view, 1),
        agreed,
        label(otherwise, "muted", wrap=True),
        primary=_("Go on"),
    )
    dialog.primary.setEnabled(False)
    agreed.toggled.connect(dialog.primary.setEnabled)
    if not dialog.ask():
        return False
    session.saver.put([consents.accepting(settings, owner)])
    return True
