"""Times assignment, 40 packets out and back, and the Overview, on the 2011 corpus's texts.

The campaign is at its heaviest: every translation is out for review, and every summary for
grading. `--times 10` repeats the topics, and times the Overview alone.
"""

import argparse
import os
import tempfile
import time
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path

from annotator.domain.study import designs
from annotator.domain.study.settings import Role
from annotator.formats.files.reading import collect
from annotator.formats.multiling.reading import read_corpus
from annotator.project.campaign import assignments, conflicts, effort, overview, warnings
from annotator.project.importing.multiling import import_corpus
from annotator.project.packets import merging, sending
from annotator.project.records import people
from annotator.project.records.handle import Project
from tests import volunteers
from tests.conftest import OUTSIDE_DATA

PEOPLE = 40


@contextmanager
def timed(what):
    began, used = time.perf_counter(), time.process_time()
    yield
    wall, cpu = time.perf_counter() - began, time.process_time() - used
    print(f"{what:<44}{wall:7.2f} s ({cpu:.2f} s of processor)", flush=True)


def build(path, corpus, times):
    project = Project.create(path, designs.multiling("2011", "en", ()))
    for number in range(times):
        parts = {
            name: [replace(row, topic=f"{row.topic}{'x' * number}") for row in rows]
            for name, rows in vars(corpus).items()
            if isinstance(rows, list | tuple) and rows and hasattr(rows[0], "topic")
        }
        import_corpus(project, replace(corpus, **parts))
    languages = list(project.settings.languages)
    for number in range(PEOPLE):
        roles = map(Role, ("translator", "reviewer", "grader"))
        language = languages[number % len(languages)]
        people.add(project, f"Volunteer {number + 1}", [language], roles)
    return project


def round_trip(project, folder):
    with timed(f"Write {PEOPLE} packets"):
        paths = sending.send_all(project, folder)
    for person, path in zip(sending.recipients(project), paths, strict=True):
        with Project.open(path) as packet:
            volunteers.finish(packet, person)
    with timed(f"Preview {len(paths)} returns"):
        merging.preview(project, paths)
    with timed(f"Merge {len(paths)} returns, with the backup"):
        receipts = merging.merge(project, paths)
    assert not any(receipt.refusal for receipt in receipts)
    print(f"Answers merged: {sum(receipt.new.total() for receipt in receipts):,}")
    print(f"Largest return: {max(path.stat().st_size for path in paths) / 1e6:.1f} MB")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--times", type=int, default=1)
    times = parser.parse_args().times
    corpus = read_corpus(collect([OUTSIDE_DATA / "multiling2011"]))
    with tempfile.TemporaryDirectory() as folder:
        os.environ["ANNOTATOR_DATA"] = folder
        with build(Path(folder, "2011.multiling"), replace(corpus, grades=()), times) as project:
            with timed("Assign"):
                assignments.assign(project)
            if times == 1:
                round_trip(project, Path(folder, "packets"))
            for read in (
                overview.by_language,
                conflicts.open_conflicts,
                overview.status,
                overview.campaign,
                warnings.find,
                effort.measure,
            ):
                with timed(f"Overview, in the background: {read.__name__}"):
                    read(project)


if __name__ == "__main__":
    main()
