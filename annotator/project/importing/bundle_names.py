"""Finds the project's topics, documents, summaries and people that a bundle names."""

from functools import cached_property

from annotator.domain.bodies import Kind
from annotator.domain.catalogue import Document, Item, Letter, Person
from annotator.domain.grouping import grouped
from annotator.domain.ids import new_id
from annotator.domain.study.scales import Number
from annotator.domain.study.settings import Role
from annotator.domain.tasks.grade import Grade
from annotator.domain.tasks.summary import Summary
from annotator.domain.work import Revision, Slot
from annotator.formats.bundle.rows import Bundle
from annotator.project.importing.credits import credit
from annotator.project.importing.names import Topics
from annotator.project.importing.plan import ImportReport
from annotator.project.records import people, systems
from annotator.store.transaction import Transaction


class BundleNames:
    def __init__(self, tx: Transaction, bundle: Bundle) -> None:
        """The bundle's topics must be stored by now."""
        self.tx, self._bundle, known = tx, bundle, Topics(tx)
        languages = bundle.source_languages
        held = {
            r.topic: known.named(r.code or r.topic, "", languages[r.topic]) for r in bundle.topics
        }
        self.topics = {name: topic.id for name, topic in held.items()}
        self.codes = {name: topic.code for name, topic in held.items()}
        codes = {id: code for code, id in self.topics.items()}
        self.documents = {
            (codes[document.topic_id], document.number): document
            for document in tx.all(Document, topic_id=list(codes))
        }
        self._names = {(row.language, row.role, row.letter): row.name for row in bundle.people}
        self._same_name = bundle.campaign.name == tx.settings.name
        self._people: dict[tuple[str, Role], dict[str, str]] = {}

    def person(self, language: str, role: Role, letter: str) -> str:
        """The id of whoever the letter stands for. An unknown one makes a person."""
        if not letter:
            return ""
        known = self._people.setdefault((language, role), {})
        if letter not in known:
            known[letter] = self._find(language, role, letter)
        return known[letter]

    def _find(self, language: str, role: Role, letter: str) -> str:
        """A letter that is taken here may be another project's, and then gets another."""
        tx = self.tx
        held = tx.find(Letter, language=language, role=role, letter=letter)
        if held and self._gave(held):
            return held.person_id
        imported = tx.count(Letter, person_id=tx.key("person", language, role, letter))
        if not (held or imported):
            return self._named(language, role, letter) or people.behind_letter(
                tx, language, role, letter
            )
        label = self._names.get((language, role.value, letter)) or letter
        return credit(tx, language, role, [label], lambda *_: False, ImportReport())[label]

    def _gave(self, held: Letter) -> bool:
        """Whether the bundle's work under a letter is that of the person who holds it here."""
        tx, bundle, own = self.tx, self._bundle, (held.language, held.letter)
        if held.person_id in self._people[held.language, held.role].values():
            return False
        kind = Kind.SUMMARY if held.role is Role.SUMMARIZER else Kind.GRADE
        stored = tx.by_id(Slot, owner=held.person_id, language=held.language, kind=kind)
        revisions = tx.all(Revision, slot_id=list(stored))
        texts = {
            it.text
            for it in bundle.summaries
            if (it.language, it.author) == own and it.kind == "model"
        }
        if held.role is Role.SUMMARIZER and texts and revisions:
            return any(revision.read(Summary).text in texts for revision in revisions)
        rows = [it for it in bundle.grades if (it.language, it.grader) == own]
        if held.role is Role.GRADER and rows and revisions:
            given = grouped(
                (stored[it.slot_id].subject, _values(it.read(Grade))) for it in revisions
            )
            same = [
                (row.grade, sorted(it.value for it in row.criteria)) in given[item.id]
                for row in rows
                if (item := self.summaries.get((row.topic, row.language, row.kind, row.author)))
                if item.id in given
            ]
            if same:
                return sum(same) >= 0.9 * len(same) and (len(same) > 4 or self._same_name)
        return self._same_name

    def _named(self, language: str, role: Role, letter: str) -> str:
        if not (name := self._names.get((language, role.value, letter))):
            return ""
        same = (each for each in self.tx.all(Person) if each.name.casefold() == name.casefold())
        person = next(same, Person(new_id(), name, active=False))
        if self.tx.find(Letter, language=language, role=role, person_id=person.id):
            return ""
        if not person.active:
            languages = tuple(dict.fromkeys((*person.languages, language)))
            roles = tuple(dict.fromkeys((*person.roles, role)))
            self.tx.put([Person(person.id, person.name, languages, roles, active=False)])
        self.tx.add([Letter(language, role, person.id, letter)])
        return person.id

    @cached_property
    def summaries(self) -> dict[tuple[str, str, str, str], Item]:
        """Once they are stored. Only those whose text here is the bundle's, which was judged."""
        held = {
            (peer.item.topic_id, code, peer.is_model, peer.author.casefold()): peer.item
            for code in {row.language for row in self._bundle.summaries}
            for peer in systems.peers(self.tx, code)
        }
        found = {}
        for row in self._bundle.summaries:
            author, is_model = row.author, row.kind == "model"
            if is_model:
                own = self.person(row.language, Role.SUMMARIZER, author)
                author = people.letters(self.tx, row.language, Role.SUMMARIZER)[own]
            item = held.get((self.topics[row.topic], row.language, is_model, author.casefold()))
            if item and item.text == row.text:
                found[row.topic, row.language, str(row.kind), row.author] = item
        return found


def _values(grade: Grade) -> tuple[Number | None, list[Number]]:
    return grade.overall, sorted(grade.criteria.values())
