"""Importing systems' summaries from tables, folders and zips."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace

from annotator.domain.catalogue import System, Topic
from annotator.domain.errors import AnnotatorError
from annotator.domain.languages import language_name
from annotator.domain.progress import Progress
from annotator.domain.wording import counted, listed
from annotator.formats.files.reading import InputFile
from annotator.formats.multiling.names import NAMES_FILE
from annotator.formats.multiling.reading import read_corpus
from annotator.formats.tables.records import SUMMARY_COLUMNS, SummaryRecord, read_summaries
from annotator.project.importing import table_files
from annotator.project.importing.names import (
    Spellings,
    Topics,
    add_languages,
    keep_once,
    project_language,
)
from annotator.project.importing.plan import ImportKind, ImportPlan, ImportReport, Options, preview
from annotator.project.records import segments, systems
from annotator.project.records.handle import Project
from annotator.store.transaction import Transaction
from annotator.text.length import measure

_EXPECTS = (
    "A table with the columns topic, language, system and text, or a folder or zip of files "
    "named SYSTEM/Language/TOPIC."
)


def checked(tx: Transaction, records: Sequence[SummaryRecord]) -> list[SummaryRecord]:
    """Each summary once, under the project's own spelling of its names."""
    topics, names = Topics(tx), Spellings(tx.values(System, "name"))
    kept: dict[tuple[str, ...], SummaryRecord] = {}
    for record in records:
        topic = topics.named(record.topic, record.place).code
        language, system = project_language(tx.settings, record.language), names.of(record.system)
        own = replace(record, topic=topic, language=language, system=system)
        keep_once(kept, (topic, language, system), own, f"{system}'s summary of {topic}")
    return list(kept.values())


def put(tx: Transaction, records: Sequence[SummaryRecord], report: ImportReport) -> None:
    """Stores checked summaries, whose languages the project has."""
    topics = dict(tx.rows(Topic, "code id"))
    held = {
        (peer.item.topic_id, language, peer.author): peer.item.text
        for language in {record.language for record in records}
        for peer in systems.peers(tx, language)
        if not peer.is_model
    }
    by_system, replaced = defaultdict(list), []
    for record in records:
        place = (topics[record.topic], record.language)
        by_system[record.system].append((*place, record.text))
        if held.get((*place, record.system), record.text) != record.text:
            replaced.append(_name(record))
    known = tx.count(System)
    changed = sum(systems.put_summaries(tx, name, own) for name, own in by_system.items())
    report.added["system"] += tx.count(System) - known
    report.added["system summary"] += changed
    report.note("Replaced, so any grades need confirming", "summary", replaced)


def note_lengths(tx: Transaction, records: Sequence[SummaryRecord], report: ImportReport) -> None:
    short, long = [], []
    for record in records:
        rule = tx.settings.languages[record.language]
        length = measure(record.text, rule.unit)
        described = f"{_name(record)} ({length:,} {rule.unit.noun})"
        if record.text.strip() and length < rule.minimum:
            short.append(described)
        elif length > rule.maximum:
            long.append(described)
    report.note("Under the length limit", "summary", short)
    report.note("Over the length limit", "summary", long)


def _note_gaps(tx: Transaction, records: Sequence[SummaryRecord], report: ImportReport) -> None:
    report.note("Empty", "summary", [_name(each) for each in records if not each.text.strip()])
    opened = tx.all(Topic, "code", opened=True)
    for language in sorted({record.language for record in records}):
        held = {(p.author, p.item.topic_id) for p in systems.peers(tx, language) if not p.is_model}
        for system in sorted({each.system for each in records if each.language == language}):
            if missing := [topic.code for topic in opened if (system, topic.id) not in held]:
                report.notes.append(
                    f"{system} has no {language_name(language)} summary of {listed(missing)}."
                )


def _name(record: SummaryRecord) -> str:
    return f"{record.system}/{language_name(record.language)}/{record.topic}"


def _from_files(
    files: Sequence[InputFile], progress: Progress
) -> tuple[list[SummaryRecord], list[str]]:
    placed = [file for file in files if table_files.in_language_folder(file)]
    if not placed:
        return [], table_files.left_out(files)
    corpus = read_corpus([*placed, *(f for f in files if f.parts[-1] == NAMES_FILE)], progress)
    used = {record.place for record in corpus.summaries}
    others = [file for file in files if file.name not in used]
    return list(corpus.summaries), table_files.left_out(others)


def _read(
    project: Project, sources: Sequence[InputFile], options: Options, progress: Progress
) -> ImportPlan:
    tables, files = table_files.divide(sources, SUMMARY_COLUMNS, options)
    records, notes = _from_files(files, progress)
    for done, table in enumerate(tables):
        progress(f"Reading {table.parts[-1]}", done / len(tables))
        records += read_summaries(table, options.mapping)
    if not records:
        raise AnnotatorError(f"{table_files.subject(sources)} no summaries. Expected: {_EXPECTS}")
    with project.read() as tx:
        records = checked(tx, records)

    def write(tx: Transaction, progress: Progress) -> ImportReport:
        report = ImportReport(notes=list(notes))
        add_languages(tx, (record.language for record in records), report)
        put(tx, records, report)
        segments.prepare(tx)
        _note_gaps(tx, records, report)
        note_lengths(tx, records, report)
        return report

    makers = counted(len({record.system for record in records}), "system")
    rows = ((r.topic, language_name(r.language), r.system, r.text) for r in records)
    shown = preview(("Topic", "Language", "System", "Text"), rows)
    return ImportPlan(f"{counted(len(records), 'summary')} by {makers}", shown, write, notes)


def _recognises(sources: Sequence[InputFile]) -> bool:
    return table_files.has_columns(sources, SUMMARY_COLUMNS, "system", "text")


KIND = ImportKind(
    "summaries", "System summaries", _EXPECTS, _recognises, _read, lambda _: SUMMARY_COLUMNS
)
