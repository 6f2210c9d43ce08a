"""What merging one file does, in numbers and in words."""

from collections import Counter
from dataclasses import dataclass, field, replace
from pathlib import Path

from annotator.domain.bodies import Kind
from annotator.domain.tasks.registry import TASK_TYPES
from annotator.domain.wording import counted, listed

_OUTDATED = (
    "its tasks and texts were not taken, because you have those of a later packet. If the "
    "organizer has only just made it, send your work back and ask for another"
)


@dataclass
class MergeReport:
    """Answers are counted by slot, however many revisions each one took."""

    path: Path
    person: str = ""
    refusal: str = ""
    new: Counter[Kind] = field(default_factory=Counter)  # submitted answers
    known: int = 0
    stale: int = 0
    forked: int = 0
    late: int = 0
    drafts: int = 0
    questions: int = 0
    damaged: int = 0
    foreign: int = 0
    waiting: int = 0  # for tasks that the project did not give to the sender
    # These are of a volunteer's file only.
    returned: int = 0
    restored: int = 0  # their own answers, which came back in a newer packet
    tasks: int = 0
    withdrawn: int = 0
    replies: int = 0
    outdated: bool = False  # its tasks differ from those of a later packet, which stay
    changed: bool = False

    @property
    def news(self) -> str:
        """For example "12 grades and 1 question"."""
        found = [(self.new[kind], task_type.answer) for kind, task_type in TASK_TYPES.items()]
        found += [(self.drafts, "draft"), (self.questions, "question"), (self.tasks, "task")]
        found += [(self.returned, "returned row"), (self.replies, "reply")]
        return listed((counted(number, noun) for number, noun in found if number), most=len(found))

    @property
    def remarks(self) -> list[str]:
        """What somebody should look at."""
        found = (
            (self.stale, "answer", "stale, since the source has changed"),
            (self.forked, "answer", "now in two versions"),
            (self.late, "answer", "kept, although reassigned or withdrawn meanwhile"),
            (self.restored, "answer", "of your own restored, which this file lacked"),
            (self.withdrawn, "task", "withdrawn"),
            (
                self.waiting,
                "answer",
                "that this file did not ask for, kept to adopt under Warnings",
            ),
            (self.damaged, "damaged row", "set aside"),
            (self.foreign, "row", "by other people set aside"),
        )
        said = [f"{counted(number, noun)} {what}" for number, noun, what in found if number]
        return said + [_OUTDATED] * self.outdated

    @property
    def outcome(self) -> str:
        nothing = "no new answers" if self.changed else "nothing new"
        known = f"; {counted(self.known, 'answer')} already there" if self.known else ""
        return (f"new: {self.news}" if self.news else nothing) + known

    @property
    def adoption(self) -> str:
        taken = f"Adopted {self.news}" if self.news else "Adopted no new answers"
        said = [f"{taken} from {self.person}", *replace(self, waiting=0, late=0).remarks]
        if self.waiting:
            said.append(
                f"No place yet for {counted(self.waiting, 'answer')}: this file lacks the text or "
                "the scale that was answered, or the work would judge its own author"
            )
        return " ".join(f"{part}." for part in said)

    def __str__(self) -> str:
        if self.refusal:
            return self.refusal
        return f"{self.path.name} ({self.person}): {'; '.join([self.outcome, *self.remarks])}."
