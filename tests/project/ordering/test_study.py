import base64
import re
from math import atan, pi
from statistics import fmean, stdev

import pytest

from annotator.domain.bodies import Kind
from annotator.domain.errors import AnnotatorError
from annotator.domain.study.settings import Exclusion
from annotator.domain.tasks.arrangement import Reordering
from annotator.domain.tasks.summary import Summary
from annotator.domain.work import Answer
from annotator.formats.charts.drawing import render
from annotator.project.campaign import queues
from annotator.project.exporting import report
from annotator.project.ordering import order_results, sentence_sets, set_sentences
from annotator.project.ordering.sentence_sets import import_table
from annotator.project.records import people, work
from annotator.project.records.handle import ORGANIZER
from annotator.project.results import exclusions
from tests import campaign
from tests.study import CORRECTED, JUDGED, MOVES, answer, as_written, sentences


@pytest.fixture
def project(tmp_path):
    with campaign.new_project(tmp_path / "study.multiling") as made:
        yield made


@pytest.fixture
def topic(project):
    return campaign.add_topic(project)[0]


def texts(project, kind=Kind.VERDICT, person=ORGANIZER):
    return [task.text.split("\n") for task in queues.items(project, person, kind, "en")]


def all_five(project, topic, methods):
    every = set_sentences.sources(project, topic.id, "en").sentences()
    return sentence_sets.add_set(
        project, set_sentences.picked(topic.id, "en", every[::-1]), methods
    )


def rows(table):
    return {row[0]: row[1:] for row in table.rows}


BY_DATE = [
    "A ship sank near the port.",
    "Twelve sailors were saved.",
    "The captain spoke later.",
    "Divers found the wreck.",
    "It lies 40 metres deep.",
]


def test_identical_orders_are_judged_once_and_count_for_each_method(project, topic):
    made = all_five(project, topic, ["CO", "COT"])
    assert texts(project) == [BY_DATE]
    answer(project, made, "CO", 3)
    [ratings] = order_results.tables(project)
    assert rows(ratings) == {"CO": (1, 0, 100, 0, 0), "COT": (1, 0, 100, 0, 0)}


def test_the_same_sentences_again_only_gain_methods(project, topic):
    first = all_five(project, topic, ["CO"])
    assert all_five(project, topic, ["CO", "RO", "HO"]).id == first.id
    [listed] = sentence_sets.all_sets(project)
    assert listed.methods == ("RO", "CO", "HO")
    [shuffled] = texts(project, Kind.ARRANGEMENT)
    assert sorted(shuffled) == sorted(BY_DATE)


def test_a_summary_is_sent_once_as_written(project, topic):
    for _ in range(2):
        as_written(project, topic, sentences(JUDGED))
    assert texts(project) == [sentences(JUDGED)]
    assert len(sentence_sets.all_sets(project)) == 1


def test_dates_need_sentences_from_the_sources(project, topic):
    def material(text):
        item = campaign.add_system(project, "S", topic, "en", text)
        return set_sentences.of_summary(project, item.id)

    with pytest.raises(AnnotatorError, match="CO needs dates"):
        sentence_sets.add_set(
            project, material("Divers found the wreck. It was sad."), ["RO", "CO"]
        )
    with pytest.raises(AnnotatorError, match="would have 1"):
        sentence_sets.add_set(project, material("Divers found the wreck."), ["RO"])
    assert not sentence_sets.all_sets(project)
    sentence_sets.add_set(project, material(f"{BY_DATE[3]} {BY_DATE[0]}"), ["CO"])
    assert texts(project) == [[BY_DATE[0], BY_DATE[3]]]


def test_a_language_needs_its_translation_first(project):
    topic, documents = campaign.add_topic(project)
    campaign.translate(project, documents[0], "fr")
    with pytest.raises(AnnotatorError, match="not fully translated into French"):
        set_sentences.extracted(project, topic.id, "fr")


def test_an_arrangement_is_judged_by_others_only(project, topic):
    made, other = all_five(project, topic, ["HO"]), people.add(project, "Judge 2").id
    [shuffled] = texts(project, Kind.ARRANGEMENT)
    answer(project, made, "", None, [(0, 4)])
    assert texts(project) == []
    assert texts(project, person=other) == [shuffled[1:] + shuffled[:1]]


def test_a_summary_goes_neither_to_its_author_nor_to_someone_still_writing(project, topic):
    author, writer = (people.add(project, f"Summarizer {n}").id for n in (1, 2))
    done = campaign.summarize(project, topic, "en", "It sank. All were saved.", author)
    [task] = queues.items(project, writer, Kind.SUMMARY, "en")
    draft = Answer(task.slot).revised(Summary("A ship"), writer, submitted=False)
    work.save(project, [work.Edit(draft.slot, draft.heads[0])])
    sentence_sets.from_summary(project, done.slot.subject)
    assert texts(project, person=author) == texts(project, person=writer) == []
    campaign.summarize(project, topic, "en", "A ship sank.", writer)
    assert texts(project, person=writer) == [["It sank.", "All were saved."]]


def test_removing_a_set_keeps_its_work(project, topic):
    made = all_five(project, topic, ["CO", "HO"])
    answer(project, made, "CO", 4)
    before = order_results.tables(project)
    sentence_sets.remove_set(project, made.id)
    assert texts(project) == texts(project, Kind.ARRANGEMENT) == []
    assert order_results.tables(project) == []
    assert order_results.chart_of(order_results.load(project)) is None
    sentence_sets.restore_set(project, made.id)
    assert order_results.tables(project) == before != []
    assert len(texts(project, Kind.ARRANGEMENT)) == 1


@pytest.mark.parametrize(
    ("row", "cause"),
    [
        ("Mine,1 2 3", "numbers 1 to 5"),
        ("Mine,1 2 3 4 6", "numbers 1 to 5"),
        ("co,1 2 3 4 5", "built-in"),
        ("GOOD,1 2 3 4 5", "another order"),
    ],
)
def test_a_bad_imported_order_is_refused_whole(project, topic, tmp_path, row, cause):
    made, path = all_five(project, topic, []), tmp_path / "orders.csv"
    path.write_text(f"method,order\nGood,5 4 3 2 1\n{row}\n")
    with pytest.raises(AnnotatorError, match=f"orders.csv.*3.*{cause}"):
        import_table(project, made.id, path)
    assert texts(project) == []


def test_a_replaced_order_loses_its_verdicts(project, topic, tmp_path):
    made, path = all_five(project, topic, []), tmp_path / "orders.csv"
    path.write_text("method,order\nMine,5 4 3 2 1\n")
    assert [import_table(project, made.id, path) for _ in range(2)] == [
        "Imported 1 order.",
        "Nothing new.",
    ]
    assert texts(project) == [BY_DATE]
    answer(project, made, "Mine", 4)
    path.write_text("method,order\nmine,1 2 3 4 5\n")
    import_table(project, made.id, path)
    assert texts(project) == [BY_DATE[::-1]]
    assert order_results.tables(project) == []


def test_the_papers_correction_in_the_table_and_the_diagram(project, topic):
    made = as_written(project, topic, sentences(JUDGED))
    answer(project, made, sentence_sets.AS_WRITTEN, 2, [(0, 1), (0, 1), *MOVES])
    answer(project, made, sentence_sets.AS_WRITTEN, 1, judge=people.add(project, "Judge 2").id)
    ratings, corrected = order_results.tables(project)
    assert rows(ratings) == {"As written": (2, 0, 0, 50, 50)}
    shown = [corrected.shown(cell) for cell in corrected.rows[0][1:]]
    assert shown == ["1", "0.85", "–", "0.72", "–", "0.56", "–", "4.00", "2.00"]
    [verdict] = order_results.corrections(order_results.load(project))
    chart = order_results.correction_chart(verdict)
    assert tuple(JUDGED[number - 1] for number in chart.after) == CORRECTED
    assert "Sentence 7: place 7, then 4" in [spot.text for spot in render(chart, "svg").spots]


def test_drafts_and_forks_are_left_out_and_counted(project, topic):
    made = as_written(project, topic, sentences(JUDGED))
    judges = [people.add(project, f"Judge {n}").id for n in range(3)]
    _, drafted, forked = (
        answer(project, made, sentence_sets.AS_WRITTEN, 4, judge=j) for j in judges
    )
    changes = [
        drafted.revised(Reordering(1), judges[1], submitted=False),
        Answer(forked.slot).revised(Reordering(1), judges[2], submitted=True),
    ]
    work.save(project, [work.Edit(change.slot, change.heads[0]) for change in changes])
    [ratings] = order_results.tables(project)
    assert rows(ratings) == {"As written": (1, 100, 0, 0, 0)}
    assert "2 verdicts" in ratings.note


def test_closeness_to_the_human_orders(project, topic):
    made = all_five(project, topic, ["CO", "HO"])
    [shuffled] = texts(project, Kind.ARRANGEMENT)

    def arrange(wanted, judge):
        order, moves = list(shuffled), []
        for place, text in enumerate(wanted):
            moves.append((order.index(text), place))
            order.insert(place, order.pop(order.index(text)))
        answer(project, made, "", None, moves, judge)

    arrange(BY_DATE, ORGANIZER)
    assert rows(order_results.tables(project)[0]) == {"CO": (1, 1, None, 1, None, 1, None)}
    arrange(BY_DATE[::-1], people.add(project, "Judge 2").id)
    assert rows(order_results.tables(project)[0]) == {
        "CO": (1, 0, None, 0, None, 0.5, None),
        "HO": (2, -1, 0, -1, 0, 0, 0),
    }


def test_anova_and_tukey_reach_the_report(project, topic, tmp_path):
    # Moving the first of five sentences k places turns k of the 10 pairs: Kendall is 1 - k / 5.
    for own, distances in ((topic, (3, 2)), (campaign.add_topic(project, "Another")[0], (4, 0))):
        made = all_five(project, own, ["RO", "CO"])
        for method, k in zip(("RO", "CO"), distances, strict=True):
            answer(project, made, method, 2 if k else 4, [(0, k)] if k else [])
    _, corrected, anova, tukey = order_results.tables(project)
    assert rows(corrected)["RO"][3:5] == pytest.approx((fmean([0.4, 0.2]), stdev([0.4, 0.2])))
    # The unchanged order counts 1, so the gaps are 0.2 and 0.8: t is 0.5 / 0.3, on 1 degree.
    p = pytest.approx(1 - 2 * atan(5 / 3) / pi)
    assert anova.rows[2] == ("Corrected", "Kendall", pytest.approx(25 / 9), "1, 1", p, "no")
    assert tukey.rows[2] == ("Corrected", "Kendall", "RO − CO", pytest.approx(-0.5), p, "no")
    report.write_report(project, tmp_path / "report.html")
    html = (tmp_path / "report.html").read_text("utf-8")
    assert "Closeness to the corrected orders" in html
    assert "2.778" in html
    exclusions.change(project, [Exclusion("topic", topic.id)])
    assert rows(order_results.tables(project)[0])["RO"][0] == 1
    assert any(b"Unacceptable" in base64.b64decode(p) for p in re.findall(r"base64,([^\"]+)", html))
