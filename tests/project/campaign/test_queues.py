import pytest
from sqlalchemy import Engine, event

from annotator.domain.bodies import Kind
from annotator.project.campaign import queues
from annotator.project.records.handle import ORGANIZER
from annotator.project.translation import document_queue
from tests.campaign import add_system, add_topic, new_project

QUEUES = {
    "translate": lambda project: document_queue.documents(project, ORGANIZER, "fr"),
    "summarize": lambda project: queues.items(project, ORGANIZER, Kind.SUMMARY, "en"),
    "grade": lambda project: queues.items(project, ORGANIZER, Kind.GRADE, "en"),
}


@pytest.mark.parametrize("name", QUEUES)
def test_a_longer_queue_takes_no_more_queries(tmp_path, name):
    counts, lengths = [], []

    def count(*_):
        counts[-1] += 1

    with new_project(tmp_path / "p.multiling") as project:
        for number in range(3):
            add_system(project, "s", add_topic(project, f"Topic {number}")[0], "en", "A ship sank.")
            counts.append(0)
            event.listen(Engine, "before_cursor_execute", count)
            lengths.append(len(QUEUES[name](project)))
            event.remove(Engine, "before_cursor_execute", count)
    assert lengths[2] == 3 * lengths[0] > 0
    assert counts[2] == counts[0] > 0
