"""The longest common subsequences behind ROUGE-L, bit-parallel.

All reference sentences lie in one Python integer, a bit for each word, with a guard bit between
sentences. One addition then advances the LCS table of every reference sentence by one candidate
word (Hyyrö, 2004). The walk back runs the other way, but a carry only travels upwards, so it
works on mirrored integers, where one addition moves the cursor of every sentence.
"""

from collections import defaultdict
from itertools import pairwise

import numpy as np

from annotator.scoring.counting import Floats
from annotator.scoring.vocabulary import Words

_MIRRORED_BYTES = bytes(int(f"{byte:08b}"[::-1], 2) for byte in range(256))


class _References:
    def __init__(self, words: list[int], places: list[int]) -> None:
        self.size = places[-1] // 8 + 2
        self.matches: defaultdict[int, int] = defaultdict(int)
        for word, place in zip(words, places, strict=True):
            self.matches[word] |= 1 << place
        self.mirrored = defaultdict(int, {w: self.mirror(m) for w, m in self.matches.items()})
        self.everywhere = sum(self.matches.values())
        self.last_words = self.mirror(self.everywhere & ~(self.everywhere >> 1))

    def mirror(self, bits: int) -> int:
        return int.from_bytes(bits.to_bytes(self.size, "little").translate(_MIRRORED_BYTES))

    def marks(self, sentence: list[int]) -> int:
        """The words, mirrored, that each reference sentence's LCS with this sentence uses."""
        flat = self.everywhere  # where the LCS does not grow along the reference
        rows = []
        for word in sentence:
            match = self.matches[word]
            growing = flat & match
            flat = ((flat + growing) | (flat ^ growing)) & self.everywhere
            rows.append((self.mirror(flat ^ (flat & match)), self.mirrored[word]))
        cursors, marks = self.last_words, 0
        for droppable, match in reversed(rows):
            cursors = ((droppable + cursors) | droppable) ^ droppable
            taken = cursors & match
            marks |= taken
            cursors += taken
        return marks


def subsequence_hits(words: Words, references: int) -> Floats:
    """Each candidate's ROUGE-L hits, summed over the references."""
    units, owners = words.stream.units, words.stream.owners
    hits = np.zeros(len(words.lengths) - references)
    split = int(words.lengths[:references].sum())
    if split in (0, len(units)):
        return hits
    places = np.arange(split) + words.sentences[:split] + 1
    table = _References(units[:split].tolist(), places.tolist())

    marks = [0] * len(hits)
    starts = split + np.flatnonzero(np.diff(words.sentences[split:], prepend=-1, append=-1))
    for start, end in pairwise(starts.tolist()):
        marks[owners[start] - references] |= table.marks(units[start:end].tolist())

    size = int(units.max()) + 1
    slots = owners[:split] * size + units[:split]
    for index, marked in enumerate(marks):
        used = np.unpackbits(np.frombuffer(marked.to_bytes(table.size), np.uint8))[places]
        counts = np.bincount(slots, used, references * size).reshape(references, size)
        held = np.bincount(units[owners == references + index], minlength=size)
        hits[index] = np.minimum(counts, held).sum()
    return hits
