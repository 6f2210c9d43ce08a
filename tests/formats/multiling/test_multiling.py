import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from annotator.domain.errors import AnnotatorError
from annotator.domain.study.length import LengthRule, default_rule
from annotator.formats.files.output import pieces, write_tree
from annotator.formats.files.reading import InputFile, collect
from annotator.formats.multiling.reading import read_corpus
from annotator.formats.multiling.record import Corpus, DocumentRecord, ModelRecord, TopicRecord
from annotator.formats.multiling.writing import write_corpus
from annotator.formats.tables.records import GradeRecord, SummaryRecord
from tests.formats.made_files import text_file, zip_bytes

AWKWARD = ["../x", "CON", "con", "=1+1", "<script>", "a.b", "a_b", "T_1", "T_", "Grade", "ह" * 150]
AWKWARD += ["English", "Model Summaries", "AutomaticEvaluation", "README", "x.txt", "__MACOSX"]


def usual_rule(topic, language):
    return default_rule(language)


def lag(grade, length, rule):
    miss = max(rule.minimum - length, length - rule.maximum, 0)
    return max(grade * (1 - miss / rule.minimum), 0)


def parts(corpus):
    kinds = (corpus.documents, corpus.models, corpus.summaries, corpus.grades, corpus.topics)
    return [set(records) for records in kinds]


def written(*arguments):
    return {name: b"".join(pieces(data)) for name, data in write_corpus(*arguments).items()}


def read_back(files):
    return read_corpus([InputFile.of(name, data) for name, data in files.items()])


def test_the_2011_corpus(published_corpus, outside):
    assert list(map(len, parts(published_corpus))) == [700, 213, 580, 1817, 0]
    texts = {(it.topic, it.number, it.language): it.text for it in published_corpus.documents}
    czech = (outside / "multiling2011/SourceTexts/M0069.czech").read_text("cp1250")
    assert texts["M006", 9, "cs"] == czech


@pytest.mark.parametrize(
    "oddity",
    [
        r"Hidden.*7 files.*\.directory",
        r"not in lower case \(30 files\).*\.Hebrew",
        r"Control characters",
        r"Zero-width",
        r"Empty \(1 file\): ID4/Hindi/M009",
        r"date runs into the body.*M0004\.english and M0007\.english",
        r"grade of 0.*6 rows",
        r"French topics have 2 to 5",
    ],
)
def test_each_oddity_of_2011_is_reported(published_corpus, oddity):
    assert re.search(oddity, "\n".join(published_corpus.remarks))


def test_the_2011_corpus_goes_out_as_it_was_published(published_corpus, outside):
    files = written(published_corpus, usual_rule, lag)
    assert read_back(files) == published_corpus
    root = outside / "multiling2011"
    grade_files = list(root.glob("PublishedEvaluation/HumanEvaluation/*.csv"))
    assert len(grade_files) == 7
    for file in grade_files:
        ours = files[file.relative_to(root).as_posix()]
        assert sorted(ours.splitlines()) == sorted(file.read_bytes().splitlines())
    for name in ("SourceTexts/M0001.hindi", "Model Summaries/English/M001.A.250"):
        assert files[name] == (root / name).read_bytes()


def test_the_official_zip_of_zips(tmp_path):
    grades = b"Topic\tPeer\tEvaluator\tGrade\nM000\tA\tX\t4\n"
    zips = {
        "SourceTexts.zip": {"M0001.Hebrew": "שלום".encode(), "README.MultiLing2011": b"Read me"},
        "models.zip": {"Greek/M000.A.250": b"model"},
        "peers.zip": {"correctedSubmissions/ID1/Greek/M000": b"peer"},
        "evaluation.zip": {"HumanEvaluation/greekGrades.csv": grades},
    }
    outer = zip_bytes({name: zip_bytes(files) for name, files in zips.items()})
    (tmp_path / "all.zip").write_bytes(outer)
    corpus = read_corpus(collect([tmp_path / "all.zip"]))
    assert corpus == Corpus(
        [DocumentRecord("M000", 1, "he", "שלום")],
        [ModelRecord("M000", "el", "A", "model")],
        [SummaryRecord("M000", "el", "ID1", "peer")],
        [GradeRecord("M000", "el", "A", "X", 4)],
        topics=[],
    )


@pytest.mark.parametrize("given_path", ["", "Mine", "Mine/fr", "Mine/fr/M000.txt"])
def test_a_system_folder_at_any_level(tmp_path, given_path):
    write_tree(tmp_path, {"Mine/fr/M000.txt": b"text"})
    corpus = read_corpus(collect([tmp_path / given_path]))
    assert corpus.summaries == [SummaryRecord("M000", "fr", "Mine", "text")]


def test_gaps_and_strays_are_reported():
    names = ("A/English/M0", "A/English/M1", "B/English/M0", "B/Englsh/M1", "notes1.md")
    assert read_corpus([text_file(name, "text") for name in names]).remarks == [
        "Not part of the corpus layout, so left out (2 files): B/Englsh/M1 and notes1.md.",
        "B has no English summary of M1.",
    ]


def test_two_files_for_one_text_must_agree():
    first = text_file("M0001.hebrew", "one")
    assert len(read_corpus([first, text_file("M0001.Hebrew", "one")]).documents) == 1
    with pytest.raises(AnnotatorError, match=r"M0001\.hebrew and M0001\.Hebrew .* differ"):
        read_corpus([first, text_file("M0001.Hebrew", "two")])


def test_something_else_is_no_corpus():
    with pytest.raises(AnnotatorError, match=r"no part of a corpus among a\.pdf"):
        read_corpus([text_file("a.pdf", "")])


def test_names_past_ten_documents_criteria_and_a_graded_model():
    corpus = Corpus(
        [DocumentRecord("M000", number, "en", "text") for number in (9, 10)],
        [ModelRecord("M000", "en", "A", "one two")],
        grades=[GradeRecord("M000", "en", "A", "X", 5, {"fluency": 3})],
    )
    files = written(corpus, lambda *_: LengthRule(4, 6), lag)
    assert {"SourceTexts/M0009.english", "SourceTexts/M000_10.english"} < files.keys()
    assert files["Model Summaries/English/M000.A.6"] == b"one two"
    header, row = files["PublishedEvaluation/HumanEvaluation/englishGrades.csv"].splitlines()
    assert header.endswith(b'"LengthAwareGrade"\t"fluency"')
    assert row == b'"M000"\t"A"\t6\t"X"\t5\t2\t2.50\t3'


def corpus_of(names, languages, text):
    pairs = [(name, language) for name in names for language in languages]
    return Corpus(
        [DocumentRecord(name, number, it, text) for name, it in pairs for number in (0, 12)],
        [ModelRecord(name, it, name, text) for name, it in pairs],
        [SummaryRecord(name, it, name, text) for name, it in pairs],
        [GradeRecord(name, it, name, name, 3, {name: 2}) for name, it in pairs],
        topics=[TopicRecord(name, "=1+1", "Crime, law") for name in names],
    )


@pytest.mark.parametrize("target", ["out", "out.zip"])
def test_awkward_names_survive_on_disk(tmp_path, target):
    corpus = corpus_of(AWKWARD, ["en", "pt-BR", "zh-Hant", "gaa", "nb", "yue"], "a\x05")
    files = written(corpus, usual_rule, lag)
    assert len({name.casefold() for name in files}) == len(files)
    write_tree(tmp_path / target, files)
    assert [path.name for path in tmp_path.iterdir()] == [target]
    back = read_corpus(collect([tmp_path / target]))
    assert parts(back) == parts(corpus)
    assert {(grade.topic, *grade.criteria.items()) for grade in back.grades} == {
        (name, (name, 2)) for name in AWKWARD
    }


@settings(max_examples=25)
@given(
    st.sets(st.text(min_size=1, max_size=8), min_size=1, max_size=4),
    st.text(st.characters(codec="utf-8", exclude_characters="\r\ufeff")),
)
def test_any_name_and_text_survive(names, text):
    corpus = corpus_of(names, ["el"], text)
    assert parts(read_back(written(corpus, usual_rule, lag))) == parts(corpus)
