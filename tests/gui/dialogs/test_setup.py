"""New project, Settings, Assign and the topic's dialog, for a study that is not MultiLing's."""

import pytest
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QTabWidget

from annotator.domain.bodies import Kind
from annotator.domain.catalogue import Article
from annotator.domain.study import designs
from annotator.domain.study.length import LengthRule
from annotator.domain.study.questionnaire import PRESETS
from annotator.domain.study.scales import Scale
from annotator.domain.study.settings import Role
from annotator.project.records import people
from annotator.project.records.handle import Project
from annotator.project.topics import topics
from tests.campaign import TEXTS, add_system, add_topic, new_project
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
from tests.volunteers import finish, held


@pytest.fixture
def study(tmp_path):
    """Four Spanish topics of one document, each summarized by two systems."""
    with Project.create(tmp_path / "s.multiling", designs.grading("Study")) as project:
        for code in "abcd":
            topic = topics.create(project, "", code, "es")
            with project.organize() as tx:
                topics.put_document(tx, topic.id, Article(code, "Ship sinks", None), TEXTS[0], 0)
            topics.open_for_work(project, topic.id)
            for system in ("uno", "dos"):
                add_system(project, system, topic, "es", f"Resumen {system} de {code}.")
        yield project


def sidebar(window):
    panes = named(window, "Panes")
    return [panes.item(n).text() for n in range(panes.count())]


def page(dialog, title):
    tabs = dialog.findChild(QTabWidget)
    tabs.setCurrentIndex([tabs.tabText(n) for n in range(tabs.count())].index(title))


def test_a_new_grading_study_asks_for_its_table_and_shows_only_its_panes(window, pick, tmp_path):
    def create(dialog):
        named(dialog, "Name").setText("Mine")
        choose(named(dialog, "Questions"), "DUC's linguistic quality")
        assert "Translate them into" not in words(dialog)
        click(dialog, "Create")

    pick(tmp_path / "Mine.multiling")
    expect(create, lambda dialog: titles.append(dialog.windowTitle()))
    titles = []
    command(window, "New project…")
    settle(window)
    assert titles == ["Import"]
    assert window.session.settings.questions == PRESETS["duc"]
    assert sidebar(window) == ["Overview", "Topics", "Grade", "Results"]
    assert "Start with your table" in words(window)


def test_a_new_multiling_project_asks_for_its_length(window, pick, tmp_path):
    def create(dialog):
        named(dialog, "Name").setText("Short")
        click(dialog, "Build a corpus")
        named(dialog, "Summary shortest").setValue(90)
        named(dialog, "Summary longest").setValue(100)
        click(dialog, "Create")

    pick(tmp_path / "Short.multiling")
    expect(create)
    command(window, "New project…")
    assert window.session.settings.languages == {"en": LengthRule(90, 100)}


def test_typed_names_become_packets_and_the_study_can_be_finished(window, study, pick, tmp_path):
    def assign(dialog):
        write(dialog, "Ane, Bo; Cyr")
        press(dialog, "Return")
        named(dialog, "Graders for a summary").setValue(2)
        named(dialog, "Topics that get them all").setValue(50)
        settle(window)
        assert "one overall grade" in words(dialog)
        assert named(dialog, "Who gets what").table.columns[-1] == "Hours"
        click(dialog, "Assign and send")

    pane = open_pane(window, study.path, "Overview")
    (folder := tmp_path / "packets").mkdir()
    pick(folder)
    expect(assign, "Done")
    click(pane, "Add people and assign")
    graders = [person for person in people.everyone(study) if Role.GRADER in person.roles]
    assert len(graders) == len(list(folder.iterdir())) == 3
    # Two topics of two summaries go to two people, and two to one.
    assert sum(len(held(study, person)) for person in graders) == 2 * 2 * 2 + 2 * 2
    for person in graders:
        finish(study, person)
    window.session.announce()
    settle(window)
    assert "All the work that the plan asks for is done" in words(pane)


def test_only_ticked_topics_are_assigned_and_cancel_keeps_the_quota(window, study):
    def try_a_cap(dialog):
        named(dialog, "Most summaries a person").setValue(1)
        click(dialog, "Cancel")

    def assign(dialog):
        click(dialog, "None")
        named(dialog, "Topics").item(2).setCheckState(Qt.CheckState.Checked)
        settle(window)
        click(dialog, "Assign")

    person = people.add(study, "Ane", ["es"], [Role.GRADER])
    open_pane(window, study.path, "Overview")
    expect(try_a_cap, assign)
    command(window, "Assign work…")
    assert window.session.settings.quota.cap == 0
    command(window, "Assign work…")
    assert [slot.topic_id for slot in held(study, person)] == [topics.named(study, "c")[0].id] * 2


def test_typing_the_first_names_is_enough_to_assign_and_send(window, study, pick, tmp_path):
    def assign(dialog):
        settle(window)
        assert not dialog.primary.isEnabled()
        named(dialog, "Names").setText("Ane, Jon")
        click(dialog, "Assign and send")

    open_pane(window, study.path, "Overview")
    (folder := tmp_path / "packets").mkdir()
    pick(folder)
    expect(assign, "Done")
    command(window, "Assign work…")
    assert len(list(folder.glob("*.multiling"))) == 2


def test_translation_and_writing_can_be_switched_on(window, study):
    def switch_on(dialog):
        page(dialog, "Work")
        click(dialog, "Translation")
        click(dialog, "Model summaries")
        click(dialog, "Keep")
        assert "languages to translate into" in words(dialog)
        choose(named(dialog, "Add a language…"), "Basque")
        click(dialog, "Keep")

    open_pane(window, study.path, "Overview")
    expect(switch_on)
    command(window, "Settings…")
    settle(window)
    settings = window.session.settings
    assert (settings.work, settings.targets) == (
        (Kind.TRANSLATION, Kind.SUMMARY, Kind.GRADE),
        ["eu"],
    )
    assert sidebar(window) == ["Overview", "Topics", "Translate", "Summarize", "Grade", "Results"]


@pytest.mark.parametrize(
    ("answer", "keys"), [("It means the same", ["or"]), ("It is a new question", ["worth", "or"])]
)
def test_rewording_an_answered_question_asks_what_it_means(window, sample, answer, keys):
    def reword(dialog):
        page(dialog, "Questions")
        named(dialog, "Question's name").setText("Worth")
        assert "Worth" in words(dialog)  # in the preview
        click(dialog, "Keep")

    open_pane(window, sample, "Overview")
    expect(reword, answer)
    command(window, "Settings…")
    assert [question.key for question in window.session.settings.questions] == keys


def test_a_question_of_ones_own_and_one_from_a_file(window, study, pick, tmp_path):
    def edit(dialog):
        page(dialog, "Questions")
        command(dialog, "A question of your own")
        named(dialog, "Question's name").setText("Useful")
        choose(named(dialog, "Kind of scale"), "A number in a range")
        command(dialog, "From a file…")
        click(dialog, "Keep")

    (file := tmp_path / "q.csv").write_text("question,scale\nTrue,yes/no\n")
    pick(file)
    open_pane(window, study.path, "Overview")
    expect(edit)
    command(window, "Settings…")
    useful, true = window.session.settings.questions
    assert (useful.key, useful.scale, str(true.scale)) == (
        "useful",
        Scale(0, 100),
        "yes (1) or no (0)",
    )


def test_a_topic_has_a_length_of_its_own_and_no_checklist(window, study):
    def edit(dialog):
        click(dialog, "Its own")
        named(dialog, "Summary longest").setValue(60)
        click(dialog, "Keep")

    pane = open_pane(window, study.path, "Topics")
    assert "Spanish · any length" in words(pane)
    assert "dated" not in words(pane)
    expect(edit)
    command(pane, "Title, language and length…")
    assert "Spanish · at most 60 words" in words(pane)
    assert [topic.length for topic in topics.all_topics(study)] == [
        LengthRule(0, 60),
        None,
        None,
        None,
    ]


def test_another_length_shows_its_effect_before_it_is_kept(window, sample):
    def shorten(dialog):
        named(dialog, "English shortest").setValue(100)
        click(dialog, "Keep")
        seen.append(window.session.settings.languages["en"].minimum)
        click(dialog, "Keep")

    seen = []
    open_pane(window, sample, "Overview")
    expect(shorten, "Cancel", "Change the length")
    command(window, "Settings…")
    assert (seen, window.session.settings.languages["en"].minimum) == ([240], 100)


def test_translators_are_offered_only_languages_that_are_translated_into(window, tmp_path):
    def assign(dialog):
        language = named(dialog, "Language")
        assert language.findText("in English") < 0
        write(dialog, "Ane")
        press(dialog, "Return")
        choose(named(dialog, "Role"), "as summarizers")
        choose(language, "in English")
        settle(window)
        click(dialog, "Assign")

    with new_project(tmp_path / "p.multiling") as project:
        add_topic(project)
        open_pane(window, project.path, "Overview")
        expect(assign)
        command(window, "Assign work…")
        translator = people.named(project, "Ane")
        assert translator.languages == ("fr",)
        assert held(project, translator)
