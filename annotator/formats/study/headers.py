"""The words that people head their columns with."""

from collections.abc import Iterable

import regex

from annotator.formats.study.record import Use
from annotator.formats.tables.columns import Column, header_key, own_name

# The likeliest first.
_SPELLINGS = {
    Use.TOPIC: "topic id, topic code, doc id, document id, article id, source id, text id, "
    "story id, cluster id, example id, sample id, instance id, item id, bbcid, gem id, id, "
    "idx, uid, guid, item, example, sample, cluster, file, filename, fname",
    Use.LANGUAGE: "lang, language code, target language, target lang, tgt lang, worker lang, "
    "summary language, output language, text language, language of text, language name, "
    "locale, sprache, idioma, langue, lingua",
    Use.SOURCE: "sources, source text, source document, source documents, source article, src, "
    "document, documents, doc, docs, document text, article, articles, article text, original, "
    "original text, original document, full text, input, input text, body, content, story, "
    "dialogue, transcript, passage, context",
    Use.SOURCE_LANGUAGE: "source lang, src lang",
    Use.TITLE: "headline, article title, document title",
    Use.DATE: "published, publication date",
    Use.URL: "link",
    Use.REFERENCE: "references, ref, refs, reference summary, reference summaries, ref summ, "
    "ref summs, ref summary, reference text, gold, gold summary, golden summary, ground truth, "
    "human summary, highlights, target, tgt, abstract",
    Use.SYSTEM: "system name, system id, model, model name, model id, peer, summarizer, "
    "summariser, sys, sys name, method, llm, sys summs, systems, models, model summaries, "
    "summaries, outputs",
    Use.SUMMARY: "summary text, system summary, sys summ, summ, generated summary, candidate, "
    "candidate summary, output, system output, model output, decoded, prediction, pred, "
    "hypothesis, hyp, generated, generation, generated text, model summary, response, completion",
    Use.GRADER: "evaluator, annotator, rater, judge, assessor, grader id, annotator id, rater id, "
    "judge id, evaluator id, worker id, worker, participant, participant id, prolific pid, "
    "completed by, coder, reviewer, your name, user, user id, username, email, email address, "
    "respondent, respondent id, response id",
    Use.QUESTION: "criterion, aspect, dimension, criteria",
    Use.METRIC: "metric name, measure, scorer",
    Use.COMMENT: "comments, remark, remarks",
}
COLUMNS = {
    use: Column(use, tuple(names.split(", ")), required=False, vital=use is not Use.COMMENT)
    for use, names in _SPELLINGS.items()
}
# A column under such a header holds the answers to whichever question the table is about.
_PLAIN = ("grade", "rating", "score", "value", "answer", "label", "mark")
OVERALL_HEADERS = ("overall", "overallresponsiveness", "grade", "rating", "score")
HINTS = (
    *COLUMNS.values(),
    Column("text", required=False, vital=True),
    Column(_PLAIN[0], _PLAIN[1:], required=False),
)

_WORD = regex.compile(r"\p{Lu}{2,}(?!\p{Ll})|\p{Lu}?[\p{Ll}\p{Lo}\p{M}]+|\p{Lu}|\d+")
_QUALITIES = regex.compile(
    r"coheren|consisten|fluen|relevan|informativ|faithful|factual|adequa|grammatical|redundan|"
    r"readab|concise|coverage|clarity|accura|overall|responsive|quality|focus|structure|complete|"
    r"useful|helpful"
)
_METRICS = regex.compile(
    r"rouge|bleu|chrf|meteor|cider|comet|blanc|supert|summac|factcc|questeval|unieval|geval|"
    r"(?:bert|bart|mover|align|gpt)score"
)
_IN_BRACKETS = regex.compile(r"(?<=\w)\s*\([^()]*\)")
_MODELS = regex.compile(r"(?i)meta[\W_]*(?:llama|ai)")
_BOOKKEEPING = frozenset(
    "id ids idx index unnamed row no nr number num n count len length words tokens chars "  # noqa: SIM905
    "characters sentences time timestamp date year duration seconds sec secs ms minutes latency "
    "created updated seed temperature epoch step fold round batch run split order position version "
    "age gender progress finished status latitude longitude ip reward assignments lifetime rate "
    "approve reject cost cancelled truth flag lag consent attention page total project".split()
)
_REMARKS = frozenset(
    "title headline url link comment comments note notes prompt instruction instructions query "  # noqa: SIM905
    "question category categories description explanation reason reasoning rationale feedback "
    "justification keywords tags author path filepath file licence license metadata meta "
    "agent domain genre source topic subject".split()
)
# For headers in people's own words, such as "Full article", "Gold standard" and "Item No.".
_ARTICLE = frozenset(
    "source article document original story artikel artículo articolo texto texte testo".split()  # noqa: SIM905
)
_SUMMARY = frozenset(
    "summary summaries summ output zusammenfassung resumen résumé resumo riassunto".split()  # noqa: SIM905
)
_GOLD = frozenset("reference gold referenz referencia référence referência".split())  # noqa: SIM905
_BY_HAND = frozenset("human humano humain manual expert editor".split())  # noqa: SIM905
_FILLERS = _SUMMARY | {"text", "written", "standard", "s", "the", "by", "de"}
_ITEM = (_ARTICLE - {"source"}) | {"item", "text", "doc", "news", "case", "topic", "sample"}
_NUMBER = frozenset("id no nr num number code key ref identifier".split())  # noqa: SIM905
_NUMBERED = regex.compile(r"(.*?)(?:[\W_]*\d{1,3}|[\W_]+[A-Za-z])")
_AFFIX = regex.compile(
    r"(?i)^(?:summary|summ|output|prediction|pred)s?[\W_]+|[\W_]+(?:summary|summ|output|prediction|pred|text)s?$"
)
GRADER_HEADER = regex.compile(
    r"(?i)(?<![\p{L}\d])(?:rater|annotator|grader|judge|worker|expert|evaluator|coder)"
    r"(?:[ _-]?\d{1,3}|[ _-][a-z])(?![\p{L}\d])"
)


def key(header: str) -> str:
    return header_key(own_name(header))


def _words(header: str) -> set[str]:
    return {word.casefold() for word in _WORD.findall(own_name(header)[:200])}


def stem(header: str) -> str:
    """Of "reference_2" or "Reference B". "" if the header is not numbered."""
    return found[1] if (found := _NUMBERED.fullmatch(own_name(header)[:200])) else ""


def means(header: str, use: Use) -> bool:
    return bool({key(header), header_key(stem(header))} & {*COLUMNS[use].keys})


def is_plain(header: str) -> bool:
    return key(header) in ("", *_PLAIN)


def names_a_quality(header: str) -> bool:
    return key(header) in _PLAIN[:3] or bool(_QUALITIES.search(key(header)))


def names_a_metric(header: str) -> bool:
    return bool(_METRICS.search(header_key(header)))


def is_bookkeeping(header: str) -> bool:
    """Numbers that describe a row, and judge nothing. A whole question is never such."""
    words = _words(header)
    if key(header) == "lengthawaregrade":
        return True
    return len(words) < 6 and bool(words & _BOOKKEEPING) and not _QUALITIES.search(key(header))


def is_remark(header: str) -> bool:
    """Text that is nobody's summary, unlike "GPT (with prompt)" or "Meta Llama"."""
    return bool(_words(_IN_BRACKETS.sub("", header)) & _REMARKS) and not _MODELS.search(header)


def suggests_a_source(header: str) -> bool:
    words = _words(header)
    return bool(words & _ARTICLE) and not words & (_SUMMARY | _REMARKS - {"source"})


def suggests_a_reference(header: str) -> bool:
    """A bare "Human" is as often one of the systems to be graded."""
    words = _words(header)
    own = words - _FILLERS
    return bool(own) and own <= _GOLD | _BY_HAND and bool(own & _GOLD or words & _FILLERS)


def suggests_an_id(header: str, is_number: bool) -> bool:
    """Numbers under a bare "No." only count the rows, and differently in each table."""
    words = _words(header)
    of_an_item = bool(words & _ITEM and words & _NUMBER)
    return words <= _ITEM | _NUMBER and (of_an_item or not is_number)


def system_in(header: str) -> str:
    """ "bart_summary" holds bart's summaries."""
    whole = regex.sub(r"(?i)^(?:summaries|outputs|predictions|systems|models|input)\.", "", header)
    name = _AFFIX.sub("", whole)
    return name if name[1:] else whole


class Finder:
    """Finds a known name inside a header, as "bart" in "Fluency [bart]"."""

    def __init__(self, names: Iterable[str]) -> None:
        self._names = {name.casefold(): name for name in names}

    def split(self, header: str) -> tuple[str, str]:
        """The longest name in the header, or "", and the rest of the header."""
        words = [found.span() for found in regex.finditer(r"[\p{L}\p{M}\p{N}]+", header[:300])]
        starts, ends = {0, *(a for a, _ in words)}, {len(header), *(b for _, b in words)}
        spans = [(a, b) for a in starts for b in ends if header[a:b].casefold() in self._names]
        if not spans:
            return "", header
        start, end = max(spans, key=lambda span: (span[1] - span[0], -span[0]))
        return self._names[header[start:end].casefold()], without(header, start, end)


def without(header: str, start: int, end: int) -> str:
    rest = regex.sub(r"[\[(]\s*[\])]", "", header[:start] + header[end:])
    return rest.strip(" _-–.:,/|")
