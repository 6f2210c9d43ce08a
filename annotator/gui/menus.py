"""The menu bar."""

from collections.abc import Callable
from functools import partial

from PySide6.QtGui import QActionGroup, QKeySequence
from PySide6.QtWidgets import QMainWindow, QMenu

from annotator.gui import commands
from annotator.gui.commands import later
from annotator.gui.platform import preferences, theme
from annotator.gui.session.session import Session
from annotator.gui.widgets.parts import action


def build(
    window: QMainWindow,
    session: Session | None,
    choose_file: Callable[[], object],
    close_file: Callable[[], object],
) -> None:
    bar = window.menuBar()
    bar.clear()
    for old in bar.findChildren(QMenu):
        old.deleteLater()
    file = bar.addMenu("&File")
    action(file, "New project…", later(window, "dialogs.setup.new_project:new_project"), "Ctrl+N")
    action(file, "Open…", choose_file, "Ctrl+O")
    file.addSeparator()
    _add_commands(window, session, file)
    file.addSeparator()
    action(file, "Check and repair a file…", later(window, "dialogs.files.recovery:check_file"))
    if session:
        action(file, "Restore a backup…", later(window, "dialogs.files.recovery:restore_backup"))
        action(file, "Save a copy…", later(window, "dialogs.files.recovery:save_elsewhere"))
        file.addSeparator()
        action(file, "Close", close_file, "Ctrl+W")
    action(file, "Quit", window.close, "Ctrl+Q")
    for title in ("&Project", "&Tools"):
        _add_commands(window, session, menu := bar.addMenu(title))
        menu.menuAction().setVisible(not menu.isEmpty())
    _add_view(bar.addMenu("&View"))
    help_menu = bar.addMenu("&Help")
    action(help_menu, "Manual", later(window, "dialogs.help.manual:show_manual"), "F1")
    action(
        help_menu,
        "Keyboard shortcuts",
        later(window, "dialogs.help.shortcuts:show_shortcuts"),
        "Shift+F1",
    )
    action(help_menu, "About", later(window, "dialogs.help.manual:show_about"))


def _add_commands(window: QMainWindow, session: Session | None, menu: QMenu) -> None:
    if session:
        here = ("both", "packet" if session.project.is_packet else "organizer")

        def use(command: commands.Command) -> None:
            commands.resolve(command.target)(window, session)

        for command in commands.COMMANDS:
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
