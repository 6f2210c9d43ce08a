import io

import openpyxl
import pytest

from annotator.domain.errors import AnnotatorError
from annotator.domain.tasks.translation import Translation
from annotator.formats.files.reading import InputFile
from annotator.project.records import work
from annotator.project.records.handle import ORGANIZER
from annotator.project.translation import cat_files, links, memory, translation
from tests.campaign import add_topic, new_project, row_slots, translate


@pytest.fixture
def campaign(tmp_path):
    with new_project(tmp_path / "p.multiling", ("fr", "el")) as project:
        yield project, add_topic(project)[1][0]


def translated_elsewhere(project, document, *texts):
    """Our two-column sheet, as it comes back from a spreadsheet program."""
    book = openpyxl.load_workbook(
        io.BytesIO(cat_files.to_work_on(project, "xlsx", "fr", [document.id]))
    )
    column = [cell.value for cell in book.active[1]].index("French") + 1
    for line, text in enumerate(texts, 2):
        book.active.cell(line, column, text)
    book.save(data := io.BytesIO())
    return [InputFile.of("back.xlsx", data.getvalue())]


def table(project, document):
    return [(row.text, row.status.value) for row in translation.rows(project, document.id, "fr")]


def test_rows_translated_elsewhere_fill_their_places_and_an_old_file_undoes_nothing(campaign):
    project, _ = campaign
    back = translated_elsewhere(*campaign, "Naufrage", "3 mars 2005")
    assert cat_files.import_files(project, back, ORGANIZER) == ["French: 2 rows filled."]

    work.submit(project, row_slots(*campaign, "fr")[0], Translation("Un naufrage"), ORGANIZER)
    assert cat_files.import_files(project, back, ORGANIZER) == [
        "French: 1 row already here; 1 row passed over, as an earlier version."
    ]
    assert table(*campaign)[:3] == [
        ("Un naufrage", "translated"),
        ("3 mars 2005", "translated"),
        ("", "empty"),
    ]


def test_a_row_whose_source_changed_meanwhile_comes_back_stale(campaign):
    project, document = campaign
    back = translated_elsewhere(*campaign, "Naufrage")
    [first] = translation.rows(project, document.id, "fr")[0].sentences
    links.rewrite_source(project, [first.id], ["Ferry sinks"])
    cat_files.import_files(project, back, ORGANIZER)

    assert table(*campaign)[0] == ("Naufrage", "stale")


def test_a_memory_is_offered_in_another_project_and_fills_no_row(campaign, tmp_path):
    project, document = campaign
    for language in ("fr", "el"):
        translate(project, document, language)
    tmx = [InputFile.of("m.tmx", cat_files.to_tmx(project, ["fr", "el"], [document.id]))]

    with new_project(tmp_path / "other.multiling") as other:
        same = add_topic(other)[1][0]
        reports = [cat_files.import_files(other, tmx, ORGANIZER) for _ in range(2)]
        assert [report[0].split()[1] for report in reports] == ["5", "0"]
        assert ("Ship sinks", "fr 0.") in [
            (e.source, e.target) for e in memory.entries(other.read, "fr")
        ]
        assert {status for _, status in table(other, same)} == {"empty"}


def test_a_file_in_a_language_that_the_project_lacks_is_refused(campaign, tmp_path):
    project, document = campaign
    xliff = [InputFile.of("el.xlf", cat_files.to_work_on(project, "xliff", "el", [document.id]))]

    with (
        new_project(tmp_path / "other.multiling") as other,
        pytest.raises(AnnotatorError, match=r"el\.xlf translates into Greek"),
    ):
        cat_files.import_files(other, xliff, ORGANIZER)


def test_a_sheet_that_was_exported_earlier_forks_from_what_was_typed_since(campaign):
    project, _ = campaign
    back = translated_elsewhere(*campaign, "Naufrage")
    work.submit(project, row_slots(*campaign, "fr")[0], Translation("Un navire coule"), ORGANIZER)
    cat_files.import_files(project, back, ORGANIZER)
    assert table(*campaign)[0][1] == "forked"


def test_a_file_corrects_itself_and_what_it_was_exported_with_but_not_another_file(campaign):
    project, _ = campaign
    first, second, other = (
        translated_elsewhere(*campaign, text) for text in ("Un", "Deux", "Trois")
    )
    cat_files.import_files(project, first, ORGANIZER)
    cat_files.import_files(project, second, ORGANIZER)
    assert table(*campaign)[0] == ("Deux", "translated")
    work.submit(project, row_slots(*campaign, "fr")[0], Translation("Tapé"), ORGANIZER)
    cat_files.import_files(project, translated_elsewhere(*campaign, "Revu"), ORGANIZER)
    assert table(*campaign)[0] == ("Revu", "translated")
    cat_files.import_files(project, [InputFile.of("other.xlsx", other[0].read())], ORGANIZER)
    assert table(*campaign)[0][1] == "forked"


def test_an_unfinished_row_stays_so_on_its_way_in_and_out(campaign):
    project, document = campaign

    def again(old, new):
        data = cat_files.to_work_on(project, "xliff", "fr", [document.id]).decode()
        assert old in data
        data = data.replace(old, new, 1).replace(' target-language="fr"', "")
        cat_files.import_files(project, [InputFile.of("a.xlf", data.encode())], ORGANIZER)
        return table(*campaign)[0]

    empty = '<target state="needs-translation"></target>'
    assert again(empty, "<target>Ship sinks</target>") == ("", "empty")
    assert again(empty, '<target state="new">Nau</target>') == ("Nau", "draft")
    assert again("needs-review-translation", "translated") == ("Nau", "translated")
