"""Format 1 let an imported table's name for a person stand as their letter. This gives them one."""

import re
from itertools import count, product
from string import ascii_uppercase

import sqlalchemy as sa

from annotator.domain.catalogue import Letter, Person
from annotator.store.tables import TABLES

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
        every = (
            "Z" + "".join(it) for size in count(1) for it in product(ascii_uppercase, repeat=size)
        )
        new = next(letter for letter in every if (old.language, old.role, letter) not in taken)
        taken.add((old.language, old.role, new))
        connection.execute(letters.update().filter_by(**vars(old)).values(letter=new))
        connection.execute(
            people.update().filter_by(id=old.person_id).values(former_names=(old.letter,))
        )
