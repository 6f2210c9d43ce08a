"""The organizer's side of the ordering study: sentence sets, and the orders to be judged."""

import random
import re
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from annotator.baselines import orderers
from annotator.baselines.orderers import ORDERERS
from annotator.domain.bodies import Kind
from annotator.domain.catalogue import HUMAN, Item, ItemKind, Ordering, Picked, SentenceSet, Topic
from annotator.domain.errors import AnnotatorError
from annotator.domain.ids import digest
from annotator.domain.languages import language_name
from annotator.domain.tables import Table
from annotator.domain.wording import counted
from annotator.domain.work import Slot, State
from annotator.formats.files.reading import collect, remarks_on
from annotator.formats.tables.records import OrderRecord, read_orders
from annotator.project.ordering import set_sentences
from annotator.project.ordering.set_sentences import Material
from annotator.project.records import orders
from annotator.project.records.handle import Project
from annotator.store.transaction import Transaction

AS_WRITTEN = "As written"
MOST_SENTENCES = 200
METHODS = {
    **{code: (orderer.label, orderer.explanation) for code, orderer in ORDERERS.items()},
    HUMAN: ("Human", "A person arranges the shuffled sentences; others judge the result."),
    AS_WRITTEN: (AS_WRITTEN, "The order that the summary has."),
}


@dataclass(frozen=True)
class Listed:
    """A set with what has become of it."""

    set: SentenceSet
    topic: Topic
    methods: tuple[str, ...]
    orderings: int  # different ones, each judged once
    arrangements: int
    verdicts: int

    @property
    def label(self) -> str:
        return set_label(self.set, self.topic)

    @property
    def short_id(self) -> str:
        return self.set.id[:6]


def set_label(sentence_set: SentenceSet | Material, topic: Topic) -> str:
    return f"{topic.code} · {language_name(sentence_set.language)} · {sentence_set.name}"


def method_order(method: str) -> tuple[int, str]:
    """The paper's order, then imported methods by name."""
    return (list(METHODS).index(method) if method in METHODS else len(METHODS)), method.casefold()


def built_in(spelling: str) -> str | None:
    known = {method.casefold(): method for method in METHODS} | {"written": AS_WRITTEN}
    return known.get(spelling.casefold().replace("-", " "))


def choose_methods(spellings: str) -> list[str]:
    """From a list as people type it: "ro, CO,written"."""
    chosen = []
    for spelling in re.findall(r"(?i)(?:as )?[^,;\s]+", spellings):
        if not (method := built_in(spelling)):
            raise AnnotatorError(
                f'There is no method "{spelling}". Choose from {", ".join(ORDERERS)}, HO, written.'
            )
        chosen.append(method)
    return list(dict.fromkeys(chosen))


def obstacle(material: Material, method: str) -> str:
    """Why the method cannot order these sentences, if it cannot."""
    if method == AS_WRITTEN and not material.summary_id:
        return "Only a summary has an order as written."
    if method in ORDERERS and ORDERERS[method].needs_sources and not material.from_sources:
        return f"{method} needs dates, so every sentence must come from the sources."
    return ""


def usual_methods(from_summary: bool) -> list[str]:
    return [AS_WRITTEN] if from_summary else [*ORDERERS, HUMAN]


def size_fault(material: Material) -> str:
    count = len(material.sentences)
    if 2 <= count <= MOST_SENTENCES:
        return ""
    return f"A set needs 2 to {MOST_SENTENCES} sentences, and this one would have {count:,}."


def add_set(project: Project, material: Material, methods: Sequence[str]) -> SentenceSet:
    """Stores the set and its orders. The same sentences again only gain the methods they lack."""
    project.require_organizer()
    with project.read() as tx:
        topic = tx.get(Topic, material.topic_id)
    if not topic.opened:
        raise AnnotatorError(f"Open topic {topic.code} for work before making a sentence set.")
    for fault in (size_fault(material), *(obstacle(material, method) for method in methods)):
        if fault:
            raise AnnotatorError(f"{set_label(material, topic)}: {fault}")
    made = _orders(project, material, [method for method in methods if method != HUMAN])
    place = (material.topic_id, material.language)
    with project.organize() as tx:
        set_id = tx.key("set", *place, material.summary_id, [s.text for s in material.sentences])
        found = tx.find(SentenceSet, id=set_id) or SentenceSet(
            set_id, *place, material.name, material.sentences, summary_id=material.summary_id
        )
        if HUMAN in methods and not found.shuffle:
            found = replace(found, shuffle=_shuffle(material))
        found = _store(tx, replace(found, removed=False))
        held = tx.values(Ordering, "method", set_id=set_id)
        for method in made.keys() - held:
            orders.put(tx, found, method, made[method])
    return found


def from_summary(project: Project, item_id: str) -> SentenceSet:
    """Sends a summary to be judged as it is written."""
    return add_set(project, set_sentences.of_summary(project, item_id), [AS_WRITTEN])


def _seed(material: Material, method: str) -> str:
    return digest(method, [sentence.text for sentence in material.sentences])


def _shuffle(material: Material) -> tuple[int, ...]:
    """Never the order of the sources or the summary, which would give an answer away."""
    generator, given = random.Random(_seed(material, HUMAN)), list(range(len(material.sentences)))
    while (order := generator.sample(given, len(given))) == given:
        pass
    return tuple(order)


def _orders(project: Project, material: Material, methods: Sequence[str]) -> dict[str, list[int]]:
    sources = set_sentences.sources(project, material.topic_id, material.language)
    given = (sources.placed(material.sentences), sources.articles, material.language)
    return {
        method: list(range(len(material.sentences)))
        if method == AS_WRITTEN
        else orderers.order(method, *given, _seed(material, method))
        for method in methods
    }


def _store(tx: Transaction, found: SentenceSet) -> SentenceSet:
    live = not found.removed
    tx.put([found])
    if found.shuffle:
        text = orders.item_text(found, found.shuffle)
        tx.put([Item(found.id, ItemKind.SHUFFLE, found.topic_id, found.language, text, live)])
    tx.update(Item, {"id": tx.values(Ordering, "item_id", set_id=found.id)}, live=live)
    return found


def remove_set(project: Project, set_id: str) -> None:
    """Takes a set out of the queues and the results. Its work stays in the file."""
    with project.organize() as tx:
        _store(tx, replace(tx.get(SentenceSet, set_id), removed=True))


def restore_set(project: Project, set_id: str) -> None:
    with project.organize() as tx:
        _store(tx, replace(tx.get(SentenceSet, set_id), removed=False))


def all_sets(project: Project) -> list[Listed]:
    """By topic, language and name; removed ones last."""
    with project.read() as tx:
        sets, topics = tx.all(SentenceSet), tx.by_id(Topic)
        done = tx.tally(Slot, "subject", kind=Kind.VERDICT, state=State.DONE, retired=False)
        orderings = defaultdict(list)
        for ordering in tx.all(Ordering):
            orderings[ordering.set_id].append(ordering)
    found = []
    for one in sets:
        items = {ordering.item_id for ordering in orderings[one.id]}
        methods = [ordering.method for ordering in orderings[one.id]]
        named = _in_order([*methods, HUMAN] if one.shuffle else methods)
        counts = (len(items), methods.count(HUMAN), sum(done[id,] for id in items))
        found.append(Listed(one, topics[one.topic_id], named, *counts))
    return sorted(found, key=lambda listed: (listed.set.removed, listed.label, listed.set.id))


def named(project: Project, short_id: str) -> Listed:
    for listed in all_sets(project):
        if short_id.strip().lower() in (listed.short_id, listed.set.id):
            return listed
    raise AnnotatorError(f'{project.path.name} has no sentence set "{short_id}".')


def sets_table(sets: Sequence[Listed]) -> Table:
    rows = tuple(
        (
            listed.short_id,
            f"Removed: {listed.label}" if listed.set.removed else listed.label,
            len(listed.set.sentences),
            ", ".join(listed.methods),
            listed.orderings,
            listed.arrangements if listed.set.shuffle else None,
            listed.verdicts,
        )
        for listed in sets
    )
    columns = ("Id", "Set", "Sentences", "Methods", "Orderings", "Arranged", "Verdicts")
    return Table("Sentence sets", columns, rows)


def sentences_table(title: str, sentences: Sequence[Picked]) -> Table:
    """With the numbers that imported orders and picks by hand refer to, as they are typed."""
    rows = tuple((str(number), sentence.text) for number, sentence in enumerate(sentences, 1))
    return Table(title, ("Number", "Sentence"), rows)


def _in_order(methods: Iterable[str]) -> tuple[str, ...]:
    return tuple(sorted(set(methods), key=method_order))


def describe(listed: Listed) -> str:
    """For example "M000 · English · 10% by centroid: 14 sentences, 4 orderings to judge"."""
    parts = [counted(len(listed.set.sentences), "sentence")]
    parts.append(f"{counted(listed.orderings, 'ordering')} to judge")
    if listed.set.shuffle:
        parts.append("one shuffle to arrange")
    return f"{listed.label}: {', '.join(parts)}."


def import_table(project: Project, set_id: str, path: Path, encoding: str = "") -> str:
    sources = collect([path], encoding)
    if not (records := [record for source in sources for record in read_orders(source)]):
        raise AnnotatorError(f"{path} holds no order.")
    added = _put(project, set_id, records)
    done = f"Imported {counted(added, 'order')}." if added else "Nothing new."
    return "\n".join([done, *remarks_on(sources)])


def _put(project: Project, set_id: str, records: Sequence[OrderRecord]) -> int:
    with project.organize() as tx:
        found = tx.get(SentenceSet, set_id)
        count = len(found.sentences)
        spelled = {method.casefold(): method for method in tx.values(Ordering, "method")}
        given: dict[str, tuple[int, ...]] = {}
        for record in records:
            method = spelled.setdefault(record.method.casefold(), record.method)
            if built_in(method):
                cause = f'"{record.method}" is a built-in method. Give this one another name'
            elif sorted(record.order) != list(range(count)):
                cause = f"the order must hold each of the numbers 1 to {count} once"
            elif given.setdefault(method, record.order) != record.order:
                cause = f'"{record.method}" already has another order in this file'
            else:
                continue
            raise AnnotatorError(f"{record.place}: {cause}.")
        held = {ordering.method: ordering.order for ordering in tx.all(Ordering, set_id=set_id)}
        new = {method: order for method, order in given.items() if held.get(method) != order}
        for method, order in new.items():
            orders.put(tx, found, method, order)
    return len(new)
