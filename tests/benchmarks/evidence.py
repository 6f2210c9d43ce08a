"""Evidence and hints on the 2011 corpus: `python -m tests.benchmarks.evidence`."""

import random
import re
import time
from collections import Counter

from annotator.domain.study.length import Unit
from annotator.text.evidence import prepared
from annotator.text.hints import checker
from annotator.text.sentences import split_sentences
from tests.benchmarks.markdown import print_table
from tests.conftest import OUTSIDE_DATA
from tests.scoring.corpus2011 import LANGUAGES
from tests.text.extracts2011 import extracted, is_at, with_sources

NUMBER = re.compile(r"(?<= )[1-9]\d{1,2}(?= \w)")


def doubts(own, text):
    return [hint for hint in own.hints(text, "ABCDEFGHIJ", Unit.WORDS) if hint.kind != "copied"]


def measured(language):
    n, chance, slowest = Counter(), random.Random(0), 0
    for topic, texts in with_sources(OUTSIDE_DATA, language):
        sources, own = prepared(texts, language), checker(texts, language)
        for sentence, places in extracted(topic, texts):
            began = time.process_time()
            found = sources.closest(sentence)
            slowest = max(slowest, time.process_time() - began)
            half = " ".join(word for word in sentence.split() if chance.random() < 0.5)
            n.update(
                sentences=1, first=is_at(found, places), half=is_at(sources.closest(half), places)
            )
        numbers = sorted(set(NUMBER.findall(" ".join(texts))))
        for model in topic.models:
            n.update(models=1, doubts=len(doubts(own, model)))
            for sentence in split_sentences(model, language):
                for old in NUMBER.finditer(sentence):
                    new = chance.choice([number for number in numbers if number != old[0]])
                    changed = sentence[: old.start()] + new + sentence[old.end() :]
                    n.update(
                        swaps=1, seen=any(h.start == old.start() for h in doubts(own, changed))
                    )
    return [
        LANGUAGES[language],
        n["sentences"],
        f"{n['first'] / n['sentences']:.1%}",
        f"{n['half'] / n['sentences']:.1%}",
        f"{slowest * 1000:.1f}",
        f"{n['seen']} of {n['swaps']}",
        f"{n['doubts'] / n['models']:.1f}",
    ]


if __name__ == "__main__":
    columns = ["Language", "Extracted sentences", "Source first", "With half the words"]
    columns += ["Slowest, ms", "Swapped numbers marked", "Marks in a model summary"]
    print_table("Evidence and hints", columns, [measured(language) for language in LANGUAGES])
