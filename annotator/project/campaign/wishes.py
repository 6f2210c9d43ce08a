"""What translators want of the catalogue: a glossary term, or a source sentence split or joined.

In the organizer's file it is done at once. From a packet it travels as a question.
"""

from collections.abc import Sequence

from annotator.domain.bodies import Inquiry
from annotator.domain.catalogue import Sentence, Term
from annotator.domain.errors import AnnotatorError
from annotator.project.campaign import questions
from annotator.project.campaign.questions import Exchange
from annotator.project.records.handle import Project
from annotator.project.translation import links
from annotator.project.translation.translation import Row


def add_term(project: Project, person_id: str, row: Row, term: Term) -> None:
    if project.is_packet:
        wish = Inquiry(term=(term.source, term.target, term.note))
        questions.put(project, person_id, row.translation.slot, wish)
    else:
        with project.organize() as tx:
            tx.put([term])


def rewrite_source(
    project: Project,
    person_id: str,
    row: Row,
    old: Sequence[Sentence],
    texts: Sequence[str],
    same_meaning: bool = False,
) -> None:
    ids, new = tuple(s.id for s in old), tuple(text.strip() for text in texts if text.strip())
    if not project.is_packet:
        links.rewrite_source(project, ids, new, same_meaning)
    elif new and new != tuple(sentence.text for sentence in old):
        questions.put(project, person_id, row.translation.slot, Inquiry(sentences=ids, texts=new))


def rewords(project: Project, wish: Exchange) -> bool:
    with project.read() as tx:
        old = tx.all(Sentence, "position", id=wish.inquiry.sentences)
    return links.rewords(old, wish.inquiry.texts)


def grant(project: Project, wish: Exchange, same_meaning: bool = False) -> None:
    with project.organize() as tx:
        if wish.term:
            tx.put([wish.term])
        else:
            subject = wish.about.subject if wish.about else ""
            ids = wish.inquiry.sentences
            places = tx.values(Sentence, "position", id=ids, document_id=subject, retired=False)
            if len(places) != len(ids) or max(places) - min(places) >= len(ids):
                raise AnnotatorError(
                    "The source has changed since this was asked. Look at it in Translate."
                )
            links.rewrite_source(project, ids, wish.inquiry.texts, same_meaning)
        questions.reply(project, wish.id, f"{wish.reply}\n{questions.GRANTED}")
