"""Aligning the 600 translations of 2011, beside nltk: `python -m tests.benchmarks.alignment`."""

import time
from collections import Counter, defaultdict
from statistics import fmean

from annotator.text.sentences import sentence_spans
from annotator.text.translation.alignment import Link, align
from tests.benchmarks.markdown import print_table
from tests.conftest import OUTSIDE_DATA
from tests.text.corpus2011 import LANGUAGES, numbers_in_place, pairs


def by_nltk(source, spans, target, language):
    """Plain Gale-Church on the same sentences, with lengths scaled by the document's ratio."""
    from nltk.translate.gale_church import align_blocks

    pieces = sentence_spans(target, language)
    lengths, others = ([end - start for start, end in side] for side in (spans, pieces))
    ratio = sum(lengths) / sum(others)
    linked = defaultdict(list)
    for i, j in align_blocks(lengths, [length * ratio for length in others]):
        linked[i] += pieces[j]
    places = [linked[i] or [0] for i in range(len(spans))]
    return [Link((i,), min(held), max(held)) for i, held in enumerate(places)]


ALIGNERS = {
    "With numbers": align,
    "Number cue off": lambda *given: align(*given, use_numbers=False),
    "nltk": by_nltk,
}


def main():
    rows, seconds = [], Counter()
    for language in LANGUAGES:
        cases = [(s, sentence_spans(s, "en"), t) for s, t in pairs(OUTSIDE_DATA, language)]
        shares = []
        for name, aligner in ALIGNERS.items():
            started = time.process_time()
            aligned = [(*case, aligner(*case, language)) for case in cases]
            seconds[name] += time.process_time() - started
            placed = [right for case in aligned for right in numbers_in_place(*case)]
            shares.append(f"{fmean(placed):.1%}")
        rows.append([language, len(placed), *shares])
    rows.append(["CPU seconds, imports included", "", *(f"{s:.1f}" for s in seconds.values())])
    print_table("Numbers that lie in the linked sentence", ["Language", "Numbers", *ALIGNERS], rows)


if __name__ == "__main__":
    main()
