"""Importing a table of sentence orders, with the columns method and order."""

from collections.abc import Sequence
from pathlib import Path

from annotator.domain.catalogue import Ordering, SentenceSet
from annotator.domain.errors import AnnotatorError
from annotator.domain.wording import counted
from annotator.formats.records import OrderRecord, read_orders
from annotator.formats.sources import collect, remarks_on
from annotator.project import orders, study
from annotator.project.handle import Project


def import_table(project: Project, set_id: str, path: Path) -> str:
    sources = collect([path])
    if not (records := [record for source in sources for record in read_orders(source)]):
        raise AnnotatorError(f"{path} holds no order.")
    added = _put(project, set_id, records)
    done = f"Imported {counted(added, 'order')}." if added else "Nothing new."
    return "\n".join([done, *remarks_on(sources)])


def _put(project: Project, set_id: str, records: Sequence[OrderRecord]) -> int:
    with project.organize() as tx:
        found = tx.get(SentenceSet, set_id)
        count = len(found.sentences)
        spelled = {method.casefold(): method for method in tx.values(Ordering, "method")}
        given: dict[str, tuple[int, ...]] = {}
        for record in records:
            method = spelled.setdefault(record.method.casefold(), record.method)
            if study.built_in(method):
                cause = f'"{record.method}" is a built-in method. Give this one another name'
            elif sorted(record.order) != list(range(count)):
                cause = f"the order must hold each of the numbers 1 to {count} once"
            elif given.setdefault(method, record.order) != record.order:
                cause = f'"{record.method}" already has another order in this file'
            else:
                continue
            raise AnnotatorError(f"{record.place}: {cause}.")
        held = {ordering.method: ordering.order for ordering in tx.all(Ordering, set_id=set_id)}
        new = {method: order for method, order in given.items() if held.get(method) != order}
        for method, order in new.items():
            orders.put(tx, found, method, order)
    return len(new)
