from dataclasses import replace

import pytest

from annotator.domain.bodies import Kind
from annotator.domain.study import designs
from annotator.domain.study.settings import Quota
from annotator.domain.tasks.grade import Grade
from annotator.domain.tasks.translation import Translation
from annotator.formats.files.reading import collect
from annotator.formats.multiling.reading import read_corpus
from annotator.project.campaign import assignments, effort, overview, warnings
from annotator.project.campaign.tallies import Tally
from annotator.project.importing.multiling import import_corpus
from annotator.project.ordering import sentence_sets
from annotator.project.ordering.sentence_sets import import_table
from annotator.project.records import people, settings, work
from tests import campaign
from tests.volunteers import add_orders, finish, held, hire


@pytest.fixture
def project(tmp_path):
    with campaign.new_project(tmp_path / "pilot.multiling") as made:
        yield made


def texts(project):
    return [alert.text for alert in warnings.find(project) if not alert.dismissed]


def test_counts_progress_and_blockers_follow_the_work(project):
    _, (first, second) = campaign.add_topic(project)
    [translator] = hire(project, "translator", 1)
    assignments.assign(project)
    campaign.translate(project, first, "fr", translator.id)
    work.submit(project, campaign.row_slots(project, second, "fr")[0], Translation("x"), "")
    assert overview.status(project).documents == 3
    # The documents have 19 and 14 words, and the second one's title has two.
    assert overview.by_language(project)["fr"][Kind.TRANSLATION] == Tally(21, 33)
    found = overview.campaign(project)
    assert found.by_person[translator.id] == {Kind.TRANSLATION: Tally(6, 9)}
    assert found.blockers == [
        "French summaries of M000 wait for the translation of 1 document (Translator 1 has 1).",
        "Review: no reviewer for 1 document in French.",
        "Model summaries: no summarizer for 3 model summaries in English.",
    ]


def test_a_mini_pilot_prices_the_rest(project):
    campaign.add_topic(project)
    [person] = hire(project, "translator", 1, ("fr", "en"), ["summarizer"])
    assignments.assign(project)
    finish(project, person, Kind.TRANSLATION, seconds=110)  # 9 rows of 33 words: 30 s a word
    finish(project, person, Kind.SUMMARY, seconds=1800)
    campaign.add_topic(project, "Another")
    rows = {row[:2]: row[3:] for row in effort.table(project).rows}
    assert rows["French", "Translation"] == pytest.approx(
        (33, "50.0 minutes per 100 words", 0.275, 33, 0.275)
    )
    assert rows["English", "Model summaries"] == (1, "30.0 minutes per summary", 0.5, 5, 2.5)
    assert rows["French", "Model summaries"] == (0, "–", None, 6, 3)
    costs = effort.measure(project)
    assert costs.hours_left == pytest.approx(0.275 + 2.5 + 3)
    assert costs.hours_for(10) == pytest.approx(10 * (0.275 + 6 * 0.5))
    assert costs.untimed == ["review", "grading"]
    assert costs.thinly_timed == ["translation (33 words)", "model summaries (1 summary)"]


def test_a_constant_grader_and_a_fast_one_are_named_and_a_harsh_one_is_not(project):
    settings.change(project, replace(project.settings, quota=Quota(summarizers=0)))
    topic, _ = campaign.add_topic(project)
    truth = {
        campaign.add_system(project, f"S{n}", topic, "en", f"Text {n}.").id: 3 + n % 3
        for n in range(12)
    }
    graders = hire(project, "grader", 3, ["en"])
    assignments.assign(project)
    ways = (lambda grade: grade - 2, lambda grade: grade, lambda _: 3)
    with project.write():
        for person, way, seconds in zip(graders, ways, (40, 0, 40), strict=True):
            for slot in held(project, person):
                work.submit(project, slot, Grade(way(truth[slot.subject])), person.id, seconds)
    assert [text for text in texts(project) if "agree" not in text] == [
        "English: grader B (Grader 2) typically takes 0 seconds a summary",
        "English: grader C (Grader 3) always gives the same answer",
    ]


def test_a_dismissed_warning_stays_away_until_the_trouble_changes(project):
    settings.change(project, replace(project.settings, quota=Quota(summarizers=1)))
    topic, _ = campaign.add_topic(project)
    campaign.summarize(project, topic, "en", "Too short.")
    [alert] = warnings.find(project)
    assert alert.text == "English: 1 model summary outside 5–10 words (of 1 written)"
    for expected in ([], [alert.text], []):
        warnings.toggle_dismissed(project, alert)
        assert texts(project) == expected
    campaign.summarize(project, topic, "en", "Still too short.")
    assert texts(project) == [alert.text]


def test_a_model_summary_that_is_graded_low_is_pointed_at(project):
    settings.change(project, replace(project.settings, quota=Quota(summarizers=1)))
    topic, _ = campaign.add_topic(project)
    campaign.summarize(project, topic, "en", "One two three four five.")
    graders = hire(project, "grader", 2, ["en"])
    assignments.assign(project)
    for person, grade in zip(graders, (2, 3), strict=True):
        work.submit(project, held(project, person)[0], Grade(grade), person.id)
    [alert] = warnings.find(project)
    assert alert.text == "English: 1 model summary graded below 3 on average"
    assert [lead.label for lead in alert.leads] == ["M000, model A (Organizer): graded A 2, B 3"]


def test_the_2011_corpus_shows_its_known_troubles(project, outside):
    corpus = read_corpus(collect([outside / "multiling2011"]))
    sources = [document for document in corpus.documents if document.language == "en"]
    settings.change(project, designs.multiling("2011", "en", ["fr"]))
    import_corpus(project, replace(corpus, documents=sources))
    assert texts(project)[:3] == [
        "Arabic: graders agree no better than chance (alpha -0.03, harshness aside)",
        "Hindi: 27 model summaries outside 240–250 words (of 30 written)",
        "French: 2 model summaries instead of 3 in M001",
    ]


def test_people_and_orders_say_when_they_guessed_a_code_page(project, tmp_path):
    topic, _ = campaign.add_topic(project)
    add_orders(project, topic, "en")
    [listed] = sentence_sets.all_sets(project)
    order = " ".join(str(n + 1) for n in range(len(listed.set.sentences)))
    greek = "Η περίληψη είναι πολύ καλή και διαβάζεται εύκολα…"
    tables = {
        "people.csv": f"name,languages,roles\n{greek},fr,grader",
        "orders.csv": f"method,order\n{greek},{order}",
    }
    for name, text in tables.items():
        (tmp_path / name).write_bytes(text.encode("cp1253"))
    said = people.import_people(project, [tmp_path / "people.csv"])
    assert said.endswith("Windows-1253 (1 file): people.csv.")
    said = import_table(project, listed.set.id, tmp_path / "orders.csv")
    assert said.endswith("Windows-1253 (1 file): orders.csv.")
