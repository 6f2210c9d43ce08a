"""Making and changing a campaign's settings."""

from collections.abc import Iterable
from dataclasses import replace

from annotator.domain.catalogue import Item
from annotator.domain.errors import AnnotatorError
from annotator.domain.languages import language_name
from annotator.domain.length import LengthRule, Unit, default_rule
from annotator.domain.settings import Settings
from annotator.domain.tasks.registry import CAMPAIGN_WORK
from annotator.domain.work import Slot, State
from annotator.project.records import segments
from annotator.project.records.handle import Project
from annotator.store.transaction import Transaction

_TAKEN_NAMES = {
    "topic",
    "language",
    "system",
    "grader",
    "grade",
    "overall",
    "flag",
    "length",
    "lag",
}


def new_settings(
    name: str, source_language: str, languages: Iterable[str], words: LengthRule | None = None
) -> Settings:
    """`words` replaces the default limits in the languages that count words."""
    rules = {code: default_rule(code) for code in (source_language, *languages)}
    if words:
        rules = {code: rule if rule.unit is Unit.BYTES else words for code, rule in rules.items()}
    return Settings(name, source_language, rules)


def change(project: Project, settings: Settings) -> None:
    with project.organize() as tx:
        names = [criterion.name.casefold() for criterion in settings.criteria]
        for name in names:
            if not name.strip() or name in _TAKEN_NAMES or names.count(name) > 1:
                raise AnnotatorError(f'A criterion needs a name of its own, not "{name}".')
        for code in tx.settings.languages.keys() - settings.languages.keys():
            _drop_language(tx, code)
        tx.describe(replace(settings, source_language=tx.settings.source_language))
        segments.prepare(tx)


def add_languages(tx: Transaction, codes: Iterable[str]) -> list[str]:
    """Returns the languages that were new. Their rows are made by `segments.prepare`."""
    new = {code: default_rule(code) for code in codes if code not in tx.settings.languages}
    if new:
        tx.describe(replace(tx.settings, languages=tx.settings.languages | new))
    return list(new)


def _drop_language(tx: Transaction, code: str) -> None:
    begun = [state for state in State if state is not State.EMPTY]
    if code == tx.settings.source_language:
        raise AnnotatorError(f"{language_name(code)} is the source language, so it has to stay.")
    if tx.count(Slot, language=code, kind=CAMPAIGN_WORK, state=begun) or tx.count(
        Item, language=code
    ):
        raise AnnotatorError(f"{language_name(code)} already has work in it, so it has to stay.")
    tx.update(Slot, {"language": code, "kind": CAMPAIGN_WORK}, retired=True)
    segments.retire_language(tx, code)
