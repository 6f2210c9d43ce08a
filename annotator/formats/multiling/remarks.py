"""What an organizer should know about a corpus that was read without error."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator

from annotator.domain.languages import language_name
from annotator.domain.wording import counted, listed
from annotator.formats.multiling.record import Corpus, DocumentRecord, ModelRecord
from annotator.formats.tables.records import SummaryRecord
from annotator.text.dates import article_head

_INVISIBLE = {
    "Control characters": re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f]"),
    "Zero-width spaces": re.compile("[\u200b\ufeff]"),
}
# How the notes start that ask nothing of the organizer.
_HARMLESS = ("Hidden, ", "Published scores ", "The language in the name ", *_INVISIBLE)


def is_harmless(note: str) -> bool:
    return note.startswith(_HARMLESS)


def ranked(notes: Iterable[str]) -> list[str]:
    """What may need action comes first."""
    return sorted(notes, key=is_harmless)


def corpus_oddities(corpus: Corpus) -> Iterator[str]:
    texts: list[DocumentRecord | ModelRecord | SummaryRecord]
    texts = [*corpus.documents, *corpus.models, *corpus.summaries]
    for what, pattern in _INVISIBLE.items():
        places = [text.place for text in texts if pattern.search(text.text)]
        yield from _line(f"{what}, kept as they are", "file", places)
    yield from _line("Empty", "file", [text.place for text in texts if not text.text.strip()])
    yield from _missing_summaries(corpus)
    yield from _uneven_models(corpus)
    places = [document.place for document in corpus.documents if _date_runs_on(document)]
    yield from _line("The date runs into the body", "file", places)
    places = [grade.place for grade in corpus.grades if grade.grade == 0]
    yield from _line("A grade of 0, below the scale, is kept", "row", places)


def _line(what: str, noun: str, places: list[str]) -> Iterator[str]:
    if places:
        yield f"{what} ({counted(len(places), noun)}): {listed(map(_short, places))}."


def _short(place: str) -> str:
    """As much of a path as tells the file apart."""
    parts = re.split(r"[/\\]", place)
    named_in_full = re.search(r"\.[A-Za-z]{3,}", parts[-1])
    return "/".join(parts[-1:] if named_in_full else parts[-3:])


def _date_runs_on(document: DocumentRecord) -> bool:
    if document.language != "en":
        return False
    head = article_head(document.text, ["en"])
    before, body = document.text[: head.body_start], document.text[head.body_start :]
    return bool(head.date and body and before.rpartition("\n")[2].strip())


def _uneven_models(corpus: Corpus) -> Iterator[str]:
    counts: defaultdict[str, Counter[str]] = defaultdict(Counter)
    for model in corpus.models:
        counts[model.language][model.topic] += 1
    for language, by_topic in sorted(counts.items()):
        fewest, most = min(by_topic.values()), max(by_topic.values())
        if fewest != most:
            yield f"{language_name(language)} topics have {fewest} to {most} model summaries each."


def _missing_summaries(corpus: Corpus) -> Iterator[str]:
    entered = defaultdict(set)
    for summary in corpus.summaries:
        entered[summary.system, summary.language].add(summary.topic)
    topics = {summary.topic for summary in corpus.summaries}
    for (system, language), own in sorted(entered.items()):
        if missing := sorted(topics - own):
            yield f"{system} has no {language_name(language)} summary of {listed(missing)}."
