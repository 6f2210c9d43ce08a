"""`results`, `report` and `export` on 100 topics, 10 languages, 30 systems and 90,000 grades.

Run `python -m tests.benchmarks.large_study FOLDER [OTHER_ANNOTATOR]`, on Linux or macOS. The
projects stay in FOLDER for the next run. Another version's program is measured beside this one,
on the same study. Scores are cached, and both use the same metrics where they can be chosen.
"""

import multiprocessing
import os
import random
import subprocess
import sys
from itertools import cycle, product
from pathlib import Path

from annotator.formats.files.reading import collect
from annotator.formats.multiling.reading import read_corpus
from annotator.formats.multiling.record import Corpus, ModelRecord, TopicRecord
from annotator.formats.tables.records import GradeRecord, SummaryRecord
from annotator.project.importing.multiling import import_corpus
from tests.benchmarks.markdown import print_table
from tests.campaign import new_project
from tests.conftest import OUTSIDE_DATA

MEGABYTE = 1_000_000 if sys.platform == "darwin" else 1_000  # in the unit of `ru_maxrss`
LANGUAGES = {code: code for code in ("ar", "cs", "en", "fr", "el", "he", "hi")}
LANGUAGES |= {"de": "en", "es": "fr", "pl": "cs"}  # whose texts they borrow
METRICS = ("--metrics", "rouge1,rouge2,rougeL,rougeSU4,autosummeng,memog,bleu,chrf")


def build(path, topics=100, systems=30):
    """From the texts of 2011. Each has one more word, so that no score is shared."""
    real, draw = read_corpus(collect([OUTSIDE_DATA / "multiling2011"])), random.Random(1)
    codes = [f"M{n:03}" for n in range(topics)]
    levels = [draw.gauss(3, 0.5) for _ in range(systems)]
    models, summaries, grades = [], [], []
    for (n, topic), (language, borrowed) in product(enumerate(codes), LANGUAGES.items()):
        written, made = (
            cycle(r.text for r in records if (r.topic, r.language) == (codes[n % 10], borrowed))
            for records in (real.models, real.summaries)
        )
        models += [ModelRecord(topic, language, by, f"{next(written)} {n}") for by in "ABC"]
        for number, level in enumerate(levels, start=1):
            place = (topic, language, f"ID{number}")
            summaries.append(SummaryRecord(*place, f"{next(made)} {language}{n}x{number}"))
            given = (min(max(round(draw.gauss(level, 1)), 1), 5) for _ in range(3))
            grades += [GradeRecord(*place, *own) for own in zip("ABC", given, strict=True)]
    corpus = Corpus((), models, summaries, grades, topics=list(map(TopicRecord, codes)))
    with new_project(path, (), (240, 250)) as project:
        import_corpus(project, corpus)


def cost(*command):
    """Processor seconds and peak megabytes."""
    process = subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
    _, status, used = os.wait4(process.pid, 0)
    assert status == 0, command
    return used.ru_utime + used.ru_stime, used.ru_maxrss / MEGABYTE


def projects(folder, programs):
    """For each program the large study and the 2011 corpus, both scored."""
    own = folder / "large0.multiling"
    if not own.exists():
        # In a process of its own, since a child's peak memory starts from its parent's.
        builder = multiprocessing.Process(target=build, args=(own,))
        builder.start()
        builder.join()
    for n, program in enumerate(programs):
        large, small = (folder / f"{name}{n}.multiling" for name in ("large", "small"))
        for file, source in ((large, folder / "corpus"), (small, OUTSIDE_DATA / "multiling2011")):
            if not file.exists():
                if not source.exists():
                    cost(*programs[0], "export", own, source, "--format", "multiling")
                cost(*program, "new", file)
                cost(*program, "import", file, source)
            cost(*program, "score", file)
        yield program, large, small


def main(folder, *others):
    folder.mkdir(exist_ok=True)
    programs = [(sys.executable, "-m", "annotator"), *((other,) for other in others)]
    measured = []
    for program, large, small in projects(folder, programs):
        status, results = (
            min(cost(*program, *command) for _ in range(3))
            for command in (("status", small), ("results", small, "--json"))
        )
        measured.append(
            {
                "2011: status": status,
                "2011: results --json": results,
                "Large: results --json": cost(*program, "results", large, "--json", *METRICS),
                "Large: results": cost(*program, "results", large, *METRICS),
                "Large: report": cost(*program, "report", large, folder / "r.html", "--overwrite"),
                "Large: export": cost(*program, "export", large, folder / "b.zip", "--overwrite"),
            }
        )
    rows = [
        [name, *("{:.1f} s, {:.0f} MB".format(*own[name]) for own in measured)]
        for name in measured[0]
    ]
    columns = ["Command", "This version", *["The other"] * len(others)]
    print_table("Processor time and peak memory", columns, rows)


if __name__ == "__main__":
    main(Path(sys.argv[1]), *sys.argv[2:])
