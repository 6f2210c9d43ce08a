"""Reads a generated dump, beside a peer: lxml and mwparserfromhell's `strip_code` on its pages.

Run as `python -m tests.benchmarks.read_dump [ARTICLES]`.
"""

import resource
import sys
import tempfile
import time
from pathlib import Path

import mwparserfromhell
from lxml import etree

from annotator.formats.articles.reading import read_articles
from annotator.formats.files.reading import collect
from tests.wikinews_dump import write_dump


def ours(path):
    return sum(1 for _ in read_articles(collect([path]), ["en"], note=lambda remark: None))


def peer(path):
    articles = 0
    for _, page in etree.iterparse(path, tag="{*}page"):
        markup = page.findtext("{*}revision/{*}text")
        if page.findtext("{*}ns") == "0" and "{{publish}}" in markup:
            articles += bool(mwparserfromhell.parse(markup).strip_code())
        page.clear()
    return articles


def main(articles=25_000):
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "dump.xml")
        write_dump(path, articles)
        print(f"{articles:,} articles, {path.stat().st_size / 1e6:.0f} MB")
        for read in (ours, peer):
            start, busy = time.perf_counter(), time.process_time()
            found = read(path)
            peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1000
            print(
                f"{read.__name__}: {found:,} in {time.perf_counter() - start:.1f} s "
                f"({time.process_time() - busy:.1f} s of CPU), peak so far {peak:.0f} MB"
            )


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
