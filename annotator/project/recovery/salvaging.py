"""Builds a sound new file from what a damaged one and its backups still hold."""

from collections.abc import Callable, Iterable, Sequence
from contextlib import closing
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, TypeVar

from annotator.domain.bodies import Kind
from annotator.domain.catalogue import Article, ArticleText, CachedScore, Segment, Sentence
from annotator.domain.errors import AnnotatorError
from annotator.domain.interface import _, ngettext
from annotator.domain.progress import Progress, quietly
from annotator.domain.study.settings import Identity, Settings
from annotator.domain.wording import counted
from annotator.domain.work import Draft, Revision, Slot
from annotator.formats.files.output import replacing, write_file
from annotator.project.records import backups
from annotator.project.recovery import checking, relinking, unsaved_edits
from annotator.project.recovery.relinking import Rows
from annotator.store import inspection
from annotator.store.carving import carved_revisions
from annotator.store.database import Database
from annotator.store.salvage import readable_about, readable_records
from annotator.store.tables import TABLES, key_of

R = TypeVar("R")


@dataclass
class Outcome:
    revisions: int = 0
    restored: list[str] = field(default_factory=list)
    lost: list[str] = field(default_factory=list)

    @property
    def lines(self) -> list[str]:
        kept = ngettext(
            "Kept {n} revision of people's work.",
            "Kept {n} revisions of people's work.",
            self.revisions,
        )
        return [kept, *self.restored, *(self.lost or [_("Nothing is known to be lost.")])]


def salvage(path: Path, target: Path, progress: Progress = quietly) -> Outcome:
    """The damaged file is only read, and `target` must be new."""
    if target.exists():
        raise AnnotatorError(
            _("{name} already exists. Give the salvaged file a new name.", name=target.name)
        )
    report = checking.check(path, progress)  # refuses a file that is foreign, locked or too new
    spares = [backup.path for backup in backups.closest(path, backups.of_file(path))]
    identity, settings = _about(Identity, [path, *spares]), _about(Settings, [path, *spares])
    outcome = Outcome()
    rows = _gather(path, spares, bool(report.faults), outcome, progress)
    progress(_("Writing the new file"), None)
    with (
        replacing(target) as temporary,
        closing(Database.create(temporary)) as database,
        database.transaction(write=True) as tx,
    ):
        tx.describe(identity)
        tx.describe(settings)
        homeless = relinking.rebuild(tx, rows, outcome.lost)
        outcome.revisions = tx.count(Revision)
        if text := unsaved_edits.words(homeless):
            aside = target.with_name(f"{target.stem} - texts without a place.txt")
            write_file(aside, text.encode())
            outcome.lost.append(_("Their words are in {name}.", name=aside.name))
    return outcome


def _about(shape: type[R], paths: Sequence[Path]) -> R:
    for path in paths:
        if found := readable_about(path, shape):
            return found
    raise AnnotatorError(
        _(
            "{paths} no longer says which project it is, and this computer has no backup "
            "of it. Try on the computer where it was last used.",
            paths=paths[0].name,
        )
    )


def _read(path: Path, record: type) -> tuple[dict[Any, Any], bool]:
    """The good rows by their keys, and whether there were no others."""
    records: list[Any]
    records, lost = readable_records(path, record)
    good = [r for r in records if not isinstance(r, Revision) or r.id == r.true_id]
    return {key_of(record)(row): row for row in good}, not lost and len(good) == len(records)


def _gather(
    path: Path, spares: Sequence[Path], faulty: bool, outcome: Outcome, progress: Progress
) -> Rows:
    rows: Rows = {}
    hurt = []
    for done, record in enumerate(TABLES):
        progress(_("Reading what is left"), done / len(TABLES))
        rows[record], whole = _read(path, record)
        if not whole and record is not CachedScore:
            hurt.append(record)
    if faulty:
        _carve(path, rows)
    # A table that is whole takes nothing from a backup, or what was deleted would come back.
    for record in TABLES:
        progress(_("Looking in the backups"), None)
        named = _named(rows, record) - rows[record].keys()
        if record is not Draft and (record in hurt or named):
            _restore(rows, record, spares, None if record in hurt else named, outcome)
    for record in reversed(TABLES):
        if named := _named(rows, record) - rows[record].keys():
            _restore(rows, record, spares, named, outcome)
    for record in hurt:
        since = "the latest of them" if spares and record is not Draft else "some"
        outcome.lost.append(
            f"Not all {inspection.noun(record)} could be read, so {since} may be lost."
        )
    return rows


def _carve(path: Path, rows: Rows) -> None:
    """Free pages may hold old drafts, so unsubmitted work counts only if something names it."""
    carved = {revision.id: revision for revision in carved_revisions(path)}
    wanted = _named(rows, Revision) | {id for id in carved if carved[id].submitted}
    while found := [carved[id] for id in wanted & carved.keys() - rows[Revision].keys()]:
        rows[Revision] |= {revision.id: revision for revision in found}
        wanted = {parent for revision in found for parent in revision.parents}


def _restore(
    rows: Rows, record: type, spares: Sequence[Path], wanted: set[str] | None, outcome: Outcome
) -> None:
    before = len(rows[record])
    for spare in spares:
        held, whole = _read(spare, record)
        rows[record] = {k: held[k] for k in held if wanted is None or k in wanted} | rows[record]
        if whole:
            break
    if taken := len(rows[record]) - before:
        noun = inspection.noun(record)
        outcome.restored.append(f"Took {counted(taken, 'row')} of {noun} from a backup.")


# Links that the schema does not know: who names rows of which table, and how.
_NAMING: list[tuple[type, type, Callable[[Any], Iterable[str]]]] = [
    (Revision, Revision, lambda revision: revision.parents),
    (Slot, Revision, lambda slot: filter(None, [slot.head])),
    (Slot, Segment, lambda slot: [slot.id] * (slot.kind is Kind.TRANSLATION and not slot.retired)),
    (Segment, Slot, lambda segment: (segment.id, segment.review_id)),
    (Segment, Sentence, lambda segment: segment.sentence_ids),
    (Article, ArticleText, lambda article: [article.id]),
]


def _named(rows: Rows, record: type) -> set[str]:
    """The ids that other rows expect in a table."""
    named = {
        getattr(row, name)
        for child in TABLES
        for name, parent in inspection.links(child).items()
        if parent is record
        for row in rows[child].values()
    }
    for child, parent, ids in _NAMING:
        if parent is record:
            named.update(id for row in rows[child].values() for id in ids(row))
    return named
