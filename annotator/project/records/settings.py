"""Making and changing a campaign's settings."""

from collections import Counter
from collections.abc import Collection, Iterable
from dataclasses import asdict, replace

from annotator.domain.catalogue import Item, OutsideScore, Topic
from annotator.domain.errors import AnnotatorError
from annotator.domain.languages import language_name
from annotator.domain.study.marks import check_labels
from annotator.domain.study.questionnaire import OVERALL
from annotator.domain.study.scales import LARGEST
from annotator.domain.study.settings import Settings
from annotator.domain.tasks.registry import CAMPAIGN_WORK, ROW_WORK, TASK_TYPES
from annotator.domain.wording import listed
from annotator.domain.work import Slot, State
from annotator.project.records import questionnaires, segments
from annotator.project.records.handle import Project
from annotator.project.records.questionnaires import CRITERION
from annotator.store.transaction import Transaction

_BEGUN = [state for state in State if state is not State.EMPTY]


def change(project: Project, settings: Settings, reworded: Collection[str] = ()) -> None:
    """`reworded` has the keys of changed questions that still mean the same."""
    _check(settings)
    with project.organize() as tx:
        check_labels(settings.categories, "category of error")
        check_labels(settings.severities, "severity")
        if not settings.categories:
            raise AnnotatorError("Errors need one category at least.")
        if questionnaires.changes_criterion(tx, settings) and CRITERION not in reworded:
            raise AnnotatorError(
                f'People have compared summaries by "{tx.settings.criterion}". If the new words '
                "mean the same, add --reworded. Another question needs another project."
            )
        questions = questionnaires.revised(tx, settings.questions, reworded)
        _check_directions(tx, settings)
        for code in tx.settings.languages.keys() - settings.languages.keys():
            _drop_language(tx, code)
        source = tx.settings.source_language
        if source not in settings.languages:  # a study that had no language yet
            source = next(iter(settings.languages), source)
        settings = replace(settings, source_language=source, questions=questions)
        for code in set(tx.settings.targets) - set(settings.targets):
            _stop_translating(tx, code)
        tx.describe(settings)
        check_codes(tx)
        segments.prepare(tx)


def _check(settings: Settings) -> None:
    if not settings.name.strip():
        raise AnnotatorError("The project needs a name.")
    for name, number in asdict(settings.quota).items():
        most = 100 if name == "shared" else LARGEST
        if not 0 <= number <= most:
            raise AnnotatorError(f'"{name}" must be between 0 and {most:,}, not {number}.')
    for kind in settings.work:
        if kind not in TASK_TYPES:
            raise AnnotatorError(f'"{kind}" is not a kind of work. Choose {listed(TASK_TYPES)}.')
    for code in set(settings.translate_into or ()) - settings.languages.keys():
        raise AnnotatorError(f"Add {language_name(code)} to the languages before translating.")


def _check_directions(tx: Transaction, settings: Settings) -> None:
    if new := set(settings.lower_is_better) - set(tx.settings.lower_is_better):
        questions = (question.key for question in settings.questions if question.key != OVERALL)
        imported = (metric for (metric,) in tx.tally(OutsideScore, "metric"))
        known = [name.casefold() for name in (*questions, *imported)]
        if unknown := sorted(new.difference(known)):
            raise AnnotatorError(
                f'"{unknown[0]}" is neither one of your questions nor an imported score.'
                + f" They are {listed(known, 20)}." * bool(known)
            )


def check_codes(tx: Transaction) -> None:
    """In each language, a code names one topic."""
    seen = Counter(
        (language, topic.code.casefold())
        for topic in tx.all(Topic)
        for language in topic.languages(tx.settings)
    )
    for (language, code), number in seen.items():
        if number > 1:
            raise AnnotatorError(
                f'{language_name(language)} would have two topics called "{code}". '
                "Give one of them another code first."
            )


def add_languages(tx: Transaction, codes: Iterable[str], *, native: bool = False) -> list[str]:
    """Returns the languages that were new. Their rows are made by `segments.prepare`."""
    if new := [code for code in dict.fromkeys(codes) if code not in tx.settings.languages]:
        tx.describe(tx.settings.with_languages(new, native=native))
    return new


def _drop_language(tx: Transaction, code: str) -> None:
    if code == tx.settings.source_language and tx.settings.news_topics:
        raise AnnotatorError(f"{language_name(code)} is the source language, so it has to stay.")
    if (
        tx.count(Slot, language=code, kind=CAMPAIGN_WORK, state=_BEGUN)
        or tx.count(Item, language=code)
        or tx.count(Topic, language=code)
    ):
        raise AnnotatorError(f"{language_name(code)} already has work in it, so it has to stay.")
    tx.update(Slot, {"language": code, "kind": CAMPAIGN_WORK}, retired=True)
    segments.retire_language(tx, code)


def _stop_translating(tx: Transaction, code: str) -> None:
    if tx.count(Slot, language=code, kind=ROW_WORK, state=_BEGUN):
        raise AnnotatorError(
            f"{language_name(code)} already has translations, so translation into it has to stay."
        )
    tx.update(Slot, {"language": code, "kind": ROW_WORK}, retired=True)
    segments.retire_language(tx, code)
