"""The MultiLing Pilot 2011 Dataset, read straight from its files."""

import csv
import re
from dataclasses import dataclass
from functools import cache

LANGUAGES = {
    "ar": "Arabic",
    "cs": "Czech",
    "en": "English",
    "fr": "French",
    "el": "Greek",
    "he": "Hebrew",
    "hi": "Hindi",
}
# ROUGE's detail files number the topics in this order.
_EVAL_TOPICS = ["M002", "M003", "M001", "M000", "M007", "M005", "M004", "M006", "M008", "M009"]


@dataclass(frozen=True)
class Topic:
    language: str
    name: str
    models: list[str]
    systems: dict[str, str]


def _read(path):
    return path.read_bytes().decode("utf-8")


@cache
def topics(root):
    found = []
    for code, language in LANGUAGES.items():
        for name in sorted(_EVAL_TOPICS):
            models = sorted((root / "Model Summaries" / language).glob(f"{name}.*"))
            systems = sorted(root.glob(f"correctedSubmissions/*/{language}/{name}"))
            texts = {path.parts[-3]: _read(path) for path in systems}
            found.append(Topic(code, name, [_read(path) for path in models], texts))
    return found


def _published(root, pattern):
    for code, language in LANGUAGES.items():
        yield code, _read(root / "PublishedEvaluation" / pattern.format(language.lower()))


def grades(root):
    return [
        {"language": code, **row}
        for code, text in _published(root, "HumanEvaluation/{}Grades.csv")
        for row in csv.DictReader(text.splitlines(), delimiter="\t")
    ]


def memog(root):
    """The published MeMoG by (language, topic, system)."""
    return {
        (code, topic, system): float(value)
        for code, text in _published(
            root, "AutomaticEvaluation/AutoSummENG/Detailed/{}Detailed.csv"
        )
        for topic, system, _, value in map(str.split, text.strip().splitlines()[1:])
    }


def rouge_recalls(root):
    """The published recalls by (language, topic, system, value name)."""
    line = re.compile(r"(ID\d+) ROUGE-(1|2|SU4) Eval (\d+)\.\S+ R:(\S+)")
    return {
        (code, _EVAL_TOPICS[int(number) - 1], system, f"rouge{kind}_r"): float(value)
        for code, text in _published(root, "AutomaticEvaluation/ROUGE/Detailed/{}Detailed.txt")
        for system, kind, number, value in line.findall(text)
    }
