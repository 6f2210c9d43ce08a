"""Before any work in a packet: whose it is."""

from PySide6.QtWidgets import QWidget

from annotator.domain.interface import _
from annotator.gui.platform import messages, preferences
from annotator.gui.session.session import Session
from annotator.project.records import people


def is_owner(parent: QWidget, session: Session) -> bool:
    """Asked once on each computer. An answer in the file would travel with it to anybody."""
    project = session.project
    if preferences.get(known := f"owner/{project.id}/{project.owner}"):
        return True
    [name] = (person.name for person in people.everyone(project) if person.id == project.owner)
    question = _(
        "This packet was made for {name}, and all work in it counts as theirs. "
        "If that is not you, ask the organizer for your own packet.",
        name=name,
    )
    if not messages.confirm(parent, question, _("I am {name}", name=name), _("That is not me")):
        return False
    preferences.put(known, "yes")
    return True
