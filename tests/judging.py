"""A small study with comparisons and marked errors."""

import re
from dataclasses import replace

from annotator.domain.bodies import Kind
from annotator.domain.study import designs
from annotator.domain.study.length import LengthRule
from annotator.domain.study.questionnaire import RESPONSIVENESS
from annotator.domain.study.settings import Quota
from annotator.domain.tasks.comparison import Preference, Winner, sides
from annotator.domain.tasks.grade import Grade
from annotator.domain.tasks.marking import Mark, Marking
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


def rank(text):
    """From 0 for the best system to 3, and 4 for a corrupted summary."""
    found = re.fullmatch(r"A ship sank near port \d+\. Sailors were saved rank(\d)\.", text)
    return int(found[1]) if found else 4


def sensibly(task, careless=False):
    """A careless grader likes corrupted summaries best, and gets the practice wrong."""

    def seen(text):
        return -1 if careless and rank(text) == 4 else rank(text)

    if task.slot.kind is Kind.COMPARISON:
        left, right = map(seen, sides(task.text))
        return Preference(Winner.LEFT if left < right else Winner.RIGHT)
    if task.slot.kind is Kind.GRADE:
        if task.practice:
            return Grade(1 if careless else 5)
        return Grade(min(5 - seen(task.text), 5))
    words = list(re.finditer(r"\w+", task.text))[: max(seen(task.text), 0)]
    marks = tuple(
        Mark(word.start(), word[0], "grammar" if n else "unsupported", "minor")
        for n, word in enumerate(words)
    )
    if seen(task.text) == 4:
        marks = (Mark(0, task.text, "grammar", "major"),)
    return Marking(marks, not marks)
