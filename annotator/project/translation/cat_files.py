"""Translations out to other tools, and back."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import replace

from annotator.domain.bodies import Kind
from annotator.domain.catalogue import Assignment, Document, MemoryEntry, Topic
from annotator.domain.errors import AnnotatorError
from annotator.domain.ids import digest
from annotator.domain.languages import base_language, language_name
from annotator.domain.progress import Progress, quietly
from annotator.domain.settings import Role
from annotator.domain.tasks.translation import Translation
from annotator.domain.wording import counted, listed
from annotator.domain.work import Answer, Revision, Slot, State
from annotator.formats.files.reading import InputFile, remarks_on
from annotator.formats.translations.reading import read_units
from annotator.formats.translations.record import TranslationUnit, UnitFile
from annotator.formats.translations.tmx import write_tmx
from annotator.formats.translations.two_column import write_two_column
from annotator.formats.translations.xliff import write_xliff
from annotator.project.records import backups, work
from annotator.project.records.handle import ORGANIZER, Project
from annotator.project.translation import memory, translation
from annotator.store.transaction import Transaction

WRITERS = {"xliff": write_xliff, "xlsx": write_two_column}


def document_ids(project: Project, topic_ids: Iterable[str] | None = None) -> list[str]:
    """Every document that is open for work, by topic and date."""
    with project.read() as tx:
        topics = tx.by_id(Topic, opened=True, **({} if topic_ids is None else {"id": topic_ids}))
        found = tx.all(Document, topic_id=list(topics), removed=False)
    found.sort(key=lambda document: (topics[document.topic_id].code, document.chronology))
    return [document.id for document in found]


def to_work_on(project: Project, kind: str, language: str, documents: Sequence[str]) -> bytes:
    """Every row, finished or not, as one of `WRITERS`. Its id leads it back to its place."""
    units = [
        TranslationUnit(row.source, row.text, row.segment.id)
        for id in documents
        for row in translation.rows(project, id, language)
    ]
    return WRITERS[kind](UnitFile(project.settings.source_language, language, units))


def to_tmx(
    project: Project,
    languages: Sequence[str],
    documents: Sequence[str],
    progress: Progress = quietly,
) -> bytes:
    """Finished rows. Languages that link the same sentences share a unit."""
    source_language = project.settings.source_language
    units: list[dict[str, str]] = []
    for number, id in enumerate(documents):
        progress("Collecting translations", number / len(documents))
        found: dict[tuple[int, ...], dict[str, str]] = defaultdict(dict)
        for language in languages:
            for row in translation.rows(project, id, language):
                if row.translation.state is State.DONE and row.source and row.text:
                    place = tuple(sentence.position for sentence in row.sentences)
                    found[place] |= {source_language: row.source, language: row.text}
        units += (found[place] for place in sorted(found))
    return write_tmx(source_language, ((f"unit{n}", unit) for n, unit in enumerate(units, 1)))


def read(
    project: Project, sources: Sequence[InputFile], progress: Progress = quietly
) -> list[UnitFile]:
    """The files' units, under the project's own language codes."""
    settings, found = project.settings, []
    for number, source in enumerate(sources):
        progress(f"Reading {source.name}", number / len(sources))
        files = read_units(source, settings.source_language)
        known = [
            replace(file, language=code)
            for file in files
            if (code := _own_code(file.language, settings.targets, source))
        ]
        if not known:
            names = listed(language_name(file.language) for file in files)
            raise AnnotatorError(
                f"{source.name} translates into {names}, which the project does not. "
                "Add the language in its settings first."
            )
        found += known
    return found


def _own_code(code: str, targets: Sequence[str], source: InputFile) -> str:
    alike = [target for target in targets if base_language(target) == base_language(code)]
    if code not in alike and len(alike) > 1:
        raise AnnotatorError(f"{source.name}: its language {code} could be {' or '.join(alike)}.")
    return code if code in alike else "".join(alike)


def store_units(tx: Transaction, files: Sequence[UnitFile], author: str = "") -> list[str]:
    """Rows of our own exports go back to their places. Anything else goes to the memory."""
    report = []
    for file in files:
        ids = [unit.id for unit in file.units]
        own = tx.by_id(Slot, id=ids, kind=Kind.TRANSLATION, language=file.language)
        units = [unit for unit in file.units if unit.target.strip()]
        returned = [(own[unit.id], unit) for unit in units if unit.id in own]
        parts = _fill_rows(tx, returned, author or tx.identity.owner or ORGANIZER) if own else []
        if others := [unit for unit in units if unit.id not in own]:
            parts.append(_remember(tx, file.language, others))
        report.append(
            f"{language_name(file.language)}: {'; '.join(parts) or 'nothing is translated'}."
        )
    return report


def _fill_rows(
    tx: Transaction, returned: Sequence[tuple[Slot, TranslationUnit]], author: str
) -> list[str]:
    mine = set(tx.values(Assignment, "slot_id", person_id=author, role=Role.TRANSLATOR))
    allowed = [
        (s, u) for s, u in returned if not s.retired and (s.id in mine or not tx.identity.owner)
    ]
    # A text that a row ever held is passed over, so that an old export undoes no later edit.
    history = tx.all(Revision, slot_id=[slot.id for slot, _ in allowed])
    texts = {revision.id: revision.read(Translation).text.strip() for revision in history}
    held = {(revision.slot_id, texts[revision.id]) for revision in history}
    new = [(slot, unit) for slot, unit in allowed if (slot.id, unit.target.strip()) not in held]
    same = sum(texts.get(slot.head) == unit.target.strip() for slot, unit in allowed)
    revisions: list[Revision] = []
    for answer, (slot, unit) in zip(work.answers(tx, [slot for slot, _ in new]), new, strict=True):
        body = replace(answer.read(Translation), text=unit.target.strip(), by_reviewer=False)
        # If the source has changed since the export, the row comes back stale.
        as_sent = Answer(replace(slot, basis=digest(unit.source)), answer.heads)
        revisions += as_sent.revised(body, author, submitted=True, time="").heads
    work.append(tx, revisions)
    counts = {
        "filled": sum(not slot.head for slot, _ in new),
        "changed (the earlier text is under Versions)": sum(bool(slot.head) for slot, _ in new),
        "already here": same,
        "passed over, as an earlier version": len(allowed) - len(new) - same,
        "left out, as no longer in the document or not yours": len(returned) - len(allowed),
    }
    return [f"{counted(number, 'row')} {what}" for what, number in counts.items() if number]


def _remember(tx: Transaction, language: str, units: Sequence[TranslationUnit]) -> str:
    known = {(entry.source, entry.target) for entry in memory.entries(tx, language)}
    pairs = dict.fromkeys((unit.source, unit.target) for unit in units if unit.source.strip())
    new = [pair for pair in pairs if pair not in known]
    tx.add(MemoryEntry(digest(language, *pair), language, *pair, memory.IMPORTED) for pair in new)
    return f"{counted(len(new), 'sentence')} new to the translation memory"


def import_files(
    project: Project, sources: Sequence[InputFile], author: str, progress: Progress = quietly
) -> list[str]:
    """For a translator, whose packet takes no other import."""
    files = read(project, sources, progress)
    backups.back_up(project, "before an import", progress)
    with project.write() as tx:
        return store_units(tx, files, author) + remarks_on(sources)
