"""Builds the sample project from the text files that ship with the app."""

import csv
from dataclasses import replace
from importlib.resources import files
from itertools import product
from pathlib import Path

from annotator.domain.bodies import Body, Kind
from annotator.domain.catalogue import Item, Ordering, SentenceSet, Topic
from annotator.domain.errors import AnnotatorError
from annotator.domain.folders import data_folder
from annotator.domain.grouping import grouped
from annotator.domain.layout import laid_out
from annotator.domain.progress import Progress, quietly
from annotator.domain.study import designs
from annotator.domain.study.designs import Design
from annotator.domain.study.settings import Quota, Role
from annotator.domain.tasks.arrangement import Move, Reordering
from annotator.domain.tasks.marking import Mark, Marking
from annotator.domain.work import Slot
from annotator.formats.files.output import replacing
from annotator.formats.files.reading import collect
from annotator.formats.multiling.reading import read_corpus
from annotator.formats.tables.glossary import read_glossary
from annotator.project.campaign import practice
from annotator.project.importing import imports, multiling
from annotator.project.importing.plan import Options
from annotator.project.ordering import sentence_sets, set_sentences
from annotator.project.records import people, questionnaires, slots, systems, work
from annotator.project.records.handle import ORGANIZER, Project
from annotator.project.scoring import baselines
from annotator.project.translation import memory
from annotator.store.transaction import Transaction

FOLDER = Path(str(files("annotator.sample_projects") / "mini-pilot"))
STUDY = FOLDER.with_name("grading-study")
_STUDY_DESCRIPTION = (
    "A sample. Its documents, references and summaries are invented and were written by a "
    "language model, and its grades, comparisons, marks and scores are model-labelled."
)
_TARGETS = ("fr", "ar", "hi")
_DESCRIPTION = (
    "A sample. Its articles, translations and summaries are invented and were written by a "
    "language model, and its grades and order ratings are model-labelled."
)


def usual(progress: Progress = quietly, design: Design = Design.MULTILING) -> Path:
    """The user's own copy, built once so that what they try in it stays."""
    path = data_folder() / f"Sample{' grading study' * (design is Design.GRADING)}.multiling"
    if not path.exists():
        try:
            path.parent.mkdir(parents=True, exist_ok=True)
        except OSError as error:
            raise AnnotatorError(f"{path.parent} cannot be made: {error.strerror}.") from error
        build(path, progress, design)
    return path


def build(path: Path, progress: Progress = quietly, design: Design = Design.MULTILING) -> None:
    (_build_study if design is Design.GRADING else _build_pilot)(path, progress)


def _build_study(path: Path, progress: Progress) -> None:
    settings = replace(
        designs.grading("Sample grading study"),
        description=_STUDY_DESCRIPTION,
        licence="MIT",
        questions=questionnaires.load(STUDY / "questions.csv"),
        quota=Quota(documents=1, graders=2, opponents=2, controls=3),
        work=(Kind.GRADE, Kind.COMPARISON, Kind.MARKING),
        consent="I take part freely, and my answers may be published without my name.",
    )
    with (
        replacing(path) as temporary,
        Project.create(temporary, settings) as project,
        project.write() as tx,
    ):
        tables = collect(STUDY / f"{name}.csv" for name in ("summaries", "grades", "scores"))
        for kind, own in (("study", tables), ("comparisons", collect([STUDY / "comparisons.csv"]))):
            plan = imports.read(project, imports.KINDS[kind], own, Options())
            plan.write(tx, progress)
            plan.close()
        _add_marks(tx)
        _add_practice(project, tx)


def _add_marks(tx: Transaction) -> None:
    """Both graders have read every system's summary. The table lists what they found."""
    with (STUDY / "errors.csv").open(encoding="utf-8", newline="") as table:
        found = grouped(((r["topic"], r["system"], r["grader"]), r) for r in csv.DictReader(table))
    codes, given = dict(tx.rows(Topic, "id code")), list[tuple[Slot, Body]]()
    for language in tx.settings.languages:
        peers = [peer for peer in systems.peers(tx, language) if not peer.is_model]
        for peer, (id, letter) in product(peers, people.letters(tx, language, Role.GRADER).items()):
            text = laid_out(peer.item.text)
            marks = tuple(
                Mark(text.index(row["words"]), row["words"], row["category"], row["severity"])
                for row in found.get((codes[peer.item.topic_id], peer.author, letter), ())
            )
            slot = slots.item_slot(tx, Kind.MARKING, peer.item, id)
            given.append((slot, Marking(marks, not marks)))
    work.import_answers(tx, given)


def _add_practice(project: Project, tx: Transaction) -> None:
    """On a reference, so that no system's summary leaves the study."""
    [topic] = tx.all(Topic, code="ferry")
    reference = systems.peers(tx, "en", topic_id=topic.id)[0].item
    why = (
        "Every statement is in the article. “Mostly paid by the region” rewords “two thirds”, and "
        "leaving the old ferry out is not an error."
    )
    slot = slots.item_slot(tx, Kind.MARKING, reference, ORGANIZER)
    practice.pick(project, slot, Marking(clean=True), why)


def _build_pilot(path: Path, progress: Progress) -> None:
    settings = designs.multiling("Sample mini-pilot", "en", _TARGETS)
    settings = replace(settings, description=_DESCRIPTION, licence="MIT")
    with (
        replacing(path) as temporary,
        Project.create(temporary, settings) as project,
        project.write() as tx,
    ):
        parts = ("SourceTexts", "Model Summaries", "correctedSubmissions", "topics.csv")
        sources = [s for s in collect([FOLDER]) if any(part in s.parts for part in parts)]
        multiling.import_corpus(project, read_corpus(sources), progress)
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
    sources = {s.text: s for s in set_sentences.ready_sources(project, topic.id, "en").sentences()}
    material = set_sentences.picked(topic.id, "en", [sources[text] for text in wanted])
    made = sentence_sets.add_set(project, material, sentence_sets.usual_methods(from_summary=False))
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
    kind = Kind.VERDICT if row["rating"] else Kind.ARRANGEMENT
    return slots.item_slot(tx, kind, tx.get(Item, item_id), judge), body


def _moves(order: list[int], goal: list[int]) -> tuple[Move, ...]:
    moves = []
    for place, sentence in enumerate(goal):
        if (start := order.index(sentence)) != place:
            order.insert(place, order.pop(start))
            moves.append((start, place))
    return tuple(moves)
