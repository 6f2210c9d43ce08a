"""Volunteers' questions about an item, and the organizer's replies."""

from dataclasses import dataclass

from annotator.domain.bodies import Inquiry, Kind
from annotator.domain.catalogue import Person, Reply
from annotator.domain.errors import AnnotatorError
from annotator.domain.work import Answer, Revision, Slot
from annotator.project.campaign import conflicts
from annotator.project.records import labels, slots, work
from annotator.project.records.handle import Project


@dataclass(frozen=True)
class Exchange:
    id: str
    asker: str
    time: str
    about: Slot | None
    question: str
    reply: str


def ask(project: Project, person_id: str, about: Slot, text: str) -> None:
    if not text.strip():
        raise AnnotatorError("Write a question first.")
    # Questions replace nothing, so a person's slot is the list of all of them.
    log = Answer(slots.personal_slot(Kind.QUESTION, person_id))
    asked = log.revised(Inquiry(about.id, text.strip()), person_id, submitted=True)
    with project.write() as tx:
        work.add_slots(tx, [about, log.slot])
        work.append(tx, asked.heads)


def exchanges(project: Project, **asker: str) -> list[Exchange]:
    """Questions in the order of asking. `owner=` keeps one person's."""
    with project.read() as tx:
        logs = tx.values(Slot, "id", kind=Kind.QUESTION, **asker)
        asked = [(r, r.read(Inquiry)) for r in tx.all(Revision, "time id", slot_id=logs)]
        about = tx.by_id(Slot, id=[question.about for _, question in asked])
        names = dict(tx.rows(Person, "id name"))
        replies = dict(tx.rows(Reply, "question_id text"))
    return [
        Exchange(
            r.id, names.get(r.author, ""), r.time, about.get(q.about), q.text, replies.get(r.id, "")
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
    return [(e, places[e.about.id] if e.about else "Work that was withdrawn") for e in asked]


def subject(project: Project, exchange: Exchange) -> tuple[str, str]:
    """The text that a question is about, and its language."""
    with project.read() as tx:
        return conflicts.basis_text(tx, exchange.about) if exchange.about else ("", "")
