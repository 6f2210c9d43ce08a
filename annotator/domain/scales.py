"""What grades and ratings mean."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Level:
    value: int
    name: str
    meaning: str


GRADES = (
    Level(1, "Very poor", "Unreadable, nonsensical, or holds only trivial information."),
    Level(2, "Poor", "Misses most of what matters, or is hard to follow."),
    Level(3, "Fair", "Covers some of what matters, and can be followed."),
    Level(4, "Good", "Covers most of what matters, and reads well."),
    Level(5, "Very good", "Covers all the important aspects in fluent, readable language."),
)

POOR = 2
RATINGS = (
    Level(1, "Unacceptable", "Needs restructuring as a whole; a few moves would not mend it."),
    Level(POOR, "Poor", "Loses the thread in places; a few moves would make it acceptable."),
    Level(3, "Acceptable", "Makes sense and needs no revision, though it could read better."),
    Level(4, "Perfect", "No other order would be better."),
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
