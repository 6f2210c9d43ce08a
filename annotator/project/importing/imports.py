"""The one door to importing: recognise the files, read them into a plan, then carry it out."""

from collections.abc import Iterable, Mapping, Sequence
from contextlib import closing
from dataclasses import dataclass, field, replace
from pathlib import Path

from annotator.domain.errors import AnnotatorError
from annotator.domain.progress import Progress, quietly
from annotator.domain.wording import listed
from annotator.formats.files.reading import InputFile, collect, remarks_on
from annotator.formats.multiling.remarks import ranked
from annotator.formats.tables.columns import Column, header_key, headers, matched
from annotator.project.importing import (
    articles,
    bundle,
    grades,
    multiling,
    system_summaries,
    table_files,
    translations,
)
from annotator.project.importing.plan import ImportKind, ImportPlan, ImportReport, Options
from annotator.project.records import backups
from annotator.project.records.handle import Project
from annotator.store.transaction import Transaction

# In the order in which they are tried: the kinds that are hardest to mistake come first.
KINDS = {
    kind.name: kind
    for kind in (
        bundle.KIND,
        multiling.KIND,
        translations.KIND,
        grades.KIND,
        system_summaries.KIND,
        articles.KIND,
    )
}


@dataclass(frozen=True)
class Columns:
    """What a kind wants from a table, what the table has, and how the two are paired."""

    wanted: Sequence[Column] = ()
    headers: Sequence[str] = ()
    mapping: Mapping[str, str] = field(default_factory=dict)


def kind_named(name: str) -> ImportKind:
    if name.strip().lower() not in KINDS:
        raise AnnotatorError(f'There is no kind of import "{name}". The kinds are {listed(KINDS)}.')
    return KINDS[name.strip().lower()]


def gather(paths: Iterable[Path], encoding: str = "") -> list[InputFile]:
    paths = list(paths)
    if sources := collect(paths, encoding):
        return sources
    raise AnnotatorError(f"There are no files in {listed(map(str, paths), 3)}.")


def recognise(sources: Sequence[InputFile]) -> ImportKind | None:
    return next((kind for kind in KINDS.values() if kind.recognises(sources)), None)


def columns(
    project: Project, kind: ImportKind, sources: Sequence[InputFile], options: Options
) -> Columns:
    """For the first table among the files. Empty if there is nothing to map."""
    wanted = kind.columns(project.settings)
    tables = table_files.divide(sources, wanted, options)[0] if wanted else []
    if not tables:
        return Columns()
    found = headers(tables[0], wanted)
    return Columns(wanted, found, matched(found, wanted, options.mapping))


def read(
    project: Project,
    kind: ImportKind,
    sources: Sequence[InputFile],
    options: Options,
    progress: Progress = quietly,
) -> ImportPlan:
    """Changes nothing. The caller closes the plan."""
    project.require_organizer()
    sources = [replace(source, remarks=[]) for source in sources]
    plan = kind.read(project, sources, _checked(project, kind, options), progress)
    remarks = remarks_on(sources)

    def write(tx: Transaction, progress: Progress) -> ImportReport:
        report = plan.write(tx, progress)
        return replace(report, notes=ranked([*remarks, *report.notes]))

    return replace(plan, write=write, notes=ranked([*remarks, *plan.notes]))


def carry_out(project: Project, plan: ImportPlan, progress: Progress = quietly) -> ImportReport:
    """Everything or, on an error or Cancel, nothing."""
    backups.back_up(project, "before an import", progress)
    with project.organize_in_bulk() as tx:
        return plan.write(tx, progress)


def import_files(
    project: Project,
    paths: Iterable[Path],
    kind: str = "",
    options: Options | None = None,
    progress: Progress = quietly,
) -> ImportReport:
    """With no preview to catch a wrong guess, only an unmistakable kind may go unnamed."""
    options = options or Options()
    sources = gather(paths, options.encoding)
    chosen = kind_named(kind) if kind else _unmistakable(sources)
    with closing(read(project, chosen, sources, options, progress)) as plan:
        return carry_out(project, plan, progress)


def _unmistakable(sources: Sequence[InputFile]) -> ImportKind:
    found = recognise(sources) or multiling.KIND
    if found.unmistakable:
        return found
    raise AnnotatorError(
        f"{table_files.subject(sources)} no corpus in the MultiLing layout, but perhaps "
        f"{found.name}. To import those, add --kind {found.name}."
    )


def _checked(project: Project, kind: ImportKind, options: Options) -> Options:
    names = {header_key(column.name): column.name for column in kind.columns(project.settings)}
    for name in options.mapping:
        if header_key(name) not in names:
            known = f"Its columns are {listed(names.values(), 20)}" if names else "It maps none"
            raise AnnotatorError(f'An import of {kind.name} has no column "{name}". {known}.')
    mapping = {names[header_key(name)]: header for name, header in options.mapping.items()}
    return replace(options, mapping=mapping)
