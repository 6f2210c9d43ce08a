"""The people of a campaign, and the letters that they go by."""

import re
from collections.abc import Collection, Container, Iterable, Iterator
from dataclasses import replace
from itertools import count, product
from pathlib import Path
from string import ascii_uppercase

from annotator.domain.catalogue import Assignment, Letter, Person
from annotator.domain.errors import AnnotatorError
from annotator.domain.ids import new_id
from annotator.domain.languages import language_name
from annotator.domain.study.settings import Role
from annotator.domain.wording import counted, listed
from annotator.domain.work import Draft, Revision, Slot
from annotator.project.records.handle import ORGANIZER, Project
from annotator.store.transaction import Transaction

NEEDS = "Only a person with a language and a role is given work."


def everyone(project: Project) -> list[Person]:
    with project.read() as tx:
        return sorted(tx.all(Person), key=lambda person: person.name.casefold())


def _same_name(first: str, second: str) -> bool:
    return first.casefold().split() == second.casefold().split()


def named(project: Project, name: str) -> Person:
    people = everyone(project)
    for person in people:
        if _same_name(person.name, name):
            return person
    known = listed(person.name for person in people if person.active)
    raise AnnotatorError(f'{project.path.name} has nobody called "{name}". It has {known}.')


def add(
    project: Project,
    name: str,
    languages: Iterable[str] = (),
    roles: Iterable[Role] = (),
    cap: int = 0,
) -> Person:
    return update(project, Person(new_id(), name, tuple(languages), tuple(roles), cap=cap))


def enlist(project: Project, names: str, languages: Collection[str], role: Role) -> None:
    """Names with commas between them. A known one gains the languages and the role."""
    with project.organize():
        for name in filter(str.strip, re.split(r"[,;،、，\n]", names)):
            known = (person for person in everyone(project) if _same_name(person.name, name))
            _gain(project, next(known, None) or add(project, name), languages, [role])


def _gain(
    project: Project, person: Person, languages: Iterable[str], roles: Iterable[Role]
) -> Person:
    codes = tuple(dict.fromkeys((*person.languages, *languages)))
    return update(
        project,
        replace(person, languages=codes, roles=tuple(dict.fromkeys((*person.roles, *roles)))),
    )


def update(project: Project, person: Person) -> Person:
    """Work follows the person's id, so a new name disturbs nothing."""
    person = replace(person, name=" ".join(person.name.split()))
    with project.organize() as tx:
        if not person.name:
            raise AnnotatorError("A person needs a name.")
        if any(_same_name(p.name, person.name) and p.id != person.id for p in tx.all(Person)):
            raise AnnotatorError(f'{project.path.name} already has a person "{person.name}".')
        if not tx.settings.news_topics:  # its languages come with its data, perhaps later
            tx.describe(tx.settings.with_languages(person.languages, native=True))
        for code in person.languages:
            if code not in tx.settings.languages:
                raise AnnotatorError(
                    f"{language_name(code)} is not a language of {project.path.name}. "
                    "Add it in the project's settings first."
                )
        if not tx.count(Person, id=person.id):
            person = replace(person, id=tx.free_key(Person, _key(person.name)))
        if held := tx.find(Person, id=person.id):
            former = dict.fromkeys((*held.former_names, held.name))
            person = replace(person, former_names=tuple(it for it in former if it != person.name))
        tx.put([person])
    return person


def remove(project: Project, person: Person) -> None:
    """Only somebody whom nothing refers to can go."""
    with project.organize() as tx:
        if person.id == ORGANIZER:
            raise AnnotatorError("The organizer cannot be removed.")
        traces = (
            tx.count(Assignment, person_id=person.id),
            tx.count(Letter, person_id=person.id),
            tx.count(Slot, owner=person.id),
            tx.count(Revision, author=person.id),
            tx.count(Draft, author=person.id),
        )
        if any(traces):
            raise AnnotatorError(
                f"{person.name} has been given work or has done some, and so cannot be removed. "
                "Mark them as no longer taking part instead."
            )
        tx.delete(Person, id=person.id)


def letters(tx: Transaction, language: str, role: Role) -> dict[str, str]:
    """Each person's letter, by their id."""
    return dict(tx.rows(Letter, "person_id letter", language=language, role=role))


def letter_order(letter: str) -> tuple[int, str]:
    return len(letter), letter


def free_letters(taken: Container[str], prefix: str = "") -> Iterator[str]:
    every = (c for size in count(1) for c in product(ascii_uppercase, repeat=size))
    return (letter for own in every if (letter := prefix + "".join(own)) not in taken)


def give_letter(tx: Transaction, language: str, role: Role, person_id: str) -> None:
    taken = letters(tx, language, role)
    if person_id not in taken:
        tx.add([Letter(language, role, person_id, next(free_letters(taken.values())))])


def behind_letter(tx: Transaction, language: str, role: Role, letter: str) -> str:
    """The id of the person with this letter. An import's unknown letter makes a new one."""
    if found := tx.find(Letter, language=language, role=role, letter=letter):
        return found.person_id
    name = f"{language_name(language)} {role} {letter}"
    person = Person(tx.key("person", language, role, letter), name, (language,), (role,), False)
    tx.add([person])
    tx.add([Letter(language, role, person.id, letter)])
    return person.id


COLUMNS = ("Name", "Languages", "Roles")


def described(person: Person) -> tuple[str, str, str]:
    return person.name, ", ".join(map(language_name, person.languages)), ", ".join(person.roles)


def import_people(project: Project, paths: Iterable[Path], encoding: str = "") -> str:
    """Adds all of them or none. A known name gains the row's languages and roles."""
    from annotator.formats.files.reading import collect, remarks_on
    from annotator.formats.tables.records import read_people

    sources = collect(paths, encoding)
    records = [record for source in sources for record in read_people(source)]
    with project.organize():
        before = {person.id: person for person in everyone(project)}
        known = {_key(person.name): person for person in before.values()}
        for record in records:
            try:
                person = known.get(_key(record.name)) or add(project, record.name)
                known[_key(record.name)] = _gain(project, person, record.languages, record.roles)
            except AnnotatorError as error:
                raise AnnotatorError(f"{record.place}: {error}") from error
    changed = [person for person in known.values() if person != before.get(person.id)]
    added = sum(person.id not in before for person in changed)
    done = f"Added {counted(added, 'person')} and updated {len(changed) - added}."
    return "\n".join([done, *remarks_on(sources)])


def _key(name: str) -> tuple[str, ...]:
    return tuple(name.casefold().split())
