"""A batch's sentences, words and word pieces.

A piece is four characters of a word with a space at each end, so forms of one word share most of
theirs in any language, with no stemmer.
"""

import numpy as np
from scipy.sparse import csr_array

from annotator.scoring.batch import Batch, sentences_of
from annotator.scoring.counting import Floats, Integers, characters
from annotator.text.numbering import NumberedTokens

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
        spans = [sentences_of(text, batch.language) for text in self.texts]
        places = [(n, span) for n, own in enumerate(spans) for span in own]
        lines = "\n".join(self.texts[n][start:end] for n, (start, end) in places)
        found = NumberedTokens(lines, batch.language)
        # Only what has a word is a sentence, and the word 0 stands for a sentence's edge.
        worded, self.sentence_of_word = np.unique(found.lines, return_inverse=True)
        self.words, self.vocabulary = found.numbers + 1, ["", *found.vocabulary()]
        self.lengths = np.bincount(self.sentence_of_word)
        self.spans: list[list[Span]] = [[] for _ in self.texts]
        for n, span in map(places.__getitem__, worded.tolist()):
            self.spans[n].append(span)
        self.starts: Integers = np.cumsum([0, *map(len, self.spans)])
        """The number of each text's first sentence, and then the number of sentences."""
        self.known_sentences = int(self.starts[self.known])
        self.owners = np.repeat(np.arange(len(self.texts)), np.diff(self.starts))

        shape = len(worded), len(self.vocabulary)
        words = _table(self.sentence_of_word, self.words, shape)
        self.by_sentence = _held(words @ _pieces(self.vocabulary))
        shape = len(self.texts), len(worded)
        texts = _table(self.owners, np.arange(len(worded)), shape)
        self.by_text = _held(texts @ self.by_sentence)
        holding = self.by_sentence[: self.known_sentences].sum(axis=0)
        self.rarity: Floats = np.log((self.known_sentences + 1) / (holding + 0.5))

    def sentences(self) -> list[str]:
        texts = zip(self.texts, self.spans, strict=True)
        return [text[start:end] for text, spans in texts for start, end in spans]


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
