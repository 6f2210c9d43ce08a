"""Topics, and the documents that they hold."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from itertools import count

from annotator.domain import limits
from annotator.domain.bodies import Kind
from annotator.domain.catalogue import (
    Article,
    ArticleText,
    Document,
    Item,
    Segment,
    Sentence,
    Topic,
)
from annotator.domain.errors import AnnotatorError
from annotator.domain.grouping import grouped
from annotator.domain.ids import new_id
from annotator.domain.study.length import LengthRule
from annotator.domain.wording import listed
from annotator.domain.work import Slot, State
from annotator.project.records import documents, segments, settings
from annotator.project.records.handle import Project
from annotator.project.topics import corrections
from annotator.store.transaction import Transaction
from annotator.text.dates import article_head
from annotator.text.length import measure


def all_topics(project: Project) -> list[Topic]:
    with project.read() as tx:
        return tx.all(Topic, "code")


def create(project: Project, title: str, code: str = "", language: str = "") -> Topic:
    with project.organize() as tx:
        language = language or tx.settings.source_language
        settings.add_languages(tx, [language], native=True)
        taken = {taken.casefold() for taken in tx.values(Topic, "code")}
        if code.casefold() in taken:
            raise AnnotatorError(f"{project.path.name} already has a topic {code}.")
        code = code or next(f"M{n:03}" for n in count() if f"m{n:03}" not in taken)
        topic = Topic(new_id(), code, title.strip(), language=language)
        tx.put([topic])
    return topic


def describe(project: Project, topic_id: str, title: str, news_type: str, confirmed: bool) -> None:
    with project.organize() as tx:
        described = {"title": title.strip(), "news_type": news_type.strip(), "confirmed": confirmed}
        tx.update(Topic, {"id": topic_id}, **described)


def named(project: Project, codes: Iterable[str], language: str = "") -> list[Topic]:
    """The topics with these codes, in any letter case. Only those of a language, if it is given."""
    known = [topic for topic in all_topics(project) if language in ("", topic.language)]
    by_code = grouped((topic.code.casefold(), topic) for topic in known)
    for code in (codes := list(codes)):
        if code.casefold() not in by_code:
            raise AnnotatorError(
                f'{project.path.name} has no topic "{code}". '
                f"It has {listed(topic.code for topic in known) or 'none'}."
            )
    return [topic for code in codes for topic in by_code[code.casefold()]]


def recode(project: Project, topic_id: str, code: str) -> None:
    """Files that are imported later have to use the new code."""
    with project.organize() as tx:
        if not code.strip():
            raise AnnotatorError("A topic needs a code.")
        limits.checked_text(code, "The code", limits.MAX_NAME_CHARACTERS)
        tx.update(Topic, {"id": topic_id}, code=code.strip())
        settings.check_codes(tx)


def with_length(
    project: Project, topic_ids: Sequence[str], ends: tuple[int, int] | None
) -> list[Topic]:
    """With limits of their own, in their language's unit. With None, the language's hold again."""
    with project.read() as tx:
        units = {code: rule.unit for code, rule in tx.settings.languages.items()}
        found = tx.all(Topic, id=topic_ids)
    return [replace(it, length=ends and LengthRule(*ends, units[it.language])) for it in found]


def set_length(project: Project, topic_ids: Sequence[str], ends: tuple[int, int] | None) -> None:
    with project.organize() as tx:
        tx.put(with_length(project, topic_ids, ends))


def set_language(project: Project, topic_id: str, language: str) -> None:
    """Before the topic is opened, since its sentences are found anew."""
    with project.organize() as tx:
        if (topic := tx.get(Topic, topic_id)).language == language:
            return
        if topic.opened or tx.count(Item, topic_id=topic_id):
            raise AnnotatorError(f"{topic.label} is open for work, so its language has to stay.")
        texts = [(own, source_text(project, own)) for own in documents.of_topic(tx, topic_id)]
        settings.add_languages(tx, [language], native=True)
        tx.update(Topic, {"id": topic_id}, language=language)
        settings.check_codes(tx)
        for document, text in texts:
            edit_document(project, document, text)


def open_for_work(project: Project, *topic_ids: str) -> None:
    with project.organize() as tx:
        for topic in tx.all(Topic, id=topic_ids):
            if not (by_date := documents.of_topic(tx, topic.id)):
                raise AnnotatorError(f"Add documents to {topic.label} before opening it for work.")
            if not topic.opened:  # from then on, the numbers name exported files
                tx.put(replace(document, number=number) for number, document in enumerate(by_date))
        tx.update(Topic, {"id": topic_ids}, opened=True)
        segments.prepare(tx, id=topic_ids)


def delete(project: Project, topic_id: str) -> None:
    """Only a topic that was never opened can go, since no work depends on it."""
    with project.organize() as tx:
        topic = tx.get(Topic, topic_id)
        if topic.opened:
            raise AnnotatorError(f"{topic.label} is open for work, so it cannot be deleted.")
        tx.delete(Sentence, document_id=tx.values(Document, "id", topic_id=topic_id))
        tx.delete(Document, topic_id=topic_id)
        tx.delete(Topic, id=topic_id)


def put_document(
    tx: Transaction, topic_id: str, article: Article, text: str, number: int
) -> Document:
    """Stores a document and its sentences. The caller then calls `documents_changed`."""
    document_id = new_id()
    lead, sentences = documents.split(document_id, text, documents.language_of(tx, topic_id))
    document = Document(
        document_id, topic_id, article.id, number, article.title, article.date, measure(text), lead
    )
    tx.put([document])
    tx.put(sentences)
    return document


def add_documents(
    project: Project, topic_id: str, article_ids: Sequence[str], same_meaning: bool = True
) -> None:
    """Adds articles of the pool. One that the topic once held comes back with its work."""
    with project.organize() as tx:
        before = documents.of_topic(tx, topic_id)
        held = {document.article_id: document for document in tx.all(Document, topic_id=topic_id)}
        taken = {document.number for document in held.values()}
        numbers = (number for number in count() if number not in taken)
        for id in dict.fromkeys(article_ids):
            if id in held:
                _set_removed(tx, held[id], removed=False)
            else:
                text = tx.get(ArticleText, id).text
                put_document(tx, topic_id, tx.get(Article, id), text, next(numbers))
        documents_changed(tx, topic_id, before)
        if not same_meaning:
            corrections.documents_matter(tx, topic_id, before)


def has_work(project: Project, document_id: str) -> bool:
    """Whether removing the document would set a translation or a model summary aside."""
    begun = [state for state in State if state is not State.EMPTY]
    with project.read() as tx:
        topic_id = tx.get(Document, document_id).topic_id
        return bool(
            tx.count(Slot, subject=document_id, state=begun)
            or tx.count(Slot, kind=Kind.SUMMARY, topic_id=topic_id, state=begun)
        )


def remove_document(project: Project, document_id: str) -> None:
    """Deletes no work: adding the article again brings it all back."""
    with project.organize() as tx:
        document = tx.get(Document, document_id)
        before = documents.of_topic(tx, document.topic_id)
        if tx.get(Topic, document.topic_id).opened:
            _set_removed(tx, document, removed=True)
        else:
            tx.delete(Sentence, document_id=document_id)
            tx.delete(Document, id=document_id)
        documents_changed(tx, document.topic_id, before)


def remove_documents(
    project: Project, document_ids: Sequence[str], same_meaning: bool = True
) -> None:
    with project.organize() as tx:
        ids = set(tx.values(Document, "topic_id", id=document_ids))
        before = {id: documents.of_topic(tx, id) for id in ids}
        for document_id in document_ids:
            remove_document(project, document_id)
        for topic_id in () if same_meaning else ids:
            corrections.documents_matter(tx, topic_id, before[topic_id])


def _set_removed(tx: Transaction, document: Document, removed: bool) -> None:
    tx.put([replace(document, removed=removed)])
    rows = tx.rows(Segment, "id review_id", document_id=document.id, retired=False)
    tx.update(Slot, {"id": [id for row in rows for id in row]}, retired=removed)


def documents_changed(tx: Transaction, topic_id: str, before: Sequence[Document]) -> None:
    """Makes rows for the new documents, and sets aside the summaries of the old ones."""
    segments.prepare(tx, id=topic_id)
    if {it.id for it in before} != {it.id for it in documents.of_topic(tx, topic_id)}:
        corrections.outdate_summaries(tx, topic_id, before)


def edit_document(project: Project, document: Document, text: str) -> None:
    """Stores a document's text, title and date, before its topic is opened for work."""
    with project.organize() as tx:
        if tx.get(Topic, document.topic_id).opened:
            raise AnnotatorError(
                "This topic is open for work. Correct single sentences in Translate instead."
            )
        if not text.strip():
            raise AnnotatorError("A document needs some text.")
        language = documents.language_of(tx, document.topic_id)
        lead, sentences = documents.split(document.id, text, language)
        tx.delete(Sentence, document_id=document.id)
        tx.put(sentences)
        tx.put([replace(document, lead=lead, words=measure(text))])


def clean_document(project: Project, document: Document, text: str) -> None:
    """The title follows the text's first line, and the date its date line if that was changed."""
    languages = list(project.settings.languages)
    old, new = (article_head(each, languages) for each in (source_text(project, document), text))
    date = new.date if new.date and new.date != old.date else document.date
    edit_document(project, replace(document, title=new.title, date=date), text)


def is_cleaned(project: Project, document: Document) -> bool:
    """Whether removing the document would lose changes to its text."""
    with project.read() as tx:
        texts = tx.values(ArticleText, "text", id=document.article_id)
        kept = tx.get(Topic, document.topic_id).opened
        return not kept and texts != [source_text(project, document)]


def source_text(project: Project, document: Document) -> str:
    with project.read() as tx:
        language = documents.language_of(tx, document.topic_id)
        return documents.readings(tx, [document], language)[0].text
