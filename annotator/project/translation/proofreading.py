"""The warnings that are open in all of a person's documents."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache

from annotator.domain.bodies import Dismissal, Kind
from annotator.domain.catalogue import MemoryEntry, Segment, Sentence, Term
from annotator.domain.grouping import grouped
from annotator.domain.ids import digest
from annotator.domain.progress import Progress, quietly
from annotator.domain.tasks.review import Review
from annotator.domain.tasks.translation import Translation
from annotator.domain.work import Answer, State
from annotator.project.records import segments, slots, work
from annotator.project.records.handle import Project
from annotator.project.translation import document_queue, memory
from annotator.project.translation.document_queue import QueuedDocument
from annotator.project.translation.translation import Row
from annotator.store import queries
from annotator.text.search import fold
from annotator.text.translation.checks import Issue, check

DOCUMENTS_AT_ONCE = 5


@dataclass(frozen=True)
class RowText:
    """A row without its history, so that all documents can be held at once."""

    id: str
    document_id: str
    number: int
    source_language: str
    source: str
    text: str
    confirmed: bool
    before_edit: str | None = None

    @classmethod
    def of(cls, row: Row, number: int, source_language: str) -> "RowText":
        done = row.translation.state is State.DONE
        place = row.segment.id, row.segment.document_id, number
        return cls(*place, source_language, row.source, row.text, done, row.before_edit)

    @cached_property
    def folded(self) -> str:
        return f"{fold(self.source)}\n{fold(self.text)}"


def row_texts(
    project: Project, tasks: Sequence[QueuedDocument], language: str, progress: Progress = quietly
) -> Iterator[RowText]:
    """In the order of the tasks, a few documents to a query so that no reader holds the file."""
    for start in range(0, len(tasks), DOCUMENTS_AT_ONCE):
        progress("", None)
        yield from _read(project, tasks[start : start + DOCUMENTS_AT_ONCE], language)


def _read(project: Project, tasks: Sequence[QueuedDocument], language: str) -> Iterator[RowText]:
    ids = [task.document.id for task in tasks]
    with project.read() as tx:
        linked = tx.all(Segment, "position", document_id=ids, language=language, retired=False)
        sentences = tx.by_id(Sentence, document_id=ids)
        current = queries.current_work(tx, subject=ids, language=language)
    texts = {s.id: r.read(Translation).text for s, r in current if s.kind is Kind.TRANSLATION}
    done = {slot.id for slot, _ in current if slot.state is State.DONE}
    reviews = {s.id: r.read(Review) for s, r in current if s.kind is Kind.REVIEW and s.id in done}
    edits = {id: review.seen for id, review in reviews.items() if review.verdict == "edited"}
    rows = grouped((row.document_id, row) for row in linked)
    for task in tasks:
        for number, row in enumerate(rows.get(task.document.id, ())):
            place = row.id, row.document_id, number, task.topic.language
            source, text = segments.source_text(row.sentence_ids, sentences), texts.get(row.id, "")
            yield RowText(*place, source, text, row.id in done, edits.get(row.review_id))


class Proofreader:
    """One person's view of one language. Their dismissals hide nothing from the reviewer."""

    def __init__(self, project: Project, person_id: str, language: str) -> None:
        self._person_id, self._language = person_id, language
        self._log = slots.personal_slot(Kind.DISMISSAL, person_id, language)
        self.terms = tuple(memory.terms_for(project, person_id, language))
        self.dismissed = {h.read(Dismissal).warning for h in work.load(project, self._log).heads}
        self.translations: dict[str, dict[str, str]] = defaultdict(dict)  # by source, then by row
        if project.is_packet:  # colleagues' rows come with it as matches
            with project.read() as tx:
                for entry in tx.all(MemoryEntry, language=language):
                    if entry.origin != memory.IMPORTED:
                        self.translations[entry.source][entry.id] = entry.target

    def learn(self, rows: Iterable[RowText]) -> None:
        for row in rows:
            if row.confirmed and row.source:
                self.translations[row.source][row.id] = row.text
            else:
                self.translations[row.source].pop(row.id, None)

    def issues(self, row: RowText) -> list[Issue]:
        """A row that is not confirmed may be half typed, and has none."""
        if not row.confirmed:
            return []
        same = self.translations.get(row.source, {}).copy()
        others = tuple(dict.fromkeys(same[id] for id in sorted(same) if id != row.id))
        languages = row.source_language, self._language
        found = _checked(row.source, row.text, languages, self.terms, others)
        return [issue for issue in found if _warning_id(row, issue) not in self.dismissed]

    def dismiss(self, row: RowText, issue: Issue) -> work.Edit:
        """What to save."""
        self.dismissed.add(warning := _warning_id(row, issue))
        logged = Answer(self._log).revised(Dismissal(warning), self._person_id, submitted=True)
        return work.Edit(self._log, logged.heads[0])


@lru_cache(maxsize=1 << 11)
def _checked(
    source: str, text: str, languages: tuple[str, str], terms: Sequence[Term], others: Sequence[str]
) -> list[Issue]:
    return check(source, text, *languages, terms=terms, other_translations=others)


def _warning_id(row: RowText, issue: Issue) -> str:
    return digest(row.id, issue.kind, issue.english)


def open_warnings(project: Project, progress: Progress = quietly) -> list[tuple[str, RowText]]:
    """The rows of a packet that have a warning, each with its language."""
    found = []
    for language in project.settings.targets:
        reader = Proofreader(project, project.owner, language)
        tasks = document_queue.documents(project, project.owner, language)
        reader.learn(rows := list(row_texts(project, tasks, language, progress)))
        for row in rows:
            progress("", None)
            found += [(language, row)] * bool(reader.issues(row))
    return found
