"""The installed word vectors, as the window and the terminal list them."""

from collections.abc import Iterable

from annotator.domain.languages import language_name
from annotator.domain.tables import Table
from annotator.project.vectors import InstalledVectors


def table(installed: Iterable[InstalledVectors]) -> Table:
    rows = (
        (
            v.name,
            language_name(v.language) if v.language else "all",
            v.words,
            v.dimensions,
            v.megabytes,
        )
        for v in installed
    )
    return Table(
        "Word vectors",
        ("Name", "Language", "Entries", "Dimensions", "MB"),
        tuple(rows),
        "A language uses its own vectors if it has any, and otherwise those for all languages.",
    )
