"""Importing a table of sentence orders, as the window and the terminal report it."""

from pathlib import Path

from annotator.domain.wording import counted
from annotator.formats.records import read_orders
from annotator.formats.sources import collect, remarks_on
from annotator.project import study
from annotator.project.handle import Project


def import_table(project: Project, set_id: str, path: Path) -> str:
    sources = collect([path])
    for source in sources:
        read_orders(source)  # for what it guesses or passes over
    added = study.import_orders(project, set_id, path)
    done = f"Imported {counted(added, 'order')}." if added else "Nothing new."
    return "\n".join([done, *remarks_on(sources)])
