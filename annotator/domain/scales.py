"""What grades and ratings mean."""

from dataclasses import dataclass


@dataclass(frozen=True)
class ScalePoint:
    value: int
    name: str
    meaning: str


GRADES = (
    ScalePoint(1, "Very poor", "Unreadable, nonsensical, or holds only trivial information."),
    ScalePoint(2, "Poor", "Misses most of what matters, or is hard to follow."),
    ScalePoint(3, "Fair", "Covers some of what matters, and can be followed."),
    ScalePoint(4, "Good", "Covers most of what matters, and reads well."),
    ScalePoint(5, "Very good", "Covers all the important aspects in fluent, readable language."),
)

POOR = 2
RATINGS = (
    ScalePoint(1, "Unacceptable", "Needs restructuring as a whole; a few moves would not mend it."),
    ScalePoint(POOR, "Poor", "Loses the thread in places; a few moves would make it acceptable."),
    ScalePoint(3, "Acceptable", "Makes sense and needs no revision, though it could read better."),
    ScalePoint(4, "Perfect", "No other order would be better."),
)


@dataclass(frozen=True)
class Criterion:
    """A further question that graders answer from 1 to 5."""

    name: str
    question: str


BUILT_IN_CRITERIA = (
    Criterion("informativeness", "How well does it capture the key points of the documents?"),
    Criterion("relevance", "Do its details agree with the documents?"),
    Criterion("fluency", "Is each sentence well written and grammatical?"),
    Criterion("coherence", "Do its sentences fit together and make sense as a whole?"),
)
