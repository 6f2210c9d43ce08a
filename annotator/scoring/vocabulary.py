"""A batch's words as integers, for ROUGE and BLEU."""

from collections import defaultdict
from dataclasses import dataclass
from itertools import chain, count

import numpy as np

from annotator.scoring.batch import Batch
from annotator.scoring.counting import Integers, Stream, UnitCounts
from annotator.text.folding import AS_WRITTEN
from annotator.text.sentences import split_sentences
from annotator.text.tokens import tokens_by_line
from annotator.text.words import counted_forms


@dataclass(frozen=True)
class Words:
    stream: Stream
    sentences: Integers
    """For each word, the number of its sentence, counted through all the texts."""
    lengths: Integers
    """For each text, how many words it has."""


def read_words(batch: Batch) -> Words:
    texts = [
        text.split("\n") if batch.by_line else split_sentences(text, batch.language)
        for text in batch.texts
    ]
    sentences = _tokenise(list(chain.from_iterable(texts)), batch)
    units = _number(list(chain.from_iterable(sentences)), batch)
    sentence = np.repeat(np.arange(len(sentences)), list(map(len, sentences)))[units > 0]
    owners = np.repeat(np.arange(len(texts)), list(map(len, texts)))[sentence]
    lengths = np.bincount(owners, minlength=len(texts))
    return Words(Stream(units[units > 0], owners), sentence, lengths)


def _tokenise(sentences: list[str], batch: Batch) -> list[list[str]]:
    text = "\n".join(sentences)
    if batch.settings.tokens == "ascii":
        # To ROUGE-1.5.5 any other character ends a word, as the "?" in its place does.
        return tokens_by_line(text.encode("ascii", "replace").decode(), AS_WRITTEN)
    return tokens_by_line(text, batch.language)


def _number(words: list[str], batch: Batch) -> Integers:
    """A number from 1 for each word, the same for words that count alike; 0 for a stop word."""
    numbers: defaultdict[str, int] = defaultdict(count(1).__next__)
    units = np.fromiter(map(numbers.__getitem__, words), np.int64, len(words))
    if not (batch.settings.stem or batch.settings.stop_words):
        return units
    forms = counted_forms(list(numbers), batch.language, batch.settings)
    merged = defaultdict(count(1).__next__, {"": 0})
    return np.array([0, *map(merged.__getitem__, forms)])[units]


def word_ngrams(batch: Batch, order: int) -> UnitCounts:
    return UnitCounts(batch.shared(read_words).stream.ngrams(order), batch)
