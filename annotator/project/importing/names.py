"""Finds the topics, languages and summaries that imported files name."""

import re
from collections.abc import Iterable, Mapping, Sequence
from typing import Protocol, TypeVar

from annotator.domain.catalogue import Item, ItemKind, System, Topic
from annotator.domain.errors import AnnotatorError, NoLanguage
from annotator.domain.grouping import grouped
from annotator.domain.languages import base_language, language_name
from annotator.domain.study.settings import Settings
from annotator.domain.wording import listed, shortened
from annotator.formats.study.record import RatingRecord, ScoreRecord
from annotator.project.importing.plan import ImportReport
from annotator.project.records import settings, systems
from annotator.store.transaction import Transaction


class Placed(Protocol):
    @property
    def place(self) -> str: ...


P = TypeVar("P", bound=Placed)
About = RatingRecord | ScoreRecord


def fault(place: str, cause: str) -> AnnotatorError:
    return AnnotatorError(f"{place}: {cause}." if place else f"{cause[0].upper()}{cause[1:]}.")


def short_place(place: str) -> str:
    """Without the folders, which are nobody's business once a corpus is exported."""
    return re.split(r"[/\\]", place)[-1]


class Topics:
    """The project's topics by their codes, in any letter case.

    Topics of two languages may share a code. The language then says which is meant.
    """

    def __init__(self, tx: Transaction) -> None:
        self._topics = grouped((topic.code.casefold(), topic) for topic in tx.all(Topic, "code"))

    def all_named(self, code: str) -> list[Topic]:
        return self._topics.get(code.casefold(), [])

    def find(self, code: str, language: str = "") -> Topic | None:
        if len(found := self.all_named(code)) == 1:
            return found[0]
        return next(
            (topic for topic in found if topic.language == language), found[0] if found else None
        )

    def named(self, code: str, place: str, language: str = "") -> Topic:
        if topic := self.find(code, language):
            return topic
        codes = listed(own[0].code for own in self._topics.values())
        hint = f"Its topics are {codes}" if codes else "Import or make its topics first"
        raise fault(place, f'the project has no topic "{shortened(code)}". {hint}')


class Spellings:
    """Keeps "id1" from becoming a second system beside "ID1"."""

    def __init__(self, known: Iterable[str] = (), former: Mapping[str, str] | None = None) -> None:
        self._known = {old.casefold(): name for old, name in (former or {}).items()}
        self._known |= {name.casefold(): name for name in known}

    def of(self, name: str) -> str:
        return self._known.setdefault(name.casefold(), name)


def project_language(campaign: Settings, code: str) -> str:
    """A file's en-US is the project's English."""
    base = base_language(code)
    return base if code not in campaign.languages and base in campaign.languages else code


def add_languages(
    tx: Transaction, codes: Iterable[str], report: ImportReport, native: bool = False
) -> None:
    """The caller then gives the new languages their rows, with `segments.prepare`."""
    wanted = sorted({project_language(tx.settings, code) for code in codes}, key=language_name)
    report.added["new language"] += len(settings.add_languages(tx, wanted, native=native))


def keep_once(kept: dict[tuple[str, ...], P], key: tuple[str, ...], record: P, what: str) -> None:
    """A repeated row is harmless unless it says something else."""
    first = kept.setdefault(key, record)
    if first != record:
        raise fault(record.place, f"{what} is also in {first.place}, and differs. Remove one")


def system_spellings(tx: Transaction) -> Spellings:
    """A system that was renamed is still found under the name that its files have."""
    held = tx.all(System)
    former = {name: system.name for system in held for name in system.former_names}
    return Spellings((system.name for system in held), former)


class Summaries:
    """The project's summaries, by their topic, language and author."""

    def __init__(self, tx: Transaction) -> None:
        self._tx, self._topics, self._systems = tx, Topics(tx), system_spellings(tx)
        self._authors: dict[str, dict[tuple[str, str], list[systems.Authored]]] = {}
        self._items: dict[str, dict[str, Item]] = {}
        self._found: dict[tuple[str, str, str], Item] = {}

    def authored(self, topic: str, language: str, author: str) -> list[systems.Authored]:
        """Reads no text."""
        if language not in self._authors:
            self._authors[language] = grouped(
                ((it.topic_id, it.author.casefold()), it)
                for it in systems.authors(self._tx, language)
            )
        if not (own := self._topics.find(topic, language)):
            return []
        held = self._authors[language]
        found = held.get((own.id, author.casefold()))
        found = found or held.get((own.id, self._systems.of(author).casefold()), [])
        found = [it for it in found if it.author == author] or found
        if found[1:] and not self._tx.settings.grade_models:
            return [it for it in found if not it.is_model]
        return found

    def by(self, topic: str, language: str, author: str) -> list[systems.Peer]:
        if (found := self.authored(topic, language, author)) and language not in self._items:
            self._items[language] = self._tx.by_id(
                Item, kind=ItemKind.SUMMARY, language=language, live=True
            )
        return [
            systems.Peer(self._items[language][it.item_id], it.author, it.is_model) for it in found
        ]

    def named(self, record: About) -> Item:
        key = record.topic, record.language, record.system
        if key not in self._found:
            self._found[key] = self._only(self.by(*key), record)
        return self._found[key]

    def of_topic(self, topic: str, language: str, authors: Sequence[str], place: str) -> list[Item]:
        """Without a language, in the only one in which the first author has a summary."""
        settings = self._tx.settings
        if not language:
            held = [code for code in settings.languages if self.by(topic, code, authors[0])]
            if len(held) > 1:
                raise NoLanguage(place or topic)
            language = (*held, settings.source_language)[0]
        language = project_language(settings, language)
        return [self.named(ScoreRecord(topic, language, name, "", 0, place)) for name in authors]

    def _only(self, peers: Sequence[systems.Peer], record: About) -> Item:
        if len(peers) == 1:
            return peers[0].item
        topic = self._topics.named(record.topic, record.place)
        if peers:
            cause = (
                f'"{record.system}" is both a system and a summarizer\'s letter. Rename the system'
            )
        else:
            cause = (
                f"the project has no {language_name(record.language)} summary of {topic.code} by "
                f'"{record.system}". Import the summaries first'
            )
        raise fault(record.place, cause)
