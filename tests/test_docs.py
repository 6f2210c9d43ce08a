"""The manual stays true to the commands and to itself."""

import re
import shlex
from pathlib import Path

import pytest
import typer.main

from annotator.cli.app import app
from annotator.gui.dialogs.help.manual import PAGES
from tests.campaign import run

ROOT = Path(__file__).parents[1]
DOCS = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
COMMANDS = (ROOT / "docs" / "commands.md").read_text("utf-8")
CLI = typer.main.get_command(app)


def test_the_tour_of_the_commands_runs(tmp_path, monkeypatch):
    monkeypatch.setenv("PYTHONPATH", str(ROOT))
    monkeypatch.chdir(tmp_path)
    lines = re.search(r"```sh\n(.*?)```", COMMANDS, re.S)[1].splitlines()
    for line in lines:
        run(*shlex.split(line)[1:])

    assert {"scores.csv", "corpus.zip", "memory.tmx"} <= {path.name for path in tmp_path.iterdir()}


@pytest.mark.parametrize("name", [name for name, it in CLI.commands.items() if not it.hidden])
def test_every_command_is_documented(name):
    [row] = re.findall(rf"^\| `annotator {name} .*", COMMANDS, re.M)

    assert all(f"{part}`" in row for part in getattr(CLI.commands[name], "commands", ()))


@pytest.mark.parametrize("page", DOCS, ids=lambda page: page.name)
def test_the_commands_that_a_page_shows_exist_with_their_options(page):
    for line in re.findall(r"(?:^|`)annotator ([a-z][^`\n#]*)", page.read_text("utf-8"), re.M):
        command, words = CLI, line.split()
        while hasattr(command, "commands") and words and re.fullmatch("[a-z-]+", words[0]):
            command = command.commands[words.pop(0)]
        known = {name for option in command.params for name in option.opts + option.secondary_opts}
        assert set(re.findall(r"--[a-z-]+", line)) <= known | {"--help"}, line


@pytest.mark.parametrize("page", DOCS, ids=lambda page: page.name)
def test_every_link_leads_somewhere(page):
    for name, heading in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", page.read_text("utf-8")):
        target = page.parent / name if name else page
        assert target.exists(), name
        if heading:
            headings = re.findall(r"^#+ (.*)", target.read_text("utf-8"), re.M)
            assert heading in [text.lower().replace(" ", "-") for text in headings], heading


def test_help_in_the_window_lists_every_page_for_users():
    assert set(PAGES) == {page.name for page in DOCS[1:]} - {"architecture.md", "performance.md"}
