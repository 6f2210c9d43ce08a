"""The app's own copy of word vectors: a folder of arrays that are memory-mapped.

Vectors of whole words are found by a sorted hash of the token, so no word list is ever loaded.
Vectors of word pieces are averaged over a token's pieces.
"""

import hashlib
import unicodedata
from collections.abc import Callable, Iterable, Sequence
from functools import lru_cache
from pathlib import Path
from typing import Any

import msgspec
import numpy as np
from numpy.typing import NDArray

from annotator.domain.progress import Progress
from annotator.text.tokens import token_spans

Matrix = NDArray[np.float32]
LookUp = Callable[[Sequence[str]], Matrix]

WORD_FILES = ("keys.npy", "matrix.npy")
PIECE_FILES = ("matrix.npy", "pieces.json", "scales.npy")
_EMBEDDINGS = "embeddings.word_embeddings.weight"
_BLOCK = 10_000
_REMEMBERED_WORDS = 50_000


def write_words(
    entries: Iterable[tuple[str, Matrix]], language: str, folder: Path
) -> tuple[int, int]:
    """Keeps each word that is one token, and returns the count and the dimensions.

    Of words that differ only in case the first wins, which in these files is the commonest.
    """
    rows: dict[int, bytes] = {}
    for word, vector in entries:
        spans = token_spans(word, language)
        if len(spans) == 1 and spans[0][1:] == (0, len(word)):
            key, length = _key(spans[0][0]), np.linalg.norm(vector)
            if length and key not in rows:
                rows[key] = (vector / length).astype(np.float16).tobytes()
    if not rows:
        return 0, 0
    keys = sorted(rows)
    matrix = np.frombuffer(b"".join(rows[key] for key in keys), np.float16).reshape(len(keys), -1)
    np.save(folder / "keys.npy", np.array(keys, np.uint64))
    np.save(folder / "matrix.npy", matrix)
    return len(keys), matrix.shape[1]


def write_pieces(model: Path, folder: Path, progress: Progress) -> tuple[int, int]:
    """Keeps a transformer's input embeddings, less their mean, at one byte a number."""
    from safetensors import safe_open

    with safe_open(model / "model.safetensors", "np") as tensors:
        embeddings = tensors.get_slice(_EMBEDDINGS)
        count, dimensions = embeddings.get_shape()
        blocks = [slice(start, min(start + _BLOCK, count)) for start in range(0, count, _BLOCK)]
        mean = sum(embeddings[block].sum(axis=0, dtype=np.float64) for block in blocks) / count
        matrix, scales = np.empty((count, dimensions), np.int8), np.empty(count, np.float32)
        for block in blocks:
            progress("Making a compact copy", block.start / count)
            centred = embeddings[block] - mean
            scales[block] = np.abs(centred).max(axis=1).clip(min=1e-12) / 127
            matrix[block] = np.rint(centred / scales[block, None])
    np.save(folder / "matrix.npy", matrix)
    np.save(folder / "scales.npy", scales)
    write_vocabulary(model / "tokenizer.json", folder / "pieces.json")
    return count, dimensions


def open_words(folder: Path) -> LookUp:
    keys, matrix = _mapped(folder / "keys.npy"), _mapped(folder / "matrix.npy")

    def look_up(words: Sequence[str]) -> Matrix:
        wanted = np.array([_key(word) for word in words], np.uint64)
        places = np.searchsorted(keys, wanted).clip(max=len(keys) - 1)
        rows: Matrix = matrix[places].astype(np.float32)
        rows[keys[places] != wanted] = 0
        return rows

    return look_up


def open_pieces(folder: Path) -> LookUp:
    matrix, scales = _mapped(folder / "matrix.npy"), _mapped(folder / "scales.npy")
    pieces = lru_cache(_REMEMBERED_WORDS)(WordPieces(folder / "pieces.json").split)

    def look_up(words: Sequence[str]) -> Matrix:
        split = [pieces(word) for word in words]
        counts = np.array([len(ids) for ids in split], np.intp)
        ids = np.array([piece for word in split for piece in word], np.intp)
        starts = np.cumsum(counts) - counts
        rows = np.zeros((len(words), matrix.shape[1]), np.float32)
        for place in range(counts.max(initial=0)):
            reaching = np.flatnonzero(counts > place)
            chosen = ids[starts[reaching] + place]
            rows[reaching] += matrix[chosen] * scales[chosen, None]
        rows /= counts.clip(min=1)[:, None]
        return rows

    return look_up


def _mapped(path: Path) -> NDArray[Any]:
    return np.asarray(np.load(path, mmap_mode="r", allow_pickle=False))


def _key(token: str) -> int:
    return int.from_bytes(hashlib.blake2b(token.encode(), digest_size=8).digest())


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
