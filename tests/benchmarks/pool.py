"""A pool of 25,000 generated articles, through the real command and a real project file.

Run as `python -m tests.benchmarks.pool [ARTICLES]`, on Linux or macOS. The search's peer is a plain
scan of the stored texts, and the opening's an empty project.
"""

import os
import resource
import statistics
import sys
import tempfile
import time
from pathlib import Path

from annotator.domain.catalogue import ArticleText
from annotator.project.records.handle import Project
from annotator.project.topics import article_pool, checklist, topic_suggestions
from annotator.project.topics.article_pool import Query
from tests.benchmarks.markdown import print_table
from tests.campaign import new_project, run_process
from tests.wikinews_dump import EVENT_SIZE, write_dump

MEGABYTE = 1_000_000 if sys.platform == "darwin" else 1_000  # in the unit of `ru_maxrss`


def timed(job, repeats=1):
    """The result, and the median milliseconds by the clock and of the processor."""
    times = []
    for _ in range(repeats):
        started, busy = time.perf_counter(), time.process_time()
        result = job()
        times.append((time.perf_counter() - started, time.process_time() - busy))
    return result, [round(1000 * statistics.median(each)) for each in zip(*times, strict=True)]


def importing(folder, size):
    dump, path = folder / "dump.xml", folder / "pool.multiling"
    write_dump(dump, size)
    new_project(path).close()
    done, took = timed(lambda: run_process("import", path, dump, "--kind", "articles"))
    used = resource.getrusage(resource.RUSAGE_CHILDREN)
    figures = [
        f"{took[0] / 1000:.1f}",
        f"{used.ru_utime + used.ru_stime:.1f}",
        used.ru_maxrss // MEGABYTE,
        *(file.stat().st_size // 1_000_000 for file in (dump, path)),
    ]
    columns = ["Seconds", "CPU seconds", "Peak MB", "Dump MB", "Project MB"]
    print_table(done.stdout.strip(), columns, [figures])
    return path


def scan(project, word):
    with project.read() as tx:
        return [text for text in tx.values(ArticleText, "text") if word in text.casefold()]


def searching(project):
    oldest = article_pool.search(project, Query(until=article_pool.period("2006", ["en"])[1]))[-1]
    place = oldest.categories[-1]
    queries = {
        "Everything": Query(),
        "A rare word": Query(place),
        "A common word": Query("officials"),
        "Three words": Query("earthquake rescue storm"),
        "Two letters, found nowhere": Query("qq"),
        "Two common letters": Query("in"),
        "A word in one year": Query("vaccine", "", *article_pool.period("2010", ["en"])),
        "A rare category": Query(category=place),
        "Duplicates": Query(flagged="duplicate"),
    }
    rows = []
    for name, query in queries.items():
        found, took = timed(lambda query=query: article_pool.search(project, query), 5)
        rows.append([name, len(found), *took])
    found, took = timed(lambda: scan(project, place.casefold()))
    print_table(
        "Search", ["Query", "Found", "ms", "CPU ms"], [*rows, ["Peer: a scan", len(found), *took]]
    )


def finding(project, size):
    finder = topic_suggestions.TopicFinder()
    groups, suggesting = timed(lambda: finder.suggest(project))
    _, ranking = timed(lambda: finder.more_like(project, groups[0].articles[:2]), 3)
    rows = [
        [f"Index and suggest: {len(groups):,} of {size // EVENT_SIZE:,} events", *suggesting],
        ["More like these, once indexed", *ranking],
    ]
    print_table("Finding topics", ["Step", "ms", "CPU ms"], rows)


def opening(path):
    with Project.open(path) as project:
        return checklist.of_topics(project), article_pool.count(project)


def main(size=25_000):
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        os.environ["ANNOTATOR_DATA"] = name
        path, empty = importing(folder, size), folder / "empty.multiling"
        new_project(empty).close()
        rows = [
            [each.stem, *timed(lambda each=each: opening(each), 9)[1]] for each in (path, empty)
        ]
        print_table("Opening, with the list of topics", ["Project", "ms", "CPU ms"], rows)
        with Project.open(path) as project:
            finding(project, size)
            searching(project)


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
