"""A study with comparisons and marked errors, from New project to the report, in the window."""

from annotator.domain.bodies import Kind
from tests.gui.driving import choose, click, command, expect, named, press, settle, words
from tests.judging import SYSTEMS, rank, summary

TABLE = "topic,language,source,system,summary\n" + "".join(
    f"t{n},en,A ship sank near port {n}. All were saved.,{system},{summary(system, n)}\n"
    for n in range(3)
    for system in SYSTEMS[:2]
)


def work_through(window, id, answer):
    pane = window.workspace.show_pane(id)
    for _ in pane.tasks:
        if not pane.may_answer:
            press(window, "Ctrl+Return")
        press(window, *answer(pane))
    settle(window)
    assert not pane.queue.next_open()


def compare(pane):
    left, right = (rank(view.text()) for view in pane.views)
    return ["1" if left < right else "3"]


def mark(pane):
    return ["S", "1", "2", "Ctrl+Return"] if rank(pane.summary.text()) else ["0"]


def test_it_runs_through_real_packets(window, pick, tmp_path):
    def import_table(dialog):
        pick(table)
        click(dialog, "Choose files")
        settle(window)
        click(dialog, "Import")

    def new_project(dialog):
        named(dialog, "Name").setText("Study")
        for box in ("Answer questions", "Compare pairs", "Mark errors"):
            click(dialog, box)
        click(dialog, "Create")

    def assign(dialog):
        named(dialog, "Names").setText("Ann, Bo")
        click(dialog, "Add people")
        named(dialog, "Controls for a grader").setValue(3)
        settle(window)
        assert "Up to 3 controls" in words(dialog)
        click(dialog, "Assign and send")

    (table := tmp_path / "study.csv").write_text(TABLE, "utf-8")
    (folder := tmp_path / "packets").mkdir()
    pick(path := tmp_path / "study.multiling")
    expect(new_project, import_table, "Close")
    click(window, "New project")
    settle(window)
    assert window.session.settings.work == (Kind.COMPARISON, Kind.MARKING)
    pick(folder)
    expect(assign, "Done")
    command(window, "Assign work…")
    returns = []
    for packet in sorted(folder.rglob("*.multiling")):
        window.close_file()
        window.open(packet)
        work_through(window, "compare", compare)
        work_through(window, "mark", mark)
        returns.append(tmp_path / f"back{len(returns)}.multiling")
        pick(returns[-1])
        expect("Done")
        click(window, "Send back")
    window.close_file()
    window.open(path)
    pick(*returns)
    expect("Merge")
    command(window, "Receive returns…")

    pane = window.workspace.show_pane("results")
    settle(window)
    titles = [pane.tabs.tabText(n) for n in range(pane.tabs.count())]
    pane.tabs.setCurrentIndex(titles.index("Comparisons"))
    settle(window)
    assert "6 comparisons, 3 topics and 2 graders" in words(pane)
    choose(pane.tab.view, "Wins")
    settle(window)
    assert pane.tab.table.view.table.rows[0] == ("alpha", None, "6–0–0")
    pane.tabs.setCurrentIndex(titles.index("Errors"))
    settle(window)
    pane.tab.table.view.picked.emit(1, 1)
    assert "Not in the sources · Major · Grader A (" in pane.summaries.judgements.text()
    pick(report := tmp_path / "report.html")
    expect("Close")
    click(pane, "Write report")
    assert all(it in report.read_text("utf-8") for it in ("alpha won every", "2 graders marked"))
