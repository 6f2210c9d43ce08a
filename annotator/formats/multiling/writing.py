"""Writes a corpus in the MultiLing 2011 layout."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterator
from decimal import ROUND_HALF_UP, Decimal
from functools import cache
from itertools import chain

from annotator.domain.study.length import LengthRule
from annotator.domain.tables import Table
from annotator.formats.multiling import names as layout
from annotator.formats.multiling.names import Names, language_folder
from annotator.formats.multiling.record import Corpus
from annotator.formats.tables.records import GradeRecord
from annotator.formats.tables.spreadsheets import to_csv
from annotator.text.length import measure

Rules = Callable[[str, str], LengthRule]  # of a topic's code and a language
Lag = Callable[[float, int, LengthRule], float]


def write_corpus(corpus: Corpus, rule_of: Rules, lag: Lag) -> dict[str, str | bytes]:
    """The files by relative path. `lag` takes a grade, a length and its rule."""
    names = layout.file_names(corpus)
    texts = chain(_texts(corpus, names, rule_of), _grade_files(corpus, names, rule_of, lag))
    files: dict[str, str | bytes] = {**dict(texts), **layout.names_file(names)}
    if corpus.topics:
        rows = [(names.topics[each.code], each.title, each.news_type) for each in corpus.topics]
        table = Table("Topics", ("code", "title", "news_type"), tuple(sorted(rows)))
        files[layout.TOPICS_FILE] = to_csv(table)
    return dict(sorted(files.items()))


def _texts(corpus: Corpus, names: Names, rule_of: Rules) -> Iterator[tuple[str, str]]:
    for document in corpus.documents:
        topic = names.topics[document.topic]
        gap = "_" if document.number > 9 or re.search(r"_\d*$", topic) else ""
        name = f"{topic}{gap}{document.number}.{language_folder(document.language).lower()}"
        yield f"{layout.DOCUMENTS}/{name}", document.text
    for model in corpus.models:
        longest = rule_of(model.topic, model.language).maximum
        name = f"{names.topics[model.topic]}.{names.peers[model.letter]}.{longest}"
        yield f"{layout.MODELS}/{language_folder(model.language)}/{name}", model.text
    for summary in corpus.summaries:
        folder = (
            f"{layout.SUMMARIES}/{names.peers[summary.system]}/{language_folder(summary.language)}"
        )
        yield f"{folder}/{names.topics[summary.topic]}", summary.text


def _grade_files(
    corpus: Corpus, names: Names, rule_of: Rules, lag: Lag
) -> Iterator[tuple[str, str]]:
    texts = {(each.topic, each.language, each.letter): each.text for each in corpus.models}
    texts |= {(each.topic, each.language, each.system): each.text for each in corpus.summaries}
    measured = cache(measure)

    def cells(grade: GradeRecord) -> list[str]:
        rule = rule_of(grade.topic, grade.language)
        text = texts.get((grade.topic, grade.language, grade.system))
        length = None if text is None else measured(text, rule.unit)
        return [
            f'"{names.topics[grade.topic]}"',
            f'"{names.peers[grade.system]}"',
            str(rule.maximum),
            f'"{names.graders[grade.grader]}"',
            str(grade.grade),
            "" if length is None else str(length),
            "" if length is None else _two_decimals(lag(grade.grade, length, rule)),
            *(str(grade.criteria.get(name, "")) for name in names.criteria),
        ]

    header = [f'"{name}"' for name in (*layout.GRADE_HEADERS, *names.criteria.values())]
    lines = defaultdict(list)
    for grade in sorted(corpus.grades, key=lambda each: (each.topic, each.system, each.grader)):
        lines[grade.language].append("\t".join(cells(grade)))
    for language, graded in lines.items():
        text = "\n".join(("\t".join(header), *graded, ""))
        yield f"{layout.GRADES}/{language_folder(language).lower()}Grades.csv", text


def _two_decimals(value: float) -> str:
    """Halves round up, as in the published files: 2.625 is 2.63."""
    return str(Decimal(f"{value:.9f}").quantize(Decimal("0.01"), ROUND_HALF_UP))
