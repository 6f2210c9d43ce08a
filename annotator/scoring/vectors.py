"""Word vectors, as the meaning-based algorithms see them. Importing this loads no NumPy."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING

from annotator.domain.errors import AnnotatorError

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

    Matrix = NDArray[np.float32]

HOW_TO_GET = 'Get them in the window under Tools > Word vectors, or with "annotator vectors get".'


@dataclass(frozen=True, eq=False)
class Vectors:
    name: str  # goes into signatures, so it differs whenever the numbers do
    look_up: Callable[[Sequence[str]], Matrix]  # a row a token; zeros where it has no vector

    @classmethod
    def from_words(cls, name: str, table: Mapping[str, Sequence[float]]) -> Vectors:
        """Vectors held in memory, by token."""
        import numpy as np

        missing = [0.0] * len(next(iter(table.values())))

        def look_up(words: Sequence[str]) -> Matrix:
            rows = [table.get(word, missing) for word in words]
            return np.array(rows, np.float32).reshape(len(words), len(missing))

        return cls(name, look_up)

    def unit_rows(self, words: Sequence[str]) -> Matrix:
        """The words' vectors at length 1, so that their products are cosines."""
        import numpy as np

        rows = self.look_up(words)
        lengths = np.linalg.norm(rows, axis=1, keepdims=True)
        unit: Matrix = rows / lengths.clip(min=np.finfo(np.float32).tiny)
        return unit

    def weights(self, words: Sequence[str], targets: Sequence[str]) -> Matrix:
        """Each word's weight against each target: 1 if the same, else the cosine, at least 0."""
        import numpy as np

        # Two words can share a vector. Staying under 1 lets the exact match win.
        under_one = np.nextafter(np.float32(1), np.float32(0))
        table: Matrix = np.clip(self.unit_rows(words) @ self.unit_rows(targets).T, 0, under_one)
        rows = {word: row for row, word in enumerate(words)}
        table[np.equal.outer([rows[w] for w in words], [rows.get(t, -1) for t in targets])] = 1
        return table


def required(vectors: Vectors | None, purpose: str) -> Vectors:
    if vectors is None:
        raise AnnotatorError(f"{purpose} needs word vectors. {HOW_TO_GET}")
    return vectors
