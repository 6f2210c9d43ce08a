"""Damaged files give a result or a message that names the file: no traceback, and no hang.

ANNOTATOR_DAMAGE_ROUNDS sets how many damaged copies of each sample are tried.
"""

import bz2
import faulthandler
import io
import os
import random
import zipfile

import pytest

from annotator.domain.errors import AnnotatorError
from annotator.formats.files.reading import collect
from annotator.formats.multiling.reading import read_corpus
from annotator.formats.tables import records
from annotator.formats.tables.cases import read_cases
from annotator.formats.tables.columns import headers
from annotator.formats.tables.glossary import read_glossary
from annotator.formats.translations.reading import read_units
from annotator.formats.translations.record import TranslationUnit, UnitFile
from annotator.formats.translations.tmx import write_tmx
from annotator.formats.translations.two_column import write_two_column
from annotator.formats.translations.xliff import write_xliff
from tests.formats.articles.test_articles import SAME_ARTICLE
from tests.formats.articles.test_mediawiki import STORY
from tests.formats.made_files import articles_and_notes, study, zip_bytes
from tests.wikinews_dump import HEAD, TAIL, page

ROUNDS = int(os.environ.get("ANNOTATOR_DAMAGE_ROUNDS", "40"))
PIECES = [
    piece.encode()
    for piece in (
        *"\0\x05\r\n\t\"',;|<>&[]{}=-/.:²٣\u200f\ufeff😀",
        *("{{", "[[", "<a>", "<!--", "&e;", "&#0;", "\\ud800", "null", "1e999", "9" * 30),
        *("0000-00-00", "31/31/31", "8 May 0000", "en-", "../"),
    )
] + [b"\xff", b"\xff\xfe", b"\xc3"]

GRADES = b"topic,language,system,grader,grade\nM000,fr,ID1,A,3\nM001,Greek,ID2,B,5\n"
DUMP = (HEAD + page("Storm", STORY) + TAIL).encode()
UNITS = UnitFile(
    "en", "fr", [TranslationUnit("One\x05.", "Un.", "a", "note"), TranslationUnit("Two.", "", "b")]
)
CORPUS = {
    "SourceTexts/M0001.english": SAME_ARTICLE["corpus"].read(),
    "ID1/French/M000": b"text",
    "frenchGrades.csv": GRADES,
    "topics.csv": b"code,title\nM000,Storm\n",
    "names.json": b'{"topics": {"M000": "M 0"}}',
}


def first(read, *arguments):
    return lambda sources: read(sources[0], *arguments)


def articles(sources):
    return articles_and_notes(*sources, languages=["en", "he"])


SAMPLES = {
    "grades.csv": (GRADES, first(study)),
    "headers.csv": (GRADES, first(headers)),
    "summaries.tsv": (
        b'topic\tlanguage\tsystem\ttext\nM0\ten\tA\t"a\nb"\n',
        first(study),
    ),
    "people.csv": (b'name,languages,roles\nA,"en, fr",judge\n', first(records.read_people)),
    "glossary.csv": (b"English;French\nship;navire\n", first(read_glossary, "fr", "en")),
    "orders.jsonl": (b'{"method": "CO", "order": [3, 1, 2]}\n', first(records.read_orders)),
    "cases.jsonl": (
        b'{"id":1,"language":"en","candidate":"a","references":["b"]}',
        first(read_cases),
    ),
    "units.tmx": (
        write_tmx("en", [("a", {"en": "One\x05.", "fr": "Un."})]),
        first(read_units, "en"),
    ),
    "units.xlf": (write_xliff(UNITS), first(read_units, "en")),
    "units.xlsx": (write_two_column(UNITS), first(read_units, "en")),
    "article.txt": (SAME_ARTICLE["corpus"].read(), articles),
    "article.csv": (SAME_ARTICLE["csv"].read(), articles),
    "article.docx": (SAME_ARTICLE["docx"].read(), articles),
    "article.html": (SAME_ARTICLE["html with a stated date"].read(), articles),
    "dump.xml": (DUMP, articles),
    "dump.xml.bz2": (bz2.compress(DUMP), articles),
    "corpus.zip": (zip_bytes(CORPUS), read_corpus),
}


def damaged(data, chance):
    if data.startswith(b"PK") and chance.random() < 0.6:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            files = {name: archive.read(name) for name in archive.namelist()}
        name = chance.choice(sorted(files))
        return zip_bytes(files | {name: damaged(files[name], chance)})
    for _ in range(chance.randint(1, 3)):
        at = chance.randint(0, len(data))
        piece = chance.choice(PIECES)
        data = chance.choice(
            [
                data[:at],
                data[:at] + piece + data[at:],
                data[:at] + piece * 2000 + data[at:],
                data[:at] + chance.randbytes(1) + data[at + 1 :],
                data[:at] + data[at + chance.randint(1, 20) :],
                data[:at] + data[at // 2 :],
            ]
        )
    return data


@pytest.fixture
def watchdog():
    faulthandler.dump_traceback_later(60 + ROUNDS, exit=True, file=2)
    yield
    faulthandler.cancel_dump_traceback_later()


@pytest.mark.parametrize("name", SAMPLES)
def test_damaged_files(tmp_path, watchdog, name):
    data, read = SAMPLES[name]
    file = tmp_path / name
    file.write_bytes(data)
    assert read(collect([file]))
    for seed in range(ROUNDS):
        file.write_bytes(damaged(data, random.Random(seed)))
        try:
            read(collect([file]))
        except AnnotatorError as error:
            assert name in str(error), seed
            assert len(str(error).encode()) < 1500, seed
