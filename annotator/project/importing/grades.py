"""Importing grades that were collected elsewhere."""

from collections.abc import Sequence
from dataclasses import replace

from annotator.domain.bodies import Body, Kind
from annotator.domain.catalogue import Item, Person
from annotator.domain.errors import AnnotatorError
from annotator.domain.languages import language_name
from annotator.domain.progress import Progress
from annotator.domain.questionnaire import OVERALL, PRESETS, Question
from annotator.domain.settings import Role, Settings
from annotator.domain.tasks.grade import Grade
from annotator.domain.wording import counted
from annotator.domain.work import Slot, State
from annotator.formats.files.reading import InputFile
from annotator.formats.tables.columns import Column
from annotator.formats.tables.records import GRADE_COLUMNS, GradeRecord, read_grades
from annotator.project.importing import table_files
from annotator.project.importing.names import (
    Spellings,
    Topics,
    fault,
    keep_once,
    project_language,
    short_place,
)
from annotator.project.importing.plan import ImportKind, ImportPlan, ImportReport, Options, preview
from annotator.project.records import people, questionnaires, slots, systems, work
from annotator.project.records.handle import Project
from annotator.store.transaction import Transaction

_EXPECTS = (
    "A table with the columns topic, language, system, grader and grade, and perhaps one for "
    "each criterion. The system may be a model summary's letter."
)


def checked(tx: Transaction, records: Sequence[GradeRecord]) -> list[tuple[GradeRecord, Item]]:
    """Each grade once, with the summary that it is about."""
    topics = Topics(tx)
    languages = {project_language(tx.settings, record.language) for record in records}
    graders = {
        code: Spellings(people.letters(tx, code, Role.GRADER).values()) for code in languages
    }
    peers: dict[tuple[str, ...], list[systems.Peer]] = {}
    for language in languages:
        for peer in systems.peers(tx, language):
            key = (peer.item.topic_id, language, peer.author.casefold())
            peers.setdefault(key, []).append(peer)
    kept: dict[tuple[str, ...], GradeRecord] = {}
    items = {}
    for record in records:
        topic = topics.named(record.topic, record.place)
        language = project_language(tx.settings, record.language)
        own = replace(
            record, topic=topic.code, language=language, grader=graders[language].of(record.grader)
        )
        peer = _only(peers.get((topic.id, language, record.system.casefold()), []), own)
        items[peer.item.id] = peer.item
        what = f"{own.grader}'s grade of {peer.author} on {topic.code}"
        keep_once(kept, (peer.item.id, own.grader), replace(own, system=peer.author), what)
    return [(record, items[key[0]]) for key, record in kept.items()]


def _only(peers: Sequence[systems.Peer], record: GradeRecord) -> systems.Peer:
    peers = [peer for peer in peers if peer.author == record.system] or peers
    if len(peers) == 1:
        return peers[0]
    if peers:
        cause = f'"{record.system}" is both a system and a summarizer\'s letter. Rename the system'
    else:
        cause = (
            f"the project has no {language_name(record.language)} summary of {record.topic} by "
            f'"{record.system}". Import the summaries before their grades'
        )
    raise fault(record.place, cause)


def put(tx: Transaction, records: Sequence[GradeRecord], report: ImportReport) -> None:
    graded = checked(tx, records)
    criteria = _add_criteria(tx, records, report)
    who = dict.fromkeys((record.language, record.grader) for record, _ in graded)
    graders = {key: _grader(tx, *key) for key in who}
    given: list[tuple[Slot, Body]] = [
        (
            slots.item_slot(tx, Kind.GRADE, item, graders[record.language, record.grader]),
            Grade(record.grade, {criteria.of(name): n for name, n in record.criteria.items()}),
        )
        for record, item in graded
    ]
    report.added["grade"] += put_answers(tx, given, Kind.GRADE, "grade", report, correcting=True)


def put_answers(
    tx: Transaction,
    given: Sequence[tuple[Slot, Body]],
    kind: Kind,
    noun: str,
    report: ImportReport,
    *,
    correcting: bool = False,
) -> int:
    """Stores answers, and says which of them met another."""
    ids = [slot.id for slot, _ in given]
    before = {id: head for id, head in tx.rows(Slot, "id head", id=ids) if head}
    forks = tx.count(Slot, kind=kind, state=State.FORKED)
    new = work.import_answers(tx, given, correcting=correcting)
    forks = tx.count(Slot, kind=kind, state=State.FORKED) - forks
    now = tx.rows(Slot, "id head", id=list(before), state=State.DONE)
    if replaced := sum(before[id] != head for id, head in now):
        report.notes.append(f"Replaced what an earlier import held: {counted(replaced, noun)}.")
    if forks > 0:
        report.notes.append(
            f"Different from what people entered here: {counted(forks, noun)}. Both versions are "
            "kept; choose between them in Overview."
        )
    return new


def _grader(tx: Transaction, language: str, label: str) -> str:
    """A label is a letter, unless it is the name of one of the project's people."""
    if len(label) > 1 and label not in people.letters(tx, language, Role.GRADER).values():
        for person in tx.all(Person):
            if person.name.casefold() == label.casefold():
                return person.id
    return people.behind_letter(tx, language, Role.GRADER, label)


def _add_criteria(
    tx: Transaction, records: Sequence[GradeRecord], report: ImportReport
) -> Spellings:
    known = [question.key for question in tx.settings.questions]
    names = Spellings(known)
    used = dict.fromkeys(names.of(name) for record in records for name in record.criteria)
    new = [Question(name, name.capitalize()) for name in used if name not in known]
    questionnaires.add(tx, new)
    report.note("Added to what graders are asked", "question", [each.key for each in new])
    return names


def _criteria(campaign: Settings) -> list[str]:
    names = Spellings()
    every = (*campaign.questions, *PRESETS["summeval"])
    return list(dict.fromkeys(names.of(it.key) for it in every if it.key != OVERALL))


def _columns(campaign: Settings) -> list[Column]:
    return [*GRADE_COLUMNS, *(Column(name, required=False) for name in _criteria(campaign))]


def _read(
    project: Project, sources: Sequence[InputFile], options: Options, progress: Progress
) -> ImportPlan:
    tables, others = table_files.divide(sources, GRADE_COLUMNS, options)
    records: list[GradeRecord] = []
    for done, table in enumerate(tables):
        progress(f"Reading {table.parts[-1]}", done / len(tables))
        records += read_grades(table, options.mapping, _criteria(project.settings))
    if not records:
        raise AnnotatorError(f"{table_files.subject(sources)} no grades. Expected: {_EXPECTS}")
    with project.read() as tx:
        records = [record for record, _ in checked(tx, records)]
    found = ImportReport(notes=table_files.left_out(others))
    zeros = [short_place(record.place) for record in records if record.grade == 0]
    found.note("A grade of 0, below the scale, is kept", "row", zeros)

    def write(tx: Transaction, progress: Progress) -> ImportReport:
        report = ImportReport(notes=list(found.notes))
        put(tx, records, report)
        return report

    criteria = list(dict.fromkeys(name for record in records for name in record.criteria))
    rows = (
        (r.topic, language_name(r.language), r.system, r.grader, r.grade, *further)
        for r in records
        for further in [map(r.criteria.get, criteria)]
    )
    columns = ("Topic", "Language", "System", "Grader", "Grade", *map(str.capitalize, criteria))
    return ImportPlan(counted(len(records), "grade"), preview(columns, rows), write, found.notes)


def _recognises(sources: Sequence[InputFile]) -> bool:
    return table_files.has_columns(sources, GRADE_COLUMNS, "system", "grade")


KIND = ImportKind("grades", "Grades", _EXPECTS, _recognises, _read, _columns)
