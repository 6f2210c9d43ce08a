"""What a metric is given: candidates that share their references, prepared once."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from typing import TYPE_CHECKING, Any, TypeVar, cast

from annotator.domain.study.scoring import ScoringSettings
from annotator.text.sentences import sentence_spans

if TYPE_CHECKING:
    from annotator.scoring.vectors import Vectors

T = TypeVar("T")


@dataclass(frozen=True)
class Batch:
    """At least one candidate, and a reference or a source. `vectors` is set if needed."""

    candidates: Sequence[str]
    references: Sequence[str]
    language: str
    settings: ScoringSettings
    vectors: "Vectors | None" = None
    by_line: bool = True
    """Whether a line is a sentence. Otherwise the sentence splitter decides."""
    sources: Sequence[str] = ()
    _prepared: dict[Any, Any] = field(default_factory=dict, init=False, repr=False)

    @property
    def texts(self) -> list[str]:
        """The references, then the candidates. Arrays with an entry for each text follow this."""
        return [*self.references, *self.candidates]

    def shared(self, prepare: Callable[..., T], *arguments: object) -> T:
        """`prepare(self, *arguments)`, computed once however many metrics ask for it."""
        key = (prepare, *arguments)
        if key not in self._prepared:
            self._prepared[key] = prepare(self, *arguments)
        return cast(T, self._prepared[key])


@lru_cache(maxsize=256)
def sentences_of(text: str, language: str) -> list[tuple[int, int]]:
    """Several metrics ask for a text's sentences, and ask again with each set of references."""
    return sentence_spans(text, language)
