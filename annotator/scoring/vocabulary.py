"""A batch's words as integers, for ROUGE and BLEU."""

from dataclasses import dataclass
from itertools import chain

import numpy as np

from annotator.domain.scoring import ScoringSettings
from annotator.scoring.batch import Batch
from annotator.scoring.counting import Integers, Stream, Tally
from annotator.text.sentences import split_sentences
from annotator.text.tokens import ascii_tokens, tokens
from annotator.text.words import counted_forms


@dataclass(frozen=True)
class Words:
    stream: Stream
    sentences: Integers
    """For each word, the number of its sentence, counted through all the texts."""
    lengths: Integers
    """For each text, how many words it has."""


def tokenise(text: str, settings: ScoringSettings) -> list[str]:
    return ascii_tokens(text) if settings.tokens == "ascii" else tokens(text)


def read_words(batch: Batch) -> Words:
    texts = [
        text.split("\n") if batch.by_line else split_sentences(text, batch.language)
        for text in batch.texts
    ]
    sentences = [tokenise(sentence, batch.settings) for sentence in chain.from_iterable(texts)]
    words = counted_forms(list(chain.from_iterable(sentences)), batch.language, batch.settings)
    number = {word: index for index, word in enumerate(dict.fromkeys(["", *words]))}
    units = np.fromiter(map(number.__getitem__, words), np.int64, len(words))
    sentence = np.repeat(np.arange(len(sentences)), list(map(len, sentences)))[units > 0]
    owners = np.repeat(np.arange(len(texts)), list(map(len, texts)))[sentence]
    lengths = np.bincount(owners, minlength=len(texts))
    return Words(Stream(units[units > 0], owners), sentence, lengths)


def word_ngrams(batch: Batch, order: int) -> Tally:
    return Tally(batch.shared(read_words).stream.ngrams(order), batch)
