import json

import pytest

from annotator.domain.bodies import Kind
from annotator.domain.work import State
from annotator.project.campaign import queues
from annotator.project.records.handle import ORGANIZER, Project
from annotator.project.recovery import checking
from annotator.project.translation import document_queue
from tests.campaign import run


def test_the_sample_is_two_sound_topics_that_say_they_are_invented(sample):
    status = json.loads(run("status", sample, "--json").stdout)
    with Project.open(sample) as project:
        description = project.settings.description

    assert (status["topics"], status["languages"]) == (2, 4)
    assert "invented" in description
    assert "model-labelled" in description
    assert not checking.check(sample).faults


@pytest.mark.parametrize("language", ["ar", "fr", "hi"])
def test_the_sample_is_partly_translated_and_leaves_work_to_do(sample, language):
    with Project.open(sample) as project:
        documents = document_queue.documents(project, ORGANIZER, language)
        queued = [
            queues.items(project, ORGANIZER, Kind.SUMMARY, language),
            queues.items(project, ORGANIZER, Kind.GRADE, language),
            queues.items(project, ORGANIZER, Kind.VERDICT, "en"),
        ]

    assert [task.translated == task.rows for task in documents] == [True] * 12 + [False] * 8
    assert all(any(task.slot.state is State.EMPTY for task in tasks) for tasks in queued)
