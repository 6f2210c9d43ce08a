"""Gives a study's records the project's own languages and spellings, and checks what they name."""

from collections.abc import Sequence
from dataclasses import replace
from functools import cache
from typing import TypeVar

from annotator.domain.catalogue import Topic
from annotator.domain.errors import NoLanguage
from annotator.domain.languages import language_name
from annotator.formats.study.record import ReferenceRecord, ScoreRecord, SourceRecord, Study
from annotator.formats.tables.records import SummaryRecord
from annotator.project.importing.names import (
    About,
    Spellings,
    Summaries,
    Topics,
    fault,
    keep_once,
    project_language,
    system_spellings,
)
from annotator.project.probing.examples import is_generated
from annotator.store.transaction import Transaction

K = TypeVar("K")
T = TypeVar("T", SourceRecord, ReferenceRecord, SummaryRecord)


class StudyNames:
    def __init__(self, tx: Transaction, language: str, opens_topics: bool) -> None:
        self._tx, self._told, self._opens = tx, language, opens_topics
        self._topics, self._summaries = Topics(tx), Summaries(tx)
        self._codes, self._systems = Spellings(tx.values(Topic, "code")), system_spellings(tx)
        self._own = cache(lambda code: project_language(tx.settings, code))
        self._languages: dict[str, list[str]] = {}  # of each topic that the tables open
        self._given: dict[tuple[str, ...], SummaryRecord] = {}
        self._entered: dict[tuple[str, str], list[str]] = {}  # languages, by topic and system

    @property
    def topics(self) -> list[tuple[str, str]]:
        return [(code, language) for code, own in self._languages.items() for language in own]

    def settle(self, study: Study) -> None:
        self._settle_texts(study)
        found: dict[tuple[str, str, str], tuple[str, str, str]] = {}
        every: list[About] = [*study.ratings, *study.scores]
        for about in every:
            if (key := (about.topic, about.language, about.system)) not in found:
                found[key] = self._summary(about)
            about.topic, about.language, about.system = found[key]

    def _settle_texts(self, study: Study) -> None:
        texts: list[ReferenceRecord | SummaryRecord] = [*study.references, *study.summaries]
        for record in texts:
            if record.language:
                _note(self._entered, (self._codes.of(record.topic), ""), self._own(record.language))
        study.sources = [self._placed(record) for record in study.sources]
        for source in study.sources:
            held = self._topics.find(source.topic, source.language)
            if not (held and source.language in held.targets(self._tx.settings)):
                _note(self._languages, source.topic, source.language)
        sourced = {*self._languages}
        study.references = [self._placed(record) for record in study.references]
        study.summaries = [self._placed(record) for record in study.summaries]
        texts = [*study.references, *study.summaries]
        for record in texts:
            if record.topic not in sourced and not self._topics.all_named(record.topic):
                self._open(record, has_sources=bool(sourced))
        for summary in study.summaries:
            own = replace(summary, system=self._systems.of(summary.system))
            key = own.topic, own.language, own.system
            keep_once(self._given, key, own, f"{own.system}'s summary of {own.topic}")
            _note(self._entered, (own.topic, own.system), own.language)
        study.summaries = list(self._given.values())

    def _open(self, record: ReferenceRecord | SummaryRecord, has_sources: bool) -> None:
        """Among topics that have sources, one without is more likely a slip in its id."""
        if has_sources:
            raise fault(record.place, f'there is no source for the topic "{record.topic}"')
        if not self._opens:
            self._topics.named(record.topic, record.place)
        _note(self._languages, record.topic, record.language)

    def _placed(self, record: T) -> T:
        code = self._codes.of(record.topic)
        language = record.language or self._told or _only(self._likely(code), record.place)
        return replace(record, topic=code, language=self._own(language))

    def _likely(self, code: str) -> list[str]:
        campaign = self._tx.settings
        held = [it for topic in self._topics.all_named(code) for it in topic.languages(campaign)]
        own = self._languages.get(code) or self._entered.get((code, ""))
        return held or own or list(campaign.languages)

    def _summary(self, record: About) -> tuple[str, str, str]:
        code, system = self._codes.of(record.topic), self._systems.of(record.system)
        if code not in self._languages:
            self._topics.named(code, record.place)
        language = self._own(record.language or self._told)
        if not language:
            held = [
                it
                for it in self._tx.settings.languages
                if self._summaries.authored(code, it, system)
            ]
            entered = [*self._entered.get((code, system), ()), *held]
            language = _only(entered or self._likely(code)[:1], record.place)
        generated = isinstance(record, ScoreRecord) and is_generated(system)
        if generated or (code, language, system) in self._given:
            return code, language, system
        if not self._topics.all_named(code):
            cause = f'there is no {language_name(language)} summary of {code} by "{record.system}"'
            raise fault(record.place, cause)
        if len(peers := self._summaries.authored(code, language, record.system)) != 1:
            self._summaries.named(replace(record, language=language))  # says what is wrong
        return code, language, peers[0].author


def _note(known: dict[K, list[str]], key: K, language: str) -> None:
    if language not in known.setdefault(key, []):
        known[key].append(language)


def _only(likely: Sequence[str], place: str) -> str:
    if len(set(likely)) != 1:
        raise NoLanguage(place)
    return likely[0]
