"""Commands that show and change a project's settings and its topics."""

import re
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import msgspec
import typer

from annotator.cli import console
from annotator.domain import study_texts
from annotator.domain.catalogue import Topic
from annotator.domain.errors import AnnotatorError
from annotator.domain.languages import language_code, language_name
from annotator.domain.study.length import LengthRule, read_limits
from annotator.domain.study.marks import Label, labels_named
from annotator.domain.study.settings import Settings
from annotator.domain.tables import Table
from annotator.domain.wording import counted, shortened

if TYPE_CHECKING:
    from annotator.project.records.handle import Project

Questions = Annotated[
    str, typer.Option(metavar="FILE", help="A questionnaire, or responsiveness, summeval or duc.")
]
Yes = Annotated[bool, typer.Option("--yes", help="Apply a length that changes results.")]
_LABELS = ("categories", "severities")
_LISTS = ("work", "translate_into", "lower_is_better", *_LABELS)
# These have options or commands of their own.
_ELSEWHERE = ("source_language", "questions", "excluded", "first_length", "wordings")


def settings(
    file: console.File,
    values: Annotated[
        list[str] | None, typer.Argument(metavar="[NAME=VALUE]...", help="quota.graders=2")
    ] = None,
    add_languages: Annotated[str, typer.Option(help="Languages to add: ar,cs.")] = "",
    remove_languages: Annotated[str, typer.Option(help="Languages without work.")] = "",
    length: Annotated[str, typer.Option(help="In words: 240-250, 100 or none.")] = "",
    questions: Questions = "",
    reworded: Annotated[
        bool, typer.Option("--reworded", help="Changed questions mean the same: keep answers.")
    ] = False,
    encoding: console.Encoding = "",
    yes: Yes = False,
    save_questions: Annotated[Path | None, typer.Option(help="Write them as JSON.")] = None,
    overwrite: console.Overwrite = False,
    as_json: console.Json = False,
) -> None:
    """List the project's settings, or change some."""
    from annotator.project.records import questionnaires
    from annotator.project.records import settings as stored
    from annotator.project.records.handle import Project

    with Project.open(file) as project:
        wanted = before = project.settings
        wanted = wanted.with_languages(console.language_codes(add_languages))
        wanted = wanted.without_languages(console.language_codes(remove_languages))
        if length:
            wanted = wanted.with_length(LengthRule(*read_limits(length)))
        if questions:
            wanted = replace(wanted, questions=questionnaires.load(questions, encoding))
        wanted = _with_values(wanted, values or [])
        if wanted != before:
            _show_effect(project, wanted, [], yes)
            every = [questionnaires.CRITERION, *(it.key for it in wanted.questions)]
            stored.change(project, wanted, every if reworded else [])
            console.tell("Changed the settings.")
            for line in questionnaires.retirements(before, project.settings):
                console.tell(line)
        if save_questions:
            questionnaires.save(project.settings.asked, save_questions, overwrite)
        elif as_json:
            console.print_json(project.settings)
        elif not (values or add_languages or remove_languages or length or questions):
            _show(project.settings)


def _show_effect(project: "Project", wanted: Settings, changed: list[Topic], agreed: bool) -> None:
    from annotator.project.results.length_effect import length_effect

    if effect := length_effect(project, wanted, changed):
        console.print_table(effect)
        if not agreed:
            raise AnnotatorError("That length would change results. To apply it, add --yes.")


def _flat(held: dict[str, Any], prefix: str = "") -> dict[str, tuple[dict[str, Any], str]]:
    """Each setting's dotted name, with the place that holds its value."""
    found: dict[str, tuple[dict[str, Any], str]] = {}
    for name, value in held.items():
        if prefix + name in _ELSEWHERE:
            continue
        if isinstance(value, dict):
            found |= _flat(value, f"{prefix}{name}.")
        else:
            found[prefix + name] = held, name
    return found


def _plain(settings: Settings) -> dict[str, Any]:
    held: dict[str, Any] = msgspec.json.decode(msgspec.json.encode(settings))
    return held


def _with_values(settings: Settings, values: list[str]) -> Settings:
    places, wordings = _flat(held := _plain(settings)), []
    for value in values:
        name, equals, text = value.partition("=")
        if equals and (found := re.fullmatch(r"wordings\.([^.]+)\.(.+)", name)):
            wordings.append((language_code(found[1]), {found[2]: text}))
            continue
        if not equals or name not in places:
            raise AnnotatorError(
                f'"{shortened(value)}" sets nothing. Write NAME=VALUE, with a name that '
                "`annotator settings FILE` lists."
            )
        parent, key = places[name]
        parent[key] = _typed(name, text, parent[key])
    try:
        settings = msgspec.convert(held, Settings, strict=False)
    except msgspec.ValidationError as error:
        cause, _, place = str(error).partition(" - at `$.")
        raise AnnotatorError(f"{place.rstrip('`')} cannot have that value. {cause}.") from error
    for language, texts in wordings:
        settings = study_texts.with_wordings(settings, language, texts)
    return settings


def _typed(name: str, text: str, present: object) -> object:
    if name == "translate_into":
        return None if text == "all" else console.language_codes(text)
    if name in _LABELS:
        known = msgspec.convert(present, tuple[Label, ...])
        return msgspec.to_builtins(labels_named(console.names(text), known))
    if name in _LISTS:
        return console.names(text.casefold())
    if isinstance(present, bool):
        return {"yes": True, "no": False}.get(text.casefold(), text)
    return text or None if name == "deadline" else text


def _show(settings: Settings) -> None:
    held = _plain(replace(settings, translate_into=tuple(settings.targets)))
    for name, (parent, key) in _flat(held).items():
        value = [own["name"] for own in parent[key]] if name in _LABELS else parent[key]
        if isinstance(value, bool):
            value = "yes" if value else "no"
        print(f"{name}={','.join(value) if name in _LISTS else '' if value is None else value}")
    for language, own in settings.wordings.items():
        for place, wording in own.items():
            print(f"wordings.{language}.{place}={wording.text}")
    rows = tuple((it.key, it.name, str(it.scale)) for it in settings.asked)
    print()
    console.print_table(Table("Questions", ("Key", "Name", "Scale"), rows))


def topics(
    file: console.File,
    codes: Annotated[
        list[str] | None, typer.Argument(metavar="[TOPIC]...", help="Without any, all topics.")
    ] = None,
    only: Annotated[str, typer.Option("--in", help="Only topics of this language.")] = "",
    open_them: Annotated[bool, typer.Option("--open", help="Open them for work.")] = False,
    length: Annotated[str, typer.Option(help="Their own: 80-100, 100, none or usual.")] = "",
    language: Annotated[str, typer.Option(help="Their language, until they are opened.")] = "",
    code: Annotated[str, typer.Option(help="A new code for one topic.")] = "",
    yes: Yes = False,
    as_json: console.Json = False,
) -> None:
    """List topics, open them for work, or set their length, language or code."""
    from annotator.project.records.handle import Project
    from annotator.project.topics import checklist
    from annotator.project.topics import topics as stored

    with Project.open(file) as project:
        within = only and language_code(only)
        every = (topic for topic in stored.all_topics(project) if within in ("", topic.language))
        ids = [topic.id for topic in (stored.named(project, codes, within) if codes else every)]
        if code and len(ids) != 1:
            raise AnnotatorError(f"--code takes one topic, not {len(ids)}.")
        if open_them or length or language or code:
            with project.organize():
                for id in ids if language else ():
                    stored.set_language(project, id, language_code(language))
                if code:
                    stored.recode(project, ids[0], code)
                if length:
                    ends = None if length == "usual" else read_limits(length)
                    _show_effect(
                        project, project.settings, stored.with_length(project, ids, ends), yes
                    )
                    stored.set_length(project, ids, ends)
                if open_them:
                    stored.open_for_work(project, *ids)
            console.tell(f"Changed {counted(len(ids), 'topic')}.")
        rows = tuple(
            (it.code, it.title, it.language, len(each.documents), str(rule), it.opened)
            for each in checklist.of_topics(project)
            if (it := each.topic).id in ids
            for rule in [it.rule(project.settings, it.language)]
        )
    names = ("topic", "title", "language", "documents", "length", "opened")
    if as_json:
        console.print_json([dict(zip(names, row, strict=True)) for row in rows])
    else:
        shown = tuple((*r[:2], language_name(r[2]), *r[3:5], "yes" if r[5] else "no") for r in rows)
        console.print_table(Table("Topics", tuple(map(str.capitalize, names)), shown))
