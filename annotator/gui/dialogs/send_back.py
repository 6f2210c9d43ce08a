"""A volunteer's one way of returning work."""

from PySide6.QtWidgets import QWidget

from annotator.gui import files
from annotator.gui.dialogs.send import PACKET, offer_folder
from annotator.gui.session import Session
from annotator.project import packets, queues


def send_back(parent: QWidget, session: Session) -> None:
    name = packets.return_name(session.project)
    if not (path := files.pick_target(parent, "Send back", name, PACKET)):
        return
    session.run(
        "Writing your return",
        lambda project, _: packets.send_back(project, path, overwrite=True),
        changes=False,
    )
    held = queues.open_work(session.project, session.person_id)
    text = f"Your work is in {path.name}. E-mail that file to the organizer."
    if any(own.total() for own in held.values()):
        text += "\n\nSome of your work is still open. Go on here, and send back again later."
    offer_folder(parent, text, path.parent)
