"""Tells what each column of a table holds, from its header and its cells."""

from collections import Counter
from collections.abc import Iterator, Sequence
from statistics import median

import regex

from annotator.domain.study.questionnaire import OVERALL, PRESETS, Question, key_of
from annotator.domain.study.scales import YES_NO, Scale
from annotator.formats.study import headers
from annotator.formats.study.answers import USUAL_SCALE, answers_in, named_questions, value_of
from annotator.formats.study.record import CONTENT, Field, Setting, Use
from annotator.formats.tables.cells import is_skipped, trimmed
from annotator.formats.tables.columns import Frame, header_key, own_name

_SAMPLE = 300
_UNSPACED = regex.compile(r"[\p{Han}\p{Hiragana}\p{Katakana}\p{Thai}\p{Khmer}\p{Lao}\p{Myanmar}]")
_SINGLE = (Use.LANGUAGE, Use.SOURCE_LANGUAGE, Use.SYSTEM, Use.GRADER, Use.METRIC, Use.QUESTION)
_SYNONYMS = {"text": Use.SUMMARY, "value": Use.SCORE, "grade": Use.RATING}


def use_named(name: str) -> Use | None:
    return next((use for use in Use if header_key(use) == header_key(name)), None) or _SYNONYMS.get(
        header_key(name)
    )


class Fields:
    """The columns of one table."""

    def __init__(self, frame: Frame, setting: Setting) -> None:
        self.frame, self._setting = frame, setting
        self.all = [Field(frame.name, header, cells) for header, cells in frame.columns]
        self.system = ""  # of the whole table, where only its title says so
        self.is_aside = False  # about something else than the tables beside it
        self._rates = set(setting.uses) & {Use.RATING, Use.SCORE} != {Use.SCORE}
        self._take_choices()
        for use in (use for use in _SINGLE if use is not Use.GRADER or self._rates):
            names = [each for each in self._open() if not _is_prose(each, 8)]
            # Graders may be asked about a summary's "language".
            self._pick(use, [it for it in names if use is not Use.LANGUAGE or not _is_rating(it)])
        self._find_texts()

    def of(self, *uses: Use) -> list[Field]:
        return [each for each in self.all if each.use in uses]

    def one(self, use: Use) -> Field | None:
        return next(iter(self.of(use)), None)

    def _open(self) -> list[Field]:
        return [it for it in self.all if it.use is Use.NONE and not (it.chosen or it.why)]

    def _take_choices(self) -> None:
        for (table, header), name in sorted(self._setting.chosen.items()):
            exact = [each for each in self.all if each.header == header]
            alike = [it for it in self.all if header_key(it.header) == header_key(header)]
            for each in (exact or alike) if table in ("", self.frame.name) else ():
                use = use_named(name)
                each.use, each.chosen = use or Use.RATING, True
                each.name = name if not use or header_key(name) == "grade" else ""
                each.grader = each.header if use is Use.RATED_BY else ""
                if each.grader:
                    each.use, each.name = Use.RATING, "grade"

    def _pick(self, use: Use, among: Sequence[Field]) -> None:
        """Gives the use to the likeliest header. Two columns of one name both get it."""
        keys = headers.COLUMNS[use].keys
        found = [each for each in among if headers.key(each.header) in keys]
        if found and not self.of(use):
            best = min(found, key=lambda it: (keys.index(headers.key(it.header)), len(it.header)))
            for each in found:
                if header_key(each.header) == header_key(best.header):
                    each.use = use

    def _find_texts(self) -> None:
        self._pick(Use.SUMMARY, [it for it in self._open() if not _is_numeric(it)])
        texts = [each for each in self._open() if not _is_numeric(each)]
        for each in texts:
            if headers.means(each.header, Use.REFERENCE) and not _is_id(each):
                each.use = Use.REFERENCE
        self._place_text(next((it for it in texts if headers.key(it.header) == "text"), None))
        self._find_sources()
        self._guess_texts()
        self._find_topic()
        self._guess_topic()
        for use in (Use.TITLE, Use.DATE, Use.URL) if self.of(Use.SOURCE) else ():
            self._pick(use, self._open())
        if not self.of(Use.SYSTEM):
            self._find_outputs()
        self._drop_row_numbers()

    def _find_topic(self) -> None:
        """ "document" or "article" may hold an id too, and then "id" may be the row's."""
        self._pick(Use.TOPIC, [it for it in self._open() if not _is_prose(it, 15)])
        found = self.one(Use.TOPIC)
        named = [it for it in self._open() if headers.means(it.header, Use.SOURCE) and example(it)]
        if found and not found.chosen and headers.key(found.header) in ("id", "idx"):
            named = [it for it in named if _is_id(it) and not _is_numeric(it)]
            found.use = Use.NONE if named else Use.TOPIC
        elif found and not found.chosen and (own := self._id_within(found)):
            found.use, own.use = Use.NONE, Use.TOPIC
        for each in named[:1] if not self.of(Use.TOPIC) else ():
            each.use = Use.TOPIC

    def _guess_texts(self) -> None:
        """Under headers of people's own, which would otherwise be taken for systems' names."""
        prose = [each for each in self._open() if _is_prose(each, 2) and not _is_numeric(each)]
        for each in prose if not self.of(Use.REFERENCE) else ():
            if headers.suggests_a_reference(each.header) and not self._is_rated(each):
                each.use = Use.REFERENCE
        named = [each for each in prose if headers.suggests_a_source(each.header)]
        if named and not self.of(Use.SOURCE) and Use.SOURCE in self._setting.uses:
            longest = max(named, key=_length)
            others = (it for it in (*prose, *self.of(*CONTENT)) if it is not longest)
            if _is_prose(longest, 8) and all(_length(longest) > 1.5 * _length(it) for it in others):
                longest.use = Use.SOURCE

    def _is_rated(self, texts: Field) -> bool:
        """Beside "expert_fluency", the experts are one of the systems."""
        system = headers.Finder([headers.system_in(texts.header)])
        return any(system.split(it.header)[0] and _is_numeric(it) for it in self._open())

    def _guess_topic(self) -> None:
        """Ids under a header of people's own, if each source has one and shares it with none."""
        if self.of(Use.TOPIC) or not (source := self.one(Use.SOURCE)):
            return
        for each in self._open():
            is_number = all(trimmed(cell).isdigit() for cell in _sample(each))
            if headers.suggests_an_id(each.header, is_number) and _is_id(each):
                ids = zip(each.cells, *(it.cells for it in self.of(Use.LANGUAGE)), strict=True)
                pairs = set(zip(ids, source.cells, strict=True))
                matched = len(pairs) == len(dict(pairs)) == len(set(source.cells))
                if matched and all(map(trimmed, each.cells)):
                    each.use = Use.TOPIC
                    return

    def _id_within(self, topic: Field) -> Field | None:
        """Where a system has several summaries of one "topic", that is only their subject."""
        system, summary = self.one(Use.SYSTEM), self.one(Use.SUMMARY)
        if not (system and summary and self.of(Use.SOURCE)):
            return None

        def tells_apart(each: Field) -> bool:
            keys = [each.cells, system.cells, *(it.cells for it in self.of(Use.LANGUAGE))]
            rows = set(zip(*keys, summary.cells, strict=True))
            return len(rows) == len(set(zip(*keys, strict=True)))

        ids = [it for it in self._open() if headers.means(it.header, Use.TOPIC)]
        sources = self.of(Use.SOURCE)[0].cells
        own = (it for it in ids if len(set(it.cells)) == len(set(sources)) and tells_apart(it))
        return next(own, None) if ids and not tells_apart(topic) else None

    def _place_text(self, text: Field | None) -> None:
        """A column named "text" holds whatever the table otherwise lacks."""
        if not text or text.use is not Use.NONE:
            return
        title = self.frame.title
        if self.of(Use.SUMMARY, Use.REFERENCE) and not (
            self.of(Use.SYSTEM) and not self.of(Use.SUMMARY)
        ):
            text.use = Use.SOURCE
        elif self.of(Use.SYSTEM) or Use.SOURCE not in self._setting.uses:
            text.use = Use.SUMMARY
        elif _names_references(title):
            text.use = Use.REFERENCE
        else:
            text.use = Use.SOURCE

    def _find_sources(self) -> None:
        """Beside the article, "source" may name its publisher, and "document" its file."""
        if any(each.chosen for each in self.of(Use.SOURCE)):
            for each in self.of(Use.SOURCE):
                each.use = Use.SOURCE if each.chosen else Use.NONE
            return
        named = [it for it in self._open() if headers.means(it.header, Use.SOURCE)]
        has_id = any(headers.means(each.header, Use.TOPIC) for each in self.all)
        texts = [
            it
            for it in named
            if not _is_numeric(it) and (_is_prose(it, 2) or (has_id and not _is_id(it)))
        ]
        if texts := [it for it in (*self.of(Use.SOURCE), *texts) if example(it)]:
            longest = max(texts, key=lambda each: sum(map(len, _sample(each))))
            family = headers.stem(longest.header)
            for each in texts:
                same = each is longest or (family and headers.stem(each.header) == family)
                each.use = Use.SOURCE if same else Use.NONE

    def _find_outputs(self) -> None:
        """With no column of systems, a header or the table's title names the system."""
        has_texts = bool(self.of(Use.SOURCE, Use.REFERENCE))
        for each in self._open() if not self.of(Use.GRADER) or has_texts else ():
            plain = not (headers.is_remark(each.header) or headers.means(each.header, Use.SOURCE))
            if plain and self._is_text(each) and not (_is_numeric(each) or _is_label(each)):
                each.use = Use.OUTPUTS
        if not (summary := self.one(Use.SUMMARY)):
            return
        # Data sets call their reference "summary".
        rated = any(_is_numeric(it) and headers.names_a_quality(it.header) for it in self._open())
        beside = self.of(Use.SOURCE, Use.OUTPUTS) and headers.key(summary.header) == "summary"
        as_reference = _names_references(self.frame.title) or (beside and not rated)
        if as_reference and not (summary.chosen or self.of(Use.REFERENCE)):
            summary.use = Use.REFERENCE
        elif self.of(Use.OUTPUTS):
            summary.use = Use.OUTPUTS
        elif Use.SOURCE in self._setting.uses:
            self.system = headers.system_in(self.frame.title)

    def _is_text(self, each: Field) -> bool:
        """A single word will do if it is taken from the source."""
        source = self.one(Use.SOURCE)
        pairs = zip(each.cells[:50], source.cells, strict=False) if source else ()
        taken = [cell in text.split() for cell, text in pairs if cell]
        return _is_prose(each, 2) or (bool(taken) and all(taken))

    def _drop_row_numbers(self) -> None:
        """An "id" that differs in every row is no topic's, if systems share a source."""
        topic, source, system = self.one(Use.TOPIC), self.one(Use.SOURCE), self.one(Use.SYSTEM)
        if topic and source and system and not topic.chosen and len(set(system.cells)) > 1:
            rows = len(topic.cells)
            shared = 2 * len(set(source.cells)) <= rows and all(map(trimmed, source.cells))
            if len(set(topic.cells)) == rows and shared and headers.key(topic.header) != "topic":
                topic.use, topic.why = Use.NONE, "it numbers the rows"

    def find_numbers(self, systems: headers.Finder, topics: headers.Finder) -> None:
        """Once the systems and topics of all the tables are known, since headers may name them."""
        numeric = [*self._open(), *self.of(Use.RATING, Use.SCORE)]
        about = [each for each in numeric if self._locate(each, systems, topics) or each.chosen]
        self._find_graders(about)
        for each in about:
            if not each.chosen:
                each.use = self._number_use(each)
        self._drop_other_scales()
        if self.of(Use.RATING):
            self._pick(Use.COMMENT, self._open())
        for each in self.all:
            if each.use not in self._setting.uses or self._is_idle(each):
                each.use = Use.NONE

    def _is_idle(self, each: Field) -> bool:
        needs = {Use.GRADER: Use.RATING, Use.QUESTION: Use.RATING, Use.METRIC: Use.SCORE}
        return each.use in needs and not self.of(needs[each.use])

    def _locate(self, each: Field, systems: headers.Finder, topics: headers.Finder) -> bool:
        """Whether it is known which summary the column's cells are about."""
        rest, has_topic = each.header, bool(self.of(Use.TOPIC, Use.SOURCE))
        if not has_topic:
            each.topic, rest = topics.split(rest)
        if not (self.of(Use.SYSTEM) or self.system):
            each.system, rest = systems.split(rest)
        if (
            self._rates
            and not self.of(Use.GRADER)
            and (found := headers.GRADER_HEADER.search(rest))
        ):
            each.grader, rest = found[0], headers.without(rest, *found.span())
        twins = [it for it in self.all if headers.key(it.header) == headers.key(each.header)]
        whole = " " in rest or len({it.header for it in twins}) > 1 or headers.names_a_metric(rest)
        each.name = each.name or (rest if whole else own_name(rest))
        return bool(
            (has_topic or each.topic) and (self.of(Use.SYSTEM) or self.system or each.system)
        )

    def _find_graders(self, about: Sequence[Field]) -> None:
        """ "fluency_1" and "fluency_2" are two graders' answers to one question."""
        stems = Counter((it.system, headers.stem(it.name)) for it in about)
        for each in about if self._rates and not self.of(Use.GRADER) else ():
            stem = headers.stem(each.name)
            asked = named_questions(each.name, self._setting.questions)
            if stems[each.system, stem] > 1 and headers.names_a_quality(stem) and not asked:
                each.grader, each.name = each.name[len(stem) :].strip(" _-.#"), stem

    def _number_use(self, each: Field) -> Use:
        uses, questions = self._setting.uses, self._setting.questions
        by_row = headers.is_plain(each.name) or bool(each.system)
        rated = Use.RATING in uses and not self.of(Use.METRIC)
        if rated and named_questions(each.name, questions) and example(each):
            return Use.RATING
        if headers.is_bookkeeping(each.name) and not headers.names_a_metric(each.name):
            return Use.NONE
        if self.of(Use.METRIC) and by_row:
            # A column of "metrics" beside the graders' names says what they were asked.
            if not (self.of(Use.GRADER) and Use.RATING in uses):
                return Use.SCORE
            self.of(Use.METRIC)[0].use = Use.QUESTION
        if not (_is_numeric(each) or (headers.is_plain(each.name) and self.of(Use.GRADER))):
            if headers.names_a_quality(each.name) and example(each):
                each.why = "it holds no numbers"
            return Use.NONE
        if Use.RATING not in uses or headers.names_a_metric(each.name):
            return Use.SCORE
        if not questions or (self.of(Use.QUESTION) and by_row) or _is_built_in(each, questions):
            return Use.RATING
        each.why = "no question has that name; map it to one, or to rating"
        return Use.NONE

    def _drop_other_scales(self) -> None:
        """Numbers that are far from the scale, under an unknown header, are no ratings."""
        scale, ratings = self._setting.scale or USUAL_SCALE, self.of(Use.RATING)
        unknown = [
            each
            for each in ratings
            if not (each.chosen or each.system or each.grader or self.of(Use.QUESTION))
            if not named_questions(each.name, self._setting.questions)
            if not (headers.names_a_quality(each.name) or _fits(each, scale))
        ]
        if len(unknown) < len(ratings) or not self.of(Use.GRADER):
            for each in unknown:
                each.use, each.why = Use.NONE, f"its numbers are not from {scale}"


def _is_built_in(each: Field, questions: Sequence[Question]) -> bool:
    """Beside Overall Responsiveness, SummEval's four are taken without being asked for."""
    known = {question.key for question in PRESETS["summeval"]}
    return key_of(each.name) in known and any(it.key == OVERALL for it in questions)


def _names_references(title: str) -> bool:
    return bool(regex.search(r"(?i)(?<!\p{L})(?:ref|reference|gold)s?(?!\p{L})", title))


def _sample(each: Field) -> list[str]:
    """Filled cells from all over the column."""
    filled = list(filter(None, each.cells))
    spread = filled[:: len(filled) // _SAMPLE + 1]
    return [cell for cell in spread if not is_skipped(cell)]


def example(each: Field) -> str:
    return next((cell for cell in each.cells if not is_skipped(cell)), "")


def _values(each: Field) -> Iterator[float | None]:
    return (
        value_of(text)
        for cell in _sample(each)
        for text in answers_in(cell[:400] if cell[400:] else cell)
        if text
    )


def _is_numeric(each: Field) -> bool:
    values = list(_values(each))
    return 2 * values.count(None) <= len(values) > 0 and not _is_prose(each, 12)


def _fits(each: Field, scale: Scale) -> bool:
    values = [value for value in _values(each) if value is not None]
    words = all(text.isalpha() for cell in _sample(each) for text in answers_in(cell))
    on_scale = 2 * sum(map(scale.holds, values)) > len(values)
    return on_scale or words or set(values) == {YES_NO.low, YES_NO.high}


def _is_prose(each: Field, words: int) -> bool:
    def count(cell: str) -> float:
        return len(cell[:400].split()) + len(_UNSPACED.findall(cell[:400])) / 2

    cells = _sample(each)[:50]
    return bool(cells) and median(map(count, cells)) >= words


def _length(each: Field) -> float:
    return median(map(len, _sample(each) or [""]))


def _is_label(each: Field) -> bool:
    """A few short values that come again and again, as a genre does. Or dates."""
    cells = _sample(each)
    if all(regex.match(r"\d{1,4}[-/.]\d{1,2}[-/.]\d", cell) for cell in cells):
        return True
    return not _is_prose(each, 6) and 3 * len(set(cells)) <= len(cells)


def _is_id(each: Field) -> bool:
    return all(regex.fullmatch(r"(?=.*[0-9])[!-~]{1,100}", trimmed(cell)) for cell in _sample(each))


def _is_rating(each: Field) -> bool:
    """Not by yes or no, since "no" is Norwegian."""
    return _is_numeric(each) and not trimmed(example(each)).isalpha()
