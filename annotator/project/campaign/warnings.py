"""Trouble worth catching while the campaign still runs. Each warning leads to its items."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import replace

from annotator.domain.bodies import Dismissal, Kind
from annotator.domain.catalogue import Topic
from annotator.domain.grouping import grouped
from annotator.domain.ids import digest
from annotator.domain.languages import language_name
from annotator.domain.progress import Progress, quietly
from annotator.domain.tasks.registry import BODIES
from annotator.domain.wording import counted
from annotator.domain.work import Answer, LateWork, Revision, Slot, Stray
from annotator.project.campaign import conflicts
from annotator.project.campaign.alert import Alert, Lead
from annotator.project.records import labels, slots, systems, work
from annotator.project.records.handle import ORGANIZER, Project
from annotator.store.transaction import Transaction


def find(project: Project, progress: Progress = quietly) -> list[Alert]:
    """The gravest of each kind of trouble come first, and then the rest by kind."""
    from annotator.project.campaign.survey import Survey  # both are slow to load
    from annotator.project.results.reading import read_grades

    surveys, results = [], read_grades(project, progress)
    for language in project.settings.languages:
        progress(f"Checking {language_name(language)}", None)
        with project.read() as tx:
            surveys.append(Survey(tx, results, language))
    with project.read() as tx:
        found = [*_waiting_work(tx), *_outdated_extracts(tx), *_late_work(tx)]
        log = tx.all(Revision, slot_id=slots.personal_slot(Kind.DISMISSAL, ORGANIZER).id)
    # The log only grows, so a second entry for a warning brings it back.
    entries = Counter(revision.read(Dismissal).warning for revision in log)
    rest: list[Alert] = []
    for check in (
        Survey.agreement,
        Survey.lengths,
        Survey.too_few,
        Survey.failed_controls,
        Survey.fast_graders,
        Survey.careless_graders,
        Survey.graded_low,
        Survey.flags,
    ):
        alerts = (alert for survey in surveys for alert in check(survey))
        ranked = sorted(alerts, key=lambda alert: -alert.gravity)
        found += ranked[:1]
        rest += ranked[1:]
    return [replace(alert, dismissed=entries[alert.key] % 2 == 1) for alert in found + rest]


def toggle_dismissed(project: Project, alert: Alert) -> None:
    with project.organize():
        log = work.load(project, slots.personal_slot(Kind.DISMISSAL, ORGANIZER))
        work.submit(project, log.slot, Dismissal(alert.key), ORGANIZER)


def _waiting_work(tx: Transaction) -> Iterator[Alert]:
    for person_id, own in grouped((stray.person_id, stray) for stray in tx.all(Stray)).items():
        leads = []
        for stray in sorted(own, key=lambda stray: stray.topic):
            slot = stray.slot
            words = Answer.of(slot, stray.revisions).read(BODIES[slot.kind]).in_words("")
            place = f"{language_name(slot.language)} {slot.kind}" if slot.language else slot.kind
            label = ", ".join(filter(None, (place, stray.topic)))
            leads.append(Lead(label, words, slot.language, ""))
        yield Alert(
            digest("waiting", [stray.revisions for stray in own]),
            f"{own[0].name} sent {counted(len(own), 'answer')} that this file did not ask for",
            "This happens after a backup is restored, or when packets go out from a copy. The work "
            "is kept, and counts once you adopt it. If this file lacks the topics or summaries "
            "that it is about, add those again first.",
            tuple(leads),
            adoptable=person_id,
        )


def _outdated_extracts(tx: Transaction) -> Iterator[Alert]:
    if items := systems.built_in_items(tx, live=False):
        codes = dict(tx.rows(Topic, "id code"))
        leads = [
            Lead(
                f"{codes[it.topic_id]}, {language_name(it.language)}",
                it.text,
                it.language,
                it.topic_id,
            )
            for it in items
        ]
        yield Alert(
            digest("extracts", sorted(item.id for item in items)),
            f"The sources of {counted(len(items), 'built-in summary')} have changed",
            "They are left out of results and exports until you add the built-in systems again.",
            tuple(sorted(leads, key=lambda lead: lead.label)),
        )


def _late_work(tx: Transaction) -> Iterator[Alert]:
    late = tx.all(Revision, id=tx.values(LateWork, "revision_id"))
    held = tx.by_id(Slot, id={revision.slot_id for revision in late})
    places = labels.slot_labels(tx, held.values())
    for own in grouped((revision.author, revision) for revision in late).values():
        leads, name = [], ""
        for id, revisions in grouped((revision.slot_id, revision) for revision in own).items():
            last = conflicts.version(tx, held[id], Answer.of(held[id], revisions).heads[0])
            place = places[id] + " (withdrawn)" * held[id].retired
            leads.append(Lead(place, last.text, last.language, held[id].topic_id, slot=held[id]))
            name = last.author
        yield Alert(
            digest("late", sorted(revision.id for revision in own)),
            f"{name} sent {counted(len(leads), 'answer')} to work that was reassigned or withdrawn",
            "It is kept, and counts unless its task was withdrawn. Tell whoever has the work now.",
            tuple(sorted(leads, key=lambda lead: lead.label)),
        )
