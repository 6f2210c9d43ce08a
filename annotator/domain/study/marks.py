"""The names that graders give to the errors which they mark."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from annotator.domain.errors import AnnotatorError
from annotator.domain.interface import S_
from annotator.domain.study.questionnaire import key_of


@dataclass(frozen=True)
class Label:
    """A category or a severity. Marks are stored under its key, so it can be renamed."""

    key: str
    name: str
    help: str = ""


CATEGORIES = (
    Label("unsupported", S_("Not in the sources"), S_("The documents do not say this.")),
    Label("contradiction", S_("Contradicts the sources"), S_("The documents say otherwise.")),
    Label("repetition", S_("Repeats"), S_("The summary has said this already.")),
    Label("grammar", S_("Ungrammatical"), S_("Broken grammar, spelling or punctuation.")),
)
SEVERITIES = (
    Label("minor", S_("Minor"), S_("A reader is not misled or held up.")),
    Label("major", S_("Major"), S_("A reader is misled, or cannot follow.")),
)


def labels_named(names: Iterable[str], known: Sequence[Label]) -> tuple[Label, ...]:
    """A name or a key that is known keeps its label."""
    found = {key_of(word): own for own in known for word in (own.key, own.name)}
    return tuple(found.get(key_of(name), Label(key_of(name), name)) for name in names)


def check_labels(labels: Sequence[Label], noun: str) -> None:
    for own in labels:
        if not own.name.strip():
            raise AnnotatorError(f"Each {noun} needs a name.")
        if sum(it.key == own.key or key_of(it.name) == key_of(own.name) for it in labels) > 1:
            raise AnnotatorError(f'"{own.name}" is, or once was, the name of another {noun}.')
