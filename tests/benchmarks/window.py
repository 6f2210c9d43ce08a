"""How quickly the window answers, on the 2011 corpus and on ten times it.

Run `xvfb-run -a python -m tests.benchmarks.window` on Linux. Each measurement is made in a new
process with the real window, and a step ends when the window has painted.
"""

import json
import os
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from dataclasses import replace
from pathlib import Path

from tests.benchmarks.markdown import print_table

STARTS = 15
BARE = """
import sqlalchemy
from PySide6.QtWidgets import QApplication, QMainWindow
app = QApplication([])
window = QMainWindow()
window.resize(1366, 768)
window.show()
while not window.windowHandle().isExposed():
    app.processEvents()
window.repaint()
print(flush=True)
"""
OURS = """
import os, sys
from PySide6.QtWidgets import QApplication
from annotator.cli import main

def until_painted(app):
    [window] = [w for w in app.topLevelWidgets() if w.isVisible()]
    while not window.windowHandle().isExposed():
        app.processEvents()
    window.repaint()
    print(flush=True)
    os._exit(0)

QApplication.exec = until_painted
main()
"""


def build_corpus(path, times):
    from annotator.formats.files.reading import collect
    from annotator.formats.multiling.reading import read_corpus
    from annotator.project.importing.multiling import import_corpus
    from annotator.project.ordering import sentence_sets, set_sentences
    from annotator.project.topics import topics
    from tests.campaign import new_project
    from tests.conftest import OUTSIDE_DATA

    corpus = read_corpus(collect([OUTSIDE_DATA / "multiling2011"]))

    def copy(record, n):
        """With a text of its own, so that no cache serves it."""
        text = {"text": f"{record.text}\nx{n}"} if hasattr(record, "text") else {}
        return replace(record, topic=f"{record.topic}x{n}", **text) if n else record

    parts = ("documents", "models", "summaries", "grades")
    copies = {p: [copy(r, n) for n in range(times) for r in getattr(corpus, p)] for p in parts}
    with new_project(path, (), (240, 250)) as project:
        import_corpus(project, replace(corpus, **copies))
        for topic in topics.all_topics(project):
            sentence_sets.add_set(
                project, set_sentences.extracted(project, topic.id, "en"), ["RO", "CO"]
            )


def build_long_document(path):
    """1,000 sentences to translate, and 50,000 in the memory, made of the corpus's words."""
    import random

    from annotator.domain.catalogue import MemoryEntry
    from tests.campaign import add_topic, new_project
    from tests.conftest import OUTSIDE_DATA

    files = sorted((OUTSIDE_DATA / "multiling2011" / "SourceTexts").glob("*.english"))
    words = [w for file in files for w in file.read_text("utf-8", "replace").split() if w.isalpha()]
    chance = random.Random(1)

    def sentence():
        return " ".join(chance.choices(words, k=chance.randint(8, 35))).capitalize() + "."

    sentences = [sentence() for _ in range(1000)]
    sources = [f"So {text}" for text in sentences] + [sentence() for _ in range(49_000)]
    with new_project(path) as project, project.write() as tx:
        add_topic(project, texts=["\n".join(sentences)])
        tx.put(MemoryEntry(str(n), "fr", s, s.upper(), "Imported") for n, s in enumerate(sources))


def start_seconds(script, *arguments):
    began = time.perf_counter()
    with subprocess.Popen(
        [sys.executable, "-c", script, *arguments], stdout=subprocess.PIPE
    ) as app:
        assert app.stdout.readline()
        return time.perf_counter() - began


def measured(name, path):
    command = [sys.executable, "-m", "tests.benchmarks.window_steps", name, path]
    return json.loads(subprocess.run(command, stdout=subprocess.PIPE, check=True).stdout)


def in_a_process(function, *arguments):
    """So that this process stays small: a child's peak memory starts from its parent's."""
    import multiprocessing

    builder = multiprocessing.Process(target=function, args=arguments)
    builder.start()
    builder.join()
    assert builder.exitcode == 0


def main(folder):
    os.environ["ANNOTATOR_DATA"] = str(folder / "data")
    shutil.rmtree(folder / "data", ignore_errors=True)
    columns, copy = [], folder / "copy.multiling"
    for times in (1, 10):
        if not (path := folder / f"{times}.multiling").exists():
            in_a_process(build_corpus, path, times)
        shutil.copy(path, copy)
        pairs = [(start_seconds(OURS, "open", copy), start_seconds(BARE)) for _ in range(STARTS)]
        ours, bare = (statistics.median(side) * 1000 for side in zip(*pairs, strict=True))
        found = {"Start until painted, ms": ours, "A bare window, ms": bare}
        columns.append(found | measured("annotating", copy) | measured("scoring", copy))
    rows = [(name, *(f"{column[name]:.0f}" for column in columns)) for name in columns[0]]
    print_table("The window", ["Measure", "2011 corpus", "Ten times it"], rows)
    if not (path := folder / "long.multiling").exists():
        in_a_process(build_long_document, path)
    long = measured("long_document", shutil.copy(path, copy))
    rows = [(name, f"{value:.0f}") for name, value in long.items()]
    print_table("1,000 sentences and a memory of 50,000", ["Measure", "Result"], rows)


if __name__ == "__main__":
    # A folder, if one is given, keeps the projects for the next run.
    with tempfile.TemporaryDirectory() as temporary:
        main(Path(sys.argv[1] if len(sys.argv) > 1 else temporary))
