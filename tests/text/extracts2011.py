"""The 2011 summaries beside their sources, and where extracted sentences truly stand."""

import re
import unicodedata

from annotator.text.sentences import split_sentences
from tests.scoring.corpus2011 import LANGUAGES, topics
from tests.text.corpus2011 import documents

SHORTEST = 20  # letters; a shorter piece may stand anywhere


def with_sources(outside, language):
    texts = documents(outside, LANGUAGES[language].lower())
    for topic in topics(outside / "multiling2011"):
        if topic.language == language:
            yield topic, tuple(text for name, text in texts.items() if name.startswith(topic.name))


def letters(text):
    """Its letters and digits, and where each stands."""
    places = [n for n, letter in enumerate(text) if unicodedata.category(letter)[0] in "LMN"]
    return "".join(text[n].lower()[0] for n in places), places


def extracted(topic, sources):
    """Each system sentence that a plain string search finds in the sources, with its places."""
    bare = [letters(text) for text in sources]
    every = (s for text in topic.systems.values() for s in split_sentences(text, topic.language))
    for sentence in dict.fromkeys(every):
        wanted = letters(sentence)[0]
        found = [
            (number, places[hit.start()], places[hit.end() - 1])
            for number, (text, places) in enumerate(bare)
            for hit in re.finditer(re.escape(wanted), text)
            if len(wanted) >= SHORTEST
        ]
        if found:
            yield sentence, found


def is_at(passages, places):
    """Whether the first passage lies at one of the places."""
    return any(
        first.document == number and first.start <= end and start < first.end
        for first in passages[:1]
        for number, start, end in places
    )
