"""Writes one person's packet, or everyone's."""

from pathlib import Path

from PySide6.QtCore import QUrl
from PySide6.QtGui import QDesktopServices
from PySide6.QtWidgets import QWidget

from annotator.domain.bodies import Kind
from annotator.domain.catalogue import Person
from annotator.domain.errors import AnnotatorError
from annotator.domain.folders import SUFFIX
from annotator.domain.interface import _, ngettext, pgettext
from annotator.domain.wording import counted
from annotator.gui.pane_list import pane_for
from annotator.gui.platform import file_dialogs, messages
from annotator.gui.session.session import Place, Session
from annotator.gui.widgets.dialog import Dialog, form
from annotator.gui.widgets.parts import Choice, label
from annotator.project.campaign import queues
from annotator.project.packets import sending

PACKET = {SUFFIX: "MultiLing"}
_ADVICE = (
    "A packet holds all of a person's work so far, and your replies to their questions. "
    "They open it in this app; a newer one merges into the file that they work in."
)


def send_packets(parent: QWidget, session: Session) -> None:
    if not (everyone := {person.id: person for person in sending.recipients(session.project)}):
        raise AnnotatorError("Nobody has work yet. Add people and assign work first.")
    names = {id: person.name for id, person in everyone.items()}
    whom = Choice("Send to", {"": f"Everyone with work ({len(everyone)})"} | names)
    dialog = Dialog(parent, "Send packets")
    dialog.fill(label(_ADVICE, wrap=True), form(("Send to", whom)), primary="Choose where…")
    if not dialog.ask():
        return
    if whom.value:
        send_one(parent, session, everyone[whom.value])
    else:
        send_everyone(parent, session)


def send_everyone(parent: QWidget, session: Session) -> None:
    if _may_send(parent, session, sending.recipients(session.project)) and (
        folder := file_dialogs.pick_target_folder(parent, "Folder for the packets")
    ):
        written = session.run(
            "Writing packets",
            lambda project, progress: sending.send_all(project, folder, progress=progress),
        )
        text = f"Wrote {counted(len(written), 'packet')} to {folder}. E-mail each to its person."
        offer_folder(parent, text, folder)


def _may_send(parent: QWidget, session: Session, chosen: list[Person]) -> bool:
    notice = sending.old_app_notice(session.project, chosen)
    return not notice or messages.confirm(parent, notice, "Go on")


def send_one(parent: QWidget, session: Session, person: Person) -> None:
    name = sending.packet_name(session.project, person)
    if _may_send(parent, session, [person]) and (
        path := file_dialogs.pick_target(parent, f"Packet for {person.name}", name, PACKET)
    ):
        session.run(
            "Writing the packet",
            lambda project, _progress: sending.send(project, person, path, overwrite=True),
        )
        offer_folder(parent, f"Wrote {path.name}. E-mail it to {person.name}.", path.parent)


def offer_folder(parent: QWidget, text: str, folder: Path) -> None:
    if messages.choose(
        parent, text, _("Show the folder"), cancel=pgettext("button", "Done"), icon=messages.NEWS
    ):
        QDesktopServices.openUrl(QUrl.fromLocalFile(str(folder)))


def _heeds_warnings(parent: QWidget, session: Session) -> bool:
    """Whether the volunteer would rather look at their open warnings first."""
    from annotator.project.translation.proofreading import open_warnings  # slow to load

    if not (warned := session.run(_("Checking your work"), open_warnings)):
        return False
    text = ngettext(
        "{n} row has a warning that is neither mended nor accepted.",
        "{n} rows have warnings that are neither mended nor accepted.",
        len(warned),
    )
    look, anyway = _("Show the warning"), _("Send back anyway")
    chosen = messages.choose(parent, text, look, anyway, harmless=True)
    if chosen == look:
        language, row = warned[0]
        session.go(Place(pane_for(Kind.TRANSLATION).id, language, "", row.document_id, row.id))
    return chosen != anyway


def send_back(parent: QWidget, session: Session) -> None:
    if _heeds_warnings(parent, session):
        return
    name = sending.return_name(session.project)
    if not (path := file_dialogs.pick_target(parent, _("Send back"), name, PACKET)):
        return
    session.run(
        _("Writing your return"),
        lambda project, _progress: sending.send_back(project, path, overwrite=True),
    )
    held = queues.open_work(session.project, session.person_id)
    parts = [_("Your work is in {name}. E-mail that file to the organizer.", name=path.name)]
    if contact := session.settings.contact:
        parts.append(_("The organizer: {contact}", contact=contact))
    if any(own.total() for own in held.values()):
        parts.append(_("Some of your work is still open. Go on here, and send back again later."))
    offer_folder(parent, "\n\n".join(parts), path.parent)
