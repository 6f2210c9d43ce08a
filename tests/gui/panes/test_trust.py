"""The tab that tests the metrics, and the explanation of a quality score."""

import pytest

from annotator.project.records.handle import Project
from annotator.project.results.summaries import Selection
from annotator.project.topics.topics import all_topics
from annotator.scoring import score
from tests.campaign import add_system
from tests.gui.driving import expect, open_pane, settle, words
from tests.gui.panes.test_results import click_cell, rows, show
from tests.project.test_probing import study
from tests.scoring.test_quality import GOOD, SOURCE

TEXT = "Two lifeboats saved 190 of the passengers. Two lifeboats saved 190 of the"


@pytest.fixture
def pane(window, tmp_path):
    with Project.open(path := study(tmp_path)) as project:
        [ferry] = [topic for topic in all_topics(project) if topic.code == "ferry"]
        add_system(project, "stutter", ferry, "en", TEXT)
    return open_pane(window, path, "Results")


def test_the_tab_ranks_the_metrics_and_shows_what_they_miss(pane):
    tab = show(pane, "Metrics to trust")
    assert "One grader agrees with the rest at" in words(tab)
    assert rows(tab.agreement)[-1][0] == "One grader against the rest"
    assert rows(tab.misses)[0] == ["ROUGE-1 recall", "100", "100", "100", "0", "100", "100", "100"]
    said = expect("Close")
    click_cell(tab.misses.view, 0, 4)
    assert "Original: 0.9" in said[0]
    assert "Damaged: 0." in said[0]


def test_a_quality_score_opens_with_its_parts_and_marked_sentences(pane):
    [stutter] = [author for author in pane.scorer.results.authors if author.label == "stutter"]
    pane.show_summaries(Selection("en", (stutter,), "rouge1_r"))
    settle(pane.window())
    page = pane.summaries
    assert page.text.text() == TEXT
    row = [row[0] for row in page.facts.table.rows].index("Quality")
    page.facts.scrollTo(page.facts.model().index(row, 0))
    click_cell(page.facts, row, 0)
    assert page.text.text() == f"{TEXT} [repeated, broken]"
    references = [GOOD, GOOD.replace("The", "That")]
    [scores] = score([TEXT], references, "en", sources=[SOURCE], metrics="quality")
    assert rows(page.parts)[0][:2] == ["Quality", f"{scores['quality']:.3f}"]
    assert "Captain Hale had left Calais" in page.lacking.text()
    assert "lifeboats" not in page.lacking.text()
