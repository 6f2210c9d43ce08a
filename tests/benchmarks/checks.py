"""The checks over the aligned 2011 translations: `python -m tests.benchmarks.checks [KIND...]`.

Prints how many warnings each kind gives, and a seeded sample of the kinds named, to be read.
"""

import random
import sys
import time
from collections import Counter, defaultdict

from annotator.text.sentences import sentence_spans
from annotator.text.translation.alignment import align
from annotator.text.translation.checks import CHECKS, check
from tests.benchmarks.markdown import print_table
from tests.conftest import OUTSIDE_DATA
from tests.text.corpus2011 import LANGUAGES, pairs

SAMPLE = 25


def segments(language):
    for source, target in pairs(OUTSIDE_DATA, language):
        spans = sentence_spans(source, "en")
        for link in align(source, spans, target, language):
            if link.sources:
                start, end = spans[link.sources[0]][0], spans[link.sources[-1]][1]
                yield source[start:end], target[link.start : link.end]


def main(kinds):
    warnings, seconds, checked = defaultdict(list), 0, 0
    for language in LANGUAGES:
        earlier = defaultdict(list)
        for source, target in segments(language):
            started = time.process_time()
            issues = check(source, target, "en", language, other_translations=earlier[source])
            seconds, checked = seconds + time.process_time() - started, checked + 1
            earlier[source].append(target)
            for issue in issues:
                warnings[issue.kind].append((language, issue.message, source, target))
    counts = {kind: Counter(row[0] for row in warnings[kind]) for kind in CHECKS}
    print_table(
        f"Warnings in {checked:,} segments, {1000 * seconds / checked:.2f} ms each",
        ["Kind", *LANGUAGES, "All"],
        [[kind, *map(c.__getitem__, LANGUAGES), c.total()] for kind, c in counts.items()],
    )
    for kind in kinds:
        print(f"\n{CHECKS[kind]}")
        for row in random.Random(0).sample(warnings[kind], min(SAMPLE, len(warnings[kind]))):
            print(*row, sep="\n    ")


if __name__ == "__main__":
    main(sys.argv[1:])
