"""Commands that set up the sentence-ordering study and print its tables."""

from __future__ import annotations

import re
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from annotator.cli import console
from annotator.domain.errors import AnnotatorError
from annotator.domain.languages import language_code, language_name
from annotator.domain.wording import listed

if TYPE_CHECKING:
    from annotator.domain.catalogue import Topic
    from annotator.project.ordering.set_sentences import Material
    from annotator.project.records.handle import Project

app = typer.Typer(help="The sentence-ordering study.", no_args_is_help=True)

SetId = Annotated[str, typer.Argument(metavar="SET", help="Its id, as listed.")]
Language = Annotated[str, typer.Option(help="By default the source language.")]


@app.command()
def add(
    file: console.File,
    topics: Annotated[str, typer.Option("--topics", "--topic", help="M000,M001, or all.")],
    language: Language = "",
    methods: Annotated[
        str, typer.Option(help="By default RO,CO,COT,PO,POT,HO, or written for a summary.")
    ] = "",
    rate: Annotated[str, typer.Option(help="The share of sentences to extract: 10%.")] = "",
    pick: Annotated[str, typer.Option(help="Source sentences, by number: 1,4,20.")] = "",
    summary: Annotated[str, typer.Option(help="A system's name or a summarizer's letter.")] = "",
) -> None:
    """Make a sentence set for each topic. The same sentences again only gain new methods."""
    from annotator.project.ordering import sentence_sets
    from annotator.project.records.handle import Project

    if sum(map(bool, (rate, pick, summary))) > 1:
        raise AnnotatorError("Give only one of --rate, --pick and --summary.")
    chosen = sentence_sets.choose_methods(methods)
    with Project.open(file) as project:
        project.require_organizer()
        code = _language(project, language)
        materials = [
            _material(project, topic, code, rate, pick, summary)
            for topic in _topics(project, topics)
        ]
        with project.organize():
            made = [
                sentence_sets.add_set(
                    project, material, chosen or sentence_sets.usual_methods(bool(summary))
                )
                for material in materials
            ]
        for one in made:
            found = sentence_sets.named(project, one.id)
            print(found.short_id, sentence_sets.describe(found))


def _language(project: Project, spelling: str) -> str:
    code = language_code(spelling) if spelling else project.settings.source_language
    if code not in project.settings.languages:
        raise AnnotatorError(f"{language_name(code)} is not a language of {project.path.name}.")
    return code


def _topics(project: Project, listing: str) -> list[Topic]:
    from annotator.project.topics.topics import all_topics

    opened = {topic.code.casefold(): topic for topic in all_topics(project) if topic.opened}
    if not opened:
        raise AnnotatorError(f"{project.path.name} has no topic that is open for work.")
    if listing.casefold() == "all":
        return list(opened.values())
    codes = console.names(listing) or [listing]
    for code in codes:
        if code.casefold() not in opened:
            known = listed(topic.code for topic in opened.values())
            raise AnnotatorError(f'{project.path.name} has no open topic "{code}". It has {known}.')
    return [opened[code.casefold()] for code in codes]


def _material(
    project: Project, topic: Topic, language: str, rate: str, pick: str, summary: str
) -> Material:
    from annotator.project.ordering import set_sentences

    if summary:
        peers = set_sentences.summaries(project, topic.id, language)
        # A system may be called "A", like a summarizer. The system comes last, and wins.
        if not (peer := {p.author.casefold(): p for p in peers}.get(summary.casefold())):
            raise AnnotatorError(
                f'Topic {topic.code} has no {language_name(language)} summary by "{summary}". '
                f"It has {listed((p.author for p in peers), 20) or 'none'}."
            )
        return set_sentences.of_summary(project, peer.item.id)
    if pick:
        every = set_sentences.ready_sources(project, topic.id, language).sentences()
        numbers = _numbers(pick, len(every), topic)
        return set_sentences.picked(topic.id, language, [every[n - 1] for n in numbers])
    share = _share(rate) if rate else set_sentences.DEFAULT_RATE
    return set_sentences.extracted(project, topic.id, language, share)


def _numbers(listing: str, count: int, topic: Topic) -> list[int]:
    pieces = re.findall(r"[^\s,;]+", listing)
    for piece in pieces:
        if not (re.fullmatch(r"\d{1,9}", piece) and 1 <= int(piece) <= count):
            raise AnnotatorError(
                f'--pick: topic {topic.code} has sentences 1 to {count}, and no "{piece}".'
            )
    return sorted(set(map(int, pieces)))


def _share(rate: str) -> float:
    """A bare 0.1 could mean a tenth or a thousandth, so it is refused."""
    found = re.fullmatch(r"\s*(\d{1,3}(?:[.,]\d+)?)\s*(%?)\s*", rate)
    percent = float(found[1].replace(",", ".")) if found else 0
    if not found or not 0 < percent <= 100 or (percent < 1 and not found[2]):
        raise AnnotatorError(f'--rate takes a percentage up to 100, such as 10%, not "{rate}".')
    return percent / 100


@app.command("list")
def list_sets(file: console.File, json: console.Json = False) -> None:
    """List the sentence sets."""
    from annotator.project.ordering import sentence_sets
    from annotator.project.records.handle import Project

    with Project.open(file) as project:
        project.require_organizer()
        sets = sentence_sets.all_sets(project)
    if json:
        console.print_json(
            [
                {
                    "id": one.short_id,
                    "topic": one.topic.code,
                    "language": one.set.language,
                    "name": one.set.name,
                    "sentences": [sentence.text for sentence in one.set.sentences],
                    "methods": one.methods,
                    "orderings": one.orderings,
                    "arrangements": one.arrangements,
                    "verdicts": one.verdicts,
                    "removed": one.set.removed,
                }
                for one in sets
            ]
        )
    elif sets:
        console.print_table(sentence_sets.sets_table(sets))
    else:
        console.tell(f"{file} has no sentence set yet. `annotator study add` makes one.")


@app.command()
def sentences(
    file: console.File,
    set_id: Annotated[str, typer.Option("--set", help="A set's, for an imported order.")] = "",
    topic: Annotated[str, typer.Option(help="A topic's, for --pick.")] = "",
    language: Language = "",
) -> None:
    """Print numbered sentences."""
    from annotator.project.ordering import sentence_sets, set_sentences
    from annotator.project.records.handle import Project

    if bool(set_id) == bool(topic):
        raise AnnotatorError("Give either --set or --topic.")
    with Project.open(file) as project:
        project.require_organizer()
        if set_id:
            found = sentence_sets.named(project, set_id)
            console.print_table(sentence_sets.sentences_table(found.label, found.set.sentences))
            return
        for one in _topics(project, topic):
            sources = set_sentences.ready_sources(project, one.id, _language(project, language))
            console.print_table(sentence_sets.sentences_table(one.label, sources.sentences()))


@app.command("import")
def import_orders(
    file: console.File,
    set_id: SetId,
    table: Annotated[Path, typer.Argument(metavar="TABLE", help="Columns: method, order.")],
    encoding: console.Encoding = "",
) -> None:
    """Add the orders of your own methods to a set."""
    from annotator.project.ordering import sentence_sets
    from annotator.project.ordering.sentence_sets import import_table
    from annotator.project.records.handle import Project

    with Project.open(file) as project:
        console.tell(
            import_table(project, sentence_sets.named(project, set_id).set.id, table, encoding)
        )


@app.command()
def remove(
    file: console.File,
    set_id: SetId,
    undo: Annotated[bool, typer.Option("--undo", help="Bring a removed set back.")] = False,
) -> None:
    """Take a set out of the queues and the results. Its work is kept."""
    from annotator.project.ordering import sentence_sets
    from annotator.project.records.handle import Project

    with Project.open(file) as project:
        found = sentence_sets.named(project, set_id)
        (sentence_sets.restore_set if undo else sentence_sets.remove_set)(project, found.set.id)
    console.tell(f"{'Restored' if undo else 'Removed'} {found.label}.")


@app.command()
def results(
    file: console.File,
    language: Annotated[str, typer.Option(help="By default all languages together.")] = "",
    json: console.Json = False,
) -> None:
    """Print the study's tables."""
    from annotator.project.ordering import order_results
    from annotator.project.records.handle import Project

    with Project.open(file) as project:
        project.require_organizer()
        tables = order_results.tables(project, language and _language(project, language))
    if json:
        console.print_json(
            {t.title: [dict(zip(t.columns, row, strict=True)) for row in t.rows] for t in tables}
        )
        return
    for table in tables:
        console.print_table(table)
    if not tables:
        console.tell("No ordering has been judged or arranged yet.")
