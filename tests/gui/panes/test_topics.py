import pytest
from PySide6.QtCore import QMimeData, QPointF, Qt, QUrl
from PySide6.QtGui import QDropEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QTabWidget

from annotator.domain.work import State
from annotator.gui.platform import preferences
from annotator.project.importing import imports
from annotator.project.records import documents
from annotator.project.topics import article_pool, checklist
from tests.campaign import add_topic, new_project, row_slots, translate
from tests.gui.driving import (
    choose,
    click,
    command,
    expect,
    fill,
    named,
    open_pane,
    press,
    settle,
    wait_until,
    words,
    write,
)
from tests.wikinews_dump import write_dump

TABLE = """title,date,text
Ship sinks,2005-03-03,A ferry sank near Tarvel. Photo: &lt;b&gt;agency&lt;/b&gt;
Wreck found,2005-03-09,Divers found the ferry near Tarvel.
Vote held,unknown,Parliament voted on जहाज़.
"""


@pytest.fixture
def project(tmp_path):
    with new_project(tmp_path / "p.multiling") as made:
        preferences.put(f"pane/{made.id}", "Topics")
        yield made


@pytest.fixture
def pane(window, project, tmp_path):
    (tmp_path / "pool.csv").write_text(TABLE, "utf-8")
    imports.import_files(project, [tmp_path / "pool.csv"], "articles")
    return open_pane(window, project.path, "Topics")


def titles(widget, name):
    return [row[1] for row in named(widget, name).table.rows]


def search(window, text):
    press(window, "Ctrl+F")
    write(window, text)
    press(window, "Return")
    settle(window)


def start_topic(window, pane, word):
    search(window, word)
    expect(fill("What is the topic about?", "Ferry", "Create"))
    click(pane, "Start a topic")
    settle(window)


def test_an_empty_pane_leads_to_the_import_and_its_columns(window, project, pick, tmp_path):
    table = tmp_path / "news.csv"
    table.write_text("Titre;Date;Text\nFeu;03/04/2005;Un feu a pris.\n", "utf-8")
    pane, seen = open_pane(window, project.path, "Topics"), []

    def import_it(dialog):
        click(dialog, "Choose files")
        settle(window)
        seen.append(named(dialog, "Column Titre").currentText())
        choose(named(dialog, "Column Titre"), "Title")
        settle(window)
        seen.append(named(dialog, "Notes").text())
        choose(named(dialog, "Order of day and month"), "3 April (day first)")
        settle(window)
        seen.append((named(dialog, "Preview").table.rows[0][:2], article_pool.count(project)))
        named(dialog, "Default licence").setText("CC0")
        click(dialog, "Import")

    pick(table)
    said = expect(import_it, "Close")
    click(pane, "Import")
    settle(window)
    assert seen[0] == "Leave out"
    assert "ambiguous" in seen[1]
    assert seen[2] == (("Feu", "2005-04-03"), 0)
    assert "Imported 1 article." in said[1]
    assert titles(pane, "Articles") == ["Feu"]
    assert "CC0 · news.csv" in words(pane)


def test_a_dropped_file_is_previewed_and_cancel_imports_nothing(window, pane, project, tmp_path):
    write_dump(tmp_path / "dump.xml", 3)
    data, seen = QMimeData(), []
    data.setUrls([QUrl.fromLocalFile(str(tmp_path / "dump.xml"))])

    def cancel(dialog):
        settle(window)
        seen.append(words(dialog))
        click(dialog, "Cancel")

    expect(cancel)
    keys = Qt.MouseButton.LeftButton, Qt.KeyboardModifier.NoModifier
    window.dropEvent(QDropEvent(QPointF(), Qt.DropAction.CopyAction, data, *keys))
    wait_until(lambda: seen)
    assert "Found 3 articles." in seen[0]
    assert article_pool.count(project) == 3


def test_searching_filtering_and_correcting_a_date(window, pane):
    search(window, "जहाज")
    assert titles(pane, "Articles") == ["Vote held"]
    assert [mark.cursor.selectedText() for mark in named(pane, "Article").extraSelections()] == [
        "जहाज़"
    ]
    named(pane, "Search").clear()
    choose(named(pane, "Category"), "Undated")
    settle(window)
    expect(fill("Date", "5 mars 2005", "Set date"))
    command(named(pane, "Articles").parent(), "Correct the date…")
    settle(window)
    assert "Nothing found." in words(pane)
    choose(named(pane, "Category"), "All articles")
    named(pane, "From").setText("2005-03-04")
    search(window, "")
    assert titles(pane, "Articles") == ["Wreck found", "Vote held"]
    named(pane, "To").setText("soon")
    search(window, "")
    assert '"soon" is not a whole date' in words(pane)


def test_from_one_article_to_an_open_topic(window, pane, project):
    start_topic(window, pane, "wreck")
    assert "1 of 10 documents" in words(pane)
    click(pane, "More like these")
    settle(window)
    assert titles(pane, "Articles")[0] == "Ship sinks"
    click(pane, "Add to M000")
    pane.findChild(QTabWidget).setCurrentIndex(0)
    assert titles(pane, "Documents") == ["Ship sinks", "Wreck found"]
    timeline = named(pane, "Timeline")
    QTest.mouseClick(timeline, Qt.MouseButton.LeftButton, pos=timeline.dots()[0].toPoint())
    assert timeline.accessibleDescription() == "2005-03-03, 7 days, 2005-03-09"
    assert "<b>agency</b>" in named(pane, "Article").text()

    def clean(dialog):
        named(dialog, "Text").replace_text("Ferry sinks\nMarch 2, 2005\nA ferry sank.\n")
        click(dialog, "Keep, and next document")

    def look(dialog):
        following.append(named(dialog, "Text").text())
        click(dialog, "Keep")

    following = []
    said = expect(clean, look, "Open anyway")
    command(pane, "Clean the text…")
    click(pane, "It is an event sequence")
    choose(named(pane, "News type"), "Disasters and accidents")
    click(pane, "Open for work")
    [state] = checklist.of_topics(project)
    assert "It is not ready:\n• 2 of 10 documents\n\n" in said[2]
    assert following[0].startswith("Wreck found")
    assert state.topic.opened
    assert (state.documents[0].title, str(state.documents[0].date)) == ("Ferry sinks", "2005-03-02")
    assert len(row_slots(project, state.documents[0], "fr")) == 3
    assert "Disasters and accidents: 1" in words(pane)


def test_removing_a_document_with_work_asks_and_deletes_nothing(window, pane, project):
    start_topic(window, pane, "wreck")
    expect("Open anyway")
    click(pane, "Open for work")
    [document] = checklist.of_topics(project)[0].documents
    translate(project, document, "fr")
    said = expect("Cancel", "Remove", "Add")
    command(pane, "Remove from the topic")
    assert titles(pane, "Documents") == ["Wreck found"]
    command(pane, "Remove from the topic")
    assert "People have worked on" in said[0]
    click(pane, "Browse the pool")
    settle(window)
    click(pane, "Add to M000")
    assert {slot.state for slot in row_slots(project, document, "fr")} == {State.DONE}
    assert checklist.of_topics(project)[0].documents == (document,)


def test_a_suggestion_becomes_a_topic(window, project, tmp_path):
    write_dump(tmp_path / "dump.xml", 36)
    imports.import_files(project, [tmp_path / "dump.xml"], "articles")
    pane = open_pane(window, project.path, "Topics")
    tabs = pane.findChild(QTabWidget)
    tabs.setCurrentIndex(2)
    click(pane, "Suggest topics")
    assert [row[1] for row in named(pane, "Suggested topics").table.rows] == [12, 12, 12]
    suggested = titles(pane, "Its articles")
    expect("Create")
    click(pane, "Make this a topic")
    assert titles(pane, "Documents") == suggested
    tabs.setCurrentIndex(2)
    assert len(named(pane, "Suggested topics").table.rows) == 2


def test_a_whole_translation_is_added_to_a_document(window, project, pick, tmp_path):
    _, [first, _] = add_topic(project)
    text = "Naufrage\n3 mars 2005\nUn navire a coulé. Douze marins sont saufs.\nIl a parlé.\n"
    (tmp_path / "fr.txt").write_text(text, "cp1252")
    pane = open_pane(window, project.path, "Topics")
    pick(tmp_path / "fr.txt")
    said = expect("Add", "Import", "Close")
    command(pane, "Add a translation from a file…")
    assert "Choose the one that reads right" in said[1]
    assert "Aligned in 5 rows" in said[2]
    with project.read() as tx:
        assert documents.readings(tx, [first], "fr")[0].text == text


def test_a_second_topic_starts_from_the_pool_and_a_headline_stands_in_for_its_title(window, pane):
    start_topic(window, pane, "wreck")
    search(window, "vote")
    expect("Create")
    click(pane, "Start a topic")
    assert "M001 · Vote held" in words(pane)
