"""Sentences out of documents, and back into a summary of the right length."""

from collections.abc import Iterable

from annotator.domain.languages import is_unspaced
from annotator.domain.study.length import LengthRule
from annotator.text.length import cut, measure
from annotator.text.sentences import split_sentences


def distinct_sentences(texts: Iterable[str], language: str) -> list[str]:
    """The texts' sentences in order. Follow-up articles repeat some, which are taken once."""
    return list(dict.fromkeys(s for text in texts for s in split_sentences(text, language)))


def join(sentences: Iterable[str], language: str) -> str:
    return ("" if is_unspaced(language) else " ").join(sentences)


def fill(sentences: Iterable[str], language: str, rule: LengthRule) -> str:
    """The leading sentences that fit. One is cut only if the text is too short without it."""
    text = ""
    for sentence in sentences:
        longer = join([text, sentence], language) if text else sentence
        if measure(longer, rule.unit) > rule.maximum:
            enough = measure(text, rule.unit) >= rule.minimum
            return text if enough else cut(longer, rule.maximum, rule.unit).rstrip()
        text = longer
    return text
