"""The reader, the evidence and the manual's search."""

from dataclasses import replace

import pytest

from annotator.gui.platform import theme
from annotator.project.records import settings
from tests.campaign import add_system, add_topic, new_project
from tests.gui.driving import (
    command,
    expect,
    named,
    open_pane,
    press,
    settle,
    wait_until,
    words,
    write,
)

LONG = "Storm\nMarch 15, 2005\n" + "The wind blew all night along the coast.\n" * 40
TEXTS = (
    "Ship sinks\nMarch 3, 2005\nA ship sank near the port. Twelve sailors were saved.\n",
    "Wreck found\nMarch 9, 2005\nDivers found the wreck. It lies 40 metres deep.\n",
    LONG,
)


@pytest.fixture
def project(tmp_path):
    with new_project(tmp_path / "p.multiling", ("he",)) as project:
        topic, _ = add_topic(project, texts=TEXTS)
        add_system(project, "s", topic, "en", "They saved the sailors. The ship is 40 metres deep.")
        yield project


def closest(pane):
    return (
        pane.reader.evidence.list.text().replace("\u2068", "").replace("\u2069", "").split("\n")[:2]
    )


def test_a_summarizers_sentence_shows_its_source_which_is_one_key_away(window, project):
    pane = open_pane(window, project.path, "Summarize")
    write(window, "Divers found the wreck off Lisbon")
    wait_until(
        lambda: closest(pane) == ["2 · 9 Mar 2005 · Wreck found", "Divers found the wreck."], 5
    )
    press(window, "Ctrl+E")
    assert (pane.reader.at, pane.reader.view.selected_text()) == (1, closest(pane)[1])
    assert pane.editor.hasFocus()
    wait_until(lambda: "No source has the name Lisbon." in words(pane), 5)


def test_a_grader_steps_through_the_sentences_unless_evidence_is_off(window, project):
    pane = open_pane(window, project.path, "Grade")
    assert pane.reader.width() > 900 and not pane.reader.evidence.isVisible()
    press(window, "Ctrl+Return")
    wait_until(lambda: closest(pane)[1:] == ["Twelve sailors were saved."], 5)
    press(window, "Ctrl+Down")
    wait_until(lambda: closest(pane)[1:] == ["It lies 40 metres deep."], 5)

    window.session.do(settings.change, replace(project.settings, evidence=False))
    press(window, "Ctrl+E")
    assert not pane.reader.evidence.isVisible() and not pane.reader.view.selected_text()


def test_one_key_reads_every_page_of_every_document(window, project):
    reader = open_pane(window, project.path, "Summarize").reader
    press(window, "F6", "F6", "F6")
    bar = reader.view.verticalScrollBar()
    assert (reader.at, reader.unread) == (2, 1) and 0 < bar.value() < bar.pageStep()
    press(window, *["F6"] * 4)
    assert reader.unread == 0


def test_highlights_are_listed_gathered_and_safe_from_f7_in_the_summary(window, project):
    pane = open_pane(window, project.path, "Summarize")
    reader = pane.reader
    reader.show_spot(1, (26, 32))
    press(window, "F7")
    write(window, "the wreck")
    pane.editor.select((4, 9))
    press(window, "F7", "Ctrl+F")
    assert reader.search.text() == "wreck"
    assert (
        reader.chooser.itemText(1)
        == "2/3 · 9 Mar 2005 · \u2068Wreck found\u2069 · 1 highlight · 2 found"
    )

    press(window, "Ctrl+PgUp", "Shift+F7")
    assert named(pane, "Your highlights").text().endswith("\nDivers")
    reader.gathered.setFocus()
    press(window, "Return")
    assert (reader.at, reader.view.selected_text()) == (1, "Divers")


def test_zoom_enlarges_the_texts_and_leaves_them_their_room(window, project):
    pane = open_pane(window, project.path, "Summarize")
    view, button = pane.reader.view, pane.primary
    before = view.font().pointSizeF(), button.font().pointSizeF(), view.height()
    theme.step_zoom(4)
    try:
        settle(window)
        assert view.font().pointSizeF() == pytest.approx(before[0] * 1.75, abs=0.1)
        assert (button.font().pointSizeF(), view.height()) == before[1:]
    finally:
        window.close_file()
        theme.step_zoom(0)


def test_the_spelling_dialog_opens_on_the_language_in_hand_and_says_if_it_is_checked(
    window, project
):
    open_pane(window, project.path, "Summarize").choose_language("he")
    seen = []
    said = expect(lambda dialog: seen.append(named(dialog, "Language").currentText()))
    command(window, "Spelling dictionary…")
    assert seen == ["Hebrew"] and "checked in this language" in said[0]


def test_the_manual_is_searched(window):
    seen = []

    def search(dialog):
        write(dialog, "CONCORDANCE key")
        press(dialog, "Return")
        page = named(dialog, "Manual page")
        named(dialog, "Contents").setCurrentRow(0)
        seen.extend((page.name, named(dialog, "Contents").currentItem().text()))
        seen.append({mark.cursor.selectedText().lower() for mark in page.extraSelections()})

    expect(search)
    press(window, "F1")
    assert seen == ["volunteers.md", "Translate\nFor volunteers", {"concordance", "key"}]
