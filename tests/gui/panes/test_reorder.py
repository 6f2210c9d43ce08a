import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtTest import QTest

from annotator.domain.bodies import Kind
from annotator.project.campaign import queues
from annotator.project.ordering import order_results, sentence_sets, set_sentences
from annotator.project.records.handle import ORGANIZER
from tests import campaign, volunteers
from tests.gui.driving import (
    choose,
    click,
    expect,
    named,
    open_pane,
    press,
    settle,
    wait_until,
    words,
)
from tests.study import CORRECTED, JUDGED, MOVES, answer, as_written, sentences

LEFT = Qt.MouseButton.LeftButton


@pytest.fixture
def project(tmp_path):
    with campaign.new_project(tmp_path / "study.multiling", ("he",)) as made:
        yield made


@pytest.fixture
def topic(project):
    return campaign.add_topic(project)[0]


@pytest.fixture
def pane(window, project, topic):
    as_written(project, topic, sentences(JUDGED))
    return open_pane(window, project.path, "Reorder")


def shown(pane):
    return [card.text for card in named(pane, "Sentences").cards]


def rect(cards, row):
    return cards.visualItemRect(cards.item(row))


def lift(pane, row, point):
    cards = named(pane, "Sentences")
    start = rect(cards, row).center()
    QTest.mousePress(cards.viewport(), LEFT, pos=start)
    QTest.mouseMove(cards.viewport(), start + QPoint(30, 0))
    QTest.mouseMove(cards.viewport(), point)
    cards.repaint()
    return lambda: QTest.mouseRelease(cards.viewport(), LEFT, pos=point)


def above(pane, row):
    return rect(named(pane, "Sentences"), row).topLeft() + QPoint(60, 2)


def verdicts(window):
    settle(window)
    found = order_results.load(window.session.project).verdicts
    return [(verdict.rating, verdict.moves) for verdict in found]


def test_the_papers_example_by_two_drags(window, pane):
    press(window, "2")
    lift(pane, 6, above(pane, 3))()
    lift(pane, 6, above(pane, 4))()
    assert shown(pane) == sentences(CORRECTED)
    assert named(pane, "Running text").text() == " ".join(sentences(CORRECTED))
    assert "2 moves" in words(pane) and "Spearman" not in words(pane)
    click(pane, "Confirm and next")
    assert verdicts(window) == [(2, MOVES)]


def test_the_papers_example_by_keyboard(window, pane):
    press(window, "2", *["Down"] * 6, *["Ctrl+Up"] * 3, *["Down"] * 3, *["Ctrl+Up"] * 2)
    assert "2 moves" in words(pane) and "Spearman" not in words(pane)
    press(window, "Ctrl+Z", "Ctrl+Z")
    assert shown(pane) == sentences(JUDGED)
    press(window, "Ctrl+Y", "Ctrl+Shift+Z", "Ctrl+Return")
    assert verdicts(window) == [(2, MOVES)]


def test_what_is_no_move(window, pane):
    lift(pane, 3, above(pane, 3))()
    lift(pane, 3, above(pane, 4))()
    drop = lift(pane, 3, above(pane, 0))
    press(window, "Escape")
    drop()
    press(window, "Ctrl+Down", "Ctrl+Up", "Home", "Ctrl+Up", "End", "Ctrl+Down")
    assert shown(pane) == sentences(JUDGED)
    assert "No moves" in words(pane)


def test_only_poor_requires_a_correction(window, pane):
    press(window, "Ctrl+Return")
    assert "keys 1 to 4" in words(pane)
    # Two moves that cancel out correct nothing.
    press(window, "2", "Ctrl+Down", "Up", "Ctrl+Down", "Ctrl+Return")
    assert "Poor needs a correction" in words(pane)
    assert verdicts(window) == []
    press(window, "Ctrl+Z", "Ctrl+Z", "1", "Ctrl+Return")
    assert verdicts(window) == [(1, ())]


def test_the_judge_is_told_the_rules_but_not_the_method(pane):
    said = words(pane) + "".join(line.text for line in pane.queue.lines.values())
    assert "only the order differs" in said
    assert "Loses the thread" in said
    assert "Secret" not in said
    assert "written" not in said


def test_unconfirmed_moves_come_back_and_can_be_undone(window, project, pane):
    press(window, "3", "Ctrl+Down")
    window.close_file()
    pane = open_pane(window, project.path, "Reorder")
    assert (shown(pane)[:2], pane.scale.value) == (sentences([6, 5]), 3)
    assert verdicts(window) == []
    click(pane, "Undo")
    assert shown(pane) == sentences(JUDGED)


def test_a_long_hebrew_text_wraps_and_scrolls_under_a_drag(window, project, topic):
    texts = [f"NASA הודיעה {n} {'מילה ' * 50}היום." for n in range(12)]
    as_written(project, topic, texts, "he")
    pane = open_pane(window, project.path, "Reorder")
    choose(named(pane, "Language"), "Hebrew")
    cards = named(pane, "Sentences")
    wait_until(lambda: rect(cards, 0).width() == cards.viewport().width())
    assert rect(cards, 0).height() > 3 * cards.fontMetrics().height()
    line = cards._document(0).firstBlock().layout().lineAt(0)
    assert line.cursorToX(0)[0] > line.width() * 0.8, "the Latin word starts at the right"
    drop = lift(pane, 0, QPoint(60, cards.viewport().height() + 80))
    bar = cards.verticalScrollBar()
    wait_until(lambda: bar.value() == bar.maximum() > 0, 10)
    drop()
    assert shown(pane) == texts[1:] + texts[:1]


def test_arranging_makes_a_human_order(window, project, topic):
    every = set_sentences.sources(project, topic.id, "en").sentences()
    sentence_sets.add_set(project, set_sentences.picked(topic.id, "en", every), ["HO"])
    pane = open_pane(window, project.path, "Reorder")
    shuffled = shown(pane)
    said = expect("Go back")
    press(window, "Ctrl+Return")
    assert "not moved any" in said[0]
    press(window, "4", "Ctrl+Down", "Ctrl+Return")
    settle(window)
    [human] = order_results.load(project).orderings
    assert [every[n].text for n in human.order] == [shuffled[1], shuffled[0], *shuffled[2:]]


def test_a_judge_corrects_in_a_packet(window, project, topic):
    as_written(project, topic, sentences(JUDGED))
    [judge] = volunteers.hire(project, "judge", 1, ("en",))
    campaign.run("assign", project.path)
    packet = volunteers.packet_for(project, judge)
    assert sentence_sets.AS_WRITTEN.encode() not in packet.read_bytes()
    pane = open_pane(window, packet, "Reorder")
    press(window, "F3", "2", "Ctrl+Down", "Ctrl+Return")
    assert "1 of 1 done" in words(pane)
    window.close_file()
    campaign.run("merge", project.path, packet)
    [verdict] = order_results.load(project).verdicts
    assert (verdict.judge_id, verdict.rating, verdict.moves) == (judge.id, 2, ((0, 1),))


def test_the_organizer_picks_by_hand_then_imports_and_removes(window, project, topic, pick):
    def make(dialog):
        choose(named(dialog, "Sentences"), "Picked by hand")
        settle(window)
        click(dialog, "Add set")
        assert "needs 2 to 200 sentences" in words(dialog)
        for row in (5, 1):
            QTest.mouseClick(dialog.list.viewport(), LEFT, pos=rect(dialog.list, row).center())
        for method in ("RO", "COT", "PO:", "POT", "HO"):
            click(dialog, method)
        click(dialog, "Add set")

    def manage(dialog):
        click(dialog, "Import orders")
        assert dialog.table.table.rows[0][2] == "CO, Mine"
        click(dialog, "Remove")

    pane = open_pane(window, project.path, "Reorder")
    expect(make)
    click(pane, "New sentence set")
    assert shown(pane) == ["A ship sank near the port.", "Divers found the wreck."]
    (table := project.path.with_suffix(".csv")).write_text("method,order\nMine,2 1\n")
    pick(table)
    expect(manage)
    click(pane, "Sentence sets")
    assert "No sentences to order" in words(pane)


def test_sets_from_a_summary_and_by_extraction(window, project, topic):
    def from_summary(dialog):
        choose(named(dialog, "Sentences"), "From a summary")
        settle(window)
        assert not dialog.methods["CO"].isEnabled()
        click(dialog, "Add set")

    def extract(dialog):
        named(dialog, "Rate").setValue(60)
        settle(window)
        click(dialog, "Add set")

    campaign.summarize(project, topic, "en", "It sank. All were saved.")
    pane = open_pane(window, project.path, "Reorder")
    expect(from_summary, lambda dialog: click(dialog, "New sentence set"), extract)
    click(pane, "New sentence set")
    assert shown(pane) == ["It sank.", "All were saved."]
    press(window, "F3")
    extracted, _ = sentence_sets.all_sets(project)
    assert len(extracted.set.sentences) == 3
    assert extracted.methods == ("RO", "CO", "COT", "PO", "POT", "HO")
    assert len(queues.items(project, ORGANIZER, Kind.ARRANGEMENT, "en")) == 1


def test_results_show_the_study_and_a_correction(window, project, topic):
    answer(
        project, as_written(project, topic, sentences(JUDGED)), sentence_sets.AS_WRITTEN, 2, MOVES
    )
    pane = open_pane(window, project.path, "Results")
    titles = [pane.tabs.tabText(n) for n in range(pane.tabs.count())]
    pane.tabs.setCurrentIndex(titles.index("Ordering study"))
    settle(window)
    assert named(pane, "Ratings").table.rows == (("As written", 1, 0, 0, 100, 0),)
    choose(named(pane, "Show"), "Corrections, one by one")
    settle(window)
    lines = named(pane, "Corrected order").text().split("\n")
    assert [line.split(".  ")[1] for line in lines] == sentences(CORRECTED)
    wait_until(lambda: named(pane, "Before and after").spots)
