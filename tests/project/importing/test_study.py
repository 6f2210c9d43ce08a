import json
from collections import defaultdict
from statistics import mean

import pytest

from annotator.domain.bodies import Kind
from annotator.domain.catalogue import OutsideScore, Sentence, Topic
from annotator.domain.errors import AnnotatorError
from annotator.domain.study import designs
from annotator.domain.tasks.grade import Grade
from annotator.project.importing import imports
from annotator.project.importing.plan import Options
from annotator.project.records import systems
from annotator.project.records.handle import Project
from annotator.store import queries
from tests.project.importing.test_imports import bring

TEXTS = (
    "id,lang,source,reference,system,summary\n"
    "1,en,A dam broke.,The dam broke.,bart,Dam broke.\n"
    "1,el,Το φράγμα έσπασε.,Έσπασε.,bart,Φράγμα.\n"
)


@pytest.fixture
def project(tmp_path):
    with Project.create(tmp_path / "p.multiling", designs.grading("Study")) as project:
        yield project


def peers(project, language="en"):
    with project.read() as tx:
        return [(peer.author, peer.item.text) for peer in systems.peers(tx, language)]


def test_topics_open_in_their_own_languages(project):
    bring(project, "study", {"a.csv": TEXTS})
    with project.read() as tx:
        topics = tx.rows(Topic, "code language opened")
        assert sorted(topics) == [("1", "el", True), ("1", "en", True)]
        assert not tx.count(Sentence, heading=True)
    assert peers(project, "el") == [("A", "Έσπασε."), ("bart", "Φράγμα.")]
    assert not +bring(project, "study", {"a.csv": TEXTS}).added


def test_tables_may_come_one_by_one_in_any_order(project):
    for table in (
        "topic,language,reference\nd,en,The dam broke in the night.",
        "topic,system,text\nd,bart,Dam broke.",
        "topic,system,grader,Flow\nd,bart,Li,4",
        "topic,source\nd,A dam broke.",
        "topic,reference\nd,The dam broke in the night!\nd,It is gone.",
        "topic,system,grader,Flow,Wit\nd,bart,Li,4,2",
    ):
        report = bring(project, "study", {"a.csv": table})
    assert peers(project) == [
        ("A", "The dam broke in the night!"),
        ("B", "It is gone."),
        ("bart", "Dam broke."),
    ]
    assert report.notes == [
        'Left out of a.csv (1 column): "Wit" (no question has that name; map it to one, or to '
        "rating)."
    ]


@pytest.mark.parametrize(
    ("table", "cause"),
    [
        ("id,lang,source\n1,en,Another text.", 'row 2: the topic "1" already has another source'),
        ("id,source\n2,Some text.", "row 2: the language is not stated"),
        ("id,lang,source,system,text\n2,en,A b.,s,B.\n3,en,,s,C.", 'row 3: .* no source .* "3"'),
        ("id,lang,system,Flow\n1,en,t5,4", 'row 2: .* no English summary of 1 by "t5"'),
        ("id,lang,system,metric,value\n1,en,bart,m,high", 'row 2: the score "high" is not a'),
    ],
)
def test_a_fault_names_its_row(project, table, cause):
    bring(project, "study", {"a.csv": TEXTS})
    with pytest.raises(AnnotatorError, match=cause):
        bring(project, "study", {"b.csv": table})


@pytest.mark.parametrize(
    "table",
    [
        "topic,language,system,metric,value\n1,en,bart,BLEURT,-0.5\n1,en,bart,judge,80",
        "topic;language;system;BLEURT;judge;n_words\n1;en;bart;-0,5;80;2\n1;el;bart;NaN;;1",
        "topic,language,metric,bart\n1,en,BLEURT,-5e-1\n1,en,judge,80",
    ],
)
def test_shapes_of_scores(project, table):
    bring(project, "study", {"a.csv": TEXTS})
    bring(project, "scores", {"s.csv": table})
    with project.read() as tx:
        assert dict(tx.rows(OutsideScore, "metric value")) == {"BLEURT": -0.5, "judge": 80}


def test_basse_goes_in_as_it_is(project, outside):
    report = imports.import_files(project, [outside / "basse-es"], "study")
    assert (report.added["reference"], report.added["score"]) == (75, 4500)
    given = defaultdict(list)
    with project.read() as tx:
        own = {it.item.id for it in systems.peers(tx, "es") if it.author == "claude-base"}
        for slot, revision in queries.current_work(tx, kind=Kind.GRADE, subject=own):
            given[slot.subject].append(revision.read(Grade).answers)
    published = json.loads((outside / "basse-es" / "published.json").read_text())["means"]
    for name, value in published["claude-base"].items():
        means = [mean(it[name.lower()] for it in answers) for answers in given.values()]
        assert mean(means) == pytest.approx(value, abs=0.005)


def test_summeval_goes_in_with_its_means(project, outside):
    added = imports.import_files(
        project, [outside / "summeval"], "study", Options(language="en")
    ).added
    assert [added[it] for it in ("topic", "reference", "system", "grade")] == [100, 1100, 16, 1600]


def test_systems_may_be_named_like_the_letters_of_references(project):
    header = "id,lang,source,reference,system,summary,Wit"
    bring(project, "study", {"a.csv": f"{header}\n1,en,A dam broke.,It broke.,A,Dam.,4"})
    report = bring(project, "study", {"b.csv": f"{header}\n1,en,A dam broke.,It broke.,B,Gone.,2"})
    assert peers(project) == [("B", "It broke."), ("A", "Dam."), ("B", "Gone.")]
    assert report.added["grade"] == 1
