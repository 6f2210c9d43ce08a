from dataclasses import replace
from io import BytesIO

import pytest
from openpyxl import load_workbook
from scipy import stats

from annotator.domain.questionnaire import overall_and
from annotator.domain.tables import PValue, Table
from annotator.domain.tasks.grade import Grade
from annotator.domain.tasks.summary import Summary
from annotator.formats.tables.spreadsheets import to_csv, to_xlsx
from annotator.project.records import people, settings, slots, systems, work
from annotator.project.records.handle import ORGANIZER
from annotator.project.results import (
    agreement,
    correlations,
    explaining,
    judgements,
    result_charts,
    result_tables,
    standings,
    summaries,
)
from annotator.project.results.correlations import Level
from annotator.project.results.measures import LAG, OR
from annotator.project.results.summaries import Author, Selection
from tests.campaign import add_system, answer_slot, grade, new_project
from tests.judged import judged_project


@pytest.fixture
def campaign(tmp_path):
    made = judged_project(tmp_path / "p.multiling")
    with made[0]:
        yield made


def load(campaign):
    return summaries.load(campaign[0], "rouge1")


def rows(table):
    return [[table.shown(cell) for cell in row] for row in table.rows]


def draft(project, slot, body):
    answer = work.load(project, slot).revised(body, slot.owner, submitted=False)
    work.save(project, [work.Edit(answer.slot, answer.heads[0])])


def test_leaderboard(campaign):
    # good has 4.5 and 3. short has 4/3, and 1 for the language that it did not enter.
    assert rows(standings.leaderboard(load(campaign))) == [
        ["good", "3.75", "0.75", "2", "8"],
        ["short", "1.17", "0.24", "1", "6"],
    ]


def test_an_ungraded_language_is_missing_and_makes_the_row_partial(campaign):
    project, topics, _ = campaign
    add_system(project, "short", topics[0], "fr", "le navire")
    add_system(project, "new", topics[0], "en", "a ship")
    assert rows(standings.leaderboard(load(campaign)))[1:] == [
        ["short", "1.33", "–", "2", "6", "partial: no grades in French"],
        ["new", "–", "–", "1", "0", "not enough grades"],
    ]


def test_unfinished_work_is_left_out_and_counted(campaign):
    project, topics, items = campaign
    assert load(campaign).left_out == ""
    with project.write() as tx:
        model = systems.peers(tx, "en", topic_id=topics[0].id)[0].item
        grade(project, model, 5)
        draft(project, slots.summary_slot(tx, topics[0].id, "en", ORGANIZER), Summary(model.text))
        draft(project, answer_slot(tx, items["good", "en", 0], ORGANIZER), Grade(1))
        add_system(project, "short", topics[2], "en", "changed since")
        counted = [(g.peer.author, g.grade.overall) for g in judgements.grades(tx, "en")]
    assert sorted(counted) == [("good", n) for n in (4, 4, 4, 5, 5)] + [
        ("short", n) for n in (2, 2, 2, 4)
    ]
    assert load(campaign).left_out == (
        "Left out: 4 grades (1 not submitted, 1 of a summary that does not count, 2 stale) "
        "and 1 model summary (1 not submitted)."
    )


def test_people_stand_beside_systems_within_a_language_only(campaign):
    project, topics, _ = campaign
    with project.write() as tx:
        grade(project, systems.peers(tx, "en", topic_id=topics[0].id)[0].item, 5)
        grade(project, add_system(project, "Summarizer A", topics[0], "en", "a b c d"), 1)
    found = load(campaign)
    boxes = result_charts.box_plot(found, LAG, "en").chart.boxes
    assert [(box.label, box.is_person, sorted(box.values)) for box in boxes] == [
        ("A", True, [5]),
        ("good", False, [4, 4, 4, 5, 5, 5]),
        ("short", False, [1, 1, 1, 1, 2, 2]),
        ("Summarizer A", False, [1]),
    ]
    assert not any(author.is_person for author in standings.standings(found))


def test_every_grade_weighs_the_same_in_a_mean_and_its_interval(campaign):
    project, _, items = campaign
    grade(project, items["good", "en", 1], 1, people.add(project, "Volunteer 2").id)
    estimate = standings.estimates(load(campaign), OR, "en")[Author("good")]
    assert (estimate.value, estimate.n) == (pytest.approx(28 / 7), 3)
    assert estimate.low < 4 < estimate.high


def test_differences_treat_the_topic_as_the_unit(campaign):
    found = load(campaign)
    p = stats.ttest_rel([4.5, 4, 5], [1, 1.5, 1.5]).pvalue
    [row] = standings.differences(found, LAG, "en").rows
    assert row == ("good", "short", pytest.approx(19 / 6), pytest.approx(p), 3, "yes")
    assert rows(standings.leads(found, LAG, "en")) == [["good", "short"], ["short", "–"]]
    # French is graded on the first topic only, where it halves the weight of English.
    [row] = standings.differences(found, LAG, "").rows
    assert row[3] == pytest.approx(stats.ttest_rel([3.75, 4, 5], [1, 1.5, 1.5]).pvalue)
    assert standings.differences(found, LAG, "fr").note.startswith("Not enough grades")


def test_too_little_data_is_said_in_words(campaign):
    found = load(campaign)
    table = correlations.table(found, OR, "en", Level.SYSTEM, "pearson")
    assert table.rows == (("ROUGE-1 recall", "too few systems", None, None, 2),)
    assert agreement.by_language(found).rows[1][:2] == ("French", "not enough grades")
    assert result_tables.as_data(found)["agreement"][1] == {"language": "fr", "alpha": None}


def test_a_correlation_lacks_grades_when_enough_systems_have_entered(campaign):
    project, topics, _ = campaign
    for name in ("third", "fourth"):
        add_system(project, name, topics[0], "en", "a ship")
    table = correlations.table(load(campaign), OR, "en", Level.SYSTEM, "pearson")
    assert table.rows == (("ROUGE-1 recall", "not enough grades", None, None, 2),)


def test_a_tiny_p_is_not_zero_and_thousands_are_marked_except_in_data():
    table = Table("", ("p", "p", "By", "n"), ((PValue(2e-05), PValue(0.0001), 2e-05, 9277),), "", 4)
    assert rows(table) == [["<0.0001", "0.0001", "0.0000", "9,277"]]
    assert to_csv(table).splitlines()[1] == b"2e-05,0.0001,2e-05,9277"
    sheet = load_workbook(BytesIO(to_xlsx([table]))).active
    assert [cell.value for cell in sheet[2]] == [2e-05, 0.0001, 2e-05, 9277]


def test_summary_level_correlation(campaign):
    table = correlations.table(load(campaign), OR, "en", Level.SUMMARY, "pearson")
    expected = stats.pearsonr([0.8] * 3 + [0.4] * 3, [4.5, 4, 5, 2, 3, 3])
    low, high = expected.confidence_interval()
    assert table.rows[0][1:] == pytest.approx((expected.statistic, low, high, 6))
    assert table.title == "Summary-level correlation with OR, English"


def test_further_criteria_are_measures_like_any_other(campaign):
    project, _, items = campaign
    settings.change(
        project,
        replace(
            project.settings,
            questions=overall_and(
                [("fluency", "Is each sentence well written and grammatical?"), ("coherence", "")]
            ),
        ),
    )
    for number, fluency in enumerate((2, 5)):
        with project.write() as tx:
            slot = answer_slot(tx, items["good", "en", number], ORGANIZER)
            work.submit(project, slot, Grade(4, {"fluency": fluency}), ORGANIZER)
    found = load(campaign)
    table = standings.grade_means(found, "en")
    assert table.columns == ("Author", "OR", "LAG", "Fluency", "Length", "Topics")
    assert [row[3] for row in table.rows] == [3.5, None]
    assert "Agreement on Fluency" in [table.title for table in result_tables.all_tables(found)]


def test_a_cell_leads_to_its_summaries_and_their_overlap(campaign):
    found = load(campaign)
    selection = standings.by_language(found, LAG).behind(0, 1)
    assert selection == Selection("en", (Author("good"),), "lag")
    entries = explaining.selected(found, selection)
    assert [entry.topic for entry in entries] == ["M000", "M001", "M002"]
    against_b = explaining.evidence(campaign[0], found, entries[0], "Summarizer B")
    assert against_b.shared == [(0, 3, 2), (4, 8, 2), (9, 13, 2)]
    person = next(entry for entry in found.entries if entry.author.is_person)
    assert explaining.evidence(campaign[0], found, person).names == ["Summarizer B"]


def test_an_empty_project_has_empty_results(tmp_path):
    with new_project(tmp_path / "p.multiling") as project:
        found = summaries.load(project)
    assert result_tables.all_tables(found) == []
    assert result_tables.as_data(found)["systems"] == []
