import pytest

from annotator.domain.catalogue import Term, Topic
from annotator.domain.study import designs
from annotator.gui.dialogs.files.importing import import_files
from annotator.gui.panes.translate.other_tools import edit_glossary
from annotator.project.records.handle import Project
from annotator.project.translation import memory
from tests.campaign import new_project
from tests.gui.driving import choose, click, expect, named, settle, words


@pytest.fixture
def session(window, tmp_path):
    Project.create(tmp_path / "p.multiling", designs.grading("Study")).close()
    window.open(tmp_path / "p.multiling")
    settle(window)
    return window.workspace.session


def test_a_table_is_previewed_once_its_encoding_language_columns_and_scale_are_settled(
    window, session, tmp_path
):
    table = tmp_path / "outputs.csv"
    table.write_text(
        "Klic;Text;Model;Summary;Adequacy;Cena\nk1;Kůň úpěl.;t5;Úpěl.;87;x\n", "cp1250"
    )
    seen = []

    def settle_it(dialog):
        settle(window)
        encoding = named(dialog, "Encoding")
        steps = {
            "Encoding": next(
                it for n in range(encoding.count()) if "Kůň" in (it := encoding.itemText(n))
            ),
            "Scale of new questions": "0-100",
            "Choose the language…": "Czech",
            "Column Klic": "Topic id",
        }
        for control, value in steps.items():
            seen.append((dialog.primary.isEnabled(), words(dialog)))
            choose(named(dialog, control), value)
            settle(window)
        seen.append((named(dialog, "Preview").table.rows, named(dialog, "Notes").text()))
        click(dialog, "Import")

    said = expect(settle_it, "Close")
    import_files(window, session, [table])
    assert [ready for ready, _ in seen[:4]] == [False, False, False, True]
    assert 'rating "87" is not' in seen[1][1]
    assert seen[4][0] == (("k1", "Czech", "t5", "", 87, "Úpěl."),)
    assert 'Left out of outputs.csv (1 column): "Cena".' in seen[4][1]
    assert "1 topic, 1 source document, 1 system, 1 system summary and 1 grade" in said[1]
    with session.project.read() as tx:
        assert tx.rows(Topic, "code language opened") == [("k1", "cs", True)]


def test_a_glossarys_columns_are_chosen(window, pick, tmp_path):
    new_project(tmp_path / "p.multiling").close()
    window.open(tmp_path / "p.multiling")
    (tmp_path / "g.csv").write_text("Ziel,Begriff\nnavire,ship\n")
    pick(tmp_path / "g.csv")

    def bring_in(dialog):
        click(dialog, "Import")
        click(dialog, "Keep")

    def say_which(dialog):
        choose(named(dialog, "English"), "2: Begriff")
        choose(named(dialog, "French"), "1: Ziel")
        click(dialog, "The first row is a header")
        click(dialog, "Import")

    expect(bring_in, say_which)
    edit_glossary(window, window.workspace.session, "fr")
    assert memory.glossary(window.workspace.session.project, "fr") == [Term("fr", "ship", "navire")]
