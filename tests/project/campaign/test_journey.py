"""One organizer and four volunteers go through every stage, by packets alone."""

from dataclasses import replace

from annotator.domain.bodies import Kind
from annotator.domain.catalogue import Ordering
from annotator.domain.study.settings import Quota
from annotator.domain.tasks.review import Review
from annotator.domain.tasks.translation import Translation
from annotator.project.campaign import assignments, conflicts, overview
from annotator.project.packets import merging, sending
from annotator.project.records import documents, segments, settings, work
from annotator.project.records.handle import Project
from annotator.project.results import judgements
from tests import campaign
from tests.volunteers import add_orders, finish, held, hire


def exchange(project, laptops, do=finish):
    """Assigns, sends, lets everybody work in their one working file, and merges the returns."""
    assignments.assign(project)
    returns = []
    sent = sending.send_all(project, project.path.parent / "post")
    for person, path in zip(sending.recipients(project), sent, strict=True):
        with Project.open(laptops.setdefault(person.id, path)) as working:
            merging.merge(working, [path])
            if do(working, person):
                returns.append(path.with_name(f"return of {path.name}"))
                sending.send_back(working, returns[-1])
    receipts = merging.merge(project, returns)
    assert not any(receipt.refusal or receipt.remarks for receipt in receipts)
    return {kind for receipt in receipts for kind in receipt.new}


def test_a_campaign_runs_from_translation_to_reordering(tmp_path):
    with campaign.new_project(tmp_path / "pilot.multiling") as project:
        settings.change(project, replace(project.settings, quota=Quota(summarizers=2, judges=2)))
        topic, (first, _) = campaign.add_topic(project)
        hire(project, "translator", 4, also=["reviewer", "summarizer", "grader", "judge"])
        title, date, *_ = campaign.row_slots(project, first, "fr")
        laptops = {}
        assert exchange(project, laptops) == {Kind.TRANSLATION}

        def review(working, person):
            """One row is mended by its reviewer, and another goes back to its translator."""
            reviews = held(working, person, Kind.REVIEW)
            done = finish(working, person, Kind.REVIEW)
            if reviews and reviews[0].subject == first.id:
                work.submit(working, date, Translation("3 mars 2005", by_reviewer=True), person.id)
                finish(working, person, Kind.REVIEW)
                with working.read() as tx:
                    row = segments.of_document(tx, first.id, "fr")[0]
                [slot] = [slot for slot in reviews if slot.id == row.review_id]
                work.submit(working, slot, Review("returned", "Plus court"), person.id)
            return done

        def redo(working, person):
            if title.id in [slot.id for slot in held(working, person, Kind.TRANSLATION)]:
                return work.submit(working, title, Translation("Naufrage"), person.id)
            return None

        assert exchange(project, laptops, review) == {Kind.REVIEW, Kind.TRANSLATION}
        assert exchange(project, laptops, redo) == {Kind.TRANSLATION}
        assert exchange(project, laptops) == {Kind.REVIEW, Kind.SUMMARY}
        for name in ("ID1", "ID2"):
            campaign.add_system(project, name, topic, "fr", f"Un résumé de {name}.")
        add_orders(project, topic)
        assert exchange(project, laptops) == {Kind.GRADE, Kind.ARRANGEMENT, Kind.VERDICT}
        assert exchange(project, laptops) == {Kind.VERDICT}

        tallies = overview.by_language(project)["fr"]
        assert {kind for kind, own in tallies.items() if own.total} == set(project.settings.work)
        assert not any(own.left for own in tallies.values())
        assert conflicts.open_conflicts(project) == []
        assert assignments.preview(project).given == []
        [(_, reading), _] = documents.read_topic(project, topic.id, "fr")
        assert reading.text.startswith("Naufrage\n3 mars 2005\n")
        status = overview.status(project)
        assert (status.model_summaries, status.grades, status.verdicts) == (2, 12, 6)
        with project.read() as tx:
            assert len(judgements.grades(tx, "fr")) == 12
            assert tx.values(Ordering, "order", method="HO") == [(0, 2, 1)]
