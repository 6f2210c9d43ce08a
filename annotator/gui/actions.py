"""The menu commands that need an open file. A new one is a function and a line in `COMMANDS`."""

from collections.abc import Callable
from dataclasses import dataclass
from pkgutil import resolve_name
from typing import Any, Literal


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


# Each takes (parent widget, session, paths) when files are dropped on the window.
DROPPED_PROJECT_FILES = "dialogs.receive:receive_files"
DROPPED_OTHER_FILES = "dialogs.importing:import_files"
# It takes (parent widget, session), and is the button in a volunteer's sidebar.
SEND_BACK = "dialogs.send_back:send_back"

COMMANDS = (
    Command("Tools", "Spelling dictionary…", "spelling:choose_dictionary", "both"),
    Command("Project", "Settings…", "dialogs.settings:edit_settings"),
)
