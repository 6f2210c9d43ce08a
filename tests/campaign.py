"""Builders for small projects, and a way to run the real command."""

import datetime
import io
import os
import subprocess
import sys
from contextlib import redirect_stderr, redirect_stdout
from unittest import mock

from annotator.cli import main
from annotator.domain.bodies import Kind
from annotator.domain.catalogue import Article
from annotator.domain.ids import new_id
from annotator.domain.study import designs
from annotator.domain.study.length import LengthRule
from annotator.domain.tasks.grade import Grade
from annotator.domain.tasks.registry import TASK_TYPES
from annotator.domain.tasks.summary import Summary
from annotator.domain.tasks.translation import Translation
from annotator.domain.work import Slot
from annotator.project.records import documents, segments, slots, systems, work
from annotator.project.records.handle import ORGANIZER, Project
from annotator.project.topics import topics

TEXTS = (
    "Ship sinks\nMarch 3, 2005\nA ship sank near the port. Twelve sailors were saved.\n"
    "The captain spoke later.\n",
    "Wreck found\nMarch 9, 2005\nDivers found the wreck. It lies 40 metres deep.\n",
)


def run(*arguments, check=True):
    """Runs `annotator` through its real entry point, in this process."""
    streams = io.StringIO(), io.StringIO()
    with (
        mock.patch.object(sys, "argv", ["annotator", *map(str, arguments)]),
        redirect_stdout(streams[0]),
        redirect_stderr(streams[1]),
    ):
        try:
            code = main() or 0
        except SystemExit as end:
            code = end.code or 0
    assert code == 0 or not check, streams[1].getvalue()
    return subprocess.CompletedProcess(arguments, code, *(own.getvalue() for own in streams))


def run_process(*arguments, check=True, **environment):
    """Runs `annotator` in a process of its own, for locales and exit codes."""
    done = subprocess.run(
        [sys.executable, "-m", "annotator", *map(str, arguments)],
        capture_output=True,
        encoding="utf-8",
        env=os.environ | environment,
    )
    assert "Traceback" not in done.stderr, done.stderr
    assert done.returncode == 0 or not check, done.stderr
    return done


def new_project(path, languages=("fr",), length=(5, 10)):
    return Project.create(path, designs.multiling(path.stem, "en", languages, LengthRule(*length)))


def add_topic(project, title="Shipwreck", texts=TEXTS):
    """A topic that is open for work, with its documents in date order."""
    with project.write() as tx:
        topic = topics.create(project, title)
        for number, text in enumerate(texts):
            date = datetime.date(2005, 3, 3) + datetime.timedelta(6 * number)
            article = Article(new_id(), text.split("\n")[0], date)
            topics.put_document(tx, topic.id, article, text, number)
        topics.open_for_work(project, topic.id)
        return topic, documents.of_topic(tx, topic.id)


def row_slots(project, document, language):
    with project.read() as tx:
        return [tx.get(Slot, row.id) for row in segments.of_document(tx, document.id, language)]


def translate(project, document, language, author=ORGANIZER):
    """Submits every row, as the language's code and the row's number."""
    with project.write():
        for number, slot in enumerate(row_slots(project, document, language)):
            work.submit(project, slot, Translation(f"{language} {number}."), author)


def summarize(project, topic, language, text, author=ORGANIZER):
    with project.write() as tx:
        slot = slots.summary_slot(tx, topic.id, language, author)
        return work.submit(project, slot, Summary(text), author)


def add_system(project, name, topic, language, text):
    """Returns the summary's item."""
    with project.write() as tx:
        systems.put_summaries(tx, name, [(topic.id, language, text)])
        peers = systems.peers(tx, language, topic_id=topic.id)
        return next(peer.item for peer in peers if peer.author == name and not peer.is_model)


def grade(project, item, overall, author=ORGANIZER):
    with project.write() as tx:
        slot = answer_slot(tx, item, author)
        assert slot.kind is Kind.GRADE
        return work.submit(project, slot, Grade(overall), author)


def answer_slot(tx, item, person_id):
    """The slot of the item's first kind of work: a grade, a verdict or an arrangement."""
    kind = next(kind for kind, own in TASK_TYPES.items() if own.item is item.kind)
    return slots.item_slot(tx, kind, item, person_id)
