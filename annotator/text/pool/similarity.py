"""How alike the articles of the pool are: the cosine of their TF-IDF vectors."""

import datetime
from array import array
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from itertools import chain, pairwise
from operator import length_hint
from typing import Any

import regex

from annotator.domain.progress import Progress, quietly
from annotator.text.tokens import tokens
from annotator.text.words import stems, stop_words

_HAN = regex.compile(r"\p{Han}")
_TITLE_WEIGHT = 3
_LONGEST_REMEMBERED = 30


@dataclass(frozen=True)
class PoolArticle:
    id: str
    title: str
    text: str
    date: datetime.date | None = None
    categories: tuple[str, ...] = ()


class PoolIndex:
    """Keeps no text, so the articles may be streamed in."""

    def __init__(
        self, articles: Iterable[PoolArticle], language: str, progress: Progress = quietly
    ) -> None:
        from scipy.sparse import csr_array

        self.ids: list[str] = []
        self.dates: list[datetime.date | None] = []
        vocabulary = _Vocabulary(language)
        columns, counts, starts = array("i"), array("f"), array("i", [0])
        total = length_hint(articles)
        for done, article in enumerate(articles):
            if done % 200 == 0:
                progress("Reading the articles", done / total if total else None)
            terms = vocabulary.count(article)
            columns.extend(terms)
            counts.extend(terms.values())
            starts.append(len(columns))
            self.ids.append(article.id)
            self.dates.append(article.date)
        self.terms = vocabulary.spellings
        self._rows = {article: row for row, article in enumerate(self.ids)}
        # A sparse matrix with a row of length 1 for each article, and a column for each term.
        self.vectors = csr_array((counts, columns, starts), shape=(len(self.ids), len(self.terms)))
        _weigh(self.vectors)

    def more_like(self, ids: Iterable[str], limit: int) -> list[tuple[str, float]]:
        """The other articles that are closest to the centroid of these, with their cosines."""
        import numpy as np

        rows = [self._rows[article] for article in ids if article in self._rows]
        centroid = self.vectors[rows].sum(axis=0)
        scores = self.vectors @ centroid / (np.linalg.norm(centroid) or 1)
        scores[rows] = 0
        best = np.argsort(-scores, kind="stable")[:limit]
        return [(self.ids[row], float(scores[row])) for row in best if scores[row] > 0]


def _weigh(counts: Any) -> None:
    """gensim's "ltc" weights, applied to the whole matrix in place: by row is far slower."""
    import numpy as np
    from gensim.models.tfidfmodel import smartirs_wglobal, smartirs_wlocal

    articles, terms = counts.shape
    idfs = smartirs_wglobal(np.bincount(counts.indices, minlength=terms), articles, "t")
    counts.data = smartirs_wlocal(counts.data, "l") * idfs.astype(np.float32)[counts.indices]
    lengths = np.sqrt(counts.power(2).sum(axis=1))
    counts.data /= np.repeat(lengths, np.diff(counts.indptr))


class _Vocabulary(dict[str, tuple[int, ...]]):
    """The terms in each piece of text between spaces, worked out once for each piece."""

    def __init__(self, language: str) -> None:
        self._language = language
        self._ignored = stop_words(language)
        self._columns: dict[str, int] = {}
        self.spellings: list[str] = []

    def count(self, article: PoolArticle) -> Counter[int]:
        pieces = article.title.split() * _TITLE_WEIGHT + article.text.split()
        counts = Counter(chain.from_iterable(map(self.__getitem__, pieces)))
        counts.update(self._column(f"[{name.casefold()}]", name) for name in article.categories)
        return counts

    def __missing__(self, piece: str) -> tuple[int, ...]:
        found = tokens(piece, self._language)
        words = [w for w in found if len(w) > 1 and not w.isdigit() and w not in self._ignored]
        terms = tuple(map(self._column, stems(words, self._language), words))
        if _HAN.search(piece):  # pairs of characters stand in for Chinese words
            pairs = [a + b for a, b in pairwise(found) if _HAN.match(a) and _HAN.match(b)]
            terms += tuple(map(self._column, pairs, pairs))
        if len(piece) <= _LONGEST_REMEMBERED:
            self[piece] = terms
        return terms

    def _column(self, term: str, spelling: str) -> int:
        column = self._columns.setdefault(term, len(self._columns))
        if column == len(self.spellings):
            self.spellings.append(spelling)
        return column
