"""The 2011 source texts, and the measures that tests and benchmarks take on them."""

import csv
import datetime
import random
import re
from collections import Counter

from annotator.formats.files.reading import InputFile
from annotator.text.pool.similarity import PoolArticle

LANGUAGES = {
    "ar": "arabic",
    "cs": "czech",
    "fr": "french",
    "el": "greek",
    "he": "hebrew",
    "hi": "hindi",
}


def documents(outside, name):
    """The texts in one language, by document number."""
    paths = sorted((outside / "multiling2011" / "SourceTexts").glob("M*"))
    paths = [path for path in paths if path.suffix.lower() == f".{name}"]
    return {path.stem: InputFile.of(path.name, path.read_bytes()).text() for path in paths}


def pairs(outside, language):
    english, translated = documents(outside, "english"), documents(outside, LANGUAGES[language])
    return [(english[number], translated[number]) for number in english]


def digits_in(text):
    """Numbers without their separators, read apart from the code under test."""
    found = re.findall(r"\d+(?:[.,]\d+)*", text)
    return {"".join(str(int(c)) for c in number if c.isdecimal()) for number in found}


def numbers_in_place(source, spans, target, links):
    """For each number of just one source sentence that the translation has: is it in the link?"""
    numbers = [digits_in(source[start:end]) for start, end in spans]
    times, anywhere = Counter(n for held in numbers for n in held), digits_in(target)
    return [
        number in digits_in(target[link.start : link.end])
        for link in links
        for index in link.sources
        for number in numbers[index] & anywhere
        if times[number] == 1
    ]


def mixed_pool(outside, seed=0):
    """The English documents shuffled among other news, with each document's topic by id."""
    rows = []
    for number, text in documents(outside, "english").items():
        title, _, body = text.strip().partition("\n")
        written = re.search(r"[A-Z][a-z]+ \d\d?, \d{4}", body)[0]
        date = datetime.datetime.strptime(written, "%B %d, %Y").date()
        rows.append((number[:4], title, body, date))
    for path in sorted((outside / "wikinews-plain").glob("*.csv")):
        with path.open(encoding="utf-8", newline="") as file:
            for row in csv.DictReader(file):
                date = datetime.date.fromisoformat(row["date"])
                rows.append((None, row["title"], row["text"], date))
    random.Random(seed).shuffle(rows)
    articles = [PoolArticle(str(place), *row[1:]) for place, row in enumerate(rows)]
    return articles, {str(place): row[0] for place, row in enumerate(rows) if row[0]}


def precision_at_9(ranked, topics):
    """`ranked` gives the ids that are most like one id."""
    hits = [topics.get(other) == topic for id, topic in topics.items() for other in ranked(id)[:9]]
    return sum(hits) / (9 * len(topics))


def topics_found(suggestions, topics):
    """Those with a group that holds 7 of their documents and is two-thirds theirs."""
    return {
        topic
        for group in suggestions
        for topic, held in Counter(map(topics.get, group.articles)).items()
        if topic and held >= 7 and 3 * held >= 2 * len(group.articles)
    }
