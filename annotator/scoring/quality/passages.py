"""A batch's sentences, words and word pieces.

A piece is four characters of a word with a space at each end, so forms of one word share most of
theirs in any language, with no stemmer.
"""

from collections import defaultdict
from functools import lru_cache
from itertools import chain, count

import numpy as np
from scipy.sparse import csr_array

from annotator.scoring.batch import Batch
from annotator.scoring.counting import Floats, Integers, characters
from annotator.text.sentences import sentence_spans
from annotator.text.tokens import tokens_by_line

Span = tuple[int, int]
_PIECE = 4


class Passages:
    """The texts are the references, the sources, then the candidates; the first two are *known*.

    Pieces are weighted by the known sentences alone, so no candidate changes another's score.
    """

    def __init__(self, batch: Batch) -> None:
        self.texts = [*batch.references, *batch.sources, *batch.candidates]
        self.references = len(batch.references)
        self.known = self.references + len(batch.sources)
        self.guides = self.references or self.known
        """So many texts say what a summary should hold: the references, or else the sources."""
        self.spans, by_text = zip(*(_read(t, batch.language) for t in self.texts), strict=True)
        sentences = list(chain.from_iterable(by_text))
        self.starts: Integers = np.cumsum([0, *map(len, by_text)])
        """The number of each text's first sentence, and then the number of sentences."""
        self.known_sentences = int(self.starts[self.known])
        self.owners = np.repeat(np.arange(len(self.texts)), np.diff(self.starts))
        self.lengths = np.fromiter(map(len, sentences), np.int64, len(sentences))

        numbers: defaultdict[str, int] = defaultdict(count(1).__next__)
        self.words = np.fromiter(map(numbers.__getitem__, chain(*sentences)), np.int64)
        self.vocabulary = ["", *numbers]
        self.sentence_of_word = np.repeat(np.arange(len(sentences)), self.lengths)

        shape = len(sentences), len(self.vocabulary)
        words = _table(self.sentence_of_word, self.words, shape)
        self.by_sentence = _held(words @ _pieces(self.vocabulary))
        shape = len(self.texts), len(sentences)
        texts = _table(self.owners, np.arange(len(sentences)), shape)
        self.by_text = _held(texts @ self.by_sentence)
        holding = self.by_sentence[: self.known_sentences].sum(axis=0)
        self.rarity: Floats = np.log((self.known_sentences + 1) / (holding + 0.5))

    def sentences(self) -> list[str]:
        texts = zip(self.texts, self.spans, strict=True)
        return [text[start:end] for text, spans in texts for start, end in spans]


@lru_cache(maxsize=64)
def _read(text: str, language: str) -> tuple[list[Span], list[list[str]]]:
    """The sentences that have words. Sources come again with each set of references."""
    spans = sentence_spans(text, language)
    words = tokens_by_line("\n".join(text[start:end] for start, end in spans), language)
    return [span for span, own in zip(spans, words, strict=False) if own], list(filter(None, words))


def _pieces(vocabulary: list[str]) -> csr_array:
    grams = characters([f" {word} ".ljust(_PIECE) for word in vocabulary]).ngrams(_PIECE)
    distinct, columns = np.unique(grams.units, return_inverse=True)
    return _table(grams.owners, columns, (len(vocabulary), len(distinct)))


def _table(rows: Integers, columns: Integers, shape: tuple[int, int]) -> csr_array:
    return csr_array((np.ones(len(rows)), (rows, columns)), shape=shape)


def _held(counts: csr_array) -> csr_array:
    """1 for each piece that a row holds."""
    counts.data[:] = 1
    return counts
