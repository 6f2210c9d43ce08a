"""Event sequences: groups of articles that are about one thing and unfold in time."""

import datetime
from dataclasses import dataclass
from itertools import pairwise
from typing import TYPE_CHECKING, Any

from annotator.domain.progress import Progress, quietly
from annotator.text.pool.similarity import PoolIndex

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

_KEY_TERMS = 6
_SEARCH_TERMS = 20  # an article's heaviest terms, by which its neighbours are found
_MOST_HOLDERS = 1000  # a term that is heavy in more articles than this names no event
_BLOCK = 500
_SAME_ARTICLE = 0.95
_MOST_FADING = 0.4
_HALF_FADED_DAYS = 365
_LEAST_COHESION = 0.08
_JOINING_SHARE = 0.7
_LEAST_DAYS = 3
_LARGEST = 3  # times the size asked for


@dataclass(frozen=True)
class Suggestion:
    articles: tuple[str, ...]  # by date
    terms: tuple[str, ...]
    first: datetime.date | None  # None where no article is dated
    last: datetime.date | None


def suggest_topics(
    index: PoolIndex, size: int = 10, progress: Progress = quietly
) -> list[Suggestion]:
    """Groups of at least `size` articles, the closest knit first. No article is in two."""
    import numpy as np

    if len(index.ids) < size:
        return []
    neighbours, density = _neighbours(index.vectors, size, progress)
    free = np.ones(len(index.ids), bool)
    tried = np.zeros(len(index.ids), bool)
    days = np.array([date.toordinal() if date else np.nan for date in index.dates])
    groups = []
    for done, seed in enumerate(np.argsort(-density, kind="stable")):
        if done % 50 == 0:
            progress("Grouping the articles", done / len(index.ids))
        near = neighbours[seed][free[neighbours[seed]]]
        if tried[seed] or not free[seed] or len(near) < size - 1:
            continue
        rows = np.array([seed, *near])
        members, cohesion = _grow(_closeness(index.vectors[rows], days[rows]), size)
        group = rows[members].tolist()
        if cohesion >= _LEAST_COHESION and _unfolds([index.dates[row] for row in group]):
            free[group] = False
            groups.append((-cohesion, group))
        tried[group[: size // 2]] = True  # they would grow much the same group
    return [_described(index, group) for _, group in sorted(groups)]


def _neighbours(
    vectors: Any, size: int, progress: Progress
) -> "tuple[list[NDArray[np.intp]], NDArray[np.float64]]":
    """Each article's nearest others, and how near the first `size` of them are."""
    import numpy as np

    heavy = _heaviest(vectors)
    by_term = heavy.T.tocsr()
    neighbours, density = [], np.zeros(vectors.shape[0])
    for first in range(0, vectors.shape[0], _BLOCK):
        progress("Comparing the articles", first / vectors.shape[0])
        block = heavy[first : first + _BLOCK] @ by_term
        for row, (start, end) in enumerate(pairwise(block.indptr), first):
            others, scores = block.indices[start:end], block.data[start:end]
            scores[others == row] = 0
            best = _top(scores, (_LARGEST + 1) * size)
            best = best[scores[best] > 0]
            neighbours.append(others[best])
            density[row] = np.log(scores[best[: size - 1]]).mean() if len(best) else -np.inf
    return neighbours, density


def _heaviest(vectors: Any) -> Any:
    import numpy as np

    heavy = vectors.copy()
    holders = np.bincount(heavy.indices, minlength=heavy.shape[1])
    heavy.data[holders[heavy.indices] < 2] = 0
    for start, end in pairwise(heavy.indptr):
        weights = heavy.data[start:end]
        if len(weights) > _SEARCH_TERMS:
            weights[weights.argpartition(-_SEARCH_TERMS)[:-_SEARCH_TERMS]] = 0
    heavy.eliminate_zeros()
    holders = np.bincount(heavy.indices, minlength=heavy.shape[1])
    heavy.data[holders[heavy.indices] > _MOST_HOLDERS] = 0
    heavy.eliminate_zeros()
    return heavy


def _top(scores: "NDArray[np.float32]", count: int) -> "NDArray[np.intp]":
    best = (-scores).argpartition(count)[:count] if len(scores) > count else scores.argsort()
    return best[(-scores[best]).argsort(kind="stable")]


def _closeness(vectors: Any, days: "NDArray[np.float64]") -> "NDArray[np.float64]":
    """Cosines, lowered for articles far apart in time. No article is close to itself or a copy."""
    import numpy as np

    cosines = (vectors @ vectors.T).toarray()
    apart = np.nan_to_num(np.abs(days - days[:, None]))
    closeness = cosines * (1 - _MOST_FADING * apart / (apart + _HALF_FADED_DAYS))
    closeness[cosines >= _SAME_ARTICLE] = -np.inf
    return np.asarray(closeness)


def _grow(closeness: "NDArray[np.float64]", size: int) -> tuple[list[int], float]:
    """From the first row, adds the row that is on average closest to those taken.

    Returns them with their cohesion: the mean closeness at which the first `size` joined.
    """
    import numpy as np

    members, sums, links = [0], closeness[0].copy(), list[float]()
    while len(members) < _LARGEST * size:
        best = int(sums.argmax())
        link = float(sums[best]) / len(members)
        if link <= 0 or (len(members) >= size and link < _JOINING_SHARE * np.mean(links or [0])):
            break
        members.append(best)
        links.append(link)
        sums += closeness[best]
    return members, float(np.mean(links[: size - 1] or [1])) if len(members) >= size else 0


def _unfolds(dates: list[datetime.date | None]) -> bool:
    """Undated articles get the benefit of the doubt."""
    return len(set(dates) - {None}) + dates.count(None) >= min(_LEAST_DAYS, len(dates))


def _described(index: PoolIndex, rows: list[int]) -> Suggestion:
    vectors = index.vectors[rows]
    weights = vectors.sum(axis=0) * vectors.sign().sum(axis=0)
    held = weights.nonzero()[0]
    terms = dict.fromkeys(index.terms[held[term]] for term in _top(weights[held], _KEY_TERMS))
    rows = sorted(rows, key=lambda row: (index.dates[row] or datetime.date.max, row))
    dates = [date for row in rows if (date := index.dates[row])]
    return Suggestion(
        tuple(index.ids[row] for row in rows),
        tuple(terms),
        min(dates, default=None),
        max(dates, default=None),
    )
