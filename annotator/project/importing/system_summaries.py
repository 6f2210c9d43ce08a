"""Storing systems' summaries."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace

from annotator.domain.catalogue import Imported, Item, System, Topic
from annotator.domain.ids import digest
from annotator.domain.languages import language_name
from annotator.domain.progress import Progress
from annotator.domain.wording import listed
from annotator.domain.work import FormerBasis, Slot
from annotator.formats.files.reading import InputFile
from annotator.formats.multiling.names import NAMES_FILE
from annotator.formats.multiling.reading import read_corpus
from annotator.formats.tables.records import SummaryRecord
from annotator.project.importing import table_files
from annotator.project.importing.names import (
    Summaries,
    Topics,
    keep_once,
    project_language,
    system_spellings,
)
from annotator.project.importing.plan import ImportReport
from annotator.project.records import systems
from annotator.store.transaction import Transaction
from annotator.text.length import measure


def checked(tx: Transaction, records: Sequence[SummaryRecord]) -> list[SummaryRecord]:
    """Each summary once, under the project's own spelling of its names."""
    topics, names = Topics(tx), system_spellings(tx)
    kept: dict[tuple[str, ...], SummaryRecord] = {}
    for record in records:
        topic = topics.named(record.topic, record.place, record.language).code
        language, system = project_language(tx.settings, record.language), names.of(record.system)
        own = replace(record, topic=topic, language=language, system=system)
        keep_once(kept, (topic, language, system), own, f"{system}'s summary of {topic}")
    return list(kept.values())


def put(tx: Transaction, records: Sequence[SummaryRecord], report: ImportReport) -> set[str]:
    """Stores checked summaries, whose languages the project has.

    Returns the ids of those whose text in the files has been replaced before, and stays so.
    """
    topics, summaries = Topics(tx), Summaries(tx)
    by_system, replaced, outdated = defaultdict(list), [], {}
    for record in records:
        peers = summaries.by(record.topic, record.language, record.system)
        held = next((peer.item for peer in peers if not peer.is_model), None)
        if held and held.text != record.text:
            if _once_had(tx, held, record.text):
                outdated[held.id] = _name(record)
                continue
            tx.add([Imported(digest(held.id, held.text))])
            replaced.append(_name(record))
        topic = topics.named(record.topic, record.place, record.language)
        by_system[record.system].append((topic.id, record.language, record.text))
    known = tx.count(System)
    changed = sum(systems.put_summaries(tx, name, own) for name, own in by_system.items())
    report.added["system"] += tx.count(System) - known
    report.added["system summary"] += changed
    report.note("Replaced, so any grades need confirming", "summary", replaced)
    report.note("Left out, since a later text has replaced it", "summary", [*outdated.values()])
    return set(outdated)


def _once_had(tx: Transaction, item: Item, text: str) -> bool:
    graded = tx.values(Slot, "id", subject=item.id)
    return bool(
        tx.count(Imported, id=digest(item.id, text))
        or tx.count(FormerBasis, slot_id=graded, basis=digest(text))
    )


def note_lengths(tx: Transaction, records: Sequence[SummaryRecord], report: ImportReport) -> None:
    short, long, topics = [], [], Topics(tx)
    for record in records:
        topic = topics.named(record.topic, record.place, record.language)
        if not (rule := topic.rule(tx.settings, record.language)).limited:
            continue
        length = measure(record.text, rule.unit)
        described = f"{_name(record)} ({length:,} {rule.unit.noun})"
        if record.text.strip() and length < rule.minimum:
            short.append(described)
        elif 0 < rule.maximum < length:
            long.append(described)
    report.note("Under the length limit", "summary", short)
    report.note("Over the length limit", "summary", long)


def note_gaps(tx: Transaction, records: Sequence[SummaryRecord], report: ImportReport) -> None:
    report.note("Empty", "summary", [_name(each) for each in records if not each.text.strip()])
    opened = tx.all(Topic, "code", opened=True)
    for language in sorted({record.language for record in records}):
        held = {(p.author, p.item.topic_id) for p in systems.peers(tx, language) if not p.is_model}
        entered = {id for _, id in held}
        wanted = [it for it in opened if it.id in entered or language in it.languages(tx.settings)]
        for system in sorted({each.system for each in records if each.language == language}):
            if missing := [topic.code for topic in wanted if (system, topic.id) not in held]:
                report.notes.append(
                    f"{system} has no {language_name(language)} summary of {listed(missing)}."
                )


def _name(record: SummaryRecord) -> str:
    return f"{record.system}/{language_name(record.language)}/{record.topic}"


def from_files(
    files: Sequence[InputFile], progress: Progress
) -> tuple[list[SummaryRecord], list[str]]:
    placed = [file for file in files if table_files.in_language_folder(file)]
    if not placed:
        return [], table_files.left_out(files)
    corpus = read_corpus([*placed, *(f for f in files if f.parts[-1] == NAMES_FILE)], progress)
    used = {record.place for record in corpus.summaries}
    others = [file for file in files if file.name not in used]
    return list(corpus.summaries), table_files.left_out(others)
