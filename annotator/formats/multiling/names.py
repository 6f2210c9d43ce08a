"""The names of the MultiLing layout, and how any other name is made fit for it."""

import unicodedata
from collections.abc import Iterable
from dataclasses import dataclass, field

import msgspec

from annotator.formats.files.output import safe_name
from annotator.formats.multiling.record import Corpus
from annotator.formats.tables.columns import Column, header_key
from annotator.formats.tables.language_names import language_label

DOCUMENTS = "SourceTexts"
MODELS = "Model Summaries"
SUMMARIES = "correctedSubmissions"
EVALUATION = "PublishedEvaluation"
GRADES = f"{EVALUATION}/HumanEvaluation"
TOPICS_FILE = "topics.csv"
NAMES_FILE = "names.json"
GRADE_HEADERS = ("Topic", "Peer", "Length", "Evaluator", "Grade", "TrueLength", "LengthAwareGrade")
GRADE_COLUMNS = (
    Column("topic"),
    Column("system", ("peer",)),
    Column("grader", ("evaluator",)),
    Column("grade"),
    Column("language", ("lang", "language code"), required=False),
)
_RESERVED_HEADERS = {
    *map(header_key, GRADE_HEADERS),
    *(key for column in GRADE_COLUMNS for key in column.keys),
}


@dataclass(frozen=True)
class Names:
    """From each name in a project to its spelling in files, or the other way."""

    topics: dict[str, str] = field(default_factory=dict)
    peers: dict[str, str] = field(default_factory=dict)  # systems, and summarizers' letters
    graders: dict[str, str] = field(default_factory=dict)
    criteria: dict[str, str] = field(default_factory=dict)

    def changed(self) -> "Names":
        """The way back, for the names that files spell otherwise."""
        return Names(
            *(
                {spelling: name for name, spelling in names.items() if spelling != name}
                for names in (self.topics, self.peers, self.graders, self.criteria)
            )
        )


def file_names(corpus: Corpus) -> Names:
    peers = {model.letter for model in corpus.models}
    peers |= {summary.system for summary in corpus.summaries}
    return Names(
        _spellings(corpus.topic_codes()),
        _spellings(peers | {grade.system for grade in corpus.grades}),
        _spellings({grade.grader for grade in corpus.grades}),
        _spellings({name for grade in corpus.grades for name in grade.criteria}, headers=True),
    )


def names_file(names: Names) -> dict[str, bytes]:
    return {NAMES_FILE: msgspec.json.format(msgspec.json.encode(names.changed())) + b"\n"}


def language_folder(language: str) -> str:
    return safe_name(language_label(language))


def _spellings(names: Iterable[str], headers: bool = False) -> dict[str, str]:
    """Safe names that stay distinct where a file system ignores case."""
    key = header_key if headers else str.casefold
    taken = set(_RESERVED_HEADERS) if headers else {"__macosx"}
    spellings = {}
    for name in sorted(names, key=lambda name: (_plain(name) != name, name)):
        spelling, copy = _plain(name), 1
        while key(spelling) in taken:
            copy += 1
            spelling = f"{_plain(name)}-{copy}"
        taken.add(key(spelling))
        spellings[name] = spelling
    return dict(sorted(spellings.items()))


def _plain(name: str) -> str:
    """Dots separate the fields of a file's name, and scripts split at white space."""
    kept = (
        character if character in "-_" or unicodedata.category(character)[0] in "LMN" else "_"
        for character in unicodedata.normalize("NFC", name)
    )
    return safe_name("".join(kept))
