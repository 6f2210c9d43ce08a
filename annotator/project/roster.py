"""The list of people as a table, coming in and going out."""

from collections.abc import Iterable
from dataclasses import replace
from pathlib import Path

from annotator.domain.catalogue import Person
from annotator.domain.errors import AnnotatorError
from annotator.domain.languages import language_name
from annotator.domain.wording import counted
from annotator.project import people
from annotator.project.handle import Project

COLUMNS = ("Name", "Languages", "Roles")


def described(person: Person) -> tuple[str, str, str]:
    return person.name, ", ".join(map(language_name, person.languages)), ", ".join(person.roles)


def import_people(project: Project, paths: Iterable[Path]) -> str:
    """Adds all of them or none. A known name gains the row's languages and roles."""
    from annotator.formats.records import read_people
    from annotator.formats.sources import collect, remarks_on

    sources = collect(paths)
    records = [record for source in sources for record in read_people(source)]
    with project.organize():
        before = {person.id: person for person in people.everyone(project)}
        known = {_key(person.name): person for person in before.values()}
        for record in records:
            try:
                person = known.get(_key(record.name)) or people.add(project, record.name)
                languages = tuple(dict.fromkeys(person.languages + record.languages))
                roles = tuple(dict.fromkeys(person.roles + record.roles))
                person = replace(person, languages=languages, roles=roles)
                known[_key(record.name)] = people.update(project, person)
            except AnnotatorError as error:
                raise AnnotatorError(f"{record.place}: {error}") from error
    changed = [person for person in known.values() if person != before.get(person.id)]
    added = sum(person.id not in before for person in changed)
    done = f"Added {counted(added, 'person')} and updated {len(changed) - added}."
    return "\n".join([done, *remarks_on(sources)])


def _key(name: str) -> tuple[str, ...]:
    return tuple(name.casefold().split())
