"""`annotator score` on the 2011 corpus, and on 100 topics, 10 languages and 30 systems.

Run `python -m tests.benchmarks.score_command FOLDER [OTHER_ANNOTATOR]`, on an idle Linux machine.
The projects stay in FOLDER for the next run. Another version's program is measured beside this
one, with the metrics that both have.
"""

import multiprocessing
import os
import shutil
import subprocess
import sys
import time
from contextlib import suppress
from pathlib import Path

from tests.benchmarks.large_study import METRICS, build, cost
from tests.benchmarks.markdown import print_table
from tests.conftest import OUTSIDE_DATA


def resident(pid):
    """The megabytes that a process and its children hold now."""
    with suppress(OSError):
        pages = int(Path(f"/proc/{pid}/statm").read_text().split()[1])
        children = Path(f"/proc/{pid}/task/{pid}/children").read_text().split()
        return pages * os.sysconf("SC_PAGE_SIZE") / 1e6 + sum(map(resident, children))
    return 0


def score(program, file, *options):
    command = [*program, "score", file, *options]
    started, peak = time.perf_counter(), 0
    process = subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
    while not (ended := os.wait4(process.pid, os.WNOHANG))[0]:
        peak = max(peak, resident(process.pid))
        time.sleep(0.05)
    _, status, used = ended
    assert status == 0, command
    seconds, busy = time.perf_counter() - started, used.ru_utime + used.ru_stime
    return f"{seconds:.1f} s, {busy:.1f} processor s, {peak:.0f} MB"


def unscored(folder, programs):
    """For each program, the 2011 corpus and the large study in files that it made itself."""
    if not (corpus := folder / "corpus").exists():
        builder = multiprocessing.Process(target=build, args=(folder / "built.multiling",))
        builder.start()
        builder.join()
        cost(*programs[0], "export", folder / "built.multiling", corpus, "--format", "multiling")
    for name, source in (("2011", OUTSIDE_DATA / "multiling2011"), ("Large", corpus)):
        files = [folder / f"unscored-{name}-{n}.multiling" for n in range(len(programs))]
        for program, file in zip(programs, files, strict=True):
            if not file.exists():
                cost(*program, "new", file)
                cost(*program, "import", file, source)
        yield name, files


def main(folder, *others):
    folder.mkdir(exist_ok=True)
    programs = [(sys.executable, "-m", "annotator"), *((other,) for other in others)]
    rows, copy = [], folder / "scored.multiling"
    for name, files in unscored(folder, programs):
        cold, cached = [f"{name}, cold"], [f"{name}, cached"]
        for program, file in zip(programs, files, strict=True):
            cold.append(score(program, shutil.copy(file, copy), *METRICS))
            cached.append(score(program, copy, *METRICS))
        everything = score(programs[0], shutil.copy(files[0], copy))
        rows += [
            cold,
            cached,
            [f"{name}, with quality and coverage", everything, *"–" * len(others)],
        ]
    columns = ["Run", "This version", *["The other"] * len(others)]
    print_table("Time, and the peak memory of all its processes together", columns, rows)


if __name__ == "__main__":
    main(Path(sys.argv[1]), *sys.argv[2:])
