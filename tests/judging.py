"""A small study with comparisons and marked errors."""

from dataclasses import replace

from annotator.domain import designs
from annotator.domain.bodies import Kind
from annotator.domain.length import LengthRule
from annotator.domain.questionnaire import RESPONSIVENESS
from annotator.domain.settings import Quota
from annotator.project.campaign import queues
from annotator.project.records import work
from annotator.project.records.handle import Project
from tests.campaign import add_system, add_topic
from tests.volunteers import hire

ALL = (Kind.GRADE, Kind.COMPARISON, Kind.MARKING)
SYSTEMS = ("alpha", "bravo", "carol", "delta")


def summary(system, topic):
    """Ten words, the last of which tells the author's rank."""
    return f"A ship sank near port {topic}. Sailors were saved rank{SYSTEMS.index(system)}."


def study(path, kinds=ALL, topics=4, graders=3, language="en", text=summary, **quota):
    """Returns the project and its graders."""
    settings = replace(
        designs.grading(path.stem),
        source_language=language,
        languages={language: LengthRule(0, 0)},
        questions=(RESPONSIVENESS,),
        work=kinds,
        quota=Quota(documents=1, **quota),
    )
    project = Project.create(path, settings)
    with project.write():
        for number in range(topics):
            topic = add_topic(project, f"Wreck {number}")[0]
            for system in SYSTEMS:
                add_system(project, system, topic, language, text(system, number))
        return project, hire(project, "grader", graders, (language,))


def answer_all(project, person, kind, answer):
    """Submits `answer(task)` for all of a person's queue."""
    with project.write():
        for task in queues.items(project, person.id, kind, "en"):
            work.submit(project, task.slot, answer(task), person.id, 20)
