import datetime

import pytest

from annotator.domain.errors import AnnotatorError
from annotator.project.importing import imports
from annotator.project.importing.plan import Options
from annotator.project.topics import article_pool, checklist, topic_suggestions, topics
from annotator.project.topics.article_pool import Query
from tests.campaign import new_project
from tests.text.corpus2011 import documents, precision_at_9, topics_found

STORY = " ".join(f"word{number}" for number in range(60))
TABLE = f"""title,date,text,categories
Ship sinks,2005-03-03,{STORY},Sea;Accidents
Ship sinks again,2005-03-04,{STORY} Updated.,Sea
Hindi,2006-01-01,जहाज़ आज समुद्र में डूब गया।,
Greek,03/04/2007,Το πλοίο βυθίστηκε near a ship.,
Chinese,2004-01-01,"船在""海上沉没",
Arabic,2008-12-31,غَرِقَت السفينة,Accidents
"""


def bring(project, text, **options):
    table = project.path.with_name("pool.csv")
    table.write_text(text, "utf-8")
    return imports.import_files(project, [table], "articles", Options(**options))


@pytest.fixture
def project(tmp_path):
    with new_project(tmp_path / "p.multiling") as made:
        made.report = bring(made, TABLE)
        yield made


def found(project, *query, **more):
    return {
        article.title: article for article in article_pool.search(project, Query(*query, **more))
    }


def test_the_report_names_the_ambiguous_date_and_the_duplicate(project):
    ambiguous, copy = project.report.notes
    assert 'row 5: "Greek" is undated, since "03/04/2007" is ambiguous' in ambiguous
    assert copy.endswith('(1 article): "Ship sinks again".')


def test_importing_again_adds_nothing_but_settles_dates(project):
    report = bring(project, TABLE, order="MDY")
    assert report.headline == "Gave a date to 1 article that had none."
    assert article_pool.count(project) == 6
    assert found(project)["Greek"].date == datetime.date(2007, 3, 4)


def test_a_bad_last_row_imports_nothing(project):
    with pytest.raises(AnnotatorError, match="row 3: the text cell holds"):
        bring(project, "title,date,text\nNew,2005-01-01,Text.\nMore,2005-01-01,#NAME?\n")
    assert article_pool.count(project) == 6


@pytest.mark.parametrize(
    ("query", "titles"),
    [
        (Query("गया"), ["Hindi"]),
        (Query("ΠΛΟΙΟ"), ["Greek"]),
        (Query("沉没"), ["Chinese"]),
        (Query("船 在 CHIN"), ["Chinese"]),
        (Query("沉船"), []),
        (Query("غرقت"), ["Arabic"]),
        (Query("SHIP"), ["Ship sinks again", "Ship sinks", "Greek"]),
        (Query('"sink* updat%'), ["Ship sinks again"]),
        (Query(category="Accidents"), ["Arabic", "Ship sinks"]),
        (Query("", "", *article_pool.period("2008", ["en"])), ["Arabic"]),
        (
            Query("", "", *article_pool.period("2005-03", ["en"])),
            ["Ship sinks again", "Ship sinks"],
        ),
        (Query("", "", *article_pool.period("3 mars 2005", ["fr"])), ["Ship sinks"]),
        (Query(flagged="undated"), ["Greek"]),
        (Query(flagged="duplicate"), ["Ship sinks again"]),
    ],
)
def test_search(project, query, titles):
    assert [article.title for article in article_pool.search(project, query)] == titles


def test_removing_an_original_frees_its_copy_and_a_used_article_stays(project):
    pool = found(project)
    topic_suggestions.make_topic(project, "Wreck", [pool["Hindi"].id])
    with pytest.raises(AnnotatorError, match='"Hindi" cannot leave the pool'):
        article_pool.remove(project, [pool["Hindi"].id, pool["Arabic"].id])
    article_pool.remove(project, [pool["Ship sinks"].id])
    assert article_pool.count(project) == 5
    assert [each.duplicate_of for each in found(project, "sinks").values()] == [""]


def test_the_checklist_follows_the_topic(project):
    pool = found(project)
    topic = topic_suggestions.make_topic(project, "Wreck", [each.id for each in pool.values()])
    [state] = checklist.of_topics(project)
    assert [check.text for check in state.checks if not check.passed] == [
        "6 of 10 documents",
        "1 without a date",
        "1 duplicate",
        "Event sequence not confirmed",
        "No news type",
    ]
    topics.remove_documents(project, list(state.copies))
    article_pool.correct_date(project, pool["Greek"].id, datetime.date(2001, 1, 1))
    topics.describe(project, topic.id, "Wreck", "Sea", confirmed=True)
    rows = "".join(f"More {n},2009-01-0{n},Part {n}.\n" for n in range(1, 7))
    bring(project, "title,date,text\n" + rows)
    more = article_pool.search(project, Query("more"))
    topics.add_documents(project, topic.id, [each.id for each in more])
    [state] = checklist.of_topics(project)
    assert state.ready
    assert [document.title for document in state.documents[:3]] == [
        "Greek",
        "Chinese",
        "Ship sinks",
    ]


def test_the_ranking_follows_the_pool_and_its_filters(project):
    finder, seed = topic_suggestions.TopicFinder(), [found(project)["Greek"].id]
    assert finder.more_like(project, seed)[0][0].title.startswith("Ship sinks")
    bring(project, "title,date,text\nNearer,2010-01-01,Το πλοίο βυθίστηκε χθες.\n")
    assert finder.more_like(project, seed)[0][0].title == "Nearer"
    assert [a.title for a, _ in finder.more_like(project, seed, Query("updated"))] == [
        "Ship sinks again"
    ]


def test_the_2011_topics_are_found_among_other_news(outside, tmp_path):
    hidden, truth = tmp_path / "news", {}
    hidden.mkdir()
    for number, (name, text) in enumerate(documents(outside, "english").items()):
        truth[f"{number * 37 % 100}.txt"] = name[:4]
        (hidden / f"{number * 37 % 100}.txt").write_text(text, "utf-8")
    with new_project(tmp_path / "p.multiling") as project:
        imports.import_files(project, [hidden, outside / "wikinews-plain"], "articles")
        pool, finder = article_pool.search(project, Query()), topic_suggestions.TopicFinder()
        known = {article.id: truth[article.origin] for article in pool if article.origin in truth}
        assert (len(pool), len(known)) == (395, 100)

        def ranked(id):
            return [article.id for article, _ in finder.more_like(project, [id])]

        assert precision_at_9(ranked, known) >= 0.85
        assert len(topics_found(finder.suggest(project), known)) >= 8
