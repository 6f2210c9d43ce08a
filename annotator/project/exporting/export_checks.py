"""What the organizer should know before exporting."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterator
from dataclasses import dataclass

from annotator.domain.bodies import Kind
from annotator.domain.catalogue import Article, Item, ItemKind, SystemSummary, Topic
from annotator.domain.languages import language_name
from annotator.domain.tasks.registry import ITEM_WORK, ROW_WORK, TASK_TYPES
from annotator.domain.wording import counted
from annotator.domain.work import Slot, State
from annotator.project.campaign import quotas
from annotator.project.exporting.bundle_documents import chosen_documents
from annotator.project.exporting.scope import Scope
from annotator.project.records import systems
from annotator.store.transaction import Transaction
from annotator.text.length import measure

_TROUBLES = (
    "Unfinished",
    "Unreviewed",
    "Source changed",
    "Two versions",
    "Out of range",
    "No licence",
)
_LEFT_OUT = {
    State.DRAFT: ("Unfinished", "not submitted"),
    State.STALE: ("Source changed", "made for sources that have changed since"),
    State.FORKED: ("Two versions", "to settle in Overview"),
}


@dataclass(frozen=True)
class Finding:
    trouble: str
    what: str  # such as "3 grades not submitted"
    left_out: bool
    places: tuple[str, ...]

    @property
    def headline(self) -> str:
        return f"{self.trouble}: {self.what}{', left out' if self.left_out else ''}."

    def __str__(self) -> str:
        return f"{self.headline} See {'; '.join(self.places[:3])}{self._more}."

    @property
    def _more(self) -> str:
        return f"; and {len(self.places) - 3:,} more" if len(self.places) > 3 else ""


@dataclass(frozen=True)
class _Case:
    trouble: str
    noun: str
    state: str
    place: str
    number: int = 1
    left_out: bool = False


def find(
    tx: Transaction, scope: Scope, kinds: Collection[Kind], with_drafts: bool = False
) -> list[Finding]:
    """About the kinds of work that the export holds. `with_drafts` says that it omits nothing."""
    survey = _Survey(tx, scope, kinds)
    counts: dict[tuple[str, str, str, bool], Counter[str]] = defaultdict(Counter)
    for check in (survey.topics, survey.translations, survey.answers, survey.summaries, survey.few):
        for case in check():
            counts[case.trouble, case.noun, case.state, case.left_out][case.place] += case.number
    return [
        Finding(
            trouble,
            f"{counted(places.total(), noun)} {state}",
            left_out and not with_drafts,
            tuple(f"{place} ({n:,})" if n > 1 else place for place, n in sorted(places.items())),
        )
        for (trouble, noun, state, left_out), places in sorted(
            counts.items(), key=lambda pair: (_TROUBLES.index(pair[0][0]), pair[0])
        )
    ]


class _Survey:
    def __init__(self, tx: Transaction, scope: Scope, kinds: Collection[Kind]) -> None:
        self._tx, self._scope, self._kinds = tx, scope, kinds
        self._where = {"language": scope.languages, "topic_id": list(scope.codes)}
        self._documents = {document.id: document for document in chosen_documents(tx, scope)}
        self._opened = tx.values(Topic, "id", id=list(scope.codes), opened=True)
        self._items = {
            id: rest
            for id, *rest in tx.rows(Item, "id kind language topic_id", live=True, **self._where)
        }
        self._states = tx.tally(
            Slot, "kind language topic_id subject state", kind=kinds, retired=False, **self._where
        )

    def _place(self, language: str, topic_id: str, subject: str = "") -> str:
        document = self._documents.get(subject)
        number = f"document {document.number}" if document else ""
        parts = (language and language_name(language), self._scope.codes[topic_id], number)
        return ", ".join(filter(None, parts))

    def topics(self) -> Iterator[_Case]:
        for id in self._scope.codes.keys() - set(self._opened):
            yield _Case("Unfinished", "topic", "not yet opened for work", self._place("", id))
        if Kind.TRANSLATION in self._kinds and not self._tx.settings.licence:
            licences = dict(
                self._tx.rows(
                    Article, "id licence", id=[d.article_id for d in self._documents.values()]
                )
            )
            for id, document in self._documents.items():
                if not licences.get(document.article_id):
                    place = self._place("", document.topic_id, id)
                    yield _Case("No licence", "article", "whose licence is not stated", place)

    def translations(self) -> Iterator[_Case]:
        rows: dict[str, Counter[tuple[Kind, State]]] = defaultdict(Counter)
        for (kind, *place, state), number in self._states.items():
            if kind in ROW_WORK:
                rows[self._place(*place)][kind, state] += number
        noun = TASK_TYPES[Kind.TRANSLATION].answer
        for where, own in rows.items():
            done, returned = own[Kind.TRANSLATION, State.DONE], own[Kind.REVIEW, State.RETURNED]
            if done < sum(number for (kind, _), number in own.items() if kind is Kind.TRANSLATION):
                yield _Case("Unfinished", "document", "not fully translated", where)
            if (unseen := done - returned - own[Kind.REVIEW, State.DONE]) > 0:
                yield _Case("Unreviewed", noun, "that no reviewer has accepted", where, unseen)
            if returned:
                yield _Case("Unreviewed", noun, "returned by the reviewer", where, returned)

    def answers(self) -> Iterator[_Case]:
        """A review that has lapsed already shows as an unreviewed sentence."""
        for (kind, language, topic_id, subject, state), number in self._states.items():
            place, noun = self._place(language, topic_id, subject), TASK_TYPES[kind].answer
            if kind in ITEM_WORK and subject not in self._items:
                if kind is Kind.GRADE and state is State.DONE:
                    yield _Case(
                        "Source changed",
                        noun,
                        "of a summary that does not count",
                        place,
                        number,
                        True,
                    )
            elif state in _LEFT_OUT and (kind is not Kind.REVIEW or state is State.FORKED):
                trouble, how = _LEFT_OUT[state]
                yield _Case(trouble, noun, how, place, number, left_out=True)

    def summaries(self) -> Iterator[_Case]:
        settings, topics = self._tx.settings, self._tx.by_id(Topic)
        wanted = settings.quota.summarizers if Kind.SUMMARY in settings.work else 0
        for language in self._scope.languages if Kind.SUMMARY in self._kinds else ():
            peers = systems.peers(self._tx, language, topic_id=list(self._scope.codes))
            written = Counter(peer.item.topic_id for peer in peers if peer.is_model)
            for id in self._opened:
                if (lacking := wanted - written[id]) > 0 and language in topics[id].languages(
                    settings
                ):
                    short = f"short of {wanted} a topic"
                    yield _Case(
                        "Unfinished", "model summary", short, self._place(language, id), lacking
                    )
            for peer in peers:
                rule = topics[peer.item.topic_id].rule(settings, language)
                if rule.limited and rule.miss(length := measure(peer.item.text, rule.unit)):
                    place = self._place(language, peer.item.topic_id)
                    noun = "model summary" if peer.is_model else "system summary"
                    place += f", {peer.author}: {length:,} {rule.unit.noun}"
                    yield _Case("Out of range", noun, "outside the limits of length", place)

    def few(self) -> Iterator[_Case]:
        nouns = {ItemKind.SUMMARY: "model summary", ItemKind.SHUFFLE: "shuffled set"}
        by_systems = set(self._tx.values(SystemSummary, "item_id"))
        for language in self._scope.languages:
            for kind, item, wanted in quotas.wanted_of_items(self._tx, language, self._kinds):
                done = self._states[kind, language, item.topic_id, item.id, State.DONE]
                if done < wanted and item.topic_id in self._scope.codes:
                    answer = TASK_TYPES[kind].answer
                    few = f"fewer than {counted(wanted, answer)}" if wanted > 1 else f"no {answer}"
                    noun = (
                        "system summary"
                        if item.id in by_systems
                        else nouns.get(item.kind, item.kind)
                    )
                    yield _Case(
                        "Unfinished", noun, f"with {few}", self._place(language, item.topic_id)
                    )
