"""The documents, their sentences and their translations, as a bundle's records."""

from collections.abc import Sequence

from msgspec.structs import replace

from annotator.domain.catalogue import Article, Document, Sentence, Topic
from annotator.domain.progress import Progress
from annotator.domain.study.settings import Role
from annotator.domain.tasks.review import Review
from annotator.domain.work import State
from annotator.formats.bundle.rows import (
    AlignedRow,
    ArticleRow,
    Bundle,
    DocumentRow,
    SourceSentenceRow,
    Status,
)
from annotator.project.exporting.scope import Letters, Scope
from annotator.project.records import documents
from annotator.project.records.handle import Project
from annotator.project.translation import translation
from annotator.project.translation.translation import Row
from annotator.store.transaction import Transaction


def chosen_documents(tx: Transaction, scope: Scope) -> list[Document]:
    found = tx.all(Document, topic_id=list(scope.codes), removed=False)
    return sorted(found, key=lambda document: (scope.codes[document.topic_id], document.number))


def add_documents(
    bundle: Bundle, project: Project, scope: Scope, letters: Letters, progress: Progress
) -> None:
    """The source's sentences are there even if its language is not chosen: links need them."""
    with project.read() as tx:
        found = chosen_documents(tx, scope)
        pool = tx.by_id(Article, id=[document.article_id for document in found])
        topics = tx.by_id(Topic, id=list(scope.codes))
        for done, document in enumerate(found):
            progress("Collecting documents", done / len(found))
            place = (scope.codes[document.topic_id], document.number)
            sentences = documents.sentences_of(tx, document.id)
            bundle.articles.append(_article(place, document, pool.get(document.article_id)))
            bundle.source_sentences += (
                SourceSentenceRow(*place, n, each.text, each.after, each.heading)
                for n, each in enumerate(sentences)
            )
            topic = topics[document.topic_id]
            for language in sorted(set(scope.languages) & set(topic.languages(tx.settings))):
                is_source = language == topic.language
                if is_source:
                    text = document.lead + "".join(each.text + each.after for each in sentences)
                else:
                    rows = translation.rows(project, document.id, language)
                    aligned = _translation(place, rows, sentences, scope, letters)
                    bundle.aligned_sentences += aligned
                    if not _is_finished(aligned):
                        continue
                    text = "".join(row.before + row.text + row.after for row in aligned)
                bundle.documents.append(
                    DocumentRow(*place, language, is_source, document.date, text)
                )


def _article(place: tuple[str, int], document: Document, article: Article | None) -> ArticleRow:
    own = article or Article("", "", None)
    about = (*place, document.title, document.date)
    return ArticleRow(*about, own.url, own.origin, own.licence, own.categories, document.lead)


def _is_finished(rows: Sequence[AlignedRow]) -> bool:
    return bool(rows) and all(row.status != "unfinished" for row in rows)


def _translation(
    place: tuple[str, int],
    rows: Sequence[Row],
    sentences: Sequence[Sentence],
    scope: Scope,
    letters: Letters,
) -> list[AlignedRow]:
    """Nothing for one whose rows are as the app made them, with none finished."""
    untouched = [row.sentences for row in rows] == [(sentence,) for sentence in sentences]
    if untouched and all(row.translation.state is not State.DONE for row in rows):
        return []
    aligned = [_aligned(place, n, row, scope, letters) for n, row in enumerate(rows)]
    if _is_finished(aligned) and rows[-1].body.after is None:
        _trim_end(aligned)
    return aligned


def _aligned(
    place: tuple[str, int], position: int, row: Row, scope: Scope, letters: Letters
) -> AlignedRow:
    language, body = row.segment.language, row.body
    sources = tuple(sentence.position for sentence in row.sentences)
    link = (*place, language, position, sources, row.source)
    if row.translation.state is not State.DONE:
        return AlignedRow(*link, "", "", "", "unfinished", "", "", "")
    before, after = body.before, documents.space_after(body, row.sentences, language)
    if not body.text and body.after is None and "\n" not in after:
        before = after = ""
    status: Status = "translated"
    translator, reviewer, comment = row.original.author if row.original else "", "", ""
    if row.review.state in (State.DONE, State.RETURNED):
        review = row.review.read(Review)
        status, reviewer, comment = review.verdict, row.review.heads[0].author, review.comment
    if scope.choices.participants:
        translator = reviewer = ""
    return AlignedRow(
        *link,
        body.text,
        before,
        after,
        status,
        letters.of(language, Role.TRANSLATOR, translator),
        letters.of(language, Role.REVIEWER, reviewer),
        comment if scope.choices.notes else "",
    )


def _trim_end(rows: list[AlignedRow]) -> None:
    """A typed translation does not end in spaces, as `documents.running_text` has it."""
    for n in reversed(range(len(rows))):
        for part in ("after", "text", "before"):
            rows[n] = replace(rows[n], **{part: getattr(rows[n], part).rstrip(" ")})
            if getattr(rows[n], part):
                return
