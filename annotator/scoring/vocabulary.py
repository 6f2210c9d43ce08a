"""A batch's words as integers, for ROUGE and BLEU."""

from collections import defaultdict
from dataclasses import dataclass
from itertools import count

import numpy as np

from annotator.scoring.batch import Batch, sentences_of
from annotator.scoring.counting import Integers, Stream
from annotator.scoring.overlap import Overlap, Sequences
from annotator.text.folding import AS_WRITTEN
from annotator.text.numbering import NumberedTokens
from annotator.text.words import counted_forms


@dataclass(frozen=True)
class Words:
    stream: Stream
    sentences: Integers
    """For each word, the number of its sentence, counted through all the texts."""
    lengths: Integers
    """For each text, how many words it has."""


def read_words(batch: Batch) -> Words:
    texts = batch.texts
    if not batch.by_line:
        texts = [
            "\n".join(text[a:b] for a, b in sentences_of(text, batch.language)) for text in texts
        ]
    text, language = "\n".join(texts), batch.language
    if batch.settings.tokens == "ascii":
        # To ROUGE-1.5.5 any other character ends a word, as the "?" in its place does.
        text, language = text.encode("ascii", "replace").decode(), AS_WRITTEN
    found = NumberedTokens(text, language)
    units, sentences = found.numbers, found.lines
    if batch.settings.stem or batch.settings.stop_words:
        forms = counted_forms(found.vocabulary(), batch.language, batch.settings)
        merged = defaultdict(count(1).__next__, {"": 0})
        units = np.array(list(map(merged.__getitem__, forms)), np.int64)[units]
        units, sentences = units[units > 0], sentences[units > 0]
    owners = np.repeat(np.arange(len(texts)), [text.count("\n") + 1 for text in texts])[sentences]
    return Words(Stream(units, owners), sentences, np.bincount(owners, minlength=len(texts)))


def word_sequences(batch: Batch) -> Sequences:
    return Sequences(batch.shared(read_words).stream, batch)


def word_ngrams(batch: Batch, order: int) -> Overlap:
    return batch.shared(word_sequences).ngrams(order)
