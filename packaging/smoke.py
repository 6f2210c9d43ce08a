"""Checks an installed or frozen `annotator` command from outside the checkout.

python packaging/smoke.py PATH/TO/annotator
"""

import csv
import json
import os
import subprocess
import sys
import tempfile
from pathlib import Path

# Each of these loads libraries or data files that the others do not.
METRICS = "rouge1,rouge2,rougeL,rougeSU4,autosummeng,memog,bleu,chrf"
SAMPLE_LANGUAGES = {"ar", "en", "fr", "hi"}
PROJECT = "sample é.multiling"
PAGE = (
    "<html><title>Ship sinks</title><article><h1>Ship sinks</h1><p>3 March 2005</p>"
    + "".join(f"<p>Boat {n} came to the wreck and took its sailors home.</p>" for n in range(9))
    + "</article></html>"
)


def run(command: Path, folder: Path, *arguments: str) -> bytes:
    environment = {**os.environ, "ANNOTATOR_DATA": str(folder / "data")}
    environment.pop("PYTHONPATH", None)
    if sys.platform == "linux" and "DISPLAY" not in environment:
        environment["QT_QPA_PLATFORM"] = "offscreen"
    print("annotator", *map(ascii, arguments), flush=True)
    done = subprocess.run(
        [command, *arguments], cwd=folder, env=environment, stdout=subprocess.PIPE, timeout=300
    )
    expect(done.returncode == 0, f"`annotator {arguments[0]}` exited with {done.returncode}")
    return done.stdout


def expect(holds: bool, fault: str) -> None:
    if not holds:
        sys.exit(f"The smoke test failed: {fault}.")


def check(command: Path, folder: Path) -> None:
    run(command, folder, "demo", "study.multiling", "--design", "grading", "--no-window")
    run(command, folder, "demo", PROJECT, "--no-window")
    run(command, folder, "score", PROJECT)
    run(command, folder, "score", PROJECT, "--metrics", METRICS, "--out", "scores.csv")
    with (folder / "scores.csv").open(encoding="utf-8-sig", newline="") as file:
        scored = {row["language"] for row in csv.DictReader(file) if float(row["value"] or 0) > 0}
    expect(scored == SAMPLE_LANGUAGES, f"only {sorted(scored)} have scores")

    run(command, folder, "report", PROJECT, "report.html")
    expect(b"jumbled" in (folder / "report.html").read_bytes(), "the report lacks a system")

    run(command, folder, "export", PROJECT, "bundle.zip")
    run(command, folder, "new", "copy.multiling")
    run(command, folder, "import", "copy.multiling", "bundle.zip")
    copy = json.loads(run(command, folder, "status", "copy.multiling", "--json"))
    expect(copy["topics"] == 2 and copy["grades"] > 0, "the export did not import whole")

    (folder / "page.html").write_text(PAGE, "utf-8")
    run(command, folder, "import", "copy.multiling", "page.html", "--kind", "articles")
    run(command, folder, "results", PROJECT, "--out", "results.xlsx")

    (folder / "window").mkdir()
    run(command, folder, "self-test", "window")


def smoke_test(command: Path) -> None:
    with tempfile.TemporaryDirectory() as folder:
        check(command.absolute(), Path(folder))
    print("The smoke test passed.")


if __name__ == "__main__":
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    smoke_test(Path(sys.argv[1]))
