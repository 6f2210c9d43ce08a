"""The one door to importing: recognise the files, read them into a plan, then carry it out."""

from collections.abc import Iterable, Sequence
from contextlib import closing
from dataclasses import replace
from pathlib import Path

from annotator.domain.errors import AnnotatorError
from annotator.domain.progress import Progress, quietly
from annotator.domain.wording import listed
from annotator.formats.files.reading import InputFile, collect, remarks_on
from annotator.formats.multiling.remarks import ranked
from annotator.formats.study.fields import use_named
from annotator.formats.study.record import Use
from annotator.formats.tables.columns import header_key
from annotator.project.importing import (
    articles,
    bundle,
    comparisons,
    multiling,
    table_files,
    translations,
)
from annotator.project.importing.plan import ImportKind, ImportPlan, ImportReport, Options
from annotator.project.importing.study.kinds import GRADES, SCORES, STUDY, SUMMARIES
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
        comparisons.KIND,
        STUDY,
        GRADES,
        SCORES,
        SUMMARIES,
        articles.KIND,
    )
}


def kind_named(name: str) -> ImportKind:
    if name.strip().lower() not in KINDS:
        raise AnnotatorError(f'There is no kind of import "{name}". The kinds are {listed(KINDS)}.')
    return KINDS[name.strip().lower()]


def gather(paths: Iterable[Path], encoding: str = "") -> list[InputFile]:
    paths = list(paths)
    if sources := collect(paths, encoding):
        return sources
    raise AnnotatorError(f"There are no files in {listed(map(str, paths), 3)}.")


def recognise(sources: Sequence[InputFile], has_pool: bool = True) -> ImportKind | None:
    """A project that does not pick its topics from a pool takes any table for part of its study."""
    sources = [replace(source, remarks=[]) for source in sources]
    found = next((kind for kind in KINDS.values() if kind.recognises(sources)), None)
    if not has_pool and found in (None, articles.KIND, SUMMARIES) and table_files.tried(sources):
        return STUDY
    return found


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
    chosen = kind_named(kind) if kind else _unmistakable(sources, project)
    with closing(read(project, chosen, sources, options, progress)) as plan:
        return carry_out(project, plan, progress)


def _unmistakable(sources: Sequence[InputFile], project: Project) -> ImportKind:
    found = recognise(sources, project.settings.news_topics) or multiling.KIND
    if found.unmistakable:
        return found
    raise AnnotatorError(
        f"{table_files.subject(sources)} no corpus in the MultiLing layout, but perhaps "
        f"{found.name}. To import those, add --kind {found.name}."
    )


def _checked(project: Project, kind: ImportKind, options: Options) -> Options:
    """With the columns' names spelled as the kind does. Any name will do for a new question."""
    if not (options.mapping or options.uses):
        return options
    columns = kind.columns(project, [], Options())
    names = {header_key(name): name for name in columns.offered}
    for name in (*options.mapping, *options.uses.values()):
        usual = None if columns.single else use_named(name)
        if not (header_key(usual or name) in names or (Use.RATING in names and not usual)):
            known = f"Its columns are {listed(names.values(), 20)}" if names else "It maps none"
            raise AnnotatorError(f'An import of {kind.name} has no column "{name}". {known}.')
    mapping = {
        names.get(header_key(name), name): header for name, header in options.mapping.items()
    }
    return replace(options, mapping=mapping)
