"""The one door to exporting. A format is a function that makes its files, and a line in FORMATS."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from annotator.domain.bodies import Kind
from annotator.domain.catalogue import Topic
from annotator.domain.errors import AnnotatorError
from annotator.domain.folders import SUFFIX
from annotator.domain.progress import Progress, quietly
from annotator.domain.tasks.registry import CAMPAIGN_WORK, ROW_WORK
from annotator.domain.wording import listed
from annotator.formats.bundle.card import write_card
from annotator.formats.bundle.data import CARD, as_corpus, data_files
from annotator.formats.bundle.manifest import earlier_files, with_manifest
from annotator.formats.bundle.rows import Bundle
from annotator.formats.files import output
from annotator.formats.files.output import Files
from annotator.formats.multiling.names import language_folder
from annotator.formats.multiling.rouge_input import write_rouge_input
from annotator.formats.multiling.writing import write_corpus
from annotator.project.exporting import bundle_rows, dataset_card, export_checks
from annotator.project.exporting.export_checks import Finding
from annotator.project.exporting.scope import Choices, Scope, scope_of
from annotator.project.records.handle import Project
from annotator.project.translation import cat_files
from annotator.scoring.statistics.grades import lag
from annotator.text.sentences import split_sentences

__all__ = ["FORMATS", "Choices", "Finding", "check", "export", "is_one_file"]

_EVERYTHING = Choices()


@dataclass(frozen=True)
class ExportRun:
    project: Project
    scope: Scope
    kinds: tuple[Kind, ...]
    findings: list[Finding]
    progress: Progress

    def gather(self) -> Bundle:
        return bundle_rows.gather(self.project, self.scope, self.kinds, self.progress)


@dataclass(frozen=True)
class Format:
    label: str
    explanation: str
    files: Callable[[ExportRun], Files]
    kinds: tuple[Kind, ...]  # of the work that it holds
    suffixes: tuple[str, ...] = ()  # if it can be a single file
    by_language: bool = False  # a file a language, to work on: unfinished rows are in it too
    personal: bool = False  # it has room for names, notes and negative examples

    @property
    def has_participants_preset(self) -> bool:
        return Kind.TRANSLATION in self.kinds and not self.suffixes


def _layout_of(job: ExportRun, bundle: Bundle) -> Files:
    with job.project.read() as tx:
        settings, held = tx.settings, tx.by_id(Topic)
    topics = {name: held[id] for id, name in job.scope.codes.items()}
    return write_corpus(
        as_corpus(bundle), lambda name, code: topics[name].rule(settings, code), lag
    )


def _bundle(job: ExportRun) -> Files:
    bundle = job.gather()
    bundle_rows.add_scores(bundle, job.project, job.progress)
    job.progress("Writing the dataset card", None)
    card = dataset_card.card_of(job.project, job.scope, bundle, job.findings)
    layout = _layout_of(job, bundle) if bundle.fits_2011_layout else {}
    return {**layout, **data_files(bundle), CARD: write_card(bundle, card)}


def _multiling(job: ExportRun) -> Files:
    bundle = job.gather()
    if any(row.grade is None for row in bundle.grades):
        raise AnnotatorError(
            f"{job.project.path.name} has grades without Overall Responsiveness, for which the "
            "2011 layout has no place. Export a bundle."
        )
    return _layout_of(job, bundle)


def _rouge(job: ExportRun) -> Files:
    files = write_rouge_input(as_corpus(job.gather()), split_sentences)
    if not any(name.endswith(".xml") for name in files):
        raise AnnotatorError(
            f"{job.project.path.name}: ROUGE has nothing to score, since no chosen topic has both "
            "a model summary and a system summary in a chosen language."
        )
    return files


def _tmx(job: ExportRun) -> Files:
    documents = cat_files.document_ids(job.project, list(job.scope.codes))
    return {"corpus.tmx": cat_files.to_tmx(job.project, job.scope.targets, documents, job.progress)}


def _to_work_on(kind: str, job: ExportRun) -> Files:
    documents, files = cat_files.document_ids(job.project, list(job.scope.codes)), {}
    for done, language in enumerate(job.scope.targets):
        job.progress("Collecting translations", done / len(job.scope.targets))
        name = language_folder(language) + FORMATS[kind].suffixes[0]
        files[name] = cat_files.to_work_on(job.project, kind, language, documents)
    return files


FORMATS = {
    "bundle": Format(
        "Corpus bundle",
        "Everything that another researcher needs: JSON Lines and a dataset card, and for a "
        "MultiLing campaign the 2011 layout. It imports back as the same corpus.",
        _bundle,
        CAMPAIGN_WORK,
        personal=True,
    ),
    "multiling": Format(
        "MultiLing 2011 layout",
        "Only the text files and grade files, for scripts that read the 2011 corpus.",
        _multiling,
        (*ROW_WORK, Kind.SUMMARY, Kind.GRADE),
    ),
    "rouge": Format(
        "ROUGE-1.5.5 input",
        "The summaries with a sentence a line, and an XML configuration for each language.",
        _rouge,
        (Kind.SUMMARY,),
    ),
    "tmx": Format(
        "TMX translation memory",
        "The finished sentences in one file, which always has the source language.",
        _tmx,
        ROW_WORK,
        (".tmx",),
    ),
    "xliff": Format(
        "XLIFF 1.2",
        "Every sentence, finished or not, to translate in another tool. A file a language.",
        partial(_to_work_on, "xliff"),
        (Kind.TRANSLATION,),
        (".xlf", ".xliff"),
        by_language=True,
    ),
    "xlsx": Format(
        "Two-column spreadsheet",
        "Every sentence beside its translation, finished or not. A file a language.",
        partial(_to_work_on, "xlsx"),
        (Kind.TRANSLATION,),
        (".xlsx",),
        by_language=True,
    ),
}


def _job(project: Project, name: str, choices: Choices, progress: Progress) -> ExportRun:
    if name not in FORMATS:
        raise AnnotatorError(f'There is no format "{name}". The formats are {listed(FORMATS, 20)}.')
    chosen, scope = FORMATS[name], scope_of(project, choices)
    if choices.participants and not chosen.has_participants_preset:
        raise AnnotatorError(f"The preset for participants does not apply to the format {name}.")
    if (choices.names or choices.notes) and not chosen.personal:
        raise AnnotatorError(f"The format {name} has no place for names or notes. A bundle has.")
    if choices.negatives and not chosen.personal:
        raise AnnotatorError(f"The format {name} has no place for negative examples. A bundle has.")
    if set(chosen.kinds) <= set(ROW_WORK) and not scope.targets:
        raise AnnotatorError(
            f"{project.path.name}: the format {name} needs a language that is translated into."
        )
    kinds = ROW_WORK if choices.participants else chosen.kinds
    progress("Checking the work", None)
    with project.read() as tx:
        findings = export_checks.find(tx, scope, kinds, with_drafts=chosen.by_language)
    return ExportRun(project, scope, kinds, findings, progress)


def check(
    project: Project,
    format: str = "bundle",
    choices: Choices = _EVERYTHING,
    progress: Progress = quietly,
) -> list[Finding]:
    """What is unfinished, unreviewed, stale, forked or out of range. It writes nothing."""
    return _job(project, format, choices, progress).findings


def is_one_file(chosen: Format, targets: int) -> bool:
    return bool(chosen.suffixes) and (targets == 1 or not chosen.by_language)


def export(
    project: Project,
    path: Path,
    format: str = "bundle",
    choices: Choices = _EVERYTHING,
    *,
    overwrite: bool = False,
    progress: Progress = quietly,
    warn: Callable[[Finding], None] = lambda finding: None,
) -> list[Finding]:
    """Writes all of it or nothing, and returns what `check` finds. `warn` hears of that first."""
    job = _job(project, format, choices, progress)
    chosen = FORMATS[format]
    single = _is_single(path, chosen, len(job.scope.targets))
    _check_target(project, path, overwrite)
    for finding in job.findings:
        warn(finding)
    files = chosen.files(job)
    if single:
        progress("Writing the file", None)
        [data] = files.values()
        output.write_file(path, data, overwrite)
    else:
        listing = with_manifest(format, files)
        output.write_tree(path, listing, overwrite, progress, earlier_files(path))
    return job.findings


def _is_single(path: Path, chosen: Format, targets: int) -> bool:
    suffix = path.suffix.lower()
    if suffix in chosen.suffixes and not is_one_file(chosen, targets):
        raise AnnotatorError(
            f"{path.name} can hold one language, and {targets} are chosen. Choose one, or give "
            "the name of a folder or a zip."
        )
    always = bool(chosen.suffixes) and not chosen.by_language
    return suffix in chosen.suffixes or (always and suffix != ".zip")


def _check_target(project: Project, path: Path, overwrite: bool) -> None:
    """Before the slow part. Writing checks again."""
    if path.suffix.lower() == SUFFIX or path.resolve() == project.path.resolve():
        raise AnnotatorError(f"{path} is the name of a project file. Give the export another.")
    output.check_target(path, overwrite)
