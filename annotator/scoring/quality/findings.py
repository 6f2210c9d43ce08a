"""What is found in each sentence of the candidates. The score and its explanation both read it."""

import numpy as np
import regex
from numpy.typing import NDArray

from annotator.scoring.batch import Batch
from annotator.scoring.counting import Floats, Integers, Stream, pack, ratio, width
from annotator.scoring.quality.passages import Passages

Marks = NDArray[np.bool]

_LIST_MARK = regex.compile(r"[-*•#]|\d{1,2}[.)]\s")
_SMALL_START = regex.compile(r"[^\p{L}\p{N}]*\p{Ll}(?!\p{Ll}?\p{Lu})")  # but not eBay
_STOP = regex.compile(r"""(?r)[\p{STerm}…;\u037e|།༎។៕][\s\p{Pe}\p{Pf}\p{Pi}"'`*\p{Cf}]*""")
_NUMBER_REACH = 3  # words
_ORDER_REACH = 20  # sentences; further pairs would make the cost grow with the square
_CELLS_AT_ONCE = 1 << 20


class Findings:
    """Arrays with an entry for each of the candidates' sentences."""

    def __init__(self, batch: Batch) -> None:
        self.passages = passages = batch.shared(Passages)
        self._first = first = passages.known_sentences
        self.candidate = passages.owners[first:] - passages.known
        self.words = passages.lengths[first:]
        self.usual_words = float(np.median(passages.lengths[:first])) if first else 0.0
        sentences = passages.sentences()
        listed = np.array([bool(_LIST_MARK.match(sentence)) for sentence in sentences], bool)
        self.broken = self._broken(sentences, listed)
        self.likeness, self.place, self.like_opening = _nearest(passages)
        self.pairs, self.reversed_pairs, self.follows = self._order()
        self.triples, self.repeated_triples = self._repeats()
        self.known_word_pairs = self._known_word_pairs()
        self.numbers, self.unsupported_numbers = self._numbers(listed)

    def _per_sentence(self, sentences: Integers, values: Floats | Marks | None = None) -> Floats:
        sums = np.bincount(sentences, values, len(self.passages.lengths))
        return sums[self._first :].astype(float)

    def _broken(self, sentences: list[str], listed: Marks) -> Marks:
        """What most known sentences do is no fault: Thai has no stop, Georgian no capital."""
        small = [bool(_SMALL_START.match(sentence)) for sentence in sentences]
        unfinished = [not _STOP.match(sentence) for sentence in sentences]
        faults = np.array([listed, small, unfinished], bool)
        unusual = 2 * faults[:, : self._first].sum(axis=1) < self._first
        return np.asarray(faults[unusual, self._first :].any(axis=0))

    def _order(self) -> tuple[Floats, Floats, Floats]:
        """Each known text has a say on two sentences, as far as it has the like of both."""
        pairs, backwards, follows = np.zeros((3, len(self.candidate)))
        for gap in range(1, _ORDER_REACH + 1):
            later = gap + np.flatnonzero(self.candidate[gap:] == self.candidate[:-gap])
            if not len(later):
                break
            steps = self.place[later] - self.place[later - gap]
            say = self.likeness[later] * self.likeness[later - gap]
            for side in (later, later - gap):
                pairs[side] += (say * (steps != 0)).sum(axis=1)
                backwards[side] += (say * (steps < 0)).sum(axis=1)
            if gap == 1:
                follows[later] = np.sqrt(ratio(say, np.maximum(steps, 0))).max(axis=1)
        return pairs, backwards, follows

    def _repeats(self) -> tuple[Floats, Floats]:
        """Runs of three words, and those that came earlier in the same candidate."""
        passages = self.passages
        own = passages.sentence_of_word >= self._first
        triples = Stream(passages.words[own], passages.sentence_of_word[own]).ngrams(3)
        texts = passages.owners[triples.owners]
        _, new = np.unique(pack(triples.units, texts, width(texts)), return_index=True)
        total = self._per_sentence(triples.owners)
        return total, total - self._per_sentence(triples.owners[new])

    def _known_word_pairs(self) -> Floats:
        """A sentence's start and end count as words, so it has one more pair than words."""
        passages, count = self.passages, len(self.passages.lengths)
        padded = np.zeros(len(passages.words) + count + 1, np.int64)
        padded[np.arange(len(passages.words)) + passages.sentence_of_word + 1] = passages.words
        pairs = pack(padded[:-1], padded[1:], width(padded))
        return self._seen(pairs, np.repeat(np.arange(count), passages.lengths + 1))

    def _seen(self, units: Integers, sentences: Integers, weights: Floats | None = None) -> Floats:
        own = sentences >= self._first
        seen = np.isin(units[own], units[~own], kind="sort")
        return self._per_sentence(sentences[own], seen if weights is None else seen * weights[own])

    def _numbers(self, listed: Marks) -> tuple[Floats, Floats]:
        """A number is supported as far as the words near it are near it in a known text."""
        words, sentences = self.passages.words, self.passages.sentence_of_word
        is_number = np.array([word[:1].isdigit() for word in self.passages.vocabulary])[words]
        opens_item = listed[sentences] & (np.diff(sentences, prepend=-1) > 0)
        places = np.flatnonzero(is_number & ~opens_item)
        near = places[:, None] + np.arange(-_NUMBER_REACH, _NUMBER_REACH + 1)
        inside = (near >= 0) & (near < len(words))
        inside &= sentences.take(near, mode="clip") == sentences[places, None]
        number = np.nonzero(inside)[0]
        pairs = pack(words[places[number]], words[near[inside]], width(words))
        support = self._seen(pairs, sentences[places[number]], 1 / inside.sum(axis=1)[number])
        total = self._per_sentence(sentences[places])
        return total, np.maximum(total - support, 0)


def _nearest(passages: Passages) -> tuple[Floats, Integers, Floats]:
    """For each sentence and known text: the best cosine, where that is, and that of its first."""
    vectors = passages.by_sentence.copy()
    vectors.data = passages.rarity[vectors.indices]
    vectors.data /= np.repeat(np.sqrt(vectors.power(2).sum(axis=1)), np.diff(vectors.indptr))
    own = vectors[passages.known_sentences :].T.tocsr()
    count = own.shape[1]
    likeness, opening = np.zeros((2, count, passages.known))
    place = np.zeros(likeness.shape, np.int64)
    step = _CELLS_AT_ONCE // (count + 1) + 1
    for text in range(passages.known):
        first, end = passages.starts[text : text + 2]
        for start in range(first, end, step):
            # Rounded, so that a tie is one whichever way the sums were taken.
            cosines = (vectors[start : min(start + step, end)] @ own).toarray().round(12)
            if start == first:
                opening[:, text] = cosines[0]
            better = cosines.max(axis=0) > likeness[:, text]
            likeness[better, text] = cosines.max(axis=0)[better]
            place[better, text] = start + cosines.argmax(axis=0)[better]
    return likeness, place, opening
