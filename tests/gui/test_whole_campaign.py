"""One person takes a corpus from text files to an export, in the window alone."""

import json
import zipfile

import pytest
from PySide6.QtWidgets import QTabWidget

from tests.campaign import run
from tests.gui.driving import choose, click, command, expect, fill, named, press, settle, write

ARTICLES = {
    "a.txt": "Ship sinks\nMarch 3, 2005\nA ship sank. Twelve sailors were saved.\n",
    "b.txt": "Wreck found\nMarch 9, 2005\nDivers found the wreck.\n",
}
ARABIC = ["غرق سفينة", "3 مارس 2005", "غرقت سفينة.", "أنقذ اثنا عشر بحارا."]
ARABIC += ["العثور على الحطام", "9 مارس 2005", "وجد الغواصون الحطام."]
MODEL = "غرقت سفينة كبيرة. أنقذ البحارة. وجد الحطام."
SYSTEM = "وجد الحطام. غرقت سفينة. لا جديد."


def new_project(dialog):
    named(dialog, "Name").setText("Pilot")
    click(dialog, "Build a corpus")
    click(dialog, "Arabic")
    click(dialog, "Create")


def import_files(window, pick, *paths):
    def import_them(dialog):
        click(dialog, "Choose files")
        settle(window)
        click(dialog, "Import")

    pick(*paths)
    expect(import_them, "Close")
    command(window, "Import…")
    settle(window)


def make_topic(window):
    pane = window.workspace.pane
    pane.findChild(QTabWidget).setCurrentIndex(1)
    named(pane, "Articles").selectAll()
    expect(fill("What is the topic about?", "Shipwreck", "Create"), "Open anyway")
    click(pane, "Start a topic")
    click(pane, "Open for work")


def go_to(window, keys):
    press(window, keys)
    settle(window)
    choose(named(window.workspace.pane, "Language"), "Arabic")
    return window.workspace.pane


def send_summary_to_reorder(window, pane):
    def from_the_systems_summary(dialog):
        choose(named(dialog, "Sentences"), "From a summary")
        named(dialog, "Summary").setFocus()
        press(dialog, "End")
        settle(window)
        click(dialog, "Add set")

    expect(from_the_systems_summary)
    click(pane, "New sentence set")
    settle(window)


def test_work_in_five_panes_is_found_in_the_scores_and_the_export(window, pick, tmp_path):
    files = ARTICLES | {"systems.csv": f"topic,language,system,text\nM000,ar,rival,{SYSTEM}\n"}
    for name, text in files.items():
        (tmp_path / name).write_text(text, "utf-8")
    pick(path := tmp_path / "pilot.multiling")
    expect(new_project)
    click(window, "New project")
    import_files(window, pick, *(tmp_path / name for name in ARTICLES))
    make_topic(window)

    go_to(window, "Ctrl+3")
    for sentence in ARABIC:
        write(window, sentence)
        press(window, "Return")
    go_to(window, "Ctrl+4")
    write(window, MODEL)
    expect("Submit anyway")
    press(window, "Ctrl+Return")
    import_files(window, pick, tmp_path / "systems.csv")
    go_to(window, "Ctrl+5")
    press(window, "Ctrl+Return", "4")
    send_summary_to_reorder(window, go_to(window, "Ctrl+6"))
    press(window, "2", "Ctrl+Down", "Ctrl+Return", "Ctrl+W")

    window.open(path)
    pick(tmp_path / "corpus.zip")
    expect("Export", "Export anyway", "Done")
    command(window, "Export…")
    with zipfile.ZipFile(tmp_path / "corpus.zip") as bundle:
        [grade], [verdict], scores = (
            [json.loads(line) for line in bundle.read(f"data/{name}.jsonl").splitlines()]
            for name in ("grades", "ordering_verdicts", "scores")
        )
        translated = bundle.read("SourceTexts/M0000.arabic").decode()
        assert bundle.read("Model Summaries/Arabic/M000.A.250").decode().strip() == MODEL
    assert translated == f"{ARABIC[0]}\n{ARABIC[1]}\n{ARABIC[2]} {ARABIC[3]}\n"
    assert grade["grade"] == 4
    assert (verdict["rating"], len(verdict["moves"])) == (2, 1)
    # The system has four of the model summary's seven words.
    assert [s["value"] for s in scores if s["metric"] == "rouge1_r"] == [pytest.approx(4 / 7)]
    assert "ar,M000,rival,rouge1_r,0.5714" in run("score", path, "--metrics", "rouge1").stdout
