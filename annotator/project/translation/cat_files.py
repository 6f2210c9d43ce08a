"""Translations out to other tools, and back."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from contextlib import nullcontext, suppress
from dataclasses import replace

from annotator.domain.bodies import Kind
from annotator.domain.catalogue import Assignment, Document, Imported, MemoryEntry, Topic
from annotator.domain.errors import AnnotatorError, NoLanguage
from annotator.domain.grouping import grouped
from annotator.domain.ids import digest
from annotator.domain.interface import N_, _, ngettext
from annotator.domain.languages import base_language, language_name
from annotator.domain.progress import Progress, quietly
from annotator.domain.study.settings import Role
from annotator.domain.tasks.translation import Translation
from annotator.domain.wording import listed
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


def _source_languages(project: Project, documents: Sequence[str]) -> dict[str, str]:
    with project.read() as tx:
        languages = dict(tx.rows(Topic, "id language"))
        return {id: languages[own] for id, own in tx.rows(Document, "id topic_id", id=documents)}


def to_work_on(project: Project, kind: str, language: str, documents: Sequence[str]) -> bytes:
    """Every row, finished or not, as one of `WRITERS`. Its id leads it back to its place."""
    sources = _source_languages(project, documents)
    units = grouped(
        (sources[id], _unit(row))
        for id in documents
        for row in translation.rows(project, id, language)
    ) or {project.settings.source_language: []}
    return WRITERS[kind](*(UnitFile(source, language, own) for source, own in units.items()))


def _unit(row: translation.Row) -> TranslationUnit:
    done = row.status in (translation.Status.TRANSLATED, translation.Status.REVIEWED)
    # The letter keeps a spreadsheet from taking it for a number.
    version = f"v{row.translation.head}"
    return TranslationUnit(row.source, row.text, row.segment.id, done=done, version=version)


def to_tmx(
    project: Project,
    languages: Sequence[str],
    documents: Sequence[str],
    progress: Progress = quietly,
) -> bytes:
    """Finished rows. Languages that link the same sentences share a unit."""
    sources = _source_languages(project, documents)
    units: list[dict[str, str]] = []
    for number, id in enumerate(documents):
        progress(_("Collecting translations"), number / len(documents))
        found: dict[tuple[int, ...], dict[str, str]] = defaultdict(dict)
        for language in languages:
            for row in translation.rows(project, id, language):
                if row.translation.state is State.DONE and row.source and row.text:
                    place = tuple(sentence.position for sentence in row.sentences)
                    found[place] |= {sources[id]: row.source, language: row.text}
        units += (found[place] for place in sorted(found))
    stated, *others = {*sources.values()} or [project.settings.source_language]
    return write_tmx(
        "*all*" if others else stated, ((f"unit{n}", unit) for n, unit in enumerate(units, 1))
    )


def read(
    project: Project, sources: Sequence[InputFile], progress: Progress = quietly, language: str = ""
) -> list[UnitFile]:
    """The files' units, under the project's own language codes. `language` is for a file that
    does not say which it translates into."""
    found = []
    with project.read() as tx:
        for number, source in enumerate(sources):
            progress(_("Reading {name}", name=source.name), number / len(sources))
            files = [_with_language(tx, file, language, source) for file in _pairs(tx, source)]
            known = [
                replace(file, language=code, origin=source.parts[-1])
                for file in files
                if (code := _own_code(file.language, tx.settings.targets, source))
            ]
            if not known:
                names = listed(language_name(file.language) for file in files)
                raise AnnotatorError(
                    f"{source.name} translates into {names}, which the project does not. "
                    "Add the language in its settings first."
                )
            found += known
    return found


def _pairs(tx: Transaction, source: InputFile) -> list[UnitFile]:
    """The memory is of the project's source language. From other topics, only rows come back."""
    main, native = tx.settings.source_language, list[UnitFile]()
    for code in sorted(set(tx.values(Topic, "language")) - {main}):
        with suppress(AnnotatorError):
            native += (
                own
                for file in read_units(source, code)
                if (own := _rows_from(tx, file, code)).units
            )
    try:
        files = read_units(source, main)
    except AnnotatorError:
        if not native:
            raise
        files = []
    taken = {unit.id for file in native for unit in file.units}
    others = (
        replace(file, units=[it for it in file.units if it.id not in taken]) for file in files
    )
    return [*(file for file in others if file.units or not native), *native]


def _rows_from(tx: Transaction, file: UnitFile, language: str) -> UnitFile:
    topics, ids = tx.values(Topic, "id", language=language), [unit.id for unit in file.units]
    own = set(tx.values(Slot, "id", id=ids, topic_id=topics))
    return replace(file, units=[unit for unit in file.units if unit.id in own])


def _with_language(tx: Transaction, file: UnitFile, told: str, source: InputFile) -> UnitFile:
    if file.language:
        return file
    of_rows = set(tx.values(Slot, "language", id=[unit.id for unit in file.units]))
    likely = of_rows or ([told] if told else tx.settings.targets)
    if len(likely) != 1:
        raise NoLanguage(source.name)
    return replace(file, language=next(iter(likely)))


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
        parts = _fill_rows(tx, returned, author or tx.identity.owner or ORGANIZER, file.origin)
        if others := [unit for unit in units if unit.id not in own]:
            finished = [unit for unit in others if unit.done and not _is_copy(unit)]
            parts.append(_remember(tx, file.language, finished))
            if unfinished := len(others) - len(finished):
                parts.append(
                    ngettext(
                        "{n} sentence left out, as unfinished",
                        "{n} sentences left out, as unfinished",
                        unfinished,
                    )
                )
        said = "; ".join(parts) or _("nothing is translated")
        report.append(f"{language_name(file.language)}: {said}.")
    return report


def _is_copy(unit: TranslationUnit) -> bool:
    """Tools fill an untranslated row with its source."""
    same = unit.target.split() == unit.source.split()
    return same and not unit.approved and any(map(str.isalpha, unit.source))


def _fill_rows(
    tx: Transaction, returned: Sequence[tuple[Slot, TranslationUnit]], author: str, origin: str
) -> list[str]:
    mine = set(tx.values(Assignment, "slot_id", person_id=author, role=Role.TRANSLATOR))
    history = grouped(
        (it.slot_id, it) for it in tx.all(Revision, slot_id=[s.id for s, _unit in returned])
    )
    marks, counts, revisions = set(tx.values(Imported, "id")), Counter[str](), list[Revision]()
    for slot, unit in returned:
        held = history.get(slot.id, [])
        answer = Answer.of(slot, held)
        if slot.retired or (tx.identity.owner and slot.id not in mine):
            counts[N_("left out, as no longer in the document or not yours")] += 1
        elif reason := _passed_over(answer, held, unit):
            counts[reason] += 1
        else:
            earlier = [it for it in held if digest(origin, it.id) in marks]
            replaced = _replaced(answer, held, earlier, unit)
            body = replace(answer.read(Translation), text=unit.target.strip(), by_reviewer=False)
            # If the source has changed since the export, the row comes back stale.
            as_sent = Answer(replace(slot, basis=digest(unit.source)), replaced)
            revisions += as_sent.revised(body, author, submitted=unit.done, time="").heads
            counts[_outcome(answer, Answer.of(slot, [*held, revisions[-1]]), unit)] += 1
    work.append(tx, revisions)
    tx.add(Imported(digest(origin, revision.id)) for revision in revisions)
    return [
        ngettext("{n} row {outcome}", "{n} rows {outcome}", number, outcome=_(what))
        for what, number in sorted(counts.items())
    ]


def _passed_over(answer: Answer, held: Sequence[Revision], unit: TranslationUnit) -> str:
    """A text that a row ever held changes nothing, unless it was finished in the other tool."""
    same = [it for it in held if it.read(Translation).text.strip() == unit.target.strip()]
    if any(head in same for head in answer.heads):
        open_here = answer.state in (State.DRAFT, State.STALE)
        current = digest(unit.source) == answer.slot.basis
        # Exports without versions called every draft translated.
        vouched = unit.confirmed and (unit.version or not answer.heads[0].time)
        return "" if open_here and current and vouched else N_("already here")
    if same:
        return N_("passed over, as an earlier version")
    if _is_copy(unit):
        return N_("left open, as a copy of the source")
    return N_("passed over, as unfinished") if not unit.done and answer.state is State.DONE else ""


def _replaced(
    answer: Answer, held: Sequence[Revision], earlier: Sequence[Revision], unit: TranslationUnit
) -> tuple[Revision, ...]:
    """What the file's author had before them: the exported version, and the file's own earlier
    ones. Whatever else the row holds by now stays beside the new text."""
    if not unit.version:
        return tuple(head for head in answer.heads if not head.time)
    exported = [revision for revision in held if unit.version == f"v{revision.id}"]
    return (*exported, *(head for head in answer.heads if head in earlier and head not in exported))


def _outcome(before: Answer, after: Answer, unit: TranslationUnit) -> str:
    if after.state is State.FORKED:
        return N_("kept beside another version, to choose between")
    if not unit.done:
        return N_("taken as a draft")
    return N_("changed (the earlier text is under Versions)") if before.heads else N_("filled")


def _remember(tx: Transaction, language: str, units: Sequence[TranslationUnit]) -> str:
    known = {
        (entry.source, entry.target) for entry in memory.entries(lambda: nullcontext(tx), language)
    }
    pairs = dict.fromkeys((unit.source, unit.target) for unit in units if unit.source.strip())
    new = [pair for pair in pairs if pair not in known]
    tx.add(MemoryEntry(digest(language, *pair), language, *pair, memory.IMPORTED) for pair in new)
    return ngettext(
        "{n} sentence new to the translation memory",
        "{n} sentences new to the translation memory",
        len(new),
    )


def import_files(
    project: Project, sources: Sequence[InputFile], author: str, progress: Progress = quietly
) -> list[str]:
    """For a translator, whose packet takes no other import."""
    files = read(project, sources, progress)
    backups.back_up(project, "before an import", progress)
    with project.write() as tx:
        return store_units(tx, files, author) + remarks_on(sources)
