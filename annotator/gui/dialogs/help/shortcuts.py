"""The help sheet of shortcuts, read from the commands themselves so that it cannot go stale."""

from PySide6.QtGui import QAction
from PySide6.QtWidgets import QMenu

from annotator.domain.interface import _
from annotator.domain.tables import Table
from annotator.gui.widgets.dialog import Dialog
from annotator.gui.widgets.parts import key_name, label
from annotator.gui.widgets.table import TableView
from annotator.gui.window import Window


def _listed(where: str, actions: list[QAction]) -> list[tuple[str, str, str]]:
    return [
        (where, action.text().rstrip("…"), key_name(action.shortcut().toString()))
        for action in actions
        if action.isEnabled() and not action.shortcut().isEmpty()
    ]


def everywhere(window: Window) -> list[QAction]:
    menus = (menu.parent() for menu in window.menuBar().actions())
    found = [action for menu in menus if isinstance(menu, QMenu) for action in menu.actions()]
    return [*(window.workspace.actions() if window.workspace else ()), *found]


def show_shortcuts(window: Window) -> None:
    rows = []
    if workspace := window.workspace:
        rows += _listed(_(workspace.entry.title), workspace.pane.findChildren(QAction))
    rows += _listed(_("Everywhere"), everywhere(window))
    dialog, view = Dialog(window, _("Keyboard shortcuts"), (84, 36)), TableView(_("Shortcuts"))
    view.show_table(
        Table(_("Shortcuts"), (_("Where"), _("Command"), _("Keys")), tuple(dict.fromkeys(rows))), 1
    )
    advice = _(
        "Each pane has keys of its own: open this sheet there to see them. Where your "
        "layout has no Latin letters or digits, press the key at that place on an "
        "English keyboard."
    )
    dialog.fill(label(advice, "muted", wrap=True), view)
    dialog.ask()
