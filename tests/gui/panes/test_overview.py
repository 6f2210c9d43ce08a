import datetime

import pytest
from PySide6.QtWidgets import QLineEdit

from annotator.domain.study.settings import Role
from annotator.domain.tasks.translation import Translation
from annotator.domain.work import State
from annotator.gui.platform import preferences
from annotator.gui.widgets.text import TextView
from annotator.project.campaign import assignments, questions
from annotator.project.packets import merging
from annotator.project.records import documents, people, work
from annotator.project.records.handle import Project
from annotator.project.translation import links
from tests import campaign
from tests.gui.driving import click, expect, named, open_pane, settle, wait_until, words, write
from tests.volunteers import add_orders, finished_packet, held, hire, packet_for


@pytest.fixture
def project(tmp_path):
    with campaign.new_project(tmp_path / "pilot.multiling") as made:
        yield made


@pytest.fixture
def topic(project):
    return campaign.add_topic(project)


@pytest.fixture
def translator(project, topic):
    [person] = hire(project, "translator", 1)
    assignments.assign(project)
    return person


@pytest.fixture
def title_row(project, topic):
    return campaign.row_slots(project, topic[1][0], "fr")[0]


def tab(pane, title):
    settle(pane.window())
    titles = [pane.tabs.tabText(n) for n in range(pane.tabs.count())]
    pane.tabs.setCurrentIndex(titles.index(title))
    return pane.tabs.currentWidget()


def lines(widget, name):
    found = named(widget, name)
    return [found.item(n).text() for n in range(found.count())]


def typed_packet(project, person, slot, text, name="packet"):
    path = packet_for(project, person, name)
    with Project.open(path) as packet:
        work.submit(packet, slot, Translation(text), person.id)
    return path


def test_an_empty_project_says_what_to_do_next(window, project):
    pane = open_pane(window, project.path, "Overview")
    assert "Start with a topic" in words(pane)
    click(pane, "Go to Topics")
    assert window.workspace.shown == "topics"


def test_an_organizer_adds_a_person_assigns_and_sends(window, project, topic, pick, tmp_path):
    pane = open_pane(window, project.path, "Overview")
    tab(pane, "People")

    def fill_in(dialog):
        dialog.findChild(QLineEdit).setText("<b>Translator 1</b>")
        for text in ("French", "Translator", "Add"):
            click(dialog, text)

    def assign(dialog):
        wait_until(dialog.primary.isEnabled)
        shown.extend(row[:4] for row in named(dialog, "Who gets what").table.rows)
        shown.append(held(project, people.named(project, "<b>Translator 1</b>")))
        click(dialog, "Assign")

    shown = []
    expect(fill_in, assign, "Choose where", "Done")
    click(pane, "Add a person")
    click(pane, "Assign")
    assert shown == [
        ("<b>Translator 1</b>", "French", "Translation", "Gets 2 documents (33 words)"),
        [],
    ]
    pick(tmp_path / "post")
    click(pane, "Send packets")
    [packet] = (tmp_path / "post").iterdir()
    with Project.open(packet) as opened:
        assert len(held(opened, people.everyone(opened)[0])) == 9


def test_a_document_is_reassigned(window, project, translator):
    successor = people.add(project, "Translator 2", ["fr"], [Role.TRANSLATOR])
    shown = tab(open_pane(window, project.path, "Overview"), "People")
    named(shown, "People").select_row(1)
    assert "0 of 9 translated sentences" in words(shown)
    expect("Reassign")
    click(shown, "Reassign")
    assert (len(held(project, translator)), len(held(project, successor))) == (4, 5)


def test_returns_are_shown_before_they_are_merged(window, project, translator, title_row, tmp_path):
    good, cut = finished_packet(project, translator), tmp_path / "cut.multiling"
    cut.write_bytes(good.read_bytes()[:9000])
    pane, shown = open_pane(window, project.path, "Overview"), []

    def look(dialog):
        shown.extend(lines(dialog, "What the files hold"))

    expect(look)
    window.take_files([good, cut])
    assert shown == [
        "Refused: cut.multiling is damaged or incomplete. Ask its sender to send it again.",
        f"Translator 1 ({good.name})\nNew: 9 translated sentences.",
    ]
    assert work.load(project, title_row).state is State.EMPTY
    expect("Merge")
    window.take_files([good, cut])
    assert "100% of 33 words" in words(tab(pane, "Progress"))


def test_a_fork_and_then_stale_work_are_settled(window, project, translator, title_row):
    texts = {"home": "Un navire coule", "office": "Un bateau coule"}
    paths = [typed_packet(project, translator, title_row, t, name) for name, t in texts.items()]
    merging.merge(project, paths)
    with project.read() as tx:
        title = documents.sentences_of(tx, title_row.subject)[0]
    links.rewrite_source(project, [title.id], ["Ferry sinks"])
    pane = open_pane(window, project.path, "Overview")
    shown = tab(pane, "To settle (1)")
    first, second = (named(shown, f"Version {n}").text() for n in (1, 2))
    assert {first, second} == set(texts.values())
    click(shown, "Keep this one")
    shown = tab(pane, "To settle (1)")
    wait_until(lambda: "has changed" in words(shown))
    assert [named(shown, name).text() for name in ("Before", "Now", "The work")] == [
        "Ship sinks",
        "Ferry sinks",
        first,
    ]
    click(shown, "It still holds")
    assert "Nothing to settle" in words(tab(pane, "To settle"))
    assert work.load(project, title_row).state is State.DONE


def test_a_warning_leads_to_its_summary_and_can_be_dismissed(window, project, topic):
    campaign.summarize(project, topic[0], "en", "Too short.")
    pane = open_pane(window, project.path, "Overview")
    shown = tab(pane, "Warnings (2)")
    assert lines(shown, "Items of the warning") == ["M000, model A (Organizer): 2 words"]
    assert named(shown, "Text of the item").text() == "Too short."
    click(shown, "Dismiss")
    assert lines(tab(pane, "Warnings (1)"), "Warnings") == [
        "English: 1 model summary instead of 3 in M000"
    ]
    click(shown, "Open in Results")
    assert window.workspace.shown == "results"


def test_a_reply_is_kept_when_the_file_closes_and_reaches_the_volunteer(
    window, project, translator, title_row
):
    questions.ask(project, translator.id, title_row, "Which ship?")
    shown = tab(open_pane(window, project.path, "Overview"), "Questions (1)")
    assert named(shown, "What it is about").text() == "Ship sinks"
    named(shown, "Reply").setFocus()
    write(window, "Un ferry")
    window.close_file()
    shown = tab(open_pane(window, packet_for(project, translator), "Overview"), "Questions (1)")
    assert named(shown, "Reply").text() == "Un ferry"


def test_a_volunteer_sees_their_progress_and_sends_back(
    window, project, translator, title_row, pick, tmp_path
):
    pane = open_pane(window, typed_packet(project, translator, title_row, "Naufrage"), "Overview")
    assert "1 of 9 done" in words(pane)
    pick(tmp_path / "return.multiling")
    said = expect("Done")
    click(window, "Send back")
    assert "Some of your work is still open" in said[0]
    assert (
        merging.merge(project, [tmp_path / "return.multiling"])[0].news == "1 translated sentence"
    )


@pytest.mark.parametrize("how", ["opened", "opened at the start", "dropped"])
def test_a_newer_packet_merges_into_the_working_file(window, project, translator, title_row, how):
    working = typed_packet(project, translator, title_row, "Naufrage")
    window.open(working)
    campaign.add_topic(project, "Another")
    assignments.assign(project)
    newer = packet_for(project, translator, "newer")
    if how == "opened at the start":
        window.close_file()
    if how == "dropped":
        expect("Merge")
        window.take_files([newer])
    else:
        expect("Merge", "OK")
        window.open(newer)
    assert window.session.project.path == working
    assert preferences.recent() == [working]
    assert "1 of 18 done" in words(open_pane(window, working, "Overview"))


@pytest.mark.parametrize(
    ("role", "title", "text"),
    [
        ("translator", "Translate", "Ship sinks"),
        ("summarizer", "Summarize", "Twelve sailors"),
        ("grader", "Grade", "Twelve sailors"),
        ("judge", "Reorder", "Ensuite."),
    ],
)
def test_a_volunteer_lands_on_their_first_task(window, project, topic, role, title, text):
    campaign.add_system(project, "ID1", topic[0], "en", "A system's text.")
    add_orders(project, topic[0], "en")
    [person] = hire(project, role, 1, ["fr" if role == "translator" else "en"])
    assignments.assign(project, release=True)
    window.open(packet_for(project, person))
    settle(window)
    assert (window.workspace.entry.title, lines(window, "Panes")) == (title, ["Overview", title])
    views = window.workspace.pane.findChildren(TextView)
    assert text in words(window) + "".join(view.text() for view in views if view.isVisible())


def test_an_opened_return_is_offered_to_the_open_project(window, project, translator, title_row):
    window.open(packet_for(project, translator, "tried"))
    window.open(project.path)
    expect("Receive", "Merge")
    window.open(typed_packet(project, translator, title_row, "Naufrage"))
    assert window.session.project.path == project.path
    assert work.load(project, title_row).state is State.DONE


def test_people_shows_what_is_left_and_when_work_went_and_came(
    window, project, translator, title_row
):
    merging.merge(project, [typed_packet(project, translator, title_row, "Naufrage")])
    shown = tab(open_pane(window, project.path, "Overview"), "People")
    today = str(datetime.date.today())
    expected = ("Translator 1", today, today, "2 documents to translate")
    assert named(shown, "People").table.rows[1] == expected


def test_only_a_person_without_work_is_removed(window, project, translator):
    pane = open_pane(window, project.path, "Overview")
    shown = tab(pane, "People")

    def add(dialog):
        dialog.findChild(QLineEdit).setText("Mistake")
        click(dialog, "Add")

    said = expect(add, "Go on", "Remove", "Remove", "OK")
    click(shown, "Add a person")
    click(tab(pane, "People"), "Remove person")
    named(tab(pane, "People"), "People").select_row(1)
    click(shown, "Remove person")
    assert "a language and a role" in said[1]
    assert "Translator 1 has been given work" in said[4]
    assert [person.name for person in people.everyone(project)] == ["Organizer", "Translator 1"]
