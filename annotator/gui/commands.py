"""The menu commands that need an open file. A new one is a function and a line in `COMMANDS`."""

from collections.abc import Callable
from dataclasses import dataclass
from pkgutil import resolve_name
from typing import Any, Literal

from annotator.domain.interface import N_


@dataclass(frozen=True)
class Command:
    menu: Literal["File", "Project", "Tools"]
    text: str
    target: str  # a function of (parent widget, session), imported when it is first used
    where: Literal["organizer", "packet", "both"] = "organizer"
    keys: str = ""


def resolve(target: str) -> Callable[..., Any]:
    function: Callable[..., Any] = resolve_name(f"annotator.gui.{target}")
    return function


def later(window: object, target: str) -> Callable[[], object]:
    """A function of the window, imported only when it is used."""
    return lambda: resolve(target)(window)


# Each takes (parent widget, session, paths) when files are dropped on the window.
DROPPED_PROJECT_FILES = "dialogs.campaign.receive:receive_files"
DROPPED_OTHER_FILES = "dialogs.files.importing:import_files"
# It takes (parent widget, session), and is the button in a volunteer's sidebar.
SEND_BACK = "dialogs.campaign.send:send_back"
# It takes (window, path) for a file that is new here, and returns whether it has dealt with it.
OPENING_NEW_FILE = "dialogs.campaign.receive:merged_instead"
# It takes (parent widget, session) for a packet, and returns whether it may be worked in.
WELCOME = "dialogs.campaign.welcome:may_work"
ASSIGN = "dialogs.campaign.assign:assign_work"
SEND = "dialogs.campaign.send:send_packets"
RECEIVE = "dialogs.campaign.receive:choose_files"

COMMANDS = (
    Command("File", N_("Send back…"), SEND_BACK, "packet", "Ctrl+Shift+S"),
    Command("File", N_("Merge a newer packet…"), RECEIVE, "packet"),
    Command("Project", "Plan the study…", "panes.results.planner:plan_study"),
    Command("Project", "Assign work…", ASSIGN),
    Command("Project", "Send packets…", SEND),
    Command("Project", "Receive returns…", RECEIVE),
    Command("File", "Import…", "dialogs.files.importing:import_files", keys="Ctrl+Shift+O"),
    Command("Tools", N_("Spelling dictionary…"), "workbench.spelling:choose_dictionary", "both"),
    Command("File", "Export…", "dialogs.files.exporting:export_corpus", keys="Ctrl+Shift+E"),
    Command("File", "Write report…", "dialogs.files.exporting:write_report"),
    Command("Project", "Add built-in systems…", "dialogs.setup.systems:add_built_in"),
    Command("Project", "Scoring settings…", "dialogs.setup.scoring:edit_scoring"),
    Command("Tools", "Word vectors…", "dialogs.setup.vectors:manage_vectors"),
    Command("Project", "Wording by language…", "dialogs.setup.wordings:edit_wordings"),
    Command("Project", "Settings…", "dialogs.setup.settings:edit_settings"),
)
