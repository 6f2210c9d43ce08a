"""A small campaign with one of everything that a bundle holds, and ways to look into an export."""

import datetime
import json
from dataclasses import replace

from annotator.domain.bodies import Kind, Note
from annotator.domain.catalogue import Item, Ordering, OutsideScore
from annotator.domain.ids import digest
from annotator.domain.study.length import LengthRule, Unit
from annotator.domain.study.questionnaire import overall_and
from annotator.domain.study.scoring import ScoringSettings
from annotator.domain.study.settings import Quota, Role
from annotator.domain.tasks.arrangement import Reordering
from annotator.domain.tasks.grade import Grade
from annotator.domain.tasks.translation import Translation
from annotator.formats.articles.record import ArticleRecord
from annotator.project.ordering import sentence_sets, set_sentences
from annotator.project.records import documents, people, settings, slots, systems, work
from annotator.project.records.handle import Project
from annotator.project.topics import article_pool, topics
from annotator.project.translation import links, translation
from tests import campaign
from tests.campaign import answer_slot

NAMES = ("Volunteer One", "Volunteer Two", "Volunteer Three")
SECRETS = ("my private note", "a remark for the translator")
FRENCH = "«\u00a0Un navire\u00a0» a coulé.\u2028Fin\x85\x05."
_BUILT = []


def files_in(folder):
    found = (path for path in folder.rglob("*") if path.is_file())
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in found}


def table(folder, name):
    text = (folder / "data" / f"{name}.jsonl").read_text(encoding="utf-8")
    return [json.loads(line) for line in text.splitlines()]


def full_project(path):
    """French is finished and partly reviewed. Arabic has one finished row."""
    project = campaign.new_project(path, ("fr", "ar"))
    own = project.settings
    changed = replace(
        own,
        name="Wrecks",
        description="Two articles on a wreck.",
        licence="CC BY 4.0",
        languages=own.languages | {"ar": LengthRule(20, 60, Unit.BYTES)},
        guidelines=own.guidelines | {Role.GRADER: "Be fair."},
        questions=overall_and([("fluency", "Does it read well?")]),
        quota=Quota(2, 2, 2, 2),
        scoring=ScoringSettings(stem=True, chrf_beta=3),
    )
    settings.change(project, changed)
    team = [people.add(project, name, ("en", "fr"), Role).id for name in NAMES]
    with project.write():
        topic, found = _topic(project)
        _translate(project, found, team)
        _summarize_and_grade(project, topic, found, team)
        _study(project, topic, team)
    with project.write() as tx:
        item = systems.peers(tx, "en")[-1].item
        tx.put([OutsideScore(item.id, "judge", 0.5, digest(item.text))])
    return project


def copy_of_full_project(path):
    """Built once, since that is the slow part of most tests."""
    if not _BUILT:
        full_project(path).close()
        _BUILT.append(path.read_bytes())
    path.write_bytes(_BUILT[0])
    return Project.open(path)


def _topic(project):
    credit = {"url": "https://example.org/a", "origin": "Example News", "licence": "CC BY 2.5"}
    dates = (datetime.date(2005, 3, 3), None)
    entries = [
        article_pool.entry(
            ArticleRecord(text.split("\n")[0], date, text, categories=("Sea",), **credit), "en"
        )
        for text, date in zip(campaign.TEXTS, dates, strict=True)
    ]
    with project.write() as tx:
        topic = topics.create(project, "Shipwreck")
        topics.add_documents(project, topic.id, article_pool.put(tx, entries))
        topics.describe(project, topic.id, "Shipwreck", "accident", confirmed=True)
        topics.open_for_work(project, topic.id)
        found = documents.of_topic(tx, topic.id)
        last = documents.sentences_of(tx, found[1].id)[-1]
    links.rewrite_source(project, [last.id], ["It lies", "40 metres deep."])
    return topic, found


def _translate(project, found, team):
    for document in found:
        campaign.translate(project, document, "fr", team[0])
    rows = translation.rows(project, found[0].id, "fr")
    links.join_rows(project, rows[2].segment.id)
    work.submit(project, rows[1].translation.slot, Translation(FRENCH, by_reviewer=True), team[1])
    rows = translation.rows(project, found[0].id, "fr")
    for row, comment in ((rows[0], None), (rows[1], None), (rows[3], SECRETS[1])):
        review = row.reviewed(team[1], 5, comment).review
        work.save(project, [work.Edit(review.slot, review.heads[0])])
    first = campaign.row_slots(project, found[0], "ar")[0]
    work.submit(project, first, Translation("غرق سفينة"), team[2], seconds=60)


def _summarize_and_grade(project, topic, found, team):
    campaign.summarize(project, topic, "en", "A ship sank. Twelve sailors were saved.", team[1])
    campaign.summarize(project, topic, "en", "Divers found the wreck of the ship.", team[0])
    campaign.add_system(project, "ID1", topic, "en", "The captain spoke later. A ship sank.")
    campaign.add_system(project, "ID2", topic, "en", "Ships sink.")
    given = {("ID1", 2): 4, ("ID1", 0): 5, ("ID2", 2): 2, ("ID2", 0): 1, ("A", 2): 5}
    with project.write() as tx:
        items = {peer.author: peer.item for peer in systems.peers(tx, "en")}
        for (author, grader), overall in given.items():
            body = Grade(overall, {"fluency": 3}, "too short") if overall == 2 else Grade(overall)
            slot = answer_slot(tx, items[author], team[grader])
            work.submit(project, slot, body, team[grader], seconds=90)
    note = Note(SECRETS[0], highlights=((found[0].id, 0, "Ship"),))
    work.submit(project, slots.personal_slot(Kind.NOTE, team[1], "en", topic.id), note, team[1])


def _study(project, topic, team):
    sentences = set_sentences.sources(project, topic.id, "en").sentences()[:4]
    material = set_sentences.picked(topic.id, "en", sentences)
    found = sentence_sets.add_set(project, material, ["CO", "COT", "RO", "HO"])
    with project.write() as tx:
        sentence_sets.from_summary(project, systems.peers(tx, "en")[0].item.id)

        def answer(item_id, person, body):
            work.submit(project, answer_slot(tx, tx.get(Item, item_id), person), body, person)

        answer(found.id, team[2], Reordering(moves=((0, 3), (1, 0))))
        items = dict(tx.rows(Ordering, "method item_id"))
        answer(items["CO"], team[1], Reordering(4))
        answer(items["CO"], team[0], Reordering(2, ((3, 0), (1, 2))))
        answer(items["HO"], team[0], Reordering(3))
        answer(items["As written"], team[0], Reordering(2, ((0, 1),)))
