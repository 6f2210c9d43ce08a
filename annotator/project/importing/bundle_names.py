"""Finds the project's topics, documents, summaries and people that a bundle names."""

from functools import cached_property

from annotator.domain.catalogue import Document, Item, Letter, Person
from annotator.domain.ids import new_id
from annotator.domain.settings import Role
from annotator.formats.bundle.rows import Bundle
from annotator.project.importing.names import Topics
from annotator.project.records import people, systems
from annotator.project.records.people import public_letters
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
        self._people: dict[tuple[str, Role], dict[str, str]] = {}

    def person(self, language: str, role: Role, letter: str) -> str:
        """The id of whoever has the letter here. An unknown one makes a person."""
        if not letter:
            return ""
        if (language, role) not in self._people:
            held = public_letters(self.tx, language, role)
            self._people[language, role] = {own: id for id, own in held.items()}
        known = self._people[language, role]
        if letter not in known:
            named = self._named(language, role, letter)
            known[letter] = named or people.behind_letter(self.tx, language, role, letter)
        return known[letter]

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
