"""All the questions in one list, each with what it is about."""

from annotator.project import conflicts, questions, stages
from annotator.project.handle import Project
from annotator.project.questions import Exchange


def listing(project: Project) -> list[tuple[Exchange, str]]:
    """With their places. An organizer sees the unanswered first, a volunteer the newest."""
    with project.read() as tx:
        asked = questions.exchanges(project)
        places = stages.places(tx, (exchange.about for exchange in asked if exchange.about))
    if project.is_packet:
        asked.reverse()
    else:
        asked.sort(key=lambda exchange: bool(exchange.reply))
    return [(e, places[e.about.id] if e.about else "Work that was withdrawn") for e in asked]


def subject(project: Project, exchange: Exchange) -> tuple[str, str]:
    """The text that a question is about, and its language."""
    with project.read() as tx:
        return conflicts.basis_text(tx, exchange.about) if exchange.about else ("", "")
