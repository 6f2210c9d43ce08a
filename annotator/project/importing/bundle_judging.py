"""Importing a bundle's comparisons and marked errors."""

from dataclasses import replace

from annotator.domain.bodies import Body, Kind
from annotator.domain.languages import language_name
from annotator.domain.layout import laid_out, same_span
from annotator.domain.study.settings import Role
from annotator.domain.tasks.comparison import Preference, Winner
from annotator.domain.tasks.marking import Mark, Marking, Passage
from annotator.domain.work import Revision, Slot
from annotator.formats.bundle.rows import Bundle, ErrorSpan
from annotator.project.importing import comparisons, grades
from annotator.project.importing.bundle_names import BundleNames
from annotator.project.importing.plan import ImportReport
from annotator.project.records import pairs, slots

_WINNERS = {"first": Winner.LEFT, "second": Winner.RIGHT, "tie": Winner.TIE}
_CHANGED = "Left out, since the project's summary has changed"


def put_comparisons(places: BundleNames, bundle: Bundle, report: ImportReport) -> None:
    given, astray = [], []
    for row in bundle.comparisons:
        left = places.summaries.get((row.topic, row.language, row.first_kind, row.first))
        right = places.summaries.get((row.topic, row.language, row.second_kind, row.second))
        if left and right:
            pair = pairs.pair_of(places.tx, row.language, left.id, right.id)
            grader = places.person(row.language, Role.GRADER, row.grader)
            given.append((pair, grader, Preference(_WINNERS[row.winner], row.reason)))
        else:
            astray.append(f"{row.first} and {row.second}/{language_name(row.language)}/{row.topic}")
    comparisons.put(places.tx, given, report)
    report.note(_CHANGED, "comparison", astray, 6)


def put_markings(places: BundleNames, bundle: Bundle, report: ImportReport) -> None:
    tx, given, astray, noun = places.tx, list[tuple[Slot, Marking]](), [], "marked summary"
    for row in bundle.marked_errors:
        if item := places.summaries.get((row.topic, row.language, row.kind, row.author)):
            grader = places.person(row.language, Role.GRADER, row.grader)
            marks = tuple(_mark(places, row.topic, item.text, span) for span in row.errors)
            slot = slots.item_slot(tx, Kind.MARKING, item, grader)
            given.append((slot, Marking(marks, not marks, row.comment)))
        else:
            astray.append(f"{row.author}/{language_name(row.language)}/{row.topic}")
    # Most bundles leave comments out, which makes no answer a different one.
    held = [
        (r.slot_id, r.read(Marking)) for r in tx.all(Revision, slot_id=[s.id for s, _ in given])
    ]
    whole = {(id, replace(said, comment="")): said for id, said in held}
    answers: list[tuple[Slot, Body]] = [(s, whole.get((s.id, said), said)) for s, said in given]
    report.added[noun] += grades.put_answers(tx, answers, Kind.MARKING, noun, report)
    report.note(_CHANGED, noun, astray, 6)


def _mark(places: BundleNames, topic: str, stored: str, span: ErrorSpan) -> Mark:
    shown, source = laid_out(stored), None
    start, end = same_span(stored, shown, span.start, span.end)
    if span.source_number is not None and (
        found := places.documents.get((topic, span.source_number))
    ):
        source = Passage(found.id, span.source_start or 0, span.source_text)
    return Mark(start, shown[start:end], span.category, span.severity, source)
