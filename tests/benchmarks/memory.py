"""A memory of 50,000 entries, and a long diff: `python -m tests.benchmarks.memory`."""

import random
import threading
import time

from rapidfuzz import fuzz, process

from annotator.text.diff import word_diff
from annotator.text.sentences import split_sentences
from annotator.text.translation.matching import Memory
from tests.benchmarks.markdown import print_table
from tests.conftest import OUTSIDE_DATA
from tests.text.corpus2011 import mixed_pool

ENTRIES = 50_000


def beside_typing(step, jobs):
    """Runs the jobs on a worker, while this thread notes its longest wait for the interpreter."""
    times, longest = [], 0

    def work():
        for job in jobs:
            started = time.perf_counter()
            job()
            times.append(time.perf_counter() - started)

    worker = threading.Thread(target=work)
    last = time.perf_counter()
    worker.start()
    while worker.is_alive():
        time.sleep(0.001)
        longest, last = max(longest, time.perf_counter() - last), time.perf_counter()
    times.sort()
    return [step, *(f"{1000 * t:.1f}" for t in (times[len(times) // 2], times[-1], longest))]


def main():
    rng = random.Random(0)
    real = [s for a in mixed_pool(OUTSIDE_DATA)[0] for s in split_sentences(a.text, "en")]
    words = " ".join(real).split()

    def edited(text):
        return " ".join(rng.choice(words) if rng.random() < 0.2 else w for w in text.split())

    sources = [edited(rng.choice(real)) for _ in range(ENTRIES)]
    entries = [(source, f"{source[::-1]} {n}", "") for n, source in enumerate(sources)]
    queries, old = rng.sample(real, 100), " ".join(words[:10_000])
    new, memory = edited(old), Memory(entries)
    steps = {
        "Building": [lambda: Memory(entries)],
        "Matches": [lambda q=q: memory.matches(q) for q in queries],
        "Matches by rapidfuzz alone": [
            lambda q=q: process.extract(q, sources, scorer=fuzz.ratio) for q in queries[:20]
        ],
        "Concordance": [lambda q=q: memory.concordance(q[:30]) for q in queries[:20]],
        "Diff of 10,000 words": [lambda: word_diff(old, new)],
    }
    columns = ["Step", "Median ms", "Worst ms", "Longest wait of another thread, ms"]
    print_table(
        f"{len(memory):,} entries", columns, [beside_typing(*step) for step in steps.items()]
    )


if __name__ == "__main__":
    main()
