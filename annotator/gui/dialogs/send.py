"""Writes one person's packet, or everyone's."""

from pathlib import Path

from PySide6.QtCore import QUrl
from PySide6.QtGui import QDesktopServices
from PySide6.QtWidgets import QWidget

from annotator.domain.catalogue import Person
from annotator.domain.errors import AnnotatorError
from annotator.domain.wording import counted
from annotator.gui import files, messages
from annotator.gui.session import Session
from annotator.gui.widgets.dialog import Dialog, form
from annotator.gui.widgets.parts import Choice, label
from annotator.project import packets
from annotator.project.handle import SUFFIX

PACKET = {SUFFIX: "MultiLing packet"}
_ADVICE = (
    "A packet holds all of a person's work so far, and your replies to their questions. "
    "They open it in this app; a newer one merges into the file that they work in."
)


def send_packets(parent: QWidget, session: Session) -> None:
    if not (everyone := {person.id: person for person in packets.recipients(session.project)}):
        raise AnnotatorError("Nobody has work yet. Add people and assign work first.")
    names = {id: person.name for id, person in everyone.items()}
    whom = Choice("Send to", {"": f"Everyone with work ({len(everyone)})"} | names)
    dialog = Dialog(parent, "Send packets")
    dialog.fill(label(_ADVICE, wrap=True), form(("Send to", whom)), primary="Choose where…")
    if not dialog.ask():
        return
    if whom.value:
        send_one(parent, session, everyone[whom.value])
    elif folder := files.pick_target_folder(parent, "Folder for the packets"):
        written = session.run(
            "Writing packets",
            lambda project, progress: packets.send_all(project, folder, progress=progress),
            changes=False,
        )
        text = f"Wrote {counted(len(written), 'packet')} to {folder}. E-mail each to its person."
        offer_folder(parent, text, folder)


def send_one(parent: QWidget, session: Session, person: Person) -> None:
    name = packets.packet_name(session.project, person)
    if path := files.pick_target(parent, f"Packet for {person.name}", name, PACKET):
        session.run(
            "Writing the packet",
            lambda project, _: packets.send(project, person, path, overwrite=True),
            changes=False,
        )
        offer_folder(parent, f"Wrote {path.name}. E-mail it to {person.name}.", path.parent)


def offer_folder(parent: QWidget, text: str, folder: Path) -> None:
    if messages.choose(parent, text, "Show the folder", cancel="Done", icon=messages.NEWS):
        QDesktopServices.openUrl(QUrl.fromLocalFile(str(folder)))
