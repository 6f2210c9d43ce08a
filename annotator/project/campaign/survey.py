"""Looks through one language's summaries, grades and graders for trouble."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from statistics import fmean, median

from annotator.domain.bodies import Kind
from annotator.domain.catalogue import Item, ItemKind, Person, Topic
from annotator.domain.grouping import grouped
from annotator.domain.ids import digest
from annotator.domain.languages import language_name
from annotator.domain.study.length import LengthRule, default_rule
from annotator.domain.study.scales import plain
from annotator.domain.study.settings import Role
from annotator.domain.wording import counted, listed
from annotator.project.campaign.alert import Alert, Lead
from annotator.project.records import people, slots, systems
from annotator.project.records.systems import Peer
from annotator.project.results import judgements
from annotator.project.results.agreement import doubt_in_words, doubts
from annotator.project.results.judging import checks
from annotator.project.results.summaries import Results
from annotator.scoring.statistics import agreement
from annotator.store import queries
from annotator.store.transaction import Transaction
from annotator.text.length import measure

POOR_ALPHA = 0.2
FAST_SECONDS = 15  # for 250 words: a thousand words a minute
ENOUGH_GRADES = 10
_EXAMPLES = 20


class Survey:
    """One language's summaries and grades."""

    def __init__(self, tx: Transaction, results: Results, language: str) -> None:
        self._results, self._asked = results, results.first_question if results.questions else None
        self._language, self._name = language, language_name(language)
        self._settings, self._topics = tx.settings, tx.by_id(Topic)
        self._codes, self._people = dict(tx.rows(Topic, "id code")), tx.by_id(Person)
        self._writers = slots.writers(tx, language=language)
        peers = systems.peers(tx, language)
        self._peers = sorted(peers, key=lambda peer: self._codes[peer.item.topic_id])
        self._models = [peer for peer in self._peers if peer.is_model]
        live = {peer.item.id: peer for peer in peers}
        self._flags = [
            (live[item], grader, grade.flag)
            for item, grader, grade in judgements.with_remarks(tx, language)
            if grade.flag and item in live
        ]
        self._letters = people.letters(tx, language, Role.GRADER)
        self._grades: dict[str, dict[str, float]] = {}  # to the first question, by item and grader
        if self._asked:
            column = results.columns[self._asked.key]
            own = results.within(language)[column.summary]
            parts = (part[own].tolist() for part in (column.summary, column.grader, column.value))
            for summary, grader, value in zip(*parts, strict=True):
                given = self._grades.setdefault(results.entries[summary].peer.item.id, {})
                given[results.graders[grader].id] = plain(value)
        timed = queries.timed_work(tx, Kind.GRADE, language)
        counting = {grader.id for grader in results.graders}
        self._seconds = grouped((who, seconds) for who, _, seconds in timed if who in counting)
        self._controls = tx.by_id(Item, kind=ItemKind.CONTROL, language=language)
        self._coming = Counter(queries.awaited_summaries(tx, language))

    def _lead(self, peer: Peer, remark: str = "") -> Lead:
        item, grades = peer.item, self._grades.get(peer.item.id, {})
        shown = ", ".join(f"{self._letters[grader]} {n}" for grader, n in grades.items())
        author = (
            f"model {peer.author}{self._named(self._writers[item.id])}"
            if peer.is_model
            else peer.author
        )
        remark = remark or (f"graded {shown}" if shown else "not graded")
        label = f"{self._codes[item.topic_id]}, {author}: {remark}"
        return Lead(label, item.text, self._language, item.topic_id, item.id)

    def _alert(
        self, about: object, text: str, advice: str, leads: Sequence[Lead], gravity: float = 0
    ) -> Alert:
        key = digest(self._language, about)
        return Alert(key, f"{self._name}: {text}", advice, tuple(leads), gravity)

    def agreement(self) -> Iterator[Alert]:
        if not self._asked or sum(len(own) > 1 for own in self._grades.values()) < ENOUGH_GRADES:
            return
        alpha = agreement.levelled_alpha(
            self._results.observations(self._asked.key, self._language)
        )
        if alpha is not None and alpha < POOR_ALPHA:
            spread = {id: max(g.values()) - min(g.values()) for id, g in self._grades.items()}
            disputed = (peer for peer in self._peers if spread.get(peer.item.id))
            widest = sorted(disputed, key=lambda peer: -spread[peer.item.id])[:_EXAMPLES]
            how = "no better than chance" if alpha <= 0 else "poorly"
            yield self._alert(
                ("agreement", how),
                f"graders agree {how} (alpha {alpha:.2f}, harshness aside)",
                "Go through the guideline with them, starting with these most disputed summaries.",
                [self._lead(peer) for peer in widest],
                -alpha,
            )

    def lengths(self) -> Iterator[Alert]:
        if Kind.SUMMARY in self._settings.work:
            rules = {id: it.rule(self._settings, self._language) for id, it in self._topics.items()}
            for rule, own in grouped((rules[it.item.topic_id], it) for it in self._models).items():
                yield from self._outside(rule, own)

    def _outside(self, rule: LengthRule, models: list[systems.Peer]) -> Iterator[Alert]:
        sizes = [(peer, measure(peer.item.text, rule.unit)) for peer in models]
        if out := sorted(
            (s for s in sizes if rule.miss(s[1])), key=lambda s: -abs(rule.miss(s[1]))
        ):
            yield self._alert(
                ("lengths", sorted((peer.item.id, size) for peer, size in out)),
                f"{counted(len(out), 'model summary')} outside {rule} (of {len(sizes):,} written)",
                "Ask their authors to bring them into range. The furthest out come first.",
                [self._lead(peer, f"{size} {rule.unit.noun}") for peer, size in out],
                len(out) / len(sizes),
            )

    def too_few(self) -> Iterator[Alert]:
        """Only where summaries have come in and no more are on their way."""
        by_topic = grouped((peer.item.topic_id, peer) for peer in self._peers)
        models = {id: [peer for peer in own if peer.is_model] for id, own in by_topic.items()}
        wanted = self._settings.quota.summarizers if Kind.SUMMARY in self._settings.work else 0
        short = (id for id in models if len(models[id]) + self._coming[id] < wanted)
        for number, ids in grouped((len(models[id]), id) for id in short).items():
            codes = listed((self._codes[id] for id in ids), 4)
            yield self._alert(
                ("too few", number, ids),
                f"{counted(number, 'model summary')} instead of {wanted} in {codes}",
                "Scores rest on fewer references there. Add a summarizer and assign again.",
                [self._lead(peer) for id in ids for peer in models[id]]
                or [Lead(self._codes[id], "", self._language, id) for id in ids],
            )

    def graded_low(self) -> Iterator[Alert]:
        if not (self._asked and self._asked.limits) or self._asked.lower_is_better:
            return
        middle = plain(fmean(self._asked.limits))
        graded = (peer for peer in self._models if len(self._grades.get(peer.item.id, ())) > 1)
        if low := [p for p in graded if fmean(self._grades[p.item.id].values()) < middle]:
            yield self._alert(
                ("low", [peer.item.id for peer in low]),
                f"{counted(len(low), 'model summary')} graded below {middle} on average",
                "Systems are scored against these. Read them, and have the weak ones rewritten.",
                [self._lead(peer) for peer in low],
            )

    def flags(self) -> Iterator[Alert]:
        if flagged := sorted(
            self._flags, key=lambda one: (self._codes[one[0].item.topic_id], one[0].author, one[1])
        ):
            yield self._alert(
                ("flags", [(peer.item.id, flag) for peer, _, flag in flagged]),
                f"{counted(len(flagged), 'flag')} raised by graders",
                "Check whether these are the right texts, in the right language.",
                [
                    self._lead(peer, f"grader {self._letters[grader]} says “{flag}”")
                    for peer, grader, flag in flagged
                ],
            )

    def _furthest(self, grader: str) -> list[Lead]:
        gaps = {
            item: abs(grades[grader] - fmean(others))
            for item, grades in self._grades.items()
            if grader in grades and (others := [n for g, n in grades.items() if g != grader])
        }
        own = (peer for peer in self._peers if grader in self._grades.get(peer.item.id, ()))
        furthest = sorted(own, key=lambda peer: -gaps.get(peer.item.id, 0))[:_EXAMPLES]
        return [self._lead(peer) for peer in furthest]

    def _named(self, person_id: str) -> str:
        """A name for whoever can still be asked, which an import's people cannot."""
        person = self._people[person_id]
        return f" ({person.name})" if person.active else ""

    def _grader(self, grader: str) -> str:
        return f"grader {self._letters[grader]}{self._named(grader)}"

    def careless_graders(self) -> Iterator[Alert]:
        for grader, letter in self._letters.items():
            if doubt := doubts(self._results).get((self._language, letter)):
                why = (
                    "Their grades tell no summary from another."
                    if doubt.constant
                    else f"Their grades correlate {doubt.link:z.2f} with what all other grades "
                    f"foretell, where the others reach {doubt.usual:z.2f}."
                )
                alert = self._alert(
                    ("careless", grader),
                    f"{self._grader(grader)} {doubt_in_words(doubt)}",
                    f"{why} Read some, and ask them before you leave them out.",
                    self._furthest(grader),
                    doubt.usual - doubt.link,
                )
                yield replace(alert, grader_id=grader)

    def failed_controls(self) -> Iterator[Alert]:
        for who, own in checks.outcomes(self._results).items():
            if who[0] == self._language and who in checks.failing(self._results):
                grader, missed = own[0].grader_id, [one for one in own if one.noticed < 1]
                share = f"{len(missed)} of {counted(len(own), 'control')}"
                items = (self._controls[one.item_id] for one in missed)
                alert = self._alert(
                    ("controls", grader),
                    f"{self._grader(grader)} missed {share}",
                    "They did not rank these corrupted summaries below their originals, which "
                    "happens to 1 attentive grader in 100. Ask them before you leave them out.",
                    [Lead(self._codes[i.topic_id], i.text, i.language, i.topic_id) for i in items],
                    len(missed) / len(own),
                )
                yield replace(alert, grader_id=grader)

    def fast_graders(self) -> Iterator[Alert]:
        rule = self._settings.languages[self._language]
        sizes = [measure(peer.item.text, rule.unit) for peer in self._peers[:_EXAMPLES]]
        usual = rule.maximum or median(sizes or [0])
        least = FAST_SECONDS * usual / default_rule(self._language).maximum
        for grader, seconds in self._seconds.items():
            if len(seconds) >= ENOUGH_GRADES // 2 and median(seconds) < least:
                typical = counted(round(median(seconds)), "second")
                alert = self._alert(
                    ("fast", grader),
                    f"{self._grader(grader)} typically takes {typical} a summary",
                    "That is too short to read one. Ask whether they read them somewhere else.",
                    self._furthest(grader),
                )
                yield replace(alert, grader_id=grader)
