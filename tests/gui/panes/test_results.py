import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtGui import QTextDocument
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QLabel, QStyleOptionViewItem, QTabWidget

from annotator.domain.catalogue import SentenceSet
from annotator.domain.study.scoring import ScoringSettings
from annotator.domain.study.settings import Exclusion
from annotator.domain.tables import Table
from annotator.gui.panes.overview.alerts import AlertsTab
from annotator.gui.panes.results.display.fitted_table import FittedTable
from annotator.gui.panes.results.display.layouts import Wrapping
from annotator.project.campaign import warnings
from annotator.project.records import people
from annotator.project.vectors import installed_vectors
from tests.campaign import add_system, add_topic, grade, new_project, summarize
from tests.gui.driving import (
    choose,
    click,
    command,
    expect,
    named,
    open_pane,
    press,
    settle,
    wait_until,
    words,
)
from tests.judged import judged_project, toy_vectors_file
from tests.project.results.test_studies import study


@pytest.fixture
def campaign(tmp_path):
    made = judged_project(tmp_path / "p.multiling")
    with made[0]:
        yield made


@pytest.fixture
def pane(window, campaign):
    return open_pane(window, campaign[0].path, "Results")


def show(pane, title):
    titles = [pane.tabs.tabText(n) for n in range(pane.tabs.count())]
    pane.tabs.setCurrentIndex(titles.index(title))
    settle(pane.window())
    return pane.tab


def rows(card):
    table = card.view.table
    return [[table.shown(cell) for cell in row] for row in table.rows]


def click_cell(view, row, column):
    middle = view.visualRect(view.model().index(row, column)).center()
    QTest.mouseClick(view.viewport(), Qt.MouseButton.LeftButton, pos=middle)
    settle(view.window())


def underlined(view):
    runs = view.document().firstBlock().textFormats()
    return [view.text()[r.start : r.start + r.length] for r in runs if r.format.fontUnderline()]


def test_every_tab_shows_its_numbers(window, pane):
    assert rows(pane.tab.table)[0][:3] == ["good", "1", "3.75"]
    assert "good is ahead of every other system in CMP." in words(pane.tab.findings)
    assert "no score, for M000 in French" in words(pane.banner)
    assert rows(show(pane, "Grades").table)[1] == ["short", "2.67", "1.33", "2", "3"]
    assert rows(show(pane, "Scores").table) == [["good", "0.750"], ["short", "0.250"]]
    assert rows(show(pane, "Agreement").languages)[1][:2] == ["French", "not enough grades"]
    tab = show(pane, "Differences")
    choose(named(tab, "Language"), "English")
    choose(named(tab, "Table"), "Every pair")
    settle(window)
    assert rows(tab.table)[0][:3] == ["good", "short", "3.1667"]
    tab = show(pane, "Correlations")
    assert rows(tab.table)[0][1] == "too few systems"
    choose(named(tab, "Level"), "Summary")
    settle(window)
    # 9 of the 15 pairs agree and none disagrees; 6 tie in ROUGE and 1 in OR.
    assert ["ROUGE-1 recall", f"{9 / (9 * 14) ** 0.5:.2f}"] in [row[:2] for row in rows(tab.table)]
    assert len(tab.chart.view.spots) == 6


def test_a_number_leads_to_its_summaries_however_the_table_is_sorted(window, pane):
    view = pane.tab.table.view
    view.sortByColumn(2, Qt.SortOrder.AscendingOrder)
    click_cell(view, 0, 1)
    assert "3 summaries by short" in words(pane)
    assert underlined(named(pane, "Summary")) == ["the ship"]
    assert "the ship sank at night" in named(pane, "Reference").text()
    press(window, "Escape")
    settle(window)

    choose(named(pane.tab, "Chart"), "By language")
    settle(window)
    chart = pane.tab.chart.view
    wait_until(lambda: chart.spots)
    x, y = next(spot.centre for spot in chart.spots if spot.text == "good, French: 3.00")
    place = QPoint(round(x * chart.width()), round(y * chart.height()))
    QTest.mouseClick(chart, Qt.MouseButton.LeftButton, pos=place)
    settle(window)
    assert named(pane, "Summary").text() == "le navire a coulé"
    assert named(pane, "Compared with").currentText() == "No model summary"


def test_scores_follow_a_changed_text_and_the_choices_stay(window, pane, campaign):
    tab = show(pane, "Scores")
    choose(named(tab, "Metric"), "ROUGE-1 recall")
    for topic in campaign[1]:
        window.session.do(add_system, "short", topic, "en", "night")
    settle(window)
    assert rows(tab.table) == [["good", "0.800"], ["short", "0.100"]]
    assert "Left out: 6 grades (6 whose source changed)" in words(pane.banner)
    click(tab, "People too")
    settle(window)
    assert tab.table.view.table.title == "Jackknifed scores in English"
    assert rows(tab.table)[0][:2] == ["Summarizer A", "0.600"]


def test_tables_and_charts_copy_and_export(window, pane, pick, tmp_path):
    click(pane.tab.table, "Copy")
    assert QApplication.clipboard().text().splitlines()[1].startswith("good\t1\t3.75\t")
    for card, name, start in (
        (pane.tab.table, "t.tex", b"% Needs"),
        (pane.tab.chart, "c.png", b"\x89PNG"),
        (pane.tab.chart, "c.svg", b"<?xml"),
        (pane.tab.chart, "c.pdf", b"%PDF"),
    ):
        pick(tmp_path / name)
        click(card, "Export")
        assert (tmp_path / name).read_bytes().startswith(start)
    pick(tmp_path / "report.html")
    expect("Close")
    click(pane, "Write report")
    assert '<td class="number">3.75</td>' in (tmp_path / "report.html").read_text("utf-8")


def test_the_window_names_people_and_a_copy_does_not(pane):
    card = show(pane, "Agreement").graders
    assert card.view.model().index(1, 1).data() == "B (Volunteer 1)"
    click(card, "Copy")
    assert QApplication.clipboard().text().splitlines()[2].startswith("English\tB\t")
    click_cell(card.view, 1, 1)
    assert "graded by Grader B (Volunteer 1)" in words(pane)
    assert "Summarizer B (Volunteer 1)" in named(pane, "Reference").text()


def test_a_number_is_shown_whole_or_not_at_all(window):
    view = FittedTable("Numbers")
    view.show_table(Table("", ("a", "n"), (("ROUGE", 123456789),)))
    view.show()
    view.setStyleSheet("font-size: 40px")
    assert view.columnWidth(1) > view.fontMetrics().horizontalAdvance("123,456,789")
    for width, text in ((view.wanted_width, "123,456,789"), (view.wanted_width - 90, "…")):
        view.resize(width, 200)
        option = QStyleOptionViewItem()
        view.itemDelegate().initStyleOption(option, view.model().index(0, 1))
        assert option.text == text
    view.close()


def test_controls_wrap_instead_of_shrinking(window):
    first, second = QLabel("Language"), QLabel("Method")
    controls = Wrapping(first, second)
    controls.resize(first.sizeHint().width() + 20, 10)
    controls.show()
    assert (second.x(), second.width()) == (0, second.sizeHint().width())
    assert first.geometry().bottom() < second.y() < controls.height()
    controls.close()


def test_a_leaderboard_without_systems_or_grades_offers_the_next_step(window, tmp_path):
    with new_project(tmp_path / "p.multiling") as project:
        topic, _ = add_topic(project)
        summarize(project, topic, "en", "A ship sank near the port.")
        pane = open_pane(window, project.path, "Results")
    assert "No system summaries yet" in words(pane.tab)
    window.session.do(add_system, "first", topic, "en", "A ship sank.")
    settle(window)
    click(pane.tab, "Go to Grade")
    assert window.workspace.shown == "grade"


def test_scoring_settings(window, pane):
    def answer(dialog):
        choose(named(dialog, "Profile"), "MultiLing 2011")
        choose(named(dialog, "Words"), "In any script")
        assert named(dialog, "Profile").currentText() == "Custom"
        click(dialog, "Leave out stop words")
        named(dialog, "WEEM4TS alpha").setValue(0.5)
        click(dialog, "Keep")

    expect(answer)
    click(pane, "Scoring settings")
    assert window.session.project.settings.scoring == ScoringSettings(
        graph_text="stored", memog_merge="2011", stop_words=True, alpha=0.5
    )
    assert rows(show(pane, "Scores").table)[1] == ["short", "0.000"]  # "ship" is no pair


def test_added_vectors_explain_a_summary_word_by_word(window, pane, campaign, pick, tmp_path):
    def answer(dialog):
        assert f"{installed_vectors.DOWNLOAD_MEGABYTES} MB" in dialog.get.text()
        pick(tmp_path)
        click(dialog, "Add a folder")
        assert "has no tokenizer.json" in words(dialog)
        pick(toy_vectors_file(tmp_path))
        click(dialog, "Add a file")
        assert dialog.list.table.rows[0][1:4] == ("English", 4, 3)

    window.session.do(add_system, "boats", campaign[1][0], "en", "the boat sank")
    tab = show(pane, "Scores")
    expect(answer, "Add")
    click(tab, "Get WEEM4TS")
    settle(window)
    choose(named(tab, "Metric"), "WEEM4TS")
    settle(window)
    click_cell(tab.table.view, [row[0][:5] for row in rows(tab.table)].index("boats"), 1)
    pane.summaries.sides.setCurrentIndex(1)
    settle(window)
    assert rows(pane.summaries.words) == [["boat", "ship", "0.80"], ["sank", "sank", "1.00"]]


def test_from_an_empty_pane_to_a_renamed_system_in_reorder(window, tmp_path):
    with new_project(tmp_path / "p.multiling", (), (5, 20)) as project:
        pane = open_pane(window, project.path, "Results")
    assert pane.empty.button.text() == "Go to Topics"
    window.session.do(add_topic)
    settle(window)

    def add(dialog):
        click(dialog, "Centroid")
        click(dialog, "Lede-3")
        click(dialog, "Add")

    def rename(dialog):
        named(dialog, "New name").setText("<b>First</b>")
        click(dialog, "Rename")

    said = expect(add, "OK", rename)
    click(pane.empty, "Add built-in systems")
    assert "lede3: 1 summary written." in said[1]
    command(pane, "Rename a system…")
    settle(window)
    assert rows(pane.tab.table) == [["<b>First</b>", "1", "not enough grades"]]
    assert "Not enough grades" in words(show(pane, "Agreement"))
    click_cell(show(pane, "Leaderboard").table.view, 0, 0)
    click(pane, "Send to Reorder")
    settle(window)
    with window.session.project.read() as tx:
        [sent] = tx.all(SentenceSet)
    assert (window.workspace.entry.title, len(sent.sentences)) == ("Reorder", 3)
    assert window.workspace.pane.draft_keeper.answer.slot.topic_id == sent.topic_id


def test_stopped_scoring_says_so_and_can_go_on(window, campaign):
    window.open(campaign[0].path)
    pane = window.workspace.show_pane("results")
    click(pane, "Stop")
    settle(window)
    assert "Scoring was stopped" in words(pane.banner)
    click(pane, "Score now")
    assert rows(show(pane, "Scores").table)[0] == ["good", "0.750"]


def test_a_system_is_left_out_and_taken_back(window, pane):
    def toggle(dialog):
        item = named(dialog, "Systems").item(1)
        ticked = item.checkState() is Qt.CheckState.Checked
        item.setCheckState(Qt.CheckState.Unchecked if ticked else Qt.CheckState.Checked)
        named(dialog, "Reason").setText("cut off")
        click(dialog, "Keep")

    for systems in (["good"], ["good", "short"]):
        expect(toggle)
        click(pane, "Leave out")
        settle(window)
        assert [row[0] for row in rows(pane.tab.table)] == systems
        assert ("system short (cut off)" in words(pane.banner)) == (len(systems) == 1)


def test_the_planner_follows_its_numbers(window, pane):
    def plan(dialog):
        for name, size in {"Topics": 10, "Systems": 9, "Graders": 9, "Grades a summary": 3}.items():
            named(dialog, name).setValue(size)
        assert "can find a difference of 0.83" in words(dialog.findings)
        wait_until(lambda: dialog.chart.view.spots)
        click(dialog, "Close")

    expect(plan)
    click(pane, "Plan")


def test_all_the_tables_and_the_datasheet_are_written(pane, pick, tmp_path):
    for name, text, expected in (
        ("all.tex", "Write all tables…", "Length limits: 4"),
        ("sheet.md", "Write datasheet…", "2 graders judged 7 summaries"),
    ):
        pick(tmp_path / name)
        command(pane, text)
        assert expected in (tmp_path / name).read_text("utf-8")


def test_a_warning_leads_to_leaving_a_careless_grader_out(window, tmp_path):
    with new_project(tmp_path / "p.multiling", ()) as project, project.write():
        topic, _ = add_topic(project)
        careless = people.add(project, "Volunteer 1").id
        for n in range(12):
            item = add_system(project, f"S{n}", topic, "en", f"Text {n}.")
            grade(project, item, 1 + n % 5)
            grade(project, item, 3, careless)
    pane = open_pane(window, project.path, "Overview")
    [alert] = (one for one in warnings.find(window.session.project) if "same answer" in one.text)
    tab = pane.findChild(AlertsTab)
    pane.findChild(QTabWidget).setCurrentWidget(tab)
    settle(window)
    tab.select(alert)
    expect(lambda dialog: click(dialog, "Leave out"))
    click(tab, "Leave this grader out")
    assert window.session.settings.excluded == (Exclusion("grader", careless, "careless answers"),)
    assert not any("same answer" in one.text for one in warnings.find(window.session.project))


def test_lower_is_better_turns_the_leaderboard_round(window, tmp_path):
    lines = [f"t{t},en,A ship sank.,s{s},It sank {s}.,{s}" for t in range(3) for s in (1, 2)]
    (table := tmp_path / "t.csv").write_text(
        "\n".join(["topic,language,source,system,summary,Errors", *lines])
    )
    tab = show(open_pane(window, study(tmp_path, table), "Results"), "Leaderboard")
    assert [row[0] for row in rows(tab.table)] == ["s2", "s1"]

    tab.turned.click()
    settle(window)
    assert [row[0] for row in rows(tab.table)] == ["s1", "s2"]
    assert tab.turned.isChecked() and "Lower is better." in tab.table.view.table.note


def test_a_note_that_starts_with_an_arabic_name_runs_left_to_right(window, tmp_path):
    (table := tmp_path / "t.csv").write_text(
        "topic,language,source,system,summary,الطلاقة\nt,ar,غرقت سفينة.,s,غرقت أمس.,4", "utf-8"
    )
    tab = show(open_pane(window, study(tmp_path, table), "Results"), "Leaderboard")
    note = QTextDocument(tab.table.note.text())
    assert "الطلاقة is the graders' answer" in note.toPlainText()
    assert note.firstBlock().textDirection() is Qt.LayoutDirection.LeftToRight
