"""The menu bar."""

from __future__ import annotations

from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtGui import QActionGroup, QKeySequence
from PySide6.QtWidgets import QMenu

from annotator.gui import actions, preferences, theme
from annotator.gui.widgets.parts import action

if TYPE_CHECKING:
    from annotator.gui.window import Window


def build(window: Window) -> None:
    bar = window.menuBar()
    bar.clear()
    for old in bar.findChildren(QMenu):
        old.deleteLater()
    file = bar.addMenu("&File")
    action(file, "New project…", window.later("dialogs.new_project:new_project"), "Ctrl+N")
    action(file, "Open…", window.choose_file, "Ctrl+O")
    file.addSeparator()
    _add_commands(window, file)
    file.addSeparator()
    action(file, "Check and repair a file…", window.later("dialogs.recovery:check_file"))
    if window.session:
        action(file, "Restore a backup…", window.later("dialogs.recovery:restore_backup"))
        action(file, "Save a copy…", window.later("dialogs.recovery:save_elsewhere"))
        file.addSeparator()
        action(file, "Close", window.close_file, "Ctrl+W")
    action(file, "Quit", window.close, "Ctrl+Q")
    for title in ("&Project", "&Tools"):
        _add_commands(window, menu := bar.addMenu(title))
        menu.menuAction().setVisible(not menu.isEmpty())
    _add_view(bar.addMenu("&View"))
    help_menu = bar.addMenu("&Help")
    action(help_menu, "Manual", window.later("dialogs.manual:show_manual"), "F1")
    action(
        help_menu,
        "Keyboard shortcuts",
        window.later("dialogs.shortcuts:show_shortcuts"),
        "Shift+F1",
    )
    action(help_menu, "About", window.later("dialogs.manual:show_about"))


def _add_commands(window: Window, menu: QMenu) -> None:
    if session := window.session:
        here = ("both", "packet" if session.project.is_packet else "organizer")

        def use(command: actions.Command) -> None:
            actions.resolve(command.target)(window, session)

        for command in actions.COMMANDS:
            if f"&{command.menu}" == menu.title() and command.where in here:
                action(menu, command.text, partial(use, command), command.keys)


def _add_view(menu: QMenu) -> None:
    larger = action(menu, "Larger text", partial(theme.step_zoom, 1))
    larger.setShortcuts([QKeySequence("Ctrl++"), QKeySequence("Ctrl+=")])
    action(menu, "Smaller text", partial(theme.step_zoom, -1), "Ctrl+-")
    action(menu, "Usual text size", partial(theme.step_zoom, 0), "Ctrl+0")
    menu.addSeparator()
    group = QActionGroup(menu)
    for scheme, text in (("system", "Follow the system"), ("light", "Light"), ("dark", "Dark")):
        choice = group.addAction(action(menu, text, partial(theme.set_scheme, scheme)))
        choice.setCheckable(True)
        choice.setChecked(preferences.get("scheme", "system") == scheme)
