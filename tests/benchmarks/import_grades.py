"""`import` of 90,000 grades: 100 topics, 10 languages, 30 systems and 3 graders.

Run `python -m tests.benchmarks.import_grades FOLDER [OTHER_ANNOTATOR]`, on Linux or macOS.
Another version's program is measured beside this one, on the same files.
"""

import random
import shutil
import sys
from itertools import product
from pathlib import Path

from tests.benchmarks.large_study import LANGUAGES, cost
from tests.benchmarks.markdown import print_table


def write_files(folder):
    draw, topics = random.Random(1), [f"M{n:03}" for n in range(100)]
    words = [f"word{n}" for n in range(5000)]
    places = [",".join(it) for it in product(topics, LANGUAGES, (f"ID{n}" for n in range(30)))]
    tables = {
        "topics": ("code", topics),
        "summaries": (
            "topic,language,system,text",
            (f"{place},{' '.join(draw.choices(words, k=245))}" for place in places),
        ),
        "grades": (
            "topic,language,system,grader,grade",
            (f"{place},{grader},{draw.randint(1, 5)}" for place in places for grader in "ABC"),
        ),
    }
    for name, (header, rows) in tables.items():
        with (folder / f"{name}.csv").open("w", encoding="utf-8") as file:
            file.writelines(f"{row}\n" for part in ([header], rows) for row in part)


def main(folder, *others):
    folder.mkdir(exist_ok=True)
    write_files(folder)
    programs, rows = [(sys.executable, "-m", "annotator"), *((other,) for other in others)], []
    for number, program in enumerate(programs):
        base, file = folder / f"base{number}.multiling", folder / "graded.multiling"
        if not base.exists():
            cost(*program, "new", base)
            cost(*program, "import", base, folder / "topics.csv", "--kind", "corpus")
            cost(*program, "import", base, folder / "summaries.csv", "--kind", "summaries")
        shutil.copy(base, file)
        command = (*program, "import", file, folder / "grades.csv", "--kind", "grades")
        first, again = ("{:.1f} s, {:.0f} MB".format(*cost(*command)) for _ in range(2))
        rows.append(["The other" if number else "This version", first, again])
    print_table("Processor time and peak memory", ["Program", "Import", "Again"], rows)


if __name__ == "__main__":
    main(Path(sys.argv[1]), *sys.argv[2:])
