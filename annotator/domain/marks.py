"""The names that graders give to the errors which they mark."""

from dataclasses import dataclass

from annotator.domain.interface import S_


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
