import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from annotator.domain.catalogue import Assignment
from annotator.domain.errors import AnnotatorError
from annotator.domain.study.settings import Role
from annotator.domain.tasks.translation import Translation
from annotator.project.records import documents, work
from annotator.project.records.handle import ORGANIZER
from annotator.project.translation import links, translation
from tests.campaign import add_topic, new_project, row_slots, translate

SOURCE = "Ship sinks\nMarch 3, 2005\nIt sank at 4. All 12 were saved.\nThe captain spoke at 9.\n"
FRENCH = (
    " Naufrage\n\n3 mars 2005\nIl a coulé à 4\u00a0h.  Les 12 sont sauvés.\n"
    "Le capitaine a parlé à 9.\n\n"
)


def start(path):
    project = new_project(path, ("fr", "el"))
    return project, add_topic(project, texts=[SOURCE])[1][0]


@pytest.fixture
def campaign(tmp_path):
    project, document = start(tmp_path / "p.multiling")
    with project:
        yield project, document


def bring_in(project, document, text):
    with project.write() as tx:
        rows = links.align_text(documents.sentences_of(tx, document.id), text, "fr")
        return links.put_translation(tx, document, "fr", rows)


def text_of(project, document, language):
    with project.read() as tx:
        return documents.readings(tx, [document], language)[0].text


def table(project, document, language="fr"):
    return [
        (r.source, r.text, r.status.value) for r in translation.rows(project, document.id, language)
    ]


def test_an_imported_translation_is_aligned_and_comes_back_unchanged(campaign):
    assert bring_in(*campaign, FRENCH)
    assert not bring_in(*campaign, FRENCH)

    assert table(*campaign)[3] == ("All 12 were saved.", "Les 12 sont sauvés.", "translated")
    assert text_of(*campaign, "fr") == FRENCH


def test_an_import_never_replaces_what_people_typed(campaign):
    translate(*campaign, "fr")

    with pytest.raises(AnnotatorError, match="already worked"):
        bring_in(*campaign, FRENCH)
    assert table(*campaign)[0][1] == "fr 0."


def test_a_link_is_mended_by_joining_and_splitting_rows(campaign):
    project, _document = campaign
    bring_in(*campaign, FRENCH)
    row_id = row_slots(*campaign, "fr")[2].id
    links.join_rows(project, row_id)
    links.split_row(project, row_id, 1, len("Il a coulé"))

    assert table(*campaign)[2:4] == [
        ("It sank at 4.", "Il a coulé", "translated"),
        ("All 12 were saved.", "à 4\u00a0h.  Les 12 sont sauvés.", "translated"),
    ]
    assert len(table(*campaign, "el")) == 5


@settings(max_examples=15)
@given(
    st.lists(
        st.tuples(st.booleans(), st.integers(0, 9), st.integers(0, 3), st.integers(0, 30)),
        max_size=6,
    )
)
@example([(False, 0, 0, 8), (True, 1, 0, 0)])
@example([(False, 0, 1, 1), (False, 0, 0, 1)])
@example([(True, 0, 0, 0), (False, 0, 1, 21)])
def test_mending_links_never_changes_the_text(tmp_path_factory, steps):
    project, document = start(tmp_path_factory.mktemp("links") / "p.multiling")
    with project:
        bring_in(project, document, FRENCH)
        for join, at, sentences, offset in steps:
            rows = row_slots(project, document, "fr")
            row_id = rows[at % len(rows)].id
            try:
                links.join_rows(project, row_id) if join else links.split_row(
                    project, row_id, sentences, offset
                )
            except AnnotatorError as error:
                assert "last row" in str(error) or "Each of the two" in str(error)

        assert text_of(project, document, "fr") == FRENCH
        assert " ".join(row[0] for row in table(project, document)).split() == SOURCE.split()


def sentence_ids(project, document):
    with project.read() as tx:
        return [sentence.id for sentence in documents.sentences_of(tx, document.id)]


def test_joining_source_sentences_keeps_both_translations_as_one_stale_row(campaign):
    project, _document = campaign
    translate(*campaign, "fr")
    links.rewrite_source(project, sentence_ids(*campaign)[2:4], ["It sank, but all were saved."])

    assert table(*campaign)[2] == ("It sank, but all were saved.", "fr 2. fr 3.", "stale")
    assert table(*campaign, "el")[2] == ("It sank, but all were saved.", "", "empty")
    assert text_of(*campaign, "en").splitlines()[2] == "It sank, but all were saved."


def test_a_correction_leaves_the_old_source_to_show_and_late_work_goes_stale(campaign):
    project, _document = campaign
    before = work.load(project, row_slots(*campaign, "fr")[2])
    links.rewrite_source(project, sentence_ids(*campaign)[2:3], ["It sank at 5."])
    [late] = before.revised(Translation("À 4."), ORGANIZER, submitted=True).heads
    work.save(project, [work.Edit(before.slot, late)])

    assert table(*campaign)[2] == ("It sank at 5.", "À 4.", "stale")
    assert work.former_basis(project, work.load(project, before.slot)) == "It sank at 4."


def test_the_translator_of_a_document_also_gets_its_new_rows(campaign):
    project, _document = campaign
    with project.write() as tx:
        tx.put(
            Assignment(slot.id, ORGANIZER, Role.TRANSLATOR) for slot in row_slots(*campaign, "fr")
        )
    links.rewrite_source(project, sentence_ids(*campaign)[4:], ["The captain spoke.", "It was 9."])

    with project.read() as tx:
        assert set(tx.values(Assignment, "slot_id")) == {
            slot.id for slot in row_slots(*campaign, "fr")
        }
    assert len(table(*campaign)) == 6
