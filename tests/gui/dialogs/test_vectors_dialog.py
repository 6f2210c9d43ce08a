from tests.campaign import new_project
from tests.gui.driving import click, command, expect, named, words


def test_vectors_are_downloaded_after_a_failure_and_removed(window, hub, tmp_path):
    new_project(tmp_path / "p.multiling").close()
    window.open(tmp_path / "p.multiling")
    working, hub.answer = hub.answer, lambda data: (404, 0, b"")

    def use(dialog):
        installed = named(dialog, "Installed vectors")
        click(dialog, "Download for all languages (480 MB)")
        assert "answered 404" in words(dialog)
        hub.answer = working
        click(dialog, "Download")
        assert len(installed.table.rows) == 1
        click(dialog, "Remove")
        assert not installed.table.rows

    expect(use, "Remove")
    command(window, "Word vectors…")
