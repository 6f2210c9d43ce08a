"""Finds the people whose work an import holds, and gives each a letter."""

import re
from collections.abc import Callable, Collection
from dataclasses import replace

from annotator.domain.catalogue import Letter, Person
from annotator.domain.grouping import grouped
from annotator.domain.languages import language_name
from annotator.domain.study.settings import Role
from annotator.project.importing.plan import ImportReport
from annotator.project.records import people
from annotator.store.transaction import Transaction

_TELLS_NOTHING = re.compile(r"[A-Z]|Z[A-Z]|[A-Z]?[0-9]{1,3}")


def credit(
    tx: Transaction,
    language: str,
    role: Role,
    labels: Collection[str],
    gave: Callable[[str, str], bool],
    report: ImportReport,
) -> dict[str, str]:
    """The id of the person behind each of a file's labels.

    A letter that somebody here happens to hold means them only if they `gave` what the file has
    under it, as in the project's own export. The same goes for a name that has changed hands.
    """
    everyone, letters = tx.by_id(Person), people.letters(tx, language, role)
    holders = {letter: id for id, letter in letters.items()}
    by_name = {_key(person.name): person.id for person in everyone.values()}
    formerly = grouped(
        (_key(name), person.id)
        for person in sorted(everyone.values(), key=lambda person: person.id not in letters)
        for name in person.former_names
    )
    found, new, changed = {}, [], []
    for label in sorted(labels, key=lambda it: (not _as_letter(it), people.letter_order(it))):
        own = tx.key("person", language, role, _as_letter(label) or label)
        named = [by_name.get(_key(label)), *formerly.get(_key(label), ())] if label[1:] else []
        as_written = tx.key("person", language, role, label)
        known = [id for id in (as_written, own, *named) if id and id in everyone]
        likely = list(dict.fromkeys(filter(None, (*known, holders.get(label)))))
        proven = [id for id in likely if likely != known[:1] and gave(label, id)]
        found[label] = id = (*proven, *known, own)[0]
        if id not in everyone:
            everyone[id] = Person(id, _name(language, role, label, by_name), active=False)
        if not (person := everyone[id]).active:
            languages, roles = {*person.languages, language}, {*person.roles, role}
            tx.put(
                [replace(person, languages=tuple(sorted(languages)), roles=tuple(sorted(roles)))]
            )
        if id not in letters:
            letter = _as_letter(label)
            if not letter or letter in holders:
                letter = next(people.free_letters({*holders, *map(_as_letter, labels)}))
                changed += [f"{label} is {letter}"] * bool(label)
            letters[id], holders[letter] = letter, id
            new.append(Letter(language, role, id, letter))
    tx.add(new)
    report.note(f"Letters in the {language_name(language)} results", role, changed)
    return found


def _as_letter(label: str) -> str:
    """The label, if it can stand in public. Initials cannot."""
    return label.upper() if _TELLS_NOTHING.fullmatch(label.upper()) else ""


def _name(language: str, role: Role, label: str, taken: dict[str, str]) -> str:
    if label and not _as_letter(label) and _key(label) not in taken:
        return label
    return f"{language_name(language)} {role} {_as_letter(label) or label or '(unnamed)'}"


def _key(name: str) -> str:
    return " ".join(name.casefold().split())
