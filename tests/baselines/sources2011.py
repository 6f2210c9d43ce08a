"""The source documents of the MultiLing Pilot 2011 Dataset, as the built-in systems take them."""

import datetime
import re
from dataclasses import dataclass
from functools import cache

from annotator.baselines.source_sentences import SourceArticle
from annotator.baselines.summarizers import SummaryRequest
from annotator.domain.study.length import LengthRule
from annotator.text.sentences import split_sentences
from tests.scoring.corpus2011 import LANGUAGES

_DATE = re.compile(r"([A-Z][a-z]+) (\d\d?), (\d{4})")
_DATE_LINE = 60


@dataclass(frozen=True)
class Source:
    text: str
    body: str
    date: datetime.date


@cache
def _files(root):
    return {path.name.lower(): path for path in (root / "SourceTexts").iterdir()}


def _read(root, number, language):
    path = _files(root)[f"{number}.{LANGUAGES[language]}".lower()]
    text = path.read_text("cp1250" if path.name == "M0069.czech" else "utf-8-sig")
    lines = [line for line in text.split("\n") if line.strip()]
    return text, lines[1:]


@cache
def sources(root, topic):
    """A topic's documents in date order. `topic` is a language and a name such as "M003"."""
    language, name = topic
    found = []
    for number in (f"{name}{digit}" for digit in range(10)):
        day = " ".join(_DATE.search("\n".join(_read(root, number, "en")[1])).groups())
        text, lines = _read(root, number, language)
        body = "\n".join(lines[len(lines[0]) < _DATE_LINE :])
        found.append(Source(text, body, datetime.datetime.strptime(day, "%B %d %Y").date()))
    return sorted(found, key=lambda source: source.date)


def task(root, topic, **options):
    found = sources(root, (topic.language, topic.name))
    texts, bodies = [source.text for source in found], [source.body for source in found]
    return SummaryRequest(texts, bodies, topic.language, LengthRule(), topic.models, **options)


def articles(root, topic):
    return [
        SourceArticle(tuple(split_sentences(source.body, topic.language)), source.date)
        for source in sources(root, (topic.language, topic.name))
    ]
