import pytest
from PySide6.QtGui import QInputMethodEvent
from PySide6.QtWidgets import QApplication, QListWidget

from annotator.domain.catalogue import Term
from annotator.domain.tasks.translation import Translation
from annotator.gui.widgets.text import TextEditor
from annotator.project.records import documents, people, work
from annotator.project.records.handle import ORGANIZER
from annotator.project.translation import memory, translation
from tests.campaign import add_topic, new_project, row_slots, translate
from tests.gui.driving import (
    click,
    command,
    expect,
    named,
    open_pane,
    press,
    settle,
    wait_until,
    words,
    write,
)

TEXTS = (
    "Ship sinks\nMarch 3, 2005\nNASA announced it today. The ship sank in 2005.\nWhy?\n",
    "Wreck found\nMarch 9, 2005\nThe ship sank in 2005. The old ship sank in 2006.\n",
)


@pytest.fixture
def campaign(tmp_path):
    with new_project(tmp_path / "p.multiling", ("fr", "he")) as project:
        _, held = add_topic(project, texts=TEXTS)
        yield project, held


@pytest.fixture
def pane(window, campaign):
    return open_pane(window, campaign[0].path, "Translate")


def stored(campaign, document=0, language="fr"):
    project, held = campaign
    return [
        (r.text, r.status.value) for r in translation.rows(project, held[document].id, language)
    ]


def confirm(window, *texts):
    for text in texts:
        write(window, text)
        press(window, "Ctrl+Return")
    settle(window)


def test_rows_are_confirmed_one_after_another_and_make_the_document(window, pane, campaign):
    confirm(window, "Naufrage", "3 mars 2005", "Un.", "Deux.", "«\u00a0oui\u00a0»")

    project, held = campaign
    with project.read() as tx:
        [reading] = documents.readings(tx, held[:1], "fr")
    assert reading.text == "Naufrage\n3 mars 2005\nUn. Deux.\n«\u00a0oui\u00a0»\n"
    assert reading.complete
    assert pane.queue.progress.text() == "1 of 2 done"
    assert pane.row_editor.grid.source.text() == "Wreck found"


def test_leaving_a_row_keeps_a_draft_and_an_empty_row_is_not_confirmed(window, pane, campaign):
    write(window, "Nauf")
    press(window, "Down", "Return")
    settle(window)

    assert stored(campaign)[:2] == [("Nauf", "draft"), ("", "empty")]
    assert pane.open_document.at == 1


def test_closing_with_the_cursor_in_a_cell_keeps_the_text(window, pane, campaign):
    write(window, "Naufra")
    QApplication.sendEvent(pane.row_editor.editor, QInputMethodEvent("ge", []))
    window.close()

    assert stored(campaign)[0] == ("Naufrage", "draft")


def test_enter_that_confirms_an_input_method_word_does_not_advance(window, pane):
    write(window, "a")
    QApplication.sendEvent(pane.row_editor.editor, QInputMethodEvent("ni", []))
    press(window, "Return")
    write(window, "你")
    assert (pane.open_document.at, pane.row_editor.editor.text()) == (0, "a你")

    press(window, "Return")
    assert pane.open_document.at == 1


def test_direction_comes_from_the_language_not_the_first_letter(window, pane):
    pane.choose_language("he")
    pane.row_editor.edit_row(2)
    write(window, "NASA הודיעה היום.")

    source, editor = pane.row_editor.grid.source, pane.row_editor.editor
    for view in (source, editor):
        view.select((0, 0))
    assert editor.cursorRect().x() > editor.width() / 2
    assert source.cursorRect().x() < source.width() / 10


def test_a_row_grows_with_its_text(window, pane):
    before = pane.row_editor.grid.rowHeight(0)
    write(window, "mot " * 80)

    assert pane.row_editor.grid.rowHeight(0) > 2.5 * before
    assert pane.row_editor.editor.height() >= pane.row_editor.editor.document().size().height()


def test_a_repeated_sentence_is_offered_and_never_filled_in(window, pane, campaign):
    pane.row_editor.edit_row(3)
    confirm(window, "Le navire a coulé en 2005.")
    press(window, "Alt+Down", "Ctrl+Down", "Ctrl+Down")
    settle(window)
    assert pane.row_editor.matches.caption.text().startswith("100%")
    assert pane.row_editor.editor.text() == ""

    press(window, "Ctrl+Down")
    settle(window)
    assert pane.row_editor.matches.caption.text().startswith("66%")  # two edits in six words
    press(window, "Ctrl+I")
    assert pane.row_editor.editor.text() == "Le navire a coulé en 2005."
    press(window, "Return")
    assert "Row 4 has a warning. The source has 2006" in words(window.statusBar())

    press(window, "Ctrl+Shift+F")
    write(window, "COULE")
    settle(window)
    assert pane.row_editor.concordance.results.text().startswith(
        "The ship sank in 2005.\nLe navire"
    )


def test_a_dismissed_warning_stays_dismissed(window, pane, campaign):
    pane.row_editor.edit_row(3)
    confirm(window, "Le navire a coulé en 2015.")
    assert [row + 1 for row in pane.row_editor.remarks.warnings] == [4]

    press(window, "Ctrl+Up", "Ctrl+D")
    window.close_file()
    pane = open_pane(window, campaign[0].path, "Translate")
    assert pane.open_document.rows[3].text and not pane.row_editor.remarks.warnings


def test_a_glossary_term_is_marked_checked_and_inserted(window, campaign):
    memory.set_glossary(campaign[0], "fr", [Term("fr", "ship", "navire")])
    pane = open_pane(window, campaign[0].path, "Translate")
    pane.row_editor.edit_row(3)
    assert [m.cursor.selectedText() for m in pane.row_editor.grid.source.extraSelections()] == [
        "ship"
    ]

    write(window, "En 2005 a coulé le ")
    press(window, "Return", "Ctrl+Up")
    assert pane.row_editor.remarks.here.item(0).text().startswith("The glossary translates")
    press(window, "Ctrl+G")
    wait_until(lambda: pane.row_editor.remarks.here.count() == 1)
    assert pane.row_editor.editor.text().endswith("le navire")


def test_copy_source_next_unfinished_and_filter(window, pane):
    press(window, "Ctrl+Shift+I", "Ctrl+Return")
    confirm(window, "3 mars 2005")
    press(window, "Ctrl+Up", "Ctrl+Up", "Ctrl+U")
    assert (pane.open_document.rows[0].text, pane.open_document.at) == ("Ship sinks", 2)

    press(window, "F7")
    assert [pane.row_editor.grid.isRowHidden(n) for n in range(5)] == [
        True,
        True,
        False,
        False,
        False,
    ]


def test_replace_all_takes_the_exact_text_and_is_one_step_to_undo(window, pane, campaign):
    confirm(window, "ou où", "Ou ou")
    press(window, "Ctrl+F")
    write(window, "ou")
    assert pane.row_editor.finder.told.text() == "Found in 4 rows"  # "announced" and "found" too

    press(window, "Ctrl+K")
    pane.row_editor.finder.replacement.setText("et")
    click(pane, "Replace all")
    settle(window)
    assert stored(campaign)[:2] == [("et où", "translated"), ("Ou et", "translated")]

    press(window, "Ctrl+Z")
    settle(window)
    assert stored(campaign)[:2] == [("ou où", "translated"), ("Ou ou", "translated")]


def test_replacing_one_at_a_time_does_not_find_its_own_replacement(window, pane, campaign):
    confirm(window, "a a")
    press(window, "Ctrl+K")
    write(window, "a")
    pane.row_editor.finder.replacement.setText("aa")
    click(pane, "Next")
    for _ in range(2):
        pane.row_editor.finder.replace()

    assert pane.open_document.rows[0].text == "aa aa"


def test_an_earlier_version_is_restored(window, pane, campaign):
    confirm(window, "Premier")
    press(window, "Ctrl+Up", "Ctrl+A")
    confirm(window, "Second")

    def restore(dialog):
        dialog.findChild(QListWidget).setCurrentRow(1)
        click(dialog, "Restore")

    expect(restore)
    press(window, "Ctrl+Up", "F3", "Ctrl+Return")
    settle(window)
    assert stored(campaign)[0] == ("Premier", "translated")


def test_the_preview_is_running_text(window, pane):
    confirm(window, "Naufrage", "3 mars", "Un.")
    seen = []
    expect(lambda dialog: seen.append(named(dialog, "Preview").text()))
    press(window, "F5")

    assert seen == ["Naufrage\n3 mars\nUn. […]\n[…]\n"]


def review_as(window, pane, person_id):
    window.session.work_as(person_id)
    pane.mode.choose("reviewer")
    pane.mode.activated.emit(1)


def test_a_reviewer_accepts_edits_and_returns_and_the_translator_sees_it(window, pane, campaign):
    reviewer = people.add(campaign[0], "Reviewer 1")
    confirm(window, "Naufrage", "3 mars", "Un.")
    review_as(window, pane, reviewer.id)
    press(window, "Ctrl+Return")
    confirm(window, " 2005")

    def comment(dialog):
        dialog.findChild(TextEditor).setPlainText("Too short")
        click(dialog, "Return")

    expect(comment)
    press(window, "F9")
    settle(window)
    assert stored(campaign)[:3] == [
        ("Naufrage", "reviewed"),
        ("3 mars 2005", "reviewed"),
        ("Un.", "returned"),
    ]

    window.session.work_as(ORGANIZER)
    pane.mode.choose("translator")
    pane.mode.activated.emit(0)
    assert (pane.open_document.at, pane.row_editor.notice.message.text()) == (
        2,
        "Returned: \u2068Too short\u2069",
    )
    press(window, "Ctrl+Return")
    settle(window)
    assert stored(campaign)[2] == ("Un.", "translated")

    pane.row_editor.edit_row(1)
    seen = []
    expect(lambda dialog: seen.append(named(dialog, "Change").text()))
    click(pane, "Show the change")
    assert seen == ["3 mars 2005"]


def test_nobody_reviews_their_own_translation(window, pane, campaign):
    confirm(window, "Naufrage")
    review_as(window, pane, ORGANIZER)
    said = expect("OK")
    press(window, "Ctrl+Return")

    assert "your own translation" in said[0]
    assert stored(campaign)[0] == ("Naufrage", "translated")


def test_splitting_a_source_sentence_keeps_every_translation_as_stale(window, campaign):
    project, held = campaign
    for language in ("fr", "he"):
        translate(project, held[0], language)
    pane = open_pane(window, project.path, "Translate")
    pane.open(held[0].id)
    pane.row_editor.edit_row(2)

    def split(dialog):
        dialog.findChild(TextEditor).setPlainText("NASA announced it.\nThat was today.")
        click(dialog, "Change")

    said = expect(split, "It means the same")
    command(pane, "Correct or split the source sentence…")

    assert "change what the sources say?" in said[1]
    for code in ("fr", "he"):
        assert stored(campaign, 0, code)[2:5] == [
            (f"{code} 2.", "stale"),
            ("", "empty"),
            (f"{code} 3.", "translated"),
        ]
    assert "source has changed" in words(pane)
    pane.entered()
    press(window, "Ctrl+Return")
    settle(window)
    assert stored(campaign)[2] == ("fr 2.", "translated")


@pytest.mark.parametrize("suffix", [".xlf", ".xlsx"])
def test_rows_go_to_another_tool_and_come_back_unchanged(
    window, pane, campaign, pick, tmp_path, suffix
):
    confirm(window, "«\u00a0Naufrage\u00a0» \u0005 <b>&", "=1+1")
    before = stored(campaign)
    pick(tmp_path / f"out{suffix}")
    command(pane, "Export this document…")
    said = expect("OK")
    command(pane, "Import translations or a memory…")

    assert "French: 2 rows already here." in said[0]
    assert stored(campaign) == before


def test_a_fork_shows_both_versions_before_it_is_settled(window, campaign):
    project, held = campaign
    blank = work.load(project, row_slots(project, held[0], "fr")[0])
    for text in ("Un", "Deux"):
        [head] = blank.revised(Translation(text), ORGANIZER, submitted=True).heads
        work.save(project, [work.Edit(blank.slot, head)])
    pane = open_pane(window, project.path, "Translate")
    assert "two versions" in words(pane)

    expect("Keep version 2")
    press(window, "Ctrl+Return")
    settle(window)
    assert stored(campaign)[0][1] == "translated"
    assert len(work.history(project, blank.slot.id)) == 3
