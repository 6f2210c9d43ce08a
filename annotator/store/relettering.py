"""In format 1, a name from an imported table could stand as a letter, and successors had none."""

import re
from collections.abc import Iterator
from itertools import count, product
from string import ascii_uppercase

import sqlalchemy as sa

from annotator.domain.bodies import Kind
from annotator.domain.catalogue import Assignment, Letter, Person
from annotator.domain.work import Slot
from annotator.store.tables import TABLES
from annotator.store.transaction import Transaction

_TELLS_NOTHING = re.compile(r"[A-Z]|Z[A-Z]|[A-Z]?[0-9]{1,3}")


def reletter(connection: sa.Connection) -> None:
    """ZA, ZB and so on sort last, as names do, so the order that MeMoG depends on stays."""
    letters, people = TABLES[Letter], TABLES[Person]
    names = dict(connection.execute(sa.select(people.c.id, people.c.name)).all())
    held = [Letter(*row) for row in connection.execute(letters.select())]
    taken = {(it.language, it.role, it.letter) for it in held}
    for old in sorted(held, key=lambda it: (len(it.letter), it.letter)):
        imported = names.get(old.person_id, "").endswith(f" {old.role} {old.letter}")
        given = re.fullmatch("[A-Z]+", old.letter) and not imported
        if given or _TELLS_NOTHING.fullmatch(old.letter):
            continue
        new = next(it for it in _letters("Z") if (old.language, old.role, it) not in taken)
        taken.add((old.language, old.role, new))
        connection.execute(letters.update().filter_by(**vars(old)).values(letter=new))
        connection.execute(
            people.update().filter_by(id=old.person_id).values(former_names=(old.letter,))
        )


def _letters(prefix: str = "") -> Iterator[str]:
    return (
        prefix + "".join(it) for size in count(1) for it in product(ascii_uppercase, repeat=size)
    )


def letter_successors(connection: sa.Connection) -> None:
    """For whoever took somebody else's model summary over."""
    tx = Transaction(connection)
    if tx.identity.owner:
        return
    languages = dict(tx.rows(Slot, "id language", kind=Kind.SUMMARY))
    for given in tx.all(Assignment, "person_id", slot_id=list(languages)):
        language = languages[given.slot_id]
        taken = tx.values(Letter, "letter", language=language, role=given.role)
        free = next(letter for letter in _letters() if letter not in taken)
        tx.add([Letter(language, given.role, given.person_id, free)])
