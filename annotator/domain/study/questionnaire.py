"""What graders are asked about a summary, and ready-made sets of questions."""

from collections.abc import Iterable
from dataclasses import dataclass

from annotator.domain.interface import S_
from annotator.domain.study.scales import Scale, ScalePoint

OVERALL = "or"  # the key of Overall Responsiveness

_LEVELS = (S_("Very poor"), S_("Poor"), S_("Fair"), S_("Good"), S_("Very good"))
QUALITY = Scale.of(*map(ScalePoint, range(1, 6), _LEVELS))


@dataclass(frozen=True)
class Question:
    """Answers are stored under its key, so a key never gets another meaning."""

    key: str
    name: str
    help: str = ""
    scale: Scale = QUALITY
    optional: bool = False  # a grader may leave it open
    retired: bool = False  # no longer asked, but its answers keep their meaning


def key_of(name: str) -> str:
    return " ".join(name.lower().split())


def _on_quality(helps: dict[str, str]) -> tuple[Question, ...]:
    return tuple(Question(key_of(name), name, help) for name, help in helps.items())


RESPONSIVENESS = Question(
    OVERALL,
    S_("Overall"),
    S_("Content and fluency are equally important."),
    Scale.of(
        ScalePoint(
            1, S_("Very poor"), S_("Unreadable, nonsensical, or holds only trivial information.")
        ),
        ScalePoint(2, S_("Poor"), S_("Misses most of what matters, or is hard to follow.")),
        ScalePoint(3, S_("Fair"), S_("Covers some of what matters, and can be followed.")),
        ScalePoint(4, S_("Good"), S_("Covers most of what matters, and reads well.")),
        ScalePoint(
            5, S_("Very good"), S_("Covers all the important aspects in fluent, readable language.")
        ),
    ),
)

PRESETS: dict[str, tuple[Question, ...]] = {
    "responsiveness": (RESPONSIVENESS,),
    "summeval": _on_quality(
        {
            S_("Coherence"): S_("Do its sentences fit together and make sense as a whole?"),
            S_("Consistency"): S_("Is everything that it states supported by the documents?"),
            S_("Fluency"): S_("Is each sentence well written and grammatical?"),
            S_("Relevance"): S_(
                "Does it keep what matters in the documents, and leave out the rest?"
            ),
        }
    ),
    "duc": _on_quality(
        {
            S_("Grammaticality"): S_(
                "Is it free of broken sentences, stray formatting and slips of grammar or spelling?"
            ),
            S_("Non-redundancy"): S_("Does it say each thing once, without needless repeats?"),
            S_("Referential clarity"): S_(
                "Is it always clear whom or what a name or a pronoun means?"
            ),
            S_("Focus"): S_("Does every sentence belong to the subject of the summary?"),
            S_("Structure and coherence"): S_(
                "Does each sentence follow from those before it, in a sensible order?"
            ),
        }
    ),
}
PRESET_NAMES = {
    "responsiveness": "Overall responsiveness",
    "summeval": "SummEval's four questions",
    "duc": "DUC's linguistic quality",
}


def overall_and(criteria: Iterable[tuple[str, str]]) -> tuple[Question, ...]:
    """The questionnaire of a format-1 file, which lists only its criteria's names and help."""
    further = (Question(name, name[:1].upper() + name[1:], help) for name, help in criteria)
    return (RESPONSIVENESS, *further)
