"""Volunteers' questions about an item, and the organizer's replies."""

from dataclasses import dataclass, replace

from annotator.domain.bodies import Inquiry, Kind
from annotator.domain.catalogue import Person, Reply, Term
from annotator.domain.errors import AnnotatorError
from annotator.domain.interface import N_, _
from annotator.domain.work import Answer, Revision, Slot
from annotator.project.campaign import conflicts
from annotator.project.records import labels, slots, work
from annotator.project.records.handle import Project

GRANTED = N_("Done, as you asked.")


@dataclass(frozen=True)
class Exchange:
    id: str
    asker: str
    time: str
    about: Slot | None
    inquiry: Inquiry
    reply: str

    @property
    def term(self) -> Term | None:
        wanted = self.inquiry.term
        return (
            Term(self.about.language, *wanted)
            if self.about and wanted and all(wanted[:2])
            else None
        )

    @property
    def is_wish(self) -> bool:
        """Whether it asks for a change that the organizer can make with one click."""
        return bool(self.term or (self.inquiry.sentences and self.inquiry.texts))

    @property
    def question(self) -> str:
        if term := self.term:
            wish = _("Please add to the glossary: {term}", term=f"{term.source} → {term.target}")
            return f"{wish}\n{term.note}".strip()
        if not self.is_wish:
            return self.inquiry.text
        if len(self.inquiry.sentences) > 1:
            wish = _("Please join two source sentences:")
        elif len(self.inquiry.texts) > 1:
            wish = _("Please split the source sentence:")
        else:
            wish = _("Please correct the source sentence:")
        return "\n".join((wish, *self.inquiry.texts))


def ask(project: Project, person_id: str, about: Slot, text: str) -> None:
    if not text.strip():
        raise AnnotatorError(_("Write a question first."))
    put(project, person_id, about, Inquiry(text=text.strip()))


def put(project: Project, person_id: str, about: Slot, inquiry: Inquiry) -> None:
    # Questions replace nothing, so a person's slot is the list of all of them.
    log = Answer(slots.personal_slot(Kind.QUESTION, person_id))
    asked = log.revised(replace(inquiry, about=about.id), person_id, submitted=True)
    with project.write() as tx:
        work.add_slots(tx, [about, log.slot])
        work.append(tx, asked.heads)


def exchanges(project: Project, **asker: str) -> list[Exchange]:
    """Questions in the order of asking. `owner=` keeps one person's."""
    with project.read() as tx:
        logs = tx.values(Slot, "id", kind=Kind.QUESTION, **asker)
        asked = [(r, r.read(Inquiry)) for r in tx.all(Revision, "time id", slot_id=logs)]
        about = tx.by_id(Slot, id=[question.about for _revision, question in asked])
        names = dict(tx.rows(Person, "id name"))
        replies = dict(tx.rows(Reply, "question_id text"))
    return [
        Exchange(
            r.id, names.get(r.author, ""), r.time, about.get(q.about), q, replies.get(r.id, "")
        )
        for r, q in asked
    ]


def reply(project: Project, question_id: str, text: str) -> None:
    with project.organize() as tx:
        tx.put([Reply(question_id, text.strip())])


def listing(project: Project) -> list[tuple[Exchange, str]]:
    """With their places. An organizer sees the unanswered first, a volunteer the newest."""
    with project.read() as tx:
        asked = exchanges(project)
        places = labels.slot_labels(tx, (exchange.about for exchange in asked if exchange.about))
    if project.is_packet:
        asked.reverse()
    else:
        asked.sort(key=lambda exchange: bool(exchange.reply))
    return [(e, places[e.about.id] if e.about else _("Work that was withdrawn")) for e in asked]


def subject(project: Project, exchange: Exchange) -> tuple[str, str]:
    """The text that a question is about, and its language."""
    with project.read() as tx:
        return conflicts.basis_text(tx, exchange.about) if exchange.about else ("", "")
