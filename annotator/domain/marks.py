"""The names that graders give to the errors which they mark."""

from dataclasses import dataclass

from annotator.domain.interface import N_


@dataclass(frozen=True)
class Label:
    """A category or a severity. Marks are stored under its key, so it can be renamed."""

    key: str
    name: str
    help: str = ""


CATEGORIES = (
    Label("unsupported", N_("Not in the sources"), N_("The documents do not say this.")),
    Label("contradiction", N_("Contradicts the sources"), N_("The documents say otherwise.")),
    Label("repetition", N_("Repeats"), N_("The summary has said this already.")),
    Label("grammar", N_("Ungrammatical"), N_("Broken grammar, spelling or punctuation.")),
)
SEVERITIES = (
    Label("minor", N_("Minor"), N_("A reader is not misled or held up.")),
    Label("major", N_("Major"), N_("A reader is misled, or cannot follow.")),
)
