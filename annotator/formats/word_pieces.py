"""Splits a token into the pieces of a SentencePiece unigram vocabulary.

The tokenizers library gives the same pieces, but takes most of a second to load this vocabulary.
"""

import unicodedata
from pathlib import Path

import msgspec

_WORD_START = "▁"
_LONGEST_PIECE = 16
_LONGEST_WORD = 200


class _Vocabulary(msgspec.Struct):
    pieces: list[str]
    scores: list[float]  # log probabilities


def write_vocabulary(tokenizer_file: Path, path: Path) -> None:
    entries = msgspec.json.decode(tokenizer_file.read_bytes())["model"]["vocab"]
    vocabulary = _Vocabulary([piece for piece, _ in entries], [score for _, score in entries])
    path.write_bytes(msgspec.json.encode(vocabulary))


class WordPieces:
    def __init__(self, path: Path) -> None:
        vocabulary = msgspec.json.decode(path.read_bytes(), type=_Vocabulary)
        self._ids = {piece: number for number, piece in enumerate(vocabulary.pieces)}
        self._scores = vocabulary.scores

    def split(self, token: str) -> tuple[int, ...]:
        """The likeliest pieces, by Viterbi. Unknown characters and endless runs give none."""
        if len(token) > _LONGEST_WORD:
            return ()
        # Case folding turns the Greek final sigma into a spelling that the model never saw.
        written = token[:-1] + "ς" if token[1:].endswith("σ") else token
        text = _WORD_START + unicodedata.normalize("NFKC", written)
        best: dict[int, tuple[float, tuple[int, ...]]] = {0: (0.0, ())}
        for start in range(len(text)):
            if start not in best:
                continue
            score, pieces = best.pop(start)
            for end in range(start + 1, min(start + _LONGEST_PIECE, len(text)) + 1):
                if (piece := self._ids.get(text[start:end])) is not None:
                    total = score + self._scores[piece]
                    if end not in best or total > best[end][0]:
                        best[end] = total, (*pieces, piece)
        return best[len(text)][1] if best else ()
