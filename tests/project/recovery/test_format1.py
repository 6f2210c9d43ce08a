"""Files as the first release wrote them. They are never made again: later versions must cope."""

import zipfile

import pytest

from annotator.domain.bodies import Kind
from annotator.domain.catalogue import Article, ArticleText, Item
from annotator.domain.work import Slot
from annotator.formats.articles.record import ArticleRecord
from annotator.project.exporting import export
from annotator.project.exporting.export import Choices
from annotator.project.packets import merging, sending
from annotator.project.records import people, work
from annotator.project.records.handle import Project
from annotator.project.recovery import checking
from annotator.project.topics import article_pool
from tests.campaign import answer_slot, new_project
from tests.exporting import NAMES, table
from tests.format1 import FIXTURES, assert_kept, rows_of, schema


@pytest.fixture
def folder(tmp_path):
    with zipfile.ZipFile(FIXTURES / "project-and-packet.zip") as archive:
        archive.extractall(tmp_path)
    return tmp_path


@pytest.fixture
def project(folder):
    with Project.open(folder / "project.multiling") as opened:
        yield opened


@pytest.mark.parametrize("name", ["project.multiling", "packet.multiling"])
def test_every_row_is_kept_and_the_schema_is_that_of_a_new_file(folder, name):
    before = rows_of(path := folder / name)
    with Project.open(path) as opened:
        assert opened.settings.name == "Wrecks"
    new_project(folder / "new.multiling").close()

    assert_kept(before, path)
    assert not checking.check(path).faults
    assert schema(path) == schema(folder / "new.multiling")


def test_ids_and_fingerprints_are_still_worked_out_as_they_were(project):
    with project.read() as tx:
        for slot in tx.all(Slot, kind=Kind.GRADE):
            again = answer_slot(tx, tx.get(Item, slot.subject), slot.owner)
            assert (again.id, again.basis) == (slot.id, slot.basis)
        for stored in tx.all(ArticleText):
            record = ArticleRecord(tx.get(Article, stored.id).title, None, stored.text)
            assert article_pool.entry(record, "en").text == stored


def test_the_project_holds_its_corpus(project, folder):
    export.export(project, folder / "out", choices=Choices(names=True))

    assert sorted(row["grade"] for row in table(folder / "out", "grades")) == [1, 2, 4, 5, 5]
    assert {row["name"] for row in table(folder / "out", "people")} >= set(NAMES)
    assert len(table(folder / "out", "ordering_verdicts")) == 4


def test_the_packet_merges_home_and_takes_a_newer_one(project, folder):
    [receipt] = merging.merge(project, [folder / "packet.multiling"])
    assert (receipt.new[Kind.GRADE], receipt.new[Kind.VERDICT]) == (2, 1)
    assert (receipt.forked, receipt.drafts, receipt.damaged) == (1, 1, 0)

    sending.send(project, people.named(project, "Volunteer Four"), folder / "newer.multiling")
    with Project.open(folder / "packet.multiling") as packet:
        assert not merging.merge(packet, [folder / "newer.multiling"])[0].refusal
        with packet.read() as tx:
            [fork] = tx.all(Slot, state="forked")
        assert len(work.load(packet, fork).versions) == 2
