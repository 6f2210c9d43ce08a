"""The longest common subsequences behind ROUGE-L, bit-parallel.

All reference sentences lie in one Python integer, a bit for each word, with a guard bit between
sentences. One addition then advances the LCS table of every reference sentence by one candidate
word. The walk back runs the other way, but a carry only travels upwards, so it
works on mirrored integers, where one addition moves the cursor of every sentence.
"""

from functools import cache
from itertools import pairwise

import numpy as np

from annotator.scoring.counting import Floats, Integers, firsts
from annotator.scoring.vocabulary import Words

_MIRRORED_BYTES = bytes(int(f"{byte:08b}"[::-1], 2) for byte in range(256))
_from_bytes = int.from_bytes


class _References:
    def __init__(self, words: list[int], places: list[int], vocabulary: int) -> None:
        self.size = places[-1] // 8 + 2
        self.matches, self.mirrored = [0] * vocabulary, [0] * vocabulary
        top = self.size * 8 - 1
        for word, place in zip(words, places, strict=True):
            self.matches[word] |= 1 << place
            self.mirrored[word] |= 1 << top - place
        self.everywhere, self.mirrored_everywhere = sum(self.matches), sum(self.mirrored)
        self.last_words = self.mirrored_everywhere & ~(self.mirrored_everywhere << 1)

    def marks(self, sentence: tuple[int, ...]) -> int:
        """The words, mirrored, that each reference sentence's LCS with this sentence uses."""
        matches, everywhere, size = self.matches, self.everywhere, self.size
        flat, row = everywhere, self.mirrored_everywhere  # where the LCS does not grow
        rows = []
        for word in sentence:
            if growing := flat & matches[word]:
                flat = ((flat + growing) | (flat ^ growing)) & everywhere
                row = _from_bytes(flat.to_bytes(size, "little").translate(_MIRRORED_BYTES))
            rows.append(row)
        cursors, marks = self.last_words, 0
        for match in map(self.mirrored.__getitem__, reversed(sentence)):
            droppable = (rows.pop() | match) ^ match if match else rows.pop()
            cursors = ((droppable + cursors) | droppable) ^ droppable
            if taken := cursors & match:
                marks |= taken
                cursors += taken
        return marks


def subsequence_hits(words: Words, references: int) -> Floats:
    """Each candidate's ROUGE-L hits, summed over the references."""
    count = len(words.lengths) - references
    units, owners, sentences, size = _shared(words, references)
    split = int(np.searchsorted(owners, references))
    if not split:
        return np.zeros(count)
    places = np.arange(split) + np.cumsum(firsts(sentences[:split]))
    table = _References(units[:split].tolist(), places.tolist(), size)

    marks, listed, candidate = [0] * count, tuple(units.tolist()), (owners - references).tolist()
    starts = split + np.flatnonzero(firsts(sentences[split:]))
    marks_of = cache(table.marks)  # extractive systems pick the same sentences
    for start, end in pairwise([*starts.tolist(), len(units)]):
        marks[candidate[start]] |= marks_of(listed[start:end])

    bits = np.frombuffer(b"".join(own.to_bytes(table.size) for own in marks), np.uint8)
    who, used = np.nonzero(np.unpackbits(bits).reshape(count, -1)[:, places])
    cells = (owners[used] * count + who) * size + units[used]
    marked = np.bincount(cells, minlength=references * count * size)
    held = np.bincount((owners[split:] - references) * size + units[split:], None, count * size)
    hits = np.minimum(marked.reshape(references, -1), held)
    return np.asarray(hits.reshape(references, count, size).sum(axis=(0, 2)), float)


def _shared(words: Words, references: int) -> tuple[Integers, Integers, Integers, int]:
    """Without the words that change no LCS, and with the rest numbered anew.

    Those are the references' that no candidate has, and all but the first in a candidate's run of
    words that no reference has.
    """
    units, owners = words.stream.units, words.stream.owners
    sides = np.zeros((2, units.max(initial=0) + 1), bool)
    sides[(owners >= references).astype(int), units] = True
    both = sides.all(axis=0)
    numbers: Integers = np.where(both, np.cumsum(both), 0)[units]
    kept = (numbers > 0) | ((owners >= references) & (np.roll(numbers, 1) > 0))
    return numbers[kept], owners[kept], words.sentences[kept], int(both.sum()) + 1
