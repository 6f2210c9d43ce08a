"""Builds the sample project from the text files that ship with the app."""

import csv
from dataclasses import replace
from importlib.resources import files
from pathlib import Path

from annotator.domain.bodies import Move, Reordering
from annotator.domain.catalogue import Item, Ordering, SentenceSet, Topic
from annotator.domain.errors import AnnotatorError
from annotator.domain.folders import data_folder
from annotator.domain.progress import Progress, quietly
from annotator.domain.settings import Role
from annotator.domain.work import Slot
from annotator.formats.multiling import read_corpus
from annotator.formats.output import replacing
from annotator.formats.records import read_glossary
from annotator.formats.sources import collect
from annotator.project import (
    baselines,
    corpus,
    imports,
    memory,
    people,
    slots,
    study,
    study_material,
    work,
)
from annotator.project.handle import Project
from annotator.project.import_plan import Options
from annotator.project.settings import new_settings
from annotator.store.transaction import Transaction

FOLDER = Path(str(files("annotator.sample_projects") / "mini-pilot"))
_TARGETS = ("fr", "ar", "hi")
_DESCRIPTION = (
    "A sample. Its articles, translations and summaries are invented and were written by a "
    "language model, and its grades and order ratings are model-labelled."
)


def usual(progress: Progress = quietly) -> Path:
    """The user's own copy, built once so that what they try in it stays."""
    path = data_folder() / "Sample.multiling"
    if not path.exists():
        try:
            path.parent.mkdir(parents=True, exist_ok=True)
        except OSError as error:
            raise AnnotatorError(f"{path.parent} cannot be made: {error.strerror}.") from error
        build(path, progress)
    return path


def build(path: Path, progress: Progress = quietly) -> None:
    settings = new_settings("Sample mini-pilot", "en", _TARGETS)
    settings = replace(settings, description=_DESCRIPTION, licence="MIT")
    with (
        replacing(path) as temporary,
        Project.create(temporary, settings) as project,
        project.write() as tx,
    ):
        parts = ("SourceTexts", "Model Summaries", "correctedSubmissions", "topics.csv")
        sources = [s for s in collect([FOLDER]) if any(part in s.parts for part in parts)]
        corpus.import_corpus(project, read_corpus(sources), progress)
        tx.update(Topic, {}, confirmed=True)
        baselines.add_systems(project, "centroid,lede3,topline", progress=progress)
        for kind, name in (("grades", "grades.csv"), ("articles", "pool.csv")):
            plan = imports.read(project, imports.KINDS[kind], collect([FOLDER / name]), Options())
            plan.write(tx, progress)
            plan.close()
        [glossary] = collect([FOLDER / "glossary.csv"])
        for language in _TARGETS:
            memory.set_glossary(project, language, read_glossary(glossary, language, "en"))
        _add_study(project, tx)


def _add_study(project: Project, tx: Transaction) -> None:
    [topic] = tx.all(Topic, code="M000")
    wanted = (FOLDER / "study-sentences.txt").read_text("utf-8").splitlines()
    sources = {s.text: s for s in study_material.ready_sources(project, topic.id, "en").sentences()}
    material = study_material.picked(topic.id, "en", [sources[text] for text in wanted])
    made = study.add_set(project, material, study.usual_methods(from_summary=False))
    with (FOLDER / "study-verdicts.csv").open(encoding="utf-8", newline="") as table:
        for row in csv.DictReader(table):
            work.import_answers(tx, [_verdict(tx, made, row)])


def _verdict(tx: Transaction, made: SentenceSet, row: dict[str, str]) -> tuple[Slot, Reordering]:
    """A row without a rating is the arrangement from which the human order comes."""
    judge = people.behind_letter(tx, made.language, Role.JUDGE, row["judge"])
    item_id, start = made.id, made.shuffle
    if row["rating"]:
        [ordering] = tx.all(Ordering, set_id=made.id, method=row["method"])
        item_id, start = ordering.item_id, ordering.order
    goal = [int(number) - 1 for number in row["order"].split()]
    body = Reordering(int(row["rating"]) if row["rating"] else None, _moves(list(start), goal))
    return slots.item_slot(tx, tx.get(Item, item_id), judge), body


def _moves(order: list[int], goal: list[int]) -> tuple[Move, ...]:
    moves = []
    for place, sentence in enumerate(goal):
        if (start := order.index(sentence)) != place:
            order.insert(place, order.pop(start))
            moves.append((start, place))
    return tuple(moves)
