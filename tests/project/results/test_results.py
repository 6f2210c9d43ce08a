from dataclasses import replace
from io import BytesIO

import pytest
from openpyxl import load_workbook
from scipy import stats

from annotator.domain.study.questionnaire import overall_and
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
    rankings,
    reading,
    result_charts,
    result_data,
    result_tables,
    standings,
)
from annotator.project.results.correlations import Level
from annotator.project.results.measures import LAG, OR
from annotator.project.results.summaries import Author, Selection
from tests.campaign import add_system, add_topic, answer_slot, grade, new_project
from tests.judged import judged_project


@pytest.fixture
def campaign(tmp_path):
    made = judged_project(tmp_path / "p.multiling")
    with made[0]:
        yield made


def load(campaign):
    return reading.load(campaign[0], "rouge1")


def rows(table):
    return [[table.shown(cell) for cell in row] for row in table.rows]


def board(found, key=LAG, language="", columns="System CMP Instability Remark"):
    table = standings.leaderboard(found, found.measures[key], language)
    wanted = [table.columns.index(name) for name in columns.split() if name in table.columns]
    return [[row[n] for n in wanted] for row in rows(table)]


def draft(project, slot, body):
    answer = work.load(project, slot).revised(body, slot.owner, submitted=False)
    work.save(project, [work.Edit(answer.slot, answer.heads[0])])


def test_leaderboard(campaign):
    # good has 4.5 and 3. short has 4/3, and 1 for the language that it did not enter.
    assert board(load(campaign)) == [
        ["good", "3.75", "0.75", ""],
        ["short", "1.17", "0.24", "handed in 3 of 4"],
    ]


def test_an_ungraded_language_is_missing_and_makes_the_row_partial(campaign):
    project, topics, _ = campaign
    add_system(project, "short", topics[0], "fr", "le navire")
    add_system(project, "new", topics[0], "en", "a ship")
    assert board(load(campaign))[1:] == [
        ["short", "1.33", "–", "partial: no grades in French"],
        ["new", "–", "–", "not enough grades"],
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
        "Left out: 4 grades (1 not submitted, 1 of a summary that does not count, "
        "2 whose source changed) and 1 model summary (1 not submitted)."
    )


def test_people_stand_beside_systems_within_a_language_only(campaign):
    project, topics, _ = campaign
    with project.write() as tx:
        grade(project, systems.peers(tx, "en", topic_id=topics[0].id)[0].item, 5)
        grade(project, add_system(project, "Summarizer A", topics[0], "en", "a b c d"), 1)
    found = load(campaign)
    boxes = result_charts.box_plot(found, found.measures[LAG], "en").chart.boxes
    assert [(box.label, box.is_person, sorted(box.values)) for box in boxes] == [
        ("A", True, [5]),
        ("good", False, [4, 4.5, 5]),
        ("short", False, [1, 1.5, 1.5]),
        ("Summarizer A", False, [1]),
    ]
    assert not any(author.is_person for author in rankings.standings(found))


def test_every_summary_weighs_the_same_in_a_mean(campaign):
    project, _, items = campaign
    grade(project, items["good", "en", 1], 1, people.add(project, "Volunteer 2").id)
    mean = rankings.ranking(load(campaign), OR, "en").means[Author("good")]
    assert (mean.value, mean.n) == (pytest.approx((4.5 + 3 + 5) / 3), 3)
    assert mean.low < 4 < mean.high


def test_a_system_gains_nothing_by_skipping_topics(tmp_path):
    with new_project(tmp_path / "p.multiling", (), (1, 9)) as project, project.write():
        topics = [add_topic(project, f"Wreck {number}")[0] for number in range(3)]
        for name, grades in {"choosy": [4], "whole": [5, 3, 3]}.items():
            for topic, given in zip(topics, grades, strict=False):
                grade(project, add_system(project, name, topic, "en", name), given)
        found = reading.read_grades(project)
    assert board(found) == [["whole", "3.67", "–", ""], ["choosy", "2.00", "–", "handed in 1 of 3"]]
    assert [row["cmp"] for row in result_data.as_data(found)["systems"]] == pytest.approx(
        [11 / 3, 2]
    )
    assert board(found, OR, "en", "System Rank Mean Remark") == [
        ["whole", "1", "3.67", ""],
        ["choosy", "–", "4.00", "incomplete: 1 of 3"],
    ]
    assert "1–9 words" in standings.leaderboard(found, found.main, "").note


def test_the_leaderboard_the_tests_and_the_chart_rest_on_the_same_means(campaign):
    found = load(campaign)
    for language, gap in (("en", 4.5 - 4 / 3), ("", 3.75 - 7 / 6)):
        ahead, behind = standings.leaderboard(found, found.main, language).rows
        [row] = standings.differences(found, found.main, language).rows
        first, second = result_charts.intervals(found, found.main, language).chart.bars
        gaps = [ahead[2] - behind[2], row[2], first.value - second.value]
        assert gaps == pytest.approx([gap] * 3)
    assert rows(standings.leads(found, found.main, "")) == [["good", "short"], ["short", "–"]]
    assert standings.differences(found, found.main, "fr").note.startswith("Not enough grades")


def test_too_little_data_is_said_in_words(campaign):
    found = load(campaign)
    table = correlations.table(found, found.measures[OR], "en", Level.SYSTEM, "pearson")
    assert table.rows[0] == ("ROUGE-1 recall", "too few systems", None, None, 2)
    assert agreement.by_language(found, *found.questions).rows[1][:2] == (
        "French",
        "not enough grades",
    )
    assert result_data.as_data(found)["agreement"][1] == {"language": "fr", "alpha": None}


def test_a_correlation_lacks_grades_when_enough_systems_have_entered(campaign):
    project, topics, _ = campaign
    for name in ("third", "fourth"):
        add_system(project, name, topics[0], "en", "a ship")
    table = correlations.table(
        found := load(campaign), found.measures[OR], "en", Level.SYSTEM, "pearson"
    )
    assert table.rows[0] == ("ROUGE-1 recall", "not enough grades", None, None, 2)


def test_a_tiny_p_is_not_zero_and_thousands_are_marked_except_in_data():
    table = Table("", ("p", "p", "By", "n"), ((PValue(2e-05), PValue(0.0001), 2e-05, 9277),), "", 4)
    assert rows(table) == [["<0.0001", "0.0001", "0.0000", "9,277"]]
    assert to_csv(table).splitlines()[1] == b"2e-05,0.0001,2e-05,9277"
    sheet = load_workbook(BytesIO(to_xlsx([table]))).active
    assert [cell.value for cell in sheet[2]] == [2e-05, 0.0001, 2e-05, 9277]


def test_summary_level_correlation(campaign):
    table = correlations.table(
        found := load(campaign), found.measures[OR], "en", Level.SUMMARY, "pearson"
    )
    expected = stats.pearsonr([0.8] * 3 + [0.4] * 3, [4.5, 4, 5, 2, 3, 3])
    [(_, value, low, high, n)] = (row for row in table.rows if row[0] == "ROUGE-1 recall")
    assert (value, n) == pytest.approx((expected.statistic, 6))
    assert low < value < high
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
    assert table.columns == ("Author", "OR", "Fluency", "LAG", "Length", "Topics")
    assert [row[2] for row in table.rows] == [3.5, None]
    assert "Graders on Fluency" in [table.title for table in result_tables.all_tables(found)]


def test_a_cell_leads_to_its_summaries_and_their_overlap(campaign):
    found = load(campaign)
    selection = standings.by_language(found, found.measures[LAG]).behind(0, 1)
    assert selection == Selection("en", (Author("good"),), "lag")
    entries = found.selected(selection)
    assert [entry.topic for entry in entries] == ["M000", "M001", "M002"]
    against_b = explaining.evidence(campaign[0], found, entries[0], "Summarizer B")
    assert against_b.shared == [(0, 3, 2), (4, 8, 2), (9, 13, 2)]
    person = next(entry for entry in found.entries if entry.author.is_person)
    assert explaining.evidence(campaign[0], found, person).names == ["Summarizer B"]


def test_an_empty_project_has_empty_results(tmp_path):
    with new_project(tmp_path / "p.multiling") as project:
        found = reading.load(project)
    assert result_tables.all_tables(found) == []
    assert result_data.as_data(found)["systems"] == []
