"""What an export holds, and the letters that people go by in it."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

from annotator.domain.catalogue import Item, Topic
from annotator.domain.errors import AnnotatorError
from annotator.domain.languages import language_name
from annotator.domain.study.settings import Role
from annotator.domain.wording import listed
from annotator.project.importing.names import Topics, project_language
from annotator.project.records import people
from annotator.project.records.handle import Project
from annotator.store.transaction import Transaction


@dataclass(frozen=True)
class Choices:
    languages: Sequence[str] = ()  # none means all
    topics: Sequence[str] = ()  # codes; none means all
    participants: bool = False  # the documents only
    names: bool = False
    notes: bool = False
    negatives: bool = False  # generated negative examples


@dataclass(frozen=True)
class Scope:
    """Choices that fit the project, in an order that does not depend on how they were typed."""

    choices: Choices
    languages: list[str]
    targets: list[str]
    codes: dict[str, str]  # the topics' names in the export, by id and in order


def scope_of(project: Project, choices: Choices) -> Scope:
    project.require_organizer()
    if choices.participants and (choices.names or choices.notes):
        raise AnnotatorError("An export for participants holds neither names nor notes.")
    if choices.participants and choices.negatives:
        raise AnnotatorError("An export for participants holds no negative examples.")
    with project.read() as tx:
        known, held = Topics(tx), tx.settings.languages
        chosen = {
            topic.id
            for code in choices.topics
            for topic in known.all_named(known.named(code, project.path.name).code)
        }
        topics = tx.all(Topic, "code", **({"id": chosen} if chosen else {}))
        if choices.participants:
            if chosen and (closed := [topic.code for topic in topics if not topic.opened]):
                raise AnnotatorError(
                    f"Participants get only topics open for work, and not {listed(closed)}."
                )
            topics = [topic for topic in topics if topic.opened]
        languages = sorted({project_language(tx.settings, c) for c in choices.languages} or held)
        if unknown := [language_name(code) for code in languages if code not in held]:
            raise AnnotatorError(
                f"{project.path.name} has no {listed(unknown)}. Its languages are "
                f"{listed(held, 20)}."
            )
        targets = [code for code in languages if code in tx.settings.targets]
        if choices.languages:
            summarized = set(tx.values(Item, "topic_id", language=languages))
            topics = [
                topic
                for topic in topics
                if topic.id in summarized or set(topic.languages(tx.settings)) & set(languages)
            ]
        names = _unique_names(tx.all(Topic, "language"))
    topics.sort(key=lambda topic: names[topic.id])
    return Scope(choices, languages, targets, {topic.id: names[topic.id] for topic in topics})


def _unique_names(topics: Sequence[Topic]) -> dict[str, str]:
    """By id. Topics of two languages that have the same code become "7-es" and "7-eu"."""
    taken, names = Counter(topic.code.casefold() for topic in topics), {}
    for topic in topics:
        name = topic.code
        while taken[name.casefold()] > (name == topic.code):
            name += f"-{topic.language}"
        taken[name.casefold()] += name != topic.code
        names[topic.id] = name
    return names


class Letters:
    """Whoever has no letter yet, as translators and reviewers, gets one on first appearing."""

    def __init__(self, tx: Transaction) -> None:
        self._tx = tx
        self._known: dict[tuple[str, Role], dict[str, str]] = {}
        self.used: dict[tuple[str, Role, str], str] = {}  # the person behind each

    def held(self, language: str, role: Role) -> dict[str, str]:
        if (language, role) not in self._known:
            self._known[language, role] = people.letters(self._tx, language, role)
        return self._known[language, role]

    def of(self, language: str, role: Role, person_id: str) -> str:
        if not person_id:
            return ""
        known = self.held(language, role)
        if person_id not in known:
            known[person_id] = next(people.free_letters(set(known.values())))
        self.used[language, role, known[person_id]] = person_id
        return known[person_id]
