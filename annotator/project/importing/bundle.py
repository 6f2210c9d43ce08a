"""Importing a bundle. It undoes nothing that people have done in the project."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from typing import Any

import msgspec

from annotator.domain.bodies import Body, Kind, Note
from annotator.domain.catalogue import Article, OutsideScore, Person, Topic
from annotator.domain.errors import AnnotatorError
from annotator.domain.grouping import grouped
from annotator.domain.ids import digest, new_id
from annotator.domain.languages import language_name
from annotator.domain.progress import Progress
from annotator.domain.study.length import LengthRule
from annotator.domain.study.settings import Role, Settings
from annotator.domain.tables import Cell
from annotator.domain.tasks.grade import Grade
from annotator.domain.tasks.registry import TASK_TYPES, TRANSLATING
from annotator.domain.tasks.summary import Summary
from annotator.domain.wording import listed
from annotator.domain.work import Revision, Slot, encode
from annotator.formats.bundle.data import bundle_folders, read_bundle
from annotator.formats.bundle.rows import Bundle, Campaign
from annotator.formats.files.reading import InputFile
from annotator.formats.tables.records import SummaryRecord
from annotator.project.importing import grades, system_summaries
from annotator.project.importing.bundle_documents import entries_of, put_documents
from annotator.project.importing.bundle_judging import put_comparisons, put_markings
from annotator.project.importing.bundle_names import BundleNames
from annotator.project.importing.bundle_ordering import put_study
from annotator.project.importing.names import Topics
from annotator.project.importing.plan import (
    ImportKind,
    ImportPlan,
    ImportReport,
    Options,
    amounts,
    preview,
)
from annotator.project.probing.examples import is_generated
from annotator.project.records import notes, segments, slots, work
from annotator.project.records.handle import Project
from annotator.project.records.settings import check_codes
from annotator.store.transaction import Transaction


def _read(
    project: Project, sources: Sequence[InputFile], options: Options, progress: Progress
) -> ImportPlan:
    bundle, remarks = read_bundle(sources, progress)
    with project.read() as tx:
        _merged_settings(tx, bundle.campaign, ImportReport())
    entries = entries_of(bundle, options.licence, progress)

    def write(tx: Transaction, progress: Progress) -> ImportReport:
        report = ImportReport(notes=list(remarks))
        tx.describe(_merged_settings(tx, bundle.campaign, report))
        _put_topics(tx, bundle, report)
        places = BundleNames(tx, bundle)
        put_documents(places, bundle, entries, report, progress)
        for put in (
            _put_summaries,
            _put_grades,
            put_comparisons,
            put_markings,
            _put_scores,
            put_study,
            _put_notes,
        ):
            progress("Storing summaries and judgements", None)
            put(places, bundle, report)
        segments.prepare(tx)
        return report

    model, models = _model_nouns(bundle)
    parts: dict[str, Sequence[Any]] = {
        "document": bundle.documents,
        model: [row for row in bundle.summaries if row.kind == "model"],
        "system summary": [row for row in bundle.summaries if row.kind == "system"],
        "grade": bundle.grades,
        "verdict": bundle.ordering_verdicts,
    }
    counts = [Counter(row.language for row in rows) for rows in parts.values()]
    codes = (limits.code for limits in bundle.campaign.languages)
    table: list[list[Cell]] = [[language_name(c), *(count[c] for count in counts)] for c in codes]
    columns = ("Language", "Documents", models, "System summaries", "Grades", "Verdicts")
    found = {"topic": len(bundle.topics)} | {noun: len(rows) for noun, rows in parts.items()}
    found |= {"comparison": len(bundle.comparisons), "marked summary": len(bundle.marked_errors)}
    return ImportPlan(amounts(found) or "settings only", preview(columns, table), write, remarks)


def _model_nouns(bundle: Bundle) -> tuple[str, str]:
    """For one, and for a column of them."""
    if _settings_of(bundle.campaign).grade_models:
        return "model summary", "Model summaries"
    return "reference", "References"


def _settings_of(campaign: Campaign) -> Settings:
    fields = msgspec.to_builtins(campaign)
    fields["languages"] = {limits.pop("code"): limits for limits in fields["languages"]}
    fields["questions"] = msgspec.to_builtins(campaign.questionnaire)
    found = msgspec.convert(fields, Settings)
    return replace(found, guidelines=dict.fromkeys(Role, "") | found.guidelines)


def _merged_settings(tx: Transaction, campaign: Campaign, report: ImportReport) -> Settings:
    """A project without topics takes the bundle's. Any other only gains languages and criteria."""
    own, theirs = tx.settings, _settings_of(campaign)
    report.added["new language"] += len(theirs.languages.keys() - own.languages.keys())
    same_source = own.source_language == theirs.source_language
    if not tx.count(Topic) and (same_source or not tx.count(Article)):
        spoken = {code for codes in tx.values(Person, "languages") for code in codes}
        wanted = spoken.union(own.targets) - theirs.languages.keys()
        kept = {code: rule for code, rule in own.languages.items() if code in wanted}
        taken = replace(theirs, languages=theirs.languages | kept)
        if taken != own:
            report.outcome.append("The project now has the bundle's settings.")
        return taken
    if not same_source and own.news_topics and theirs.news_topics:
        raise AnnotatorError(
            f"The bundle's source language is {language_name(theirs.source_language)}, and the "
            f"project's is {language_name(own.source_language)}. Import it into a new project."
        )
    _note_differences(own, theirs, report)
    asked = {question.key.casefold(): question.scale for question in own.questions}
    for each in theirs.questions:
        if str(scale := asked.get(each.key.casefold(), each.scale)) != str(each.scale):
            raise AnnotatorError(
                f"The bundle's question \"{each.name}\" runs from {each.scale}, and the project's "
                f"from {scale}. Import it into a new project."
            )
    new = tuple(each for each in theirs.questions if each.key.casefold() not in asked)
    report.note("Added to what graders are asked", "question", [each.name for each in new])
    more = {code: rule for code, rule in theirs.languages.items() if code not in own.languages}
    merged = own.with_languages(
        (c for c in more if c not in theirs.targets), native=True
    ).with_languages(more)
    if translated := [code for code in theirs.targets if code not in merged.targets]:
        work = tuple(kind for kind in TASK_TYPES if kind in (*merged.work, TRANSLATING))
        merged = replace(merged, work=work, translate_into=(*merged.targets, *translated))
    return replace(merged, languages=own.languages | more, questions=own.questions + new)


def _note_differences(own: Settings, theirs: Settings, report: ImportReport) -> None:
    other = [
        f"length in {language_name(code)} ({rule})"
        for code, rule in theirs.languages.items()
        if own.languages.get(code, rule) != rule
    ] + ["scoring settings"] * (own.scoring != theirs.scoring)
    if other:
        report.notes.append(
            f"The project keeps its own settings, so results may differ from the bundle's. The "
            f"bundle has other {listed(other)}."
        )


def _put_topics(tx: Transaction, bundle: Bundle, report: ImportReport) -> None:
    known, languages = Topics(tx), bundle.source_languages
    for row in bundle.topics:
        code, language = row.code or row.topic, languages[row.topic]
        held = next((it for it in known.all_named(code) if it.language == language), None)
        report.added["topic"] += held is None
        topic = held or Topic(new_id(), code, "", confirmed=row.confirmed, language=language)
        if row.maximum is not None and not held:
            unit = tx.settings.languages[language].unit
            topic = replace(topic, length=LengthRule(row.minimum or 0, row.maximum, unit))
        title, news_type = topic.title or row.title, topic.news_type or row.news_type
        tx.put(
            [replace(topic, title=title, news_type=news_type, opened=topic.opened or row.opened)]
        )
    check_codes(tx)


def _put_summaries(places: BundleNames, bundle: Bundle, report: ImportReport) -> None:
    tx, models, others = places.tx, [], []
    for row in bundle.summaries:
        if row.kind == "model":
            author = places.person(row.language, Role.SUMMARIZER, row.author)
            slot = slots.summary_slot(tx, places.topics[row.topic], row.language, author)
            models.append((slot, Summary(row.text)))
        else:
            others.append(
                SummaryRecord(places.codes[row.topic], row.language, row.author, row.text)
            )
    noun, _ = _model_nouns(bundle)
    report.added[noun] += grades.put_answers(tx, models, Kind.SUMMARY, noun, report)
    system_summaries.put(tx, system_summaries.checked(tx, others), report)


def _put_grades(places: BundleNames, bundle: Bundle, report: ImportReport) -> None:
    tx, given, astray = places.tx, list[tuple[Slot, Body]](), []
    spelled = {question.key.casefold(): question.key for question in tx.settings.questions}
    for row in bundle.grades:
        if item := places.summaries.get((row.topic, row.language, row.kind, row.author)):
            grader = places.person(row.language, Role.GRADER, row.grader)
            criteria = {spelled.get(it.name.casefold(), it.name): it.value for it in row.criteria}
            given.append(
                (
                    slots.item_slot(tx, Kind.GRADE, item, grader),
                    Grade(row.grade, criteria, row.flag, row.comment),
                )
            )
        else:
            astray.append(f"{row.author}/{language_name(row.language)}/{row.topic}")
    # Most bundles leave flags and comments out, which makes no grade a different one.
    held = tx.all(Revision, slot_id=[slot.id for slot, _ in given])
    whole = {(r.slot_id, encode(Grade.of(r.read(Grade).answers))): r.read(Grade) for r in held}
    given = [(slot, whole.get((slot.id, encode(body)), body)) for slot, body in given]
    report.added["grade"] += grades.put_answers(tx, given, Kind.GRADE, "grade", report)
    report.note("Left out, since the project's summary has changed", "grade", astray, 6)


def _put_scores(places: BundleNames, bundle: Bundle, report: ImportReport) -> None:
    """A score that the project holds for the same text stays."""
    held = set(places.tx.rows(OutsideScore, "item_id metric basis"))
    new = [
        OutsideScore(item.id, row.metric, row.value, basis)
        for row in bundle.outside_scores
        if (item := places.summaries.get((row.topic, row.language, row.kind, row.author)))
        and (item.id, row.metric, basis := digest(item.text)) not in held
    ]
    new += [
        OutsideScore(row.system, score.metric, score.value, basis)
        for row in bundle.negative_examples
        for score in row.outside_scores
        if is_generated(row.system)
        and (row.system, score.metric, basis := digest(row.candidate)) not in held
    ]
    places.tx.put(new)
    report.added["outside score"] += len(new)


def _put_notes(places: BundleNames, bundle: Bundle, report: ImportReport) -> None:
    """A note is known again by what it says, since its writer may have no letter here."""
    tx, given = places.tx, list[tuple[Slot, Body]]()
    held = grouped(
        ((answer.slot.topic_id, answer.slot.language), notes.combined(answer))
        for answer in work.answers(tx, tx.all(Slot, kind=Kind.NOTE))
    )
    for row in bundle.notes:
        topic_id = places.topics[row.topic]
        marks = tuple(
            (document.id, mark.offset, mark.passage)
            for mark in row.highlights
            if (document := places.documents.get((row.topic, mark.number)))
        )
        here = held.get((topic_id, row.language), ())
        if not any(row.text in it.text and set(marks) <= set(it.highlights) for it in here):
            owner = places.person(row.language, Role(row.role), row.letter)
            slot = slots.personal_slot(Kind.NOTE, owner, row.language, topic_id)
            given.append((slot, Note(row.text, highlights=marks)))
    report.added["note"] += work.import_answers(tx, given)


KIND = ImportKind(
    "bundle",
    "A corpus bundle",
    "A folder or zip that this app exported, with its manifest.json.",
    lambda sources: bool(bundle_folders(sources)),
    _read,
    unmistakable=True,
)
