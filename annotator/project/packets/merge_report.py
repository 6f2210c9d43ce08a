"""What merging one file does, in numbers and in words."""

from collections import Counter
from dataclasses import dataclass, field, replace
from pathlib import Path

from annotator.domain.bodies import Kind
from annotator.domain.interface import N_, _, ngettext, spoken
from annotator.domain.tasks.registry import TASK_TYPES
from annotator.domain.wording import counted, listed

_OUTDATED = N_(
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
        by_kind = [(self.new[k], counted(self.new[k], it.answer)) for k, it in TASK_TYPES.items()]
        answers = self.new.total()
        in_all = [(answers, ngettext("{n} answer", "{n} answers", answers))]
        found = [
            *(by_kind if spoken() == "en" else in_all),
            (n := self.drafts, ngettext("{n} draft", "{n} drafts", n)),
            (n := self.questions, ngettext("{n} question", "{n} questions", n)),
            (n := self.tasks, ngettext("{n} task", "{n} tasks", n)),
            (n := self.returned, ngettext("{n} returned row", "{n} returned rows", n)),
            (n := self.replies, ngettext("{n} reply", "{n} replies", n)),
        ]
        return listed((text for number, text in found if number), most=len(found))

    @property
    def remarks(self) -> list[str]:
        """What somebody should look at."""
        waiting = "that this file did not ask for, kept to adopt under Warnings"  # an organizer's
        found = (
            (
                n := self.stale,
                ngettext(
                    "{n} answer whose source changed",
                    "{n} answers whose source changed",
                    n,
                ),
            ),
            (
                n := self.forked,
                ngettext("{n} answer now in two versions", "{n} answers now in two versions", n),
            ),
            (
                n := self.late,
                ngettext(
                    "{n} answer kept, although reassigned or withdrawn meanwhile",
                    "{n} answers kept, although reassigned or withdrawn meanwhile",
                    n,
                ),
            ),
            (
                n := self.restored,
                ngettext(
                    "{n} answer of your own restored, which this file lacked",
                    "{n} answers of your own restored, which this file lacked",
                    n,
                ),
            ),
            (n := self.withdrawn, ngettext("{n} task withdrawn", "{n} tasks withdrawn", n)),
            (self.waiting, f"{counted(self.waiting, 'answer')} {waiting}"),
            (
                n := self.damaged,
                ngettext("{n} damaged row set aside", "{n} damaged rows set aside", n),
            ),
            (
                n := self.foreign,
                ngettext(
                    "{n} row by other people set aside", "{n} rows by other people set aside", n
                ),
            ),
            (self.outdated, _(_OUTDATED)),
        )
        return [text for number, text in found if number]

    @property
    def outcome(self) -> str:
        nothing = _("no new answers") if self.changed else _("nothing new")
        said = _("new: {news}", news=self.news) if self.news else nothing
        known = ngettext("{n} answer already there", "{n} answers already there", self.known)
        return f"{said}; {known}" if self.known else said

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
