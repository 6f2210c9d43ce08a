"""Leaving topics, systems and graders out of the results. Nothing is deleted, and it is stated."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from typing import Literal

from annotator.domain.catalogue import Person, System, Topic
from annotator.domain.errors import AnnotatorError
from annotator.domain.grouping import grouped
from annotator.domain.languages import language_name
from annotator.domain.study.settings import Exclusion, Role
from annotator.domain.wording import listed
from annotator.project.records import people
from annotator.project.records.handle import Project
from annotator.project.records.systems import Peer
from annotator.store.transaction import Transaction
from annotator.text.ordering import natural_order

What = Literal["topic", "system", "grader"]
_MOST_NAMED = 30


@dataclass(frozen=True)
class Choice:
    """For one run, on top of what the project leaves out."""

    topics: Sequence[str] = ()  # only these
    without: Sequence[str] = ()  # systems and graders


EVERYTHING = Choice()


@dataclass(frozen=True)
class Candidate:
    """Something that can be left out."""

    what: What
    id: str
    public: str  # what results call it
    private: str  # what the organizer does
    names: tuple[str, ...]  # what it can be asked for by


@dataclass(frozen=True)
class Omitted:
    topics: frozenset[str]  # by id
    systems: frozenset[str]  # by name
    graders: frozenset[str]  # by id
    statement: str

    def keeps(self, peer: Peer) -> bool:
        gone = not peer.is_model and peer.author in self.systems
        return not gone and peer.item.topic_id not in self.topics


def choices(project: Project) -> list[Candidate]:
    project.require_organizer()
    with project.read() as tx:
        return _candidates(tx)


def _candidates(tx: Transaction) -> list[Candidate]:
    found = [Candidate("system", s.id, s.name, s.name, (s.name,)) for s in tx.all(System)]
    found.sort(key=lambda system: natural_order(system.public))
    names, several = dict(tx.rows(Person, "id name")), len(tx.settings.languages) > 1
    letters = grouped(
        (id, (code, letter))
        for code in tx.settings.languages
        for id, letter in people.letters(tx, code, Role.GRADER).items()
    )
    for id, own in letters.items():
        public = listed(letter + f" in {language_name(code)}" * several for code, letter in own)
        lettered = names[id].casefold().endswith(f"grader {own[0][1]}".casefold())
        private = public if lettered else f"{public} ({names[id]})"
        asked = [n for c, letter in own for n in (letter, f"{c}:{letter}", f"Grader {letter}")]
        found.append(Candidate("grader", id, public, private, (names[id], *asked)))
    topics = sorted(tx.all(Topic, opened=True), key=lambda topic: natural_order(topic.code))
    namesakes = grouped((topic.code, topic) for topic in topics)
    for topic in topics:
        where = f" in {language_name(topic.language)}" * (len(namesakes[topic.code]) > 1)
        asked = [topic.code, f"{topic.language}:{topic.code}"]
        found.append(
            Candidate("topic", topic.id, topic.code + where, topic.label + where, (*asked,))
        )
    return found


def find(among: Sequence[Candidate], name: str, *kinds: What) -> list[Candidate]:
    """A letter means that grader of every language, and "el:A" only the Greek one."""
    among = [one for one in among if one.what in kinds]
    named = [(one, own) for one in among for own in (*one.names, *_in_full(one))]
    found = [one for one, own in named if own == name] or [
        one for one, own in named if own.casefold() == name.casefold()
    ]
    if not found:
        known = listed(dict.fromkeys(one.public for one in among), _MOST_NAMED) or "none"
        raise AnnotatorError(f'There is no {" or ".join(kinds)} "{name}". There are {known}.')
    if len(whats := dict.fromkeys(one.what for one in found)) > 1:
        ways = " or ".join(f'"{what}:{name}"' for what in whats)
        raise AnnotatorError(f'"{name}" is the name of a {" and of a ".join(whats)}. Write {ways}.')
    return list(dict.fromkeys(found))


def _in_full(one: Candidate) -> list[str]:
    return [f"{one.what}:{name}" for name in one.names]


def omitted(tx: Transaction, choice: Choice = EVERYTHING) -> Omitted:
    if not (tx.settings.excluded or choice.topics or choice.without):
        return Omitted(frozenset(), frozenset(), frozenset(), "")
    among = _candidates(tx)
    reasons = {(one.what, one.id): one.reason for one in tx.settings.excluded}
    for name in choice.without:
        for one in find(among, name, "system", "grader"):
            reasons.setdefault((one.what, one.id), "")
    gone = [one for one in among if (one.what, one.id) in reasons]
    said = []
    if groups := grouped(((one.what, reasons[one.what, one.id]), one.public) for one in gone):
        parts = (
            f"{_plural(what, names)}{f' ({reason})' if reason else ''}"
            for (what, reason), names in groups.items()
        )
        said.append(f"Left out by the organizer: {'; '.join(parts)}.")
    if choice.topics:
        wanted = {one for name in choice.topics for one in find(among, name, "topic")}
        chosen = [one.public for one in among if one in wanted and one not in gone]
        gone += [one for one in among if one.what == "topic" and one not in wanted]
        said.append(f"Chosen: only {_plural('topic', chosen)}." if chosen else "No topic is left.")
    return Omitted(
        frozenset(one.id for one in gone if one.what == "topic"),
        frozenset(one.public for one in gone if one.what == "system"),
        frozenset(one.id for one in gone if one.what == "grader"),
        " ".join(said),
    )


def _plural(noun: str, names: Sequence[str]) -> str:
    return f"{noun}{'s' * (len(names) > 1)} {listed(names, _MOST_NAMED)}"


def change(project: Project, out: Iterable[Exclusion] = (), back: Iterable[str] = ()) -> None:
    """Leaves some things out, and takes those with the ids in `back` in again."""
    new = [replace(one, reason=" ".join(one.reason.split())) for one in out]
    changed = {*back, *(one.id for one in new)}
    with project.organize() as tx:
        others = (one for one in tx.settings.excluded if one.id not in changed)
        tx.describe(replace(tx.settings, excluded=(*others, *new)))
