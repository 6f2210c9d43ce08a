"""A cold `annotator score` on the 2011 corpus and on ten times it.

Run `python -m tests.benchmarks.score_command`, on Linux or macOS. Each run is a new process on a
file without cached scores, with every metric but WEEM4TS.
"""

import multiprocessing
import os
import shutil
import subprocess
import sys
import tempfile
import time
from dataclasses import replace
from pathlib import Path

from annotator.formats.files.reading import collect
from annotator.formats.multiling.reading import read_corpus
from annotator.formats.multiling.record import TopicRecord
from annotator.project.importing.multiling import import_corpus
from tests.benchmarks.markdown import print_table
from tests.campaign import new_project
from tests.conftest import OUTSIDE_DATA

RUNS = 3
MEGABYTE = 1_000_000 if sys.platform == "darwin" else 1_000  # in the unit of `ru_maxrss`


def build(path, times=1):
    """Further copies have topics of their own and one more word, so that no score is shared."""
    corpus = read_corpus(collect([OUTSIDE_DATA / "multiling2011"]))

    def copied(records):
        return [
            *records,
            *(
                replace(record, topic=f"{record.topic}x{copy}", text=f"{record.text} x{copy}")
                for copy in range(1, times)
                for record in records
            ),
        ]

    models, summaries = copied(corpus.models), copied(corpus.summaries)
    topics = [TopicRecord(code) for code in sorted({record.topic for record in models})]
    with new_project(path, (), (240, 250)) as project:
        import_corpus(project, replace(corpus, topics=topics, models=models, summaries=summaries))


def score(file):
    """Seconds, processor seconds and peak megabytes."""
    command = [sys.executable, "-m", "annotator", "score", file, "--out", file.with_suffix(".csv")]
    started = time.perf_counter()
    process = subprocess.Popen(command, stderr=subprocess.DEVNULL)
    _, status, used = os.wait4(process.pid, 0)
    assert status == 0
    return time.perf_counter() - started, used.ru_utime + used.ru_stime, used.ru_maxrss / MEGABYTE


def main():
    rows, best = [], {}
    with tempfile.TemporaryDirectory() as folder:
        for times in (1, 10):
            cold, file = Path(folder, f"cold{times}.multiling"), Path(folder, "run.multiling")
            # In a process of its own, since a child's peak memory starts from its parent's.
            builder = multiprocessing.Process(target=build, args=(cold, times))
            builder.start()
            builder.join()
            best[times] = min(score(shutil.copy(cold, file)) for _ in range(RUNS))
            for name, measured in (("cold", best[times]), ("cached", score(file))):
                rows.append([f"{580 * times:,} summaries, {name}", *(f"{v:.1f}" for v in measured)])
    rows.append(
        ["Tenfold over once", *(f"{b / a:.1f}" for a, b in zip(*best.values(), strict=True))]
    )
    columns = ["Run", "Seconds", "Processor seconds", "Peak MB"]
    print_table(f"annotator score, best of {RUNS}", columns, rows)
    print("\nTargets: under 6 s and 400 MB; ten times the corpus costs at most 11 times as much.")


if __name__ == "__main__":
    main()
