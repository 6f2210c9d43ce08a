"""The longest common subsequences behind ROUGE-L, bit-parallel.

All reference sentences lie in one Python integer, a bit for each word, with a guard bit between
sentences. One addition then advances the LCS table of every reference sentence by one candidate
word. The walk back runs the other way, but a carry only travels upwards, so it
works on mirrored integers, where one addition moves the cursor of every sentence.
"""

from itertools import pairwise

import numpy as np

from annotator.scoring.counting import Floats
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
        self.everywhere = sum(self.matches)
        mirrored = sum(self.mirrored)
        self.last_words = mirrored & ~(mirrored << 1)

    def marks(self, sentence: list[int]) -> int:
        """The words, mirrored, that each reference sentence's LCS with this sentence uses."""
        flat = self.everywhere  # where the LCS does not grow along the reference
        rows = []
        match = 1
        for word in sentence:
            previous, match = match, self.matches[word]
            if not (match or previous):
                continue  # a run of words that no reference holds acts like one such word
            growing = flat & match
            flat = ((flat + growing) | (flat ^ growing)) & self.everywhere
            row = (flat ^ (flat & match)).to_bytes(self.size, "little")
            rows.append((_from_bytes(row.translate(_MIRRORED_BYTES)), self.mirrored[word]))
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
    size = int(units.max()) + 1
    table = _References(units[:split].tolist(), places.tolist(), size)

    marks = [0] * len(hits)
    starts = split + np.flatnonzero(np.diff(words.sentences[split:], prepend=-1, append=-1))
    for start, end in pairwise(starts.tolist()):
        marks[owners[start] - references] |= table.marks(units[start:end].tolist())

    slots = owners[:split] * size + units[:split]
    for index, marked in enumerate(marks):
        used = np.unpackbits(np.frombuffer(marked.to_bytes(table.size), np.uint8))[places]
        counts = np.bincount(slots, used, references * size).reshape(references, size)
        held = np.bincount(units[owners == references + index], minlength=size)
        hits[index] = np.minimum(counts, held).sum()
    return hits
