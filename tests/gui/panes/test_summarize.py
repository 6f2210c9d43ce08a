import pytest
from PySide6.QtWidgets import QListWidget

from annotator.domain.bodies import Kind
from annotator.domain.tasks.summary import Summary
from annotator.domain.work import Slot, State
from annotator.project.records import people, work
from annotator.project.topics import topics
from tests.campaign import add_topic, new_project, summarize, translate
from tests.gui.driving import (
    click,
    expect,
    named,
    open_pane,
    press,
    settle,
    wait_until,
    words,
    write,
)


@pytest.fixture
def campaign(tmp_path):
    with new_project(tmp_path / "p.multiling", ("hi", "zh")) as project:
        yield project, *add_topic(project)


@pytest.fixture
def pane(window, campaign):
    return open_pane(window, campaign[0].path, "Summarize")


def stored(project):
    with project.read() as tx:
        [answer] = work.answers(tx, tx.all(Slot, kind=Kind.SUMMARY))
    return answer.read(Summary).text, answer.state


def marked(view):
    return [
        mark.cursor.selectedText()
        for mark in view.extraSelections()
        if mark.format.background().style().value
    ]


def test_the_counter_says_under_within_and_over_and_shades_the_excess(window, pane):
    pane.choose_language("hi")
    write(window, "जहाज़ आज")
    assert pane.counter.whole == "2 words · 3 under 5–10"
    write(window, " समुद्र में डूब गया।")
    assert pane.counter.whole == "6 words · within 5–10"
    write(window, " 😀 b c d e f")
    assert pane.counter.whole == "12 words · 2 over 5–10"
    assert marked(pane.editor) == [" e f"]

    pane.editor.select((0, len("जहाज़ आज")))
    assert pane.selected.text() == "2 selected"


def test_chinese_counts_bytes(window, pane):
    pane.choose_language("zh")
    write(window, "船沉了。")

    assert pane.counter.whole == "12 bytes · 3 under 15–30"


def test_submitting_out_of_range_takes_a_confirmation_and_is_flagged(window, pane, campaign):
    write(window, "Too short.")
    said = expect("Keep writing", "Submit anyway")
    press(window, "Ctrl+Return")
    window.session.settle()
    assert stored(campaign[0]) == ("Too short.", State.DRAFT)

    press(window, "Ctrl+Return")
    settle(window)
    assert "2 words · 3 under 5–10" in said[1]
    assert stored(campaign[0]) == ("Too short.", State.DONE)
    assert "Out of range" in pane.queue.list.item(0).text()


def test_hints_mark_copied_passages_and_unknown_numbers_and_can_be_switched_off(window, pane):
    copied = "A ship sank near the port. Twelve sailors were saved"
    write(window, f"{copied} at 40 or 77.")
    wait_until(lambda: pane.hints.text())
    assert {copied, "77"} <= set(marked(pane.editor))
    assert "40" not in marked(pane.editor)

    click(pane, "Hints")
    assert "77" not in marked(pane.editor)


def test_an_earlier_version_is_restored(window, pane, campaign):
    write(window, "One two three four five.")
    press(window, "Ctrl+Return", "Ctrl+A")
    write(window, "Something else")

    def restore(dialog):
        dialog.findChild(QListWidget).setCurrentRow(1)
        click(dialog, "Restore")

    expect(restore)
    press(window, "F3")
    assert pane.editor.text() == "One two three four five."


def test_another_persons_summary_is_not_shown(window, campaign):
    project, topic, _ = campaign
    summarize(project, topic, "en", "Not for my eyes at all.", people.add(project, "Writer 2").id)
    pane = open_pane(window, project.path, "Summarize")

    assert pane.editor.text() == ""
    assert pane.queue.progress.text() == "0 of 1 done"


def test_a_summary_goes_stale_when_the_documents_change(window, campaign):
    project, topic, held = campaign
    summarize(project, topic, "en", "One two three four five.")
    topics.remove_document(project, held[1].id)
    pane = open_pane(window, project.path, "Summarize")
    seen = []
    expect(lambda dialog: seen.append(named(dialog, "Change").text()))
    click(pane, "Show the change")
    assert "Wreck found" in seen[0]

    click(pane, "Submit")
    settle(window)
    assert stored(project)[1] is State.DONE


def test_search_runs_through_all_documents(window, pane):
    press(window, "Ctrl+F")
    write(window, "MARCH")
    assert (pane.reader.found.text(), pane.reader.at) == ("1 of 2", 0)

    press(window, "Return")
    assert (pane.reader.found.text(), pane.reader.at) == ("2 of 2", 1)
    assert pane.reader.view.selected_text() == "March"


def test_ticks_highlights_and_notes_are_kept_and_shared_with_grade(window, tmp_path):
    with new_project(tmp_path / "p.multiling") as project:
        topic, _ = add_topic(project, texts=("😀😀 ship\n", "Second\n"))
        summarize(project, topic, "en", "To grade.", people.add(project, "Writer 2").id)
    pane = open_pane(window, project.path, "Summarize")
    pane.reader.view.select((3, 7))
    press(window, "F7", "F6", "F8")
    write(window, "My note")
    window.close_file()

    reader = open_pane(window, project.path, "Grade").reader
    assert (reader.unread, reader.at) == (1, 1)
    assert reader.notes.text() == "My note"
    press(window, "Ctrl+PgUp")
    assert marked(reader.view) == ["ship"]


def test_an_untranslated_document_is_shown_as_its_source_and_says_so(window, campaign):
    project, _, held = campaign
    translate(project, held[0], "hi")
    pane = open_pane(window, project.path, "Summarize")
    pane.choose_language("hi")
    assert pane.reader.view.text().startswith("hi 0.\nhi 1.\n")

    press(window, "Ctrl+PgDown")
    assert pane.reader.view.text().startswith("Wreck found")
    assert "Not fully translated" in words(pane)
