"""Whether a bundle's records fit together. Checksums say nothing of one that a script wrote."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator
from operator import attrgetter

from annotator.domain.catalogue import HUMAN
from annotator.domain.errors import AnnotatorError
from annotator.domain.study.questionnaire import OVERALL
from annotator.domain.tasks.arrangement import Move, moved
from annotator.domain.wording import shortened
from annotator.formats.bundle.rows import Bundle, MoveStep, OrderingRow, SetRow, VerdictRow
from annotator.formats.tables.language_names import known_language

_KEYS = {
    "topics": "topic",
    "articles": "topic number",
    "documents": "topic number language",
    "source_sentences": "topic number position",
    "aligned_sentences": "topic number language position",
    "summaries": "topic language kind author",
    "grades": "topic language kind author grader",
    "comparisons": "topic language first_kind first second_kind second grader",
    "marked_errors": "topic language kind author grader",
    "outside_scores": "topic language kind author metric",
    "negative_examples": "topic language kind author system",
    "sentence_sets": "set",
    "orderings": "set method judge",
    "ordering_verdicts": "set order judge",
    "people": "language role letter",
    "notes": "topic language role letter",
}
# A table, the fields that name a record of another, and that other one.
_REFERENCES = (
    *((table, "topic", "topics") for table in ("articles", "summaries", "sentence_sets", "notes")),
    ("source_sentences", "topic number", "articles"),
    ("aligned_sentences", "topic number", "articles"),
    ("grades", "topic language kind author", "summaries"),
    ("marked_errors", "topic language kind author", "summaries"),
    ("outside_scores", "topic language kind author", "summaries"),
    ("negative_examples", "topic language kind author", "summaries"),
    ("orderings", "set topic language", "sentence_sets"),
    ("ordering_verdicts", "set topic language order", "orderings"),
)

_Faults = Iterator[tuple[str, int, str]]  # the table, the line or 0, and the cause


def pairs(moves: Iterable[MoveStep]) -> tuple[Move, ...]:
    return tuple((move.start, move.end) for move in moves)


def check(bundle: Bundle, file_of: Callable[[str], str]) -> None:
    """Each check may rely on the ones before it."""
    for faults in (_languages, _keys, _references, _grades, _judgements, _sentences, _orders):
        for table, line, cause in faults(bundle):
            raise AnnotatorError(f"{file_of(table)}{f', line {line}' if line else ''}: {cause}.")


def _languages(bundle: Bundle) -> _Faults:
    campaign = bundle.campaign
    codes = [limits.code for limits in campaign.languages]
    for limits in campaign.languages:
        if known_language(limits.code) != limits.code or codes.count(limits.code) > 1:
            yield "", 0, f'"{shortened(limits.code)}" is not a language code, or is listed twice'
        if limits.minimum > limits.maximum:
            yield "", 0, f"the minimum length in {limits.code} is above the maximum"
    if codes and campaign.source_language not in codes:
        yield "", 0, "the source language is not among the languages"
    sources = bundle.source_languages
    for table in _KEYS:
        for line, row in enumerate(getattr(bundle, table), 1):
            code = sources[row.topic] if table == "topics" else getattr(row, "language", None)
            untranslated = table == "aligned_sentences" and code == sources.get(row.topic)
            if code is not None and (code not in codes or untranslated):
                yield table, line, f'the language "{shortened(code)}" does not belong here'
    for line, topic in enumerate(bundle.topics, 1):
        if (topic.minimum or 0) > (topic.maximum or 0):
            yield "topics", line, "the minimum length is above the maximum"


def _keys(bundle: Bundle) -> _Faults:
    for table, names in _KEYS.items():
        seen: dict[object, int] = {}
        key = attrgetter(*names.split())
        for line, row in enumerate(getattr(bundle, table), 1):
            own = row.topic.casefold() if table == "topics" else key(row)
            if (first := seen.setdefault(own, line)) != line:
                yield table, line, f"it repeats the {', '.join(names.split())} of line {first}"


def _references(bundle: Bundle) -> _Faults:
    for table, names, other in _REFERENCES:
        key = attrgetter(*names.split())
        known = set(map(key, getattr(bundle, other)))
        for line, row in enumerate(getattr(bundle, table), 1):
            if key(row) not in known:
                yield table, line, f"{other}.jsonl has nothing with its {', '.join(names.split())}"


def _grades(bundle: Bundle) -> _Faults:
    scales = {question.key: question.scale for question in bundle.campaign.questionnaire}
    for line, row in enumerate(bundle.grades, 1):
        for key, value in [(OVERALL, row.grade), *((it.name, it.value) for it in row.criteria)]:
            # The 2011 grades hold zeros, and so may a format-1 project's criteria.
            if value and key in scales and not scales[key].holds(value):
                yield "grades", line, f"{value} is not on the scale from {scales[key]}"


def _judgements(bundle: Bundle) -> _Faults:
    texts = {(r.topic, r.language, r.kind, r.author): r.text for r in bundle.summaries}
    for line, pair in enumerate(bundle.comparisons, 1):
        sides = (pair.first_kind, pair.first), (pair.second_kind, pair.second)
        if len({(pair.topic, pair.language, *side) for side in sides} & texts.keys()) < 2:
            yield "comparisons", line, "it must name two of the summaries in summaries.jsonl"
    for line, row in enumerate(bundle.marked_errors, 1):
        text = texts[row.topic, row.language, row.kind, row.author]
        if any(text[it.start : it.end] != it.text or not it.text.strip() for it in row.errors):
            yield (
                "marked_errors",
                line,
                "an error's text is not what the summary has from start to end",
            )


def _sentences(bundle: Bundle) -> _Faults:
    counts: Counter[tuple[str, int]] = Counter()
    for line, sentence in enumerate(bundle.source_sentences, 1):
        if sentence.position != counts[sentence.topic, sentence.number]:
            yield "source_sentences", line, "a document's positions must run 0, 1, 2 and so on"
        counts[sentence.topic, sentence.number] += 1
    for line, article in enumerate(bundle.articles, 1):
        if not counts[article.topic, article.number]:
            yield "articles", line, "source_sentences.jsonl has no sentence of this article"
    links = defaultdict(list)
    for line, row in enumerate(bundle.aligned_sentences, 1):
        links[row.topic, row.number, row.language].append((line, row))
    for (topic, number, _), rows in links.items():
        linked = [position for _, row in rows for position in row.source_positions]
        in_order = all(row.position == n for n, (_, row) in enumerate(rows))
        if not in_order or linked != list(range(counts[topic, number])):
            cause = "this translation must link each source sentence once, and in order"
            yield "aligned_sentences", rows[0][0], cause


def _orders(bundle: Bundle) -> _Faults:
    sets = {row.set: row for row in bundle.sentence_sets}
    for line, found in enumerate(bundle.sentence_sets, 1):
        if len(found.sentences) < 2 or (found.shuffle and not _is_order(found.shuffle, found)):
            yield "sentence_sets", line, "a set needs two sentences, and a shuffle each one once"
    for line, row in enumerate(bundle.orderings, 1):
        if not _is_order(row.order, sets[row.set]):
            yield "orderings", line, "the order must hold each sentence of its set once"
        if (row.method == HUMAN) != bool(row.judge):
            yield "orderings", line, f"the method {HUMAN}, and no other, needs a judge"
        if row.judge and not _leads(sets[row.set].shuffle, row, row.order):
            yield "orderings", line, "the moves do not lead from the shuffle to the order"
    for line, verdict in enumerate(bundle.ordering_verdicts, 1):
        if not _leads(verdict.order, verdict, verdict.corrected):
            yield "ordering_verdicts", line, "the moves do not lead to the corrected order"


def _is_order(order: tuple[int, ...], found: SetRow) -> bool:
    return sorted(order) == list(range(len(found.sentences)))


def _leads(start: tuple[int, ...], row: OrderingRow | VerdictRow, end: tuple[int, ...]) -> bool:
    return tuple(start[place] for place in moved(len(start), pairs(row.moves))) == end
