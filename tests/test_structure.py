"""The registries that name things by strings, and the rules that keep kinds of work apart."""

import re
from pathlib import Path

import pytest

import annotator
from annotator.domain.catalogue import ItemKind
from annotator.domain.study.settings import Role
from annotator.domain.tasks.registry import TASK_TYPES
from annotator.gui import commands
from annotator.gui.pane_list import PANES, pane_for
from annotator.project.records import people, slots
from annotator.project.records.changes import Change
from annotator.project.topics import topics
from tests.campaign import add_system, add_topic, grade, new_project

SOURCE = Path(annotator.__file__).parent
TARGET = re.compile(r'"((?:dialogs|panes|workbench)\.[\w.]+:\w+)"')


@pytest.fixture
def project(tmp_path):
    with new_project(tmp_path / "p.multiling") as made:
        yield made


def test_every_function_that_the_window_names_by_a_string_exists():
    texts = (path.read_text("utf-8") for path in (SOURCE / "gui").rglob("*.py"))
    targets = {target for text in texts for target in TARGET.findall(text)}
    assert {command.target for command in commands.COMMANDS} <= targets
    for target in targets | {pane.target for pane in PANES}:
        assert callable(commands.resolve(target))


def test_every_kind_of_work_has_a_pane():
    assert all(kind in pane_for(kind).work for kind in TASK_TYPES)


def test_two_kinds_of_task_on_one_item_have_slots_of_their_own(project):
    item = add_system(project, "S", add_topic(project)[0], "en", "A ship sank.")
    kinds = [kind for kind, own in TASK_TYPES.items() if own.item is ItemKind.SUMMARY]
    with project.read() as tx:
        ids = {slots.item_slot(tx, kind, item, "someone").id for kind in kinds}
    assert len(ids) == len(kinds) > 1


def test_a_write_says_what_it_changed(project):
    topic, _ = add_topic(project)
    item = add_system(project, "S", topic, "en", "A ship sank.")
    project.take_change()
    people.add(project, "Grader 1", ["en"], [Role.GRADER])
    assert project.take_change() == Change.PEOPLE
    topics.describe(project, topic.id, "Wreck", "", confirmed=True)
    assert project.take_change() == Change.TOPICS
    grade(project, item, 4)
    assert project.take_change() == Change.WORK
    assert not project.take_change()
