"""Making and changing a campaign's settings."""

from collections.abc import Collection, Iterable
from dataclasses import replace

from annotator.domain.catalogue import Item, Topic
from annotator.domain.errors import AnnotatorError
from annotator.domain.languages import language_name
from annotator.domain.settings import Settings
from annotator.domain.tasks.registry import CAMPAIGN_WORK
from annotator.domain.work import Slot, State
from annotator.project.records import questionnaires, segments
from annotator.project.records.handle import Project
from annotator.store.transaction import Transaction


def change(project: Project, settings: Settings, reworded: Collection[str] = ()) -> None:
    """`reworded` has the keys of changed questions that still mean the same."""
    with project.organize() as tx:
        questions = questionnaires.revised(tx, settings.questions, reworded)
        for code in tx.settings.languages.keys() - settings.languages.keys():
            _drop_language(tx, code)
        source = tx.settings.source_language
        if source not in settings.languages:  # a study that had no language yet
            source = next(iter(settings.languages), source)
        tx.describe(replace(settings, source_language=source, questions=questions))
        segments.prepare(tx)


def add_languages(tx: Transaction, codes: Iterable[str], *, native: bool = False) -> list[str]:
    """Returns the languages that were new. Their rows are made by `segments.prepare`.

    Nothing is translated into those that come with `native` topics.
    """
    own = tx.settings
    if new := {code: own.new_rule(code) for code in codes if code not in own.languages}:
        into = own.translate_into
        if native:
            into = tuple(own.targets) if into is None else into
        elif into is not None:
            into = (*into, *new)
        source = own.source_language if own.languages else next(iter(new))
        languages = own.languages | new
        tx.describe(replace(own, source_language=source, languages=languages, translate_into=into))
    return list(new)


def _drop_language(tx: Transaction, code: str) -> None:
    begun = [state for state in State if state is not State.EMPTY]
    if code == tx.settings.source_language:
        raise AnnotatorError(f"{language_name(code)} is the source language, so it has to stay.")
    if (
        tx.count(Slot, language=code, kind=CAMPAIGN_WORK, state=begun)
        or tx.count(Item, language=code)
        or tx.count(Topic, language=code)
    ):
        raise AnnotatorError(f"{language_name(code)} already has work in it, so it has to stay.")
    tx.update(Slot, {"language": code, "kind": CAMPAIGN_WORK}, retired=True)
    segments.retire_language(tx, code)
