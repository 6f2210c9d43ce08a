"""Kills the app at random moments of typing, importing, merging, exporting and upgrading.

    python -m tests.benchmarks.faults [--kills 240] [--seed 1]

Every other kill of a long job waits until the job has begun to change files, since few would
otherwise fall into those milliseconds. It needs `fork`, and exits with 1 if anything was lost.
"""

import argparse
import json
import os
import random
import shutil
import signal
import sqlite3
import statistics
import sys
import tempfile
import time
import traceback
import zipfile
from collections import Counter, defaultdict
from contextlib import closing
from dataclasses import replace
from importlib import import_module
from importlib.resources import files
from pathlib import Path

from annotator.project.campaign import assignments
from annotator.project.exporting import export
from annotator.project.importing import imports
from annotator.project.packets import merging
from annotator.project.records import backups, pairs, settings
from annotator.project.records.handle import Project
from annotator.project.recovery import checking
from annotator.store.tables import TABLES
from tests.benchmarks import killed_typing
from tests.campaign import add_system, add_topic, new_project
from tests.format1 import FIXTURES, rows_of, schema
from tests.judging import ALL, SYSTEMS, answer_all, sensibly, study, summary
from tests.mishaps import sql
from tests.volunteers import finished_packet, hire, packet_for

SAMPLE = Path(str(files("annotator.sample_projects") / "mini-pilot"))
JOBS = ("typing", "importing", "judging", "merging", "exporting", "upgrading")
PANES = {"typing": ("Translate", "Summarize"), "judging": tuple(killed_typing.JUDGING)}
LONGEST_TYPING = 3.0


def forked(function, *arguments):
    if pid := os.fork():
        return pid
    try:
        function(*arguments)
    except BaseException:
        traceback.print_exc()
        os._exit(1)
    os._exit(0)


def kill(pid):
    """Returns whether the process was still running."""
    os.kill(pid, signal.SIGKILL)
    code = os.waitstatus_to_exitcode(os.waitpid(pid, 0)[1])
    assert code in (0, -signal.SIGKILL), "the job failed by itself"
    return code != 0


def has_ended(pid):
    return os.waitid(os.P_PID, pid, os.WEXITED | os.WNOHANG | os.WNOWAIT) is not None


def row_counts(path):
    with Project.open(path) as project, project.read() as tx:
        return {record: tx.count(record) for record in TABLES}


def bundle(path):
    if path.is_dir():
        return {str(p.relative_to(path)): p.read_bytes() for p in path.rglob("*") if p.is_file()}
    if path.exists():
        with zipfile.ZipFile(path) as archive:
            return {name: archive.read(name) for name in archive.namelist()}
    return None


class Run:
    def __init__(self, home, seed):
        self.home, self.dice = home, random.Random(seed)
        self.path = home / "desk" / "p.multiling"
        self.tally, self.losses, self.faults = defaultdict(Counter), [], []
        self.whole = {}  # each job's time and result when it is left alone
        os.environ.update(ANNOTATOR_DATA=str(home / "desk" / "data"), QT_QPA_PLATFORM="offscreen")
        os.environ["QT_LOGGING_RULES"] = "default.warning=false"
        self._make_projects()

    def _make_projects(self):
        text = "News\nMarch 3, 2005\n" + "".join(f"Boat {n} sank. " for n in range(30))
        new_project(self.home / "importing").close()
        with new_project(self.home / "typing", length=(1, 99)) as project:
            for number in range(20):
                add_topic(project, f"Topic {number}", [text] if number == 0 else ["News\n"])
        study(self.home / "judging", topics=8, graders=0)[0].close()
        with Project.open(self.home / "judging") as project:
            pairs.draw(project, "en")
        with new_project(self.home / "merging") as project:
            settings.change(
                project, replace(project.settings, work=(*project.settings.work, *ALL[1:]))
            )
            topic, _ = add_topic(project, texts=[text] * 4)
            for system in SYSTEMS:
                add_system(project, system, topic, "en", summary(system, 0))
            translators, [grader] = (
                hire(project, "translator", 2),
                hire(project, "grader", 1, ["en"]),
            )
            assignments.assign(project, release=True)
            self.packets = [finished_packet(project, it, it.name) for it in translators]
            self.packets.append(packet_for(project, grader))
            with Project.open(self.packets[-1]) as packet:
                for kind in ALL:
                    answer_all(packet, grader, kind, sensibly)
        with zipfile.ZipFile(FIXTURES / "campaign.zip") as archive:
            (self.home / "upgrading").write_bytes(archive.read("project.multiling"))
        with new_project(self.home / "exporting") as project:
            imports.import_files(project, [SAMPLE])

    def start_afresh(self, job):
        shutil.rmtree(self.path.parent, ignore_errors=True)
        (self.path.parent / "out").mkdir(parents=True)
        shutil.copy(self.home / job, self.path)

    def typing(self, job):
        self.start_afresh(job)
        title = PANES[job][self.tally[job]["kills"] % len(PANES[job])]
        lock = self.dice.choice((None, None, "BEGIN; SELECT 1 FROM slots", "BEGIN EXCLUSIVE"))
        keys, (reading, writing) = random.Random(self.dice.random()), os.pipe()
        pid = forked(killed_typing.type_for_ever, self.path, title, keys, writing)
        os.close(writing)
        with os.fdopen(reading) as told, closing(sqlite3.connect(self.path, timeout=30)) as other:
            assert told.readline(), "the window did not open"
            time.sleep(self.dice.uniform(0, LONGEST_TYPING / 2))
            if lock:
                other.executescript(lock)
            time.sleep(self.dice.uniform(0, LONGEST_TYPING / 2))
            killed = time.monotonic()
            assert kill(pid), "the window closed by itself"
            events = list(map(json.loads, told))
        self.tally[job].update({"kills": 1, "under a lock": bool(lock)})
        if faults := self.damage(job):
            return faults
        self.losses.append(killed_typing.loss(self.path, events, killed))
        self.tally[job][f"confirmed in {title}"] += self.losses[-1].confirmed
        return self.losses[-1].faults

    def perform(self, job, out):
        with Project.open(self.path) as project:
            if job == "importing":
                imports.import_files(project, [SAMPLE])
            elif job == "merging":
                merging.merge(project, self.packets)
            elif job == "exporting":
                export.export(project, out, overwrite=True)

    def result(self, job, out):
        if job == "upgrading":
            return sql(self.path, "PRAGMA user_version"), schema(self.path), rows_of(self.path)
        return bundle(out) if job == "exporting" else row_counts(self.path)

    def left_alone(self, job, out):
        """The first time also loads the libraries, which the forks then share."""
        if (job, out) not in self.whole:
            for _ in range(2):
                self.start_afresh(job)
                before, began = self.result(job, out), time.monotonic()
                self.perform(job, out)
            self.whole[job, out] = time.monotonic() - began, before, self.result(job, out)
            assert before != self.result(job, out)
        return self.whole[job, out]

    def long_job(self, job):
        name = self.dice.choice(("bundle.zip", "bundle")) if job == "exporting" else "unused"
        out = self.path.parent / "out" / name
        seconds, before, after = self.left_alone(job, out)
        aimed, landed = self.tally[job]["kills"] % 2 == 0, False
        while not landed:
            self.start_afresh(job)
            watched = out.parent if job == "exporting" else self.path
            untouched, pid = watched.stat().st_mtime_ns, forked(self.perform, job, out)
            while aimed and watched.stat().st_mtime_ns == untouched and not has_ended(pid):
                time.sleep(0.0001)
            time.sleep(self.dice.uniform(0, 0.002 if aimed else seconds * 1.2))
            landed = kill(pid)
        self.tally[job]["kills"] += 1
        if faults := self.damage(job):
            return faults
        found = self.result(job, out)
        self.tally[job].update({"undone": found == before, "done": found == after})
        if found not in (before, after):
            faults.append("it was left half done")
        self.perform(job, out)
        return faults + ["doing it again gave another result"] * (self.result(job, out) != after)

    def damage(self, job):
        journal = Path(f"{self.path}-journal")
        self.tally[job]["in a commit"] += journal.exists() and any(journal.read_bytes()[:1])
        faults = list(checking.check(self.path).faults)
        return faults + [
            f for b in backups.of_file(self.path) for f in checking.check(b.path).faults
        ]

    def kill_one(self, number):
        job = JOBS[number % len(JOBS)]
        faults = self.typing(job) if job in PANES else self.long_job(job)
        self.faults += (f"Kill {number + 1}, {job}: {fault}" for fault in faults)

    def report(self):
        for job, counts in self.tally.items():
            print(f"{job:<10}", ", ".join(f"{n} {what}" for what, n in counts.most_common() if n))
        lost = sorted(loss.seconds for loss in self.losses)
        print(f"Typing lost: median {statistics.median(lost):.2f} s, most {lost[-1]:.2f} s")
        if waits := sorted(1000 * wait for loss in self.losses for wait in loss.waits):
            middle = statistics.median(waits)
            print(
                f"{len(waits)} confirmed; to Saved: median {middle:.0f} ms, most {waits[-1]:.0f} ms"
            )
        print(*self.faults, f"{len(self.faults)} faults", sep="\n")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--kills", type=int, default=240)
    parser.add_argument("--seed", type=int, default=1)
    options = parser.parse_args()
    for module in (
        "panes.translate",
        "panes.summarize",
        "panes.grade",
        "panes.compare",
        "panes.mark",
        "panes.overview",
        "dialogs.campaign.receive",
    ):
        import_module(f"annotator.gui.{module}")
    with tempfile.TemporaryDirectory() as home:
        os.environ["TMPDIR"] = tempfile.tempdir = home  # killed jobs leave temporary files
        run = Run(Path(home), options.seed)
        for number in range(options.kills):
            run.kill_one(number)
    run.report()
    sys.exit(bool(run.faults))


if __name__ == "__main__":
    main()
