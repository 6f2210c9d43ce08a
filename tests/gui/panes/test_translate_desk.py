"""Work across a translator's documents, and between translator, reviewer and organizer."""

import datetime
from dataclasses import replace

import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest

from annotator.domain import interface
from annotator.domain.catalogue import Term
from annotator.gui.panes.translate.grid import TARGET
from annotator.gui.widgets.text import TextEditor
from annotator.project.campaign import assignments
from annotator.project.packets import merging
from annotator.project.records import people, settings
from annotator.project.records.handle import ORGANIZER, Project
from annotator.project.translation import memory, translation
from annotator.text.translation.checks import check
from tests.campaign import add_topic, new_project, translate
from tests.gui.driving import (
    click,
    command,
    expect,
    named,
    open_pane,
    press,
    settle,
    tap,
    words,
    write,
)
from tests.gui.panes.test_overview import tab
from tests.gui.panes.test_translate import confirm, review_as, stored
from tests.volunteers import hire, packet_for

TEXTS = ("The ship cost 100,000 euros.\nIt sank.\n", "The ship was found and it was raised.\n")


@pytest.fixture
def campaign(tmp_path):
    with new_project(tmp_path / "p.multiling") as project:
        yield project, add_topic(project, texts=TEXTS)[1]


@pytest.fixture
def pane(window, campaign):
    return open_pane(window, campaign[0].path, "Translate")


def packets(project, number=1):
    hired = hire(project, "translator", number)
    assignments.assign(project)
    return [packet_for(project, person, person.name) for person in hired]


def typing(text, button):
    def answer(dialog):
        dialog.findChild(TextEditor).setPlainText(text)
        click(dialog, button)

    return answer


def test_a_warning_waits_for_the_confirmation_and_stays_until_it_is_accepted(
    window, campaign, pick, tmp_path
):
    [packet] = packets(campaign[0])
    pane = open_pane(window, packet, "Translate")
    write(window, "Le navire a coûté 10 000 euros.")
    press(window, "Ctrl+Down", "Ctrl+Up")
    assert not pane.row_editor.remarks.warnings

    confirm(window, "", "Il a coulé.")
    window.close_file()
    pane = open_pane(window, packet, "Translate")
    line = pane.queue.lines[campaign[1][0].id]
    assert (line.warned, line.detail) == (True, "2 of 2 rows\n1 with a warning")
    overview = window.workspace.show_pane("overview")
    settle(window)
    assert "1 row has a warning" in words(overview)

    expect("Show the warning")
    click(window, "Send back")
    assert pane.isVisible() and "100,000" in pane.row_editor.remarks.here.item(0).text()
    press(window, "Ctrl+D")
    assert not pane.queue.lines[line.key].warned
    pick(tmp_path / "return.multiling")
    expect("Done")
    click(window, "Send back")


def test_a_warning_is_known_by_the_same_words_in_every_interface_language():
    [issue] = check("It cost 5 or 6.", "Il a coûté 7.", "en", "fr")
    interface.speak("fr")
    try:
        assert issue.english == "The source has 5 and 6, but the translation has 7."
    finally:
        interface.speak("en")


def test_find_and_replace_cover_all_documents_and_one_undo_takes_it_back(window, pane, campaign):
    confirm(window, "Le bateau, 100 000.", "Coulé.", "Le bateau est trouvé.")
    press(window, "Ctrl+K")
    write(window, "bateau")
    press(window, "Return", "Return")
    assert pane.key == campaign[1][0].id and pane.row_editor.editor.selected_text() == "bateau"

    pane.row_editor.finder.replacement.setText("navire")
    click(pane, "Replace all")
    settle(window)
    assert stored(campaign, 0)[0] == ("Le navire, 100 000.", "translated")
    assert stored(campaign, 1) == [("Le navire est trouvé.", "translated")]

    press(window, "Alt+Down", "Ctrl+Z")
    settle(window)
    assert stored(campaign, 0)[0] == ("Le bateau, 100 000.", "translated")
    assert stored(campaign, 1) == [("Le bateau est trouvé.", "translated")]


def test_a_second_enter_accepts_nothing_unseen_and_a_verdict_is_undone(window, campaign):
    project, held = campaign
    translate(project, held[0], "fr")
    reviewer = people.add(project, "Reviewer")
    pane = open_pane(window, project.path, "Translate")
    pane.open(held[0].id)
    review_as(window, pane, reviewer.id)
    tap(window, "Return", "Return")
    settle(window)
    assert [state for _, state in stored(campaign)] == ["reviewed", "translated"]

    press(window, "Ctrl+Z")
    settle(window)
    assert [state for _, state in stored(campaign)] == ["translated", "translated"]
    assert pane.open_document.at == 0


def test_edits_are_listed_reviewed_rows_are_locked_and_a_return_is_answered(window, campaign):
    project, held = campaign
    translate(project, held[0], "fr")
    reviewer = people.add(project, "Reviewer")
    pane = open_pane(window, project.path, "Translate")
    pane.open(held[0].id)
    review_as(window, pane, reviewer.id)
    confirm(window, " Oui")
    expect(typing("Too short", "Return"))
    press(window, "F9")
    window.session.work_as(ORGANIZER)
    pane.mode.choose("translator")
    pane.mode.activated.emit(0)
    pane.open(held[0].id)
    pane.entered()

    press(window, "F7", "F7", "F7")
    assert pane.filter.currentText() == "Edited by the reviewer"
    assert [pane.row_editor.grid.isRowHidden(n) for n in range(2)] == [False, True]
    assert named(pane, "Reviewer's edits").text().endswith("row 1\nfr 0. Oui")
    press(window, "Ctrl+A", "X", "Ctrl+Shift+I")
    assert pane.row_editor.editor.text() == "fr 0. Oui"
    assert "This row is reviewed" in words(window.statusBar())

    press(window, "Ctrl+K")
    pane.row_editor.finder.query.setText("fr")
    pane.row_editor.finder.replacement.setText("FR")
    expect("Leave reviewed rows")
    click(pane, "Replace all")
    press(window, "Ctrl+Z")
    assert pane.open_document.row.status == "draft"  # not sent to the reviewer again
    pane.row_editor.edit_row(1)
    expect(typing("So is the source.", "Answer"))
    press(window, "F9")
    settle(window)
    assert stored(campaign) == [("fr 0. Oui", "reviewed"), ("fr 1.", "translated")]
    pane.filter.choose("")
    pane.open(held[0].id)
    review_as(window, pane, reviewer.id)
    assert "The translator answers: \u2068So is the source." in words(pane)

    pane.mode.choose("translator")
    pane.mode.activated.emit(0)
    pane.row_editor.edit_row(0)
    press(window, "Ctrl+E", "Ctrl+Shift+Space", "Ctrl+Shift+R")
    assert pane.row_editor.editor.text() == "fr 0. Oui\u00a0\u200f"


def test_a_clicked_row_stays_under_the_pointer_and_reopening_comes_back_to_it(window, tmp_path):
    with new_project(tmp_path / "p.multiling") as project:
        add_topic(project, texts=["".join(f"Sentence {n} is here.\n" for n in range(60))])
    pane = open_pane(window, project.path, "Translate")
    grid = pane.row_editor.grid
    pane.row_editor.edit_row(30)
    number = grid.rowAt(0) + 1
    point = grid.visualRect(grid.content.index(number, TARGET)).center()
    QTest.mouseClick(grid.viewport(), Qt.MouseButton.LeftButton, pos=point)
    settle(window)
    assert pane.open_document.at == grid.rowAt(point.y()) == number < 30

    window.close_file()
    assert open_pane(window, project.path, "Translate").open_document.at == number


def test_a_term_and_a_split_reach_the_organizer_and_then_a_colleague(window, campaign):
    project = campaign[0]
    mine, _ = packets(project, 2)
    pane = open_pane(window, mine, "Translate")
    document = pane.key
    pane.row_editor.grid.source.select((4, 8))

    def term(dialog):
        named(dialog, "French").setText("navire")
        click(dialog, "Add")

    expect(term)
    press(window, "Ctrl+Shift+G")
    pane.entered()
    press(window, "Ctrl+G")
    assert pane.row_editor.editor.text() == "navire"
    rest = pane.open_document.row.source.removeprefix("The ship ")
    expect(typing(f"The ship\n{rest}", "Ask"))
    command(pane, "Ask to correct or split the source sentence…")
    window.close_file()

    merging.merge(project, [mine])
    assert not memory.glossary(project, "fr")
    overview = open_pane(window, project.path, "Overview")
    for left in (2, 1):
        shown = tab(overview, f"Questions ({left})")
        is_term = named(shown, "Question").text() == "Please add to the glossary: ship → navire"
        click(shown, "Add to the glossary" if is_term else "Change the source")
        settle(window)
    rows = translation.rows(project, document, "fr")
    assert [row.source for row in rows[:2]] == ["The ship", rest]
    colleague = next(person for person in people.everyone(project) if person.name.endswith("2"))
    with Project.open(packet_for(project, colleague)) as packet:
        assert memory.glossary(packet, "fr") == [Term("fr", "ship", "navire")]


def test_a_volunteer_sees_what_is_left_unsent_and_due(window, tmp_path, pick):
    due = datetime.date.today() + datetime.timedelta(12)
    with new_project(tmp_path / "p.multiling") as project:
        add_topic(project, texts=["Here are five more words.\n" * 241])
        settings.change(project, replace(project.settings, deadline=due, contact="Room 12"))
        [packet] = packets(project)
    open_pane(window, packet, "Translate")
    confirm(window, "Voici encore cinq mots.")
    overview = window.workspace.show_pane("overview")
    settle(window)
    # 1,200 words at the usual 0.15 minutes
    assert {"About 3 hours", "1 answer", "Never", "Room 12"} <= set(words(overview).split("\n"))
    assert "in 12 days" in words(overview)

    pick(tmp_path / "return.multiling")
    said = expect("Done")
    click(window, "Send back")
    settle(window)
    assert "Room 12" in said[0]
    assert "Not sent yet\nNothing" in words(overview) and "Never" not in words(overview)
