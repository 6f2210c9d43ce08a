"""A project's current answers as a bundle's records, in an order that no id decides."""

from collections import defaultdict
from collections.abc import Collection, Iterator, Mapping

import msgspec

from annotator.domain.bodies import Kind
from annotator.domain.catalogue import OutsideScore, Person, Topic
from annotator.domain.grouping import grouped
from annotator.domain.ids import digest
from annotator.domain.progress import Progress
from annotator.domain.study.length import LengthRule
from annotator.domain.study.questionnaire import OVERALL
from annotator.domain.study.settings import Role, Settings
from annotator.domain.work import Slot
from annotator.formats.bundle import rows
from annotator.formats.bundle.rows import Bundle, Campaign, SummaryRow
from annotator.project.exporting.bundle_documents import add_documents, chosen_documents
from annotator.project.exporting.bundle_judging import add_judgements
from annotator.project.exporting.bundle_ordering import add_study
from annotator.project.exporting.scope import Letters, Scope
from annotator.project.probing.examples import probes
from annotator.project.records import notes, slots, systems, work
from annotator.project.records.handle import Project
from annotator.project.records.people import letter_order
from annotator.project.results import judgements
from annotator.project.scoring import scores
from annotator.scoring.statistics.grades import lag
from annotator.store.transaction import Transaction
from annotator.text.length import measure

# The last digits of a sum depend on the machine, and on what was scored along with it.
_SCORE_DECIMALS = 10


def gather(project: Project, scope: Scope, kinds: Collection[Kind], progress: Progress) -> Bundle:
    """The work of those kinds, read in one transaction. Scores are added separately."""
    with project.read() as tx:
        topics = tx.by_id(Topic, id=list(scope.codes))
        languages = {*scope.languages, *(topic.language for topic in topics.values())}
        bundle, letters = Bundle(_campaign(tx.settings, languages)), Letters(tx)
        bundle.topics += (_topic(topics[id], name) for id, name in scope.codes.items())
        if Kind.TRANSLATION in kinds:
            add_documents(bundle, project, scope, letters, progress)
        progress("Collecting summaries and grades", None)
        summaries = _summaries(tx, scope, letters) if Kind.SUMMARY in kinds else {}
        bundle.summaries += summaries.values()
        bundle.outside_scores += _outside_scores(tx, summaries)
        if scope.choices.negatives:
            bundle.negative_examples += _negative_examples(tx, scope, summaries, progress)
        if Kind.GRADE in kinds:
            bundle.grades += _grades(tx, scope, letters, summaries)
        if Kind.COMPARISON in kinds or Kind.MARKING in kinds:
            add_judgements(bundle, tx, scope, letters, summaries)
        if Kind.VERDICT in kinds:
            add_study(bundle, tx, scope, letters, summaries)
        if scope.choices.notes:
            bundle.notes += _notes(tx, scope, letters)
        if scope.choices.names:
            bundle.people += _people(tx, letters)
    return bundle


def _topic(topic: Topic, name: str) -> rows.TopicRow:
    about = (topic.title, topic.news_type, topic.confirmed, topic.opened, topic.language)
    ends = (topic.length.minimum, topic.length.maximum) if topic.length else (None, None)
    return rows.TopicRow(name, *about, "" if name == topic.code else topic.code, *ends)


def _campaign(settings: Settings, languages: Collection[str]) -> Campaign:
    kept = {settings.source_language, *languages}
    fields = msgspec.to_builtins(settings.without_languages(settings.languages.keys() - kept))
    fields["guidelines"] = {role.value: settings.guidelines.get(role, "") for role in Role}
    fields["criteria"] = [
        {"name": it.key, "question": it.help} for it in settings.asked if it.key != OVERALL
    ]
    fields["languages"] = [{"code": code, **rule} for code, rule in fields["languages"].items()]
    return msgspec.convert(fields, Campaign)


def _summaries(tx: Transaction, scope: Scope, letters: Letters) -> dict[str, SummaryRow]:
    """By item."""
    found = {}
    owners = slots.writers(tx)
    for language in scope.languages:
        rules = _rules(tx, language)
        for peer in systems.peers(tx, language, topic_id=list(scope.codes)):
            rule = rules[peer.item.topic_id]
            item, length = peer.item, measure(peer.item.text, rule.unit)
            letter = letters.of(language, Role.SUMMARIZER, owners.get(item.id, ""))
            found[item.id] = SummaryRow(
                scope.codes[item.topic_id],
                language,
                "model" if peer.is_model else "system",
                letter or peer.author,
                item.text,
                length,
                not rule.miss(length),
            )
    return dict(sorted(found.items(), key=lambda pair: _summary_order(pair[1])))


def _rules(tx: Transaction, language: str) -> dict[str, LengthRule]:
    return {topic.id: topic.rule(tx.settings, language) for topic in tx.all(Topic)}


def _outside_scores(
    tx: Transaction, summaries: Mapping[str, SummaryRow]
) -> list[rows.OutsideScoreRow]:
    held = grouped((score.item_id, score) for score in tx.all(OutsideScore, "metric"))
    return [
        rows.OutsideScoreRow(of.topic, of.language, of.kind, of.author, score.metric, score.value)
        for id, of in summaries.items()
        for score in held.get(id, ())
        if score.basis == digest(of.text)
    ]


def _negative_examples(
    tx: Transaction, scope: Scope, summaries: Mapping[str, SummaryRow], progress: Progress
) -> Iterator[rows.NegativeExampleRow]:
    scored = tx.all(OutsideScore, "metric")
    held = grouped((it.item_id, rows.NamedScore(it.metric, it.value)) for it in scored)
    for done, language in enumerate(scope.languages):
        progress("Making negative examples", done / len(scope.languages))
        for probe in probes(tx, language):
            if of := summaries.get(probe.peer.item.id):
                for one in probe.examples:
                    yield rows.NegativeExampleRow(
                        *(of.topic, language, one.name, True, one.damage, probe.examples[0].name),
                        *(of.kind, of.author, one.text, tuple(probe.references)),
                        tuple(held.get(one.name, ())),
                    )


def _summary_order(row: SummaryRow | rows.GradeRow) -> tuple[object, ...]:
    return row.topic, row.language, row.kind, letter_order(row.author)


def _grades(
    tx: Transaction, scope: Scope, letters: Letters, summaries: Mapping[str, SummaryRow]
) -> list[rows.GradeRow]:
    found = []
    for language in scope.languages:
        rules = _rules(tx, language)
        for given in judgements.grades(tx, language):
            of = summaries.get(given.peer.item.id)
            if of and (given.grade.answers or scope.choices.notes):
                grade, overall = given.grade, given.grade.overall
                rule = rules[given.peer.item.topic_id]
                found.append(
                    rows.GradeRow(
                        *(of.topic, language, of.kind, of.author),
                        letters.of(language, Role.GRADER, given.grader_id),
                        overall,
                        of.length,
                        None if overall is None else float(lag(overall, of.length, rule)),
                        tuple(rows.CriterionGrade(*it) for it in sorted(grade.criteria.items())),
                        *((grade.flag, grade.comment) if scope.choices.notes else ("", "")),
                    )
                )
    return sorted(found, key=lambda row: (_summary_order(row), letter_order(row.grader)))


def _notes(tx: Transaction, scope: Scope, letters: Letters) -> list[rows.NoteRow]:
    numbers = {document.id: document.number for document in chosen_documents(tx, scope)}
    held = tx.all(Slot, kind=Kind.NOTE, language=scope.languages, topic_id=list(scope.codes))
    written = [(answer.slot, notes.combined(answer)) for answer in work.answers(tx, held)]
    found = []
    for slot, note in sorted(written, key=lambda it: (scope.codes[it[0].topic_id], it[1].text)):
        marks = [
            rows.Highlight(numbers[id], at, words)
            for id, at, words in note.highlights
            if id in numbers
        ]
        if note.text or marks:
            grades = slot.owner in letters.held(slot.language, Role.GRADER)
            role = Role.GRADER if grades else Role.SUMMARIZER
            place = (scope.codes[slot.topic_id], slot.language)
            letter = letters.of(slot.language, role, slot.owner)
            found.append(rows.NoteRow(*place, role.value, letter, note.text, tuple(marks)))
    return sorted(found, key=lambda it: (it.topic, it.language, it.role, letter_order(it.letter)))


def _people(tx: Transaction, letters: Letters) -> list[rows.PersonRow]:
    names = dict(tx.rows(Person, "id name"))
    return [
        rows.PersonRow(language, role.value, letter, names[id])
        for (language, role, letter), id in sorted(letters.used.items())
    ]


def add_scores(bundle: Bundle, project: Project, progress: Progress) -> None:
    """Only those that need no word vectors, so that every computer writes the same."""
    wanted = {(r.topic, r.language, r.author) for r in bundle.summaries if r.kind == "system"}
    names = {(r.code, r.language): r.topic for r in bundle.topics if r.code}
    found: dict[tuple[str, str, str], list[rows.ScoreRow]] = defaultdict(list)

    def take(one: scores.Scored) -> None:
        language = one.peer.item.language
        key = names.get((one.topic, language), one.topic), language, one.peer.author
        if key in wanted:
            found[key] += [
                rows.ScoreRow(*key, name, round(value, _SCORE_DECIMALS), signature)
                for name, value, signature in one.values()
            ]

    if wanted:
        scores.score_each(project, take, None, None, progress, [scores.Against.MODELS])
    for key in sorted(found, key=lambda key: (*key[:2], letter_order(key[2]))):
        bundle.scores += found[key]
