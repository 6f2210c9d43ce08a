"""A campaign small enough to work its results out on paper."""

from annotator.project.records import people
from annotator.project.records.handle import ORGANIZER
from annotator.project.vectors import installed_vectors
from tests.campaign import add_system, add_topic, grade, new_project, summarize

MODELS = ("the ship sank near port", "the ship sank at night")
# The length is 4-6 words, so the two words of "short" halve its grades.
SYSTEMS = {
    ("good", "en"): ("the ship sank near port", [(5, 4), (4, 4), (5, 5)]),
    ("short", "en"): ("the ship", [(2, 2), (2, 4), (4, 2)]),
    ("good", "fr"): ("le navire a coulé", [(3, 3)]),
}
HOSTILE = ("<script>alert(1)</script>", "=1+1", r"$x$ $\frac$", "प्रणाली 系统 نظام")


def judged_project(path):
    """Returns the project, its three topics, and the items by (system, language, topic number)."""
    project, items = new_project(path, length=(4, 6)), {}
    with project.write():
        both = (ORGANIZER, people.add(project, "Volunteer 1").id)
        topics = [add_topic(project, f"Wreck {number}")[0] for number in range(3)]
        for topic in topics:
            for text, author in zip(MODELS, both, strict=True):
                summarize(project, topic, "en", text, author)
        for (name, language), (text, pairs) in SYSTEMS.items():
            for number, pair in enumerate(pairs):
                item = add_system(project, name, topics[number], language, text)
                items[name, language, number] = item
                for overall, author in zip(pair, both, strict=True):
                    grade(project, item, overall, author)
    return project, topics, items


def toy_vectors_file(folder):
    """The cosine of "boat" and "ship" is 0.8."""
    path = folder / "toy.txt"
    path.write_text("4 3\nship 1 0 0\nboat 0.8 0.6 0\nsank 0 0 1\nport 0 -1 0\n")
    return path


def add_toy_vectors(folder):
    return installed_vectors.add_vectors(toy_vectors_file(folder), "en")
