"""The menu bar."""

from collections.abc import Callable
from functools import partial

from PySide6.QtGui import QAction, QActionGroup, QKeySequence
from PySide6.QtWidgets import QMainWindow, QMenu

from annotator.domain import interface
from annotator.domain.interface import _
from annotator.gui import commands
from annotator.gui.commands import later
from annotator.gui.platform import language, preferences, theme
from annotator.gui.session.session import Session
from annotator.gui.widgets.parts import action


def build(
    window: QMainWindow,
    session: Session | None,
    choose_file: Callable[[], object],
    close_file: Callable[[], object],
    set_language: Callable[[str], object],
) -> None:
    bar = window.menuBar()
    bar.clear()
    for old in bar.findChildren(QMenu):
        old.deleteLater()
    file = bar.addMenu(_("&File"))
    action(
        file, _("New project…"), later(window, "dialogs.setup.new_project:new_project"), "Ctrl+N"
    )
    action(file, _("Open…"), choose_file, "Ctrl+O")
    file.addSeparator()
    _add_commands(window, session, file, "File")
    file.addSeparator()
    action(file, _("Check and repair a file…"), later(window, "dialogs.files.recovery:check_file"))
    if session:
        action(file, _("Restore a backup…"), later(window, "dialogs.files.recovery:restore_backup"))
        action(file, _("Save a copy…"), later(window, "dialogs.files.recovery:save_elsewhere"))
        file.addSeparator()
        action(file, _("Close"), close_file, "Ctrl+W")
    action(file, _("Quit"), window.close, "Ctrl+Q").setMenuRole(QAction.MenuRole.QuitRole)
    for name, title in (("Project", "&Project"), ("Tools", _("&Tools"))):
        _add_commands(window, session, menu := bar.addMenu(title), name)
        menu.menuAction().setVisible(not menu.isEmpty())
    _add_view(bar.addMenu(_("&View")))
    _add_languages(bar.addMenu(_("&Language")), session, set_language)
    help_menu = bar.addMenu(_("&Help"))
    action(help_menu, _("Manual"), later(window, "dialogs.help.manual:show_manual"), "F1")
    action(
        help_menu,
        _("Keyboard shortcuts"),
        later(window, "dialogs.help.shortcuts:show_shortcuts"),
        "Shift+F1",
    )
    about = action(help_menu, _("About"), later(window, "dialogs.help.manual:show_about"))
    about.setMenuRole(QAction.MenuRole.AboutRole)


def _add_commands(window: QMainWindow, session: Session | None, menu: QMenu, name: str) -> None:
    if session:
        here = ("both", "packet" if session.project.is_packet else "organizer")

        def use(command: commands.Command) -> None:
            commands.resolve(command.target)(window, session)

        for command in commands.COMMANDS:
            if command.menu == name and command.where in here:
                action(menu, _(command.text), partial(use, command), command.keys)


def _add_view(menu: QMenu) -> None:
    larger = action(menu, _("Larger text"), partial(theme.step_zoom, 1))
    larger.setShortcuts([QKeySequence("Ctrl++"), QKeySequence("Ctrl+=")])
    action(menu, _("Smaller text"), partial(theme.step_zoom, -1), "Ctrl+-")
    action(menu, _("Usual text size"), partial(theme.step_zoom, 0), "Ctrl+0")
    everything = action(menu, _("Enlarge menus and buttons too"), theme.toggle_zoom_everything)
    everything.setCheckable(True)
    everything.setChecked(theme.zooms_everything())
    menu.addSeparator()
    group = QActionGroup(menu)
    schemes = {"system": _("Follow the system"), "light": _("Light"), "dark": _("Dark")}
    for scheme, text in schemes.items():
        choice = group.addAction(action(menu, text, partial(theme.set_scheme, scheme)))
        choice.setCheckable(True)
        choice.setChecked(preferences.get("scheme", "system") == scheme)


def _add_languages(
    menu: QMenu, session: Session | None, set_language: Callable[[str], object]
) -> None:
    if session and not session.project.is_packet:
        menu.addAction("For the start screen and packets (projects are in English)").setEnabled(
            False
        )
    group = QActionGroup(menu)
    for code, name in ({"": _("Follow the system")} | interface.LANGUAGES).items():
        choice = group.addAction(action(menu, name, partial(set_language, code)))
        choice.setCheckable(True)
        choice.setChecked(language.chosen() == code)
