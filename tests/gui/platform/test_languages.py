"""The window in other languages. The pseudo-language puts an accent on every marked word."""

import re
import shutil

import pytest
from PySide6.QtCore import QEvent, Qt
from PySide6.QtGui import QAction
from PySide6.QtWidgets import (
    QAbstractButton,
    QAbstractItemView,
    QApplication,
    QComboBox,
    QLabel,
    QLineEdit,
    QTabBar,
    QTextEdit,
    QWidget,
)

from annotator.domain import interface, study_texts
from annotator.domain.wording import listed
from annotator.gui.pane_list import PANES
from annotator.gui.platform import language
from annotator.gui.widgets.dialog import ask_text
from annotator.project.records.handle import Project
from tests.campaign import new_project
from tests.gui.driving import (
    choose,
    click,
    command,
    expect,
    named,
    open_pane,
    press,
    settle,
    words,
    write,
)
from tests.gui.packets import full_packet

PACKET_PANES = [entry.id for entry in PANES if entry.everyone or entry.work]
# Markup, paths, and the names of keys, the app, languages and months.
AS_THEY_ARE = re.compile(
    r"<[^>]*>|&\w+;?|\S+\.multiling|/\S+|[A-Z]:\\\S+"
    r"|(Ctrl|Alt|Shift)(\+\w*)+|\b(Enter|Esc|Return|Up|Down|Del|Space)\b|MultiLing( Annotator)?"
    rf"|{'|'.join(interface.LANGUAGES.values())}|Greek|Hebrew|\d [A-Z][a-z]{{2}} \d"
)
QT_OWN = {"Scroll Left", "Scroll Right"}


@pytest.fixture(scope="module")
def built_packet(tmp_path_factory):
    return full_packet(tmp_path_factory.mktemp("packet"))


@pytest.fixture
def packet(built_packet, tmp_path):
    return tmp_path / shutil.copy(built_packet, tmp_path)


@pytest.fixture(autouse=True)
def english_again():
    yield
    language.use("en")


def texts(widget):
    """All that it shows, says on hovering or tells a screen reader, also while hidden."""
    QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)
    for part in widget.findChildren(QWidget):
        yield from (part.toolTip(), part.accessibleName())
        if isinstance(part, QLabel | QAbstractButton):
            yield getattr(part, "whole", part.text())
        elif isinstance(part, QLineEdit | QTextEdit):
            yield part.placeholderText()
            yield part.toPlainText() if isinstance(part, QTextEdit) else ""
        elif isinstance(part, QTabBar):
            yield from map(part.tabText, range(part.count()))
        elif isinstance(part, QComboBox | QAbstractItemView) and (model := part.model()):
            yield from _cells(model)
    yield from (action.text() for action in widget.findChildren(QAction))


def _cells(model):
    for row in range(model.rowCount()):
        for column in range(9):
            if (index := model.index(row, column)).isValid():
                yield from (index.data(), index.data(Qt.ItemDataRole.ToolTipRole))
                yield model.headerData(column, Qt.Orientation.Horizontal)


def unmarked(widget):
    shown = (text for text in texts(widget) if isinstance(text, str))
    plain = re.compile(r"\b(?=[A-Za-z]*[aceinouy])[A-Za-z]{2,}\b")
    return {text for text in shown if plain.search(AS_THEY_ARE.sub("", text))} - QT_OWN


def clipped(window):
    """Lines and buttons that have less room than their words need."""
    labels = window.findChildren(QLabel)
    lines = [it for it in labels if not (it.wordWrap() or hasattr(it, "whole"))]
    parts = (it for it in (*lines, *window.findChildren(QAbstractButton)) if it.isVisible())
    return {it.text() for it in parts if it.width() < it.fontMetrics().size(0, it.text()).width()}


def test_a_packet_shows_no_unmarked_and_no_clipped_text(window, packet):
    window.set_language(interface.PSEUDO)
    found, cut = unmarked(window.start), clipped(window)
    window.open(packet)
    for id in PACKET_PANES:
        assert window.workspace.show_pane(id) and window.workspace.shown == id
        for keys in ((), ("Ctrl+Return",)) if id in ("grade", "compare", "mark") else ((),):
            press(window, *keys)
            settle(window)
            found, cut = found | unmarked(window), cut | clipped(window)

    assert found == set()
    assert cut == set()
    assert window.minimumSizeHint().width() <= 1366

    window.workspace.pane.primary.setFixedWidth(40)
    window.workspace.pane.primary.setText("Send back")
    assert clipped(window) == unmarked(window) == {"Send back"}  # both checks can fail


@pytest.mark.parametrize("keys", ["Shift+F1", "F4", "F3", "Ctrl+Shift+S"])
def test_a_volunteers_dialogs_show_no_unmarked_text(window, packet, pick, tmp_path, keys):
    window.set_language(interface.PSEUDO)
    open_pane(window, packet, "Summarize")
    write(window, "Ένα πλοίο βυθίστηκε κοντά στο λιμάνι.")
    pick(tmp_path / "3.multiling")
    found = []
    expect(lambda dialog: found.extend(unmarked(dialog)))
    press(window, keys)

    assert not found


def test_the_switch_mirrors_the_window_and_each_text_keeps_its_direction(window, packet):
    choose(window.start.switch, "עברית")
    pane = open_pane(window, packet, "Summarize")
    pane.choose_language("el")
    editor = named(pane, interface._("Your summary"))

    assert window.isRightToLeft()
    assert "Summarize" not in words(window) and interface._("Summarize") in words(window)
    assert editor.document().defaultTextOption().textDirection() is Qt.LayoutDirection.LeftToRight

    write(window, "Ένα πλοίο")
    command(window, "Français")
    assert not window.isRightToLeft()
    assert named(window, interface._("Your summary")).text() == "Ένα πλοίο"


def test_left_to_right_words_do_not_turn_a_mirrored_window_round(window, packet):
    choose(window.start.switch, "العربية")
    pane = open_pane(window, packet, "Summarize")
    pane.choose_language("el")
    # Outside an isolate, the ellipsis of a cut title would stand before its first word.
    assert pane.queue.list.currentItem().text().startswith("\u2068Διάσωση\u2069")
    assert listed(["Kelmora", "غرقت"]) == "\u2068Kelmora\u2069 و\u2068غرقت\u2069"

    lines = []
    expect(lambda dialog: lines.extend(line.text() for line in dialog.findChildren(QLabel)))
    ask_text(window, "إعادة", "“Rain fell.”\n\nما الخطأ؟", "إعادة")
    assert {"“Rain fell.”", "ما الخطأ؟"} <= set(lines)


def test_an_organizers_project_stays_in_english(window, tmp_path):
    new_project(tmp_path / "p.multiling").close()
    window.set_language("ar")
    window.open(tmp_path / "p.multiling")

    assert not window.isRightToLeft()
    assert "Working as" in words(window)


def test_the_organizer_words_a_guideline_for_one_language(window, tmp_path):
    new_project(path := tmp_path / "p.multiling", ("fr", "he")).close()
    window.open(path)

    def word(dialog):
        choose(named(dialog, "Language"), "Hebrew")
        named(dialog, "Guideline for graders").replace_text("קראו ודרגו.")
        click(dialog, "Keep")

    expect(word)
    command(window, "Wording by language…")
    with Project.open(path) as project:
        settings = project.settings
    original = settings.guidelines["grader"]

    assert study_texts.worded(settings, original, "he") == "קראו ודרגו."
    assert study_texts.worded(settings, original, "fr") == original


def test_a_grader_reads_the_wording_for_the_language_of_the_work(window, tmp_path):
    own = {"guideline.grader": "Διαβάστε πρώτα.", "question.or.5.meaning": "Τέλεια περίληψη."}
    packet = full_packet(tmp_path, lambda it: study_texts.with_wordings(it, "el", own))
    pane = open_pane(window, packet, "Grade")
    pane.choose_language("el")
    press(window, "Ctrl+Return")
    shown = "\n".join(map(str, texts(pane)))

    assert all(text in shown for text in own.values())


def test_help_shows_the_volunteers_page_in_their_language(window, packet):
    window.set_language("ar")
    open_pane(window, packet, "Summarize")
    seen = []

    def read(dialog):
        page = named(dialog, interface._("Manual page"))
        seen.extend((page.toPlainText(), page.textCursor().block().text(), page.isRightToLeft()))

    expect(read)
    press(window, "F1")

    assert "Your organizer" not in seen[0] and "Ctrl+Enter" in seen[0]
    assert seen[1:] == ["تلخيص", True]
