"""Sentence boundaries, by offsets, so that no character of a text is lost."""

import regex
from sentencex import get_sentence_boundaries

from annotator.domain.languages import base_language


def sentence_spans(text: str, language: str) -> list[tuple[int, int]]:
    """Where each sentence starts and ends. Only white space lies between them."""
    spans = []
    for line in regex.finditer(r"[^\n]+", text):
        for found in get_sentence_boundaries(base_language(language), line[0]):
            piece = line[0][found["start_index"] : found["end_index"]]
            if piece.strip():
                start = line.start() + found["start_index"] + len(piece) - len(piece.lstrip())
                spans.append((start, start + len(piece.strip())))
    return spans


def split_sentences(text: str, language: str) -> list[str]:
    return [text[start:end] for start, end in sentence_spans(text, language)]
