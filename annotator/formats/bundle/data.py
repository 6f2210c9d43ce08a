"""The corpus bundle: its data files, written and read."""

import io
import unicodedata
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any

import msgspec

from annotator.domain.errors import AnnotatorError
from annotator.domain.progress import Progress, quietly
from annotator.domain.wording import counted, listed
from annotator.formats.bundle import checks
from annotator.formats.bundle.manifest import (
    MANIFEST,
    kind_of,
    pretty_json,
    read_manifest,
    verified,
)
from annotator.formats.bundle.rows import TABLES, Bundle, Campaign
from annotator.formats.files.output import Files
from annotator.formats.files.reading import InputFile
from annotator.formats.multiling.record import Corpus, DocumentRecord, ModelRecord, TopicRecord
from annotator.formats.tables.records import GradeRecord, SummaryRecord

CAMPAIGN = "campaign.json"
CARD = "README.md"
# JSON allows these as they are, but Python's splitlines would cut a record at them.
_LINE_BREAKS = "\x85\u2028\u2029"
_ROWS_AT_ONCE = 500

Folder = tuple[str, ...]


def table_path(name: str) -> str:
    return f"data/{name}.jsonl"


def data_files(bundle: Bundle) -> Files:
    """An empty table has no file, since the datasets library cannot load one."""
    tables = {table_path(name): getattr(bundle, name) for name in TABLES}
    files = {path: _JsonLines(rows) for path, rows in tables.items() if rows}
    return {CAMPAIGN: pretty_json(bundle.campaign), **files}


@dataclass(frozen=True)
class _JsonLines:
    rows: Sequence[object]

    def __iter__(self) -> Iterator[bytes]:
        for start in range(0, len(self.rows), _ROWS_AT_ONCE):
            data = msgspec.json.Encoder().encode_lines(self.rows[start : start + _ROWS_AT_ONCE])
            for character in () if data.isascii() else _LINE_BREAKS:
                data = data.replace(character.encode(), b"\\u%04x" % ord(character))
            yield data


def as_corpus(bundle: Bundle) -> Corpus:
    """What the 2011 layout can hold."""
    models = [row for row in bundle.summaries if row.kind == "model"]
    systems = [row for row in bundle.summaries if row.kind == "system"]
    letters = {row.author for row in models}
    taken = letters | {row.author for row in systems}

    def peer(kind: str, author: str) -> str:
        """A grade file has one column for both, so a system called A must give way."""
        if kind == "system" and author in letters:
            while author in taken:
                author += "_system"
        return author

    return Corpus(
        [DocumentRecord(r.topic, r.number, r.language, r.text) for r in bundle.documents],
        [ModelRecord(r.topic, r.language, r.author, r.text) for r in models],
        [SummaryRecord(r.topic, r.language, peer(r.kind, r.author), r.text) for r in systems],
        [
            GradeRecord(r.topic, r.language, peer(r.kind, r.author), r.grader, r.grade, criteria)
            for r in bundle.grades
            if r.grade is not None
            for criteria in [{answer.name: answer.value for answer in r.criteria}]
        ],
        topics=[TopicRecord(row.topic, row.title, row.news_type) for row in bundle.topics],
    )


def _path(source: InputFile) -> Folder:
    return (*source.above, *source.parts)


def bundle_folders(sources: Sequence[InputFile]) -> list[Folder]:
    """One that has lost its manifest counts too, or it would pass for the bare 2011 layout."""
    paths = {_path(source): source for source in sources if not source.hidden}
    with_data = {path[:-2] for path in paths if path[-2:] == ("data", "topics.jsonl")}
    found = (
        path[:-1]
        for path, source in paths.items()
        if (path[-1] == CAMPAIGN and path[:-1] in with_data)
        or (path[-1] == MANIFEST and kind_of(source) == "bundle")
    )
    return list(dict.fromkeys(found))


def read_bundle(
    sources: Sequence[InputFile], progress: Progress = quietly
) -> tuple[Bundle, list[str]]:
    """The bundle, once every checksum is right, and notes on the files that are no part of it."""
    folder = _only_folder(sources)
    inside = {
        _composed("/".join(parts[len(folder) :])): source
        for source in sources
        if (parts := _path(source))[: len(folder)] == folder
    }
    where = "/".join(folder[-1:])
    if MANIFEST not in inside:
        raise _broken(where, f"{MANIFEST} is missing")
    sums = {_composed(name): it for name, it in read_manifest(inside[MANIFEST]).sha256.items()}
    data = _verified_data(where, inside, sums, progress)
    names = {path: inside[path].name for path in data}
    bundle = Bundle(_decoded(msgspec.json.Decoder(Campaign), data[CAMPAIGN], names[CAMPAIGN]))
    for table, row_type in TABLES.items():
        if (path := table_path(table)) in data:
            progress(f"Reading {path}", None)
            decoder, lines = msgspec.json.Decoder(row_type), enumerate(io.BytesIO(data[path]), 1)
            rows = [_decoded(decoder, line, f"{names[path]}, line {n}") for n, line in lines]
            setattr(bundle, table, rows)
    checks.check(bundle, lambda table: names.get(table_path(table), names[CAMPAIGN]))
    own = {inside[name] for name in (MANIFEST, CARD, *sums) if name in inside}
    others = [source.parts[-1] for source in sources if source not in own and not source.hidden]
    note = f"Not part of the bundle, so left out ({counted(len(others), 'file')}): "
    return bundle, [f"{note}{listed(others, 4)}."] if others else []


def _composed(name: str) -> str:
    """macOS may store a file's name decomposed."""
    return unicodedata.normalize("NFC", name)


def _only_folder(sources: Sequence[InputFile]) -> Folder:
    folders = bundle_folders(sources)
    if len(folders) > 1:
        names = listed("/".join(folder[-1:]) for folder in folders)
        raise AnnotatorError(f"{names} are {len(folders)} bundles. Import one at a time.")
    if not folders:
        raise AnnotatorError(
            f"There is no bundle among {listed((source.name for source in sources), 3)}. "
            f"A bundle is a folder or zip with {MANIFEST} and {CAMPAIGN}."
        )
    return folders[0]


def _verified_data(
    where: str, inside: dict[str, InputFile], sums: dict[str, str], progress: Progress
) -> dict[str, bytes]:
    """The card is there to be edited, so its checksum alone does not matter."""
    read = {CAMPAIGN, *map(table_path, TABLES)}
    if unlisted := sorted(({CAMPAIGN} | read & inside.keys()) - sums.keys()):
        raise _broken(where, f"{MANIFEST} does not list {listed(unlisted, 3)}")
    wanted = [name for name in sums if name != CARD]
    if missing := [name for name in wanted if name not in inside]:
        raise _broken(where, f"it lacks {listed(missing, 3)}")
    data, changed = {}, []
    for done, name in enumerate(wanted):
        progress("Verifying checksums", done / len(wanted))
        if (content := verified(inside[name], sums[name])) is None:
            changed.append(name)
        elif name in read:
            data[name] = content
    if changed:
        raise _broken(where, f"the checksum is wrong for {listed(changed, 3)}")
    return data


def _broken(where: str, cause: str) -> AnnotatorError:
    return AnnotatorError(
        f"The bundle {where} was damaged or changed after its export: {cause}. Get a new copy, "
        'or import only its 2011 layout, as the kind "corpus".'
    )


def _decoded(decoder: msgspec.json.Decoder[Any], data: bytes, place: str) -> Any:
    try:
        return decoder.decode(data)
    except (msgspec.MsgspecError, UnicodeError, RecursionError) as error:
        raise AnnotatorError(f"{place} does not follow the bundle format: {error}.") from error
