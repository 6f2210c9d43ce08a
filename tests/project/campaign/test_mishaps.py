"""A whole campaign with everything that goes wrong in one, in a random order.

Every answer carries a mark of its own, and a ledger outside the app says who gave it, and to what.
MISHAP_SEEDS=200 runs more campaigns than the usual few.
"""

import os
import random
import re
import shutil
from collections import Counter
from dataclasses import dataclass, field, replace
from itertools import count

import pytest

from annotator.domain.bodies import Kind, Note
from annotator.domain.catalogue import Person, Sentence, System, SystemSummary, Topic
from annotator.domain.ids import new_id
from annotator.domain.study.settings import Quota, Role
from annotator.domain.tasks.grade import Grade
from annotator.domain.tasks.summary import Summary
from annotator.domain.tasks.translation import Translation
from annotator.domain.work import Revision, State, Stray
from annotator.project.campaign import assignments, queues
from annotator.project.exporting import export
from annotator.project.packets import merging, sending
from annotator.project.records import documents, people, settings, slots, systems, work
from annotator.project.records.handle import ORGANIZER, Project
from annotator.project.recovery import checking
from annotator.project.results import judgements
from annotator.project.translation import links
from annotator.store.transaction import Transaction
from tests import campaign
from tests.volunteers import held

MARK = re.compile(r"mark\d+x")
ROLES = [Role.TRANSLATOR, Role.SUMMARIZER, Role.GRADER]


def marks_in(path):
    with Project.open(path) as file, file.read() as tx:
        waiting = (r.body for stray in tx.all(Stray) for r in stray.revisions)
        return set(MARK.findall(" ".join([*tx.values(Revision, "body"), *waiting])))


@dataclass
class Volunteer:
    """A real person, who keeps one working file for each id that they are sent packets under."""

    number: int
    files: dict = field(default_factory=dict)
    typed: set = field(default_factory=set)

    def among(self, project):
        return next((p for p in people.everyone(project) if f"Name{self.number}x" in p.name), None)


class Campaign:
    def __init__(self, folder, rng):
        self.folder, self.rng, self.numbers = folder, rng, count()
        self.project = campaign.new_project(folder / "pilot.multiling")
        quota = Quota(summarizers=1, graders=2)
        settings.change(self.project, replace(self.project.settings, quota=quota))
        self.volunteers = [Volunteer(number) for number in range(4)]
        self.ledger = {}  # by mark: the volunteer, and the source and summary that they saw
        self.received = set()  # the marks that the organizer's present file was given
        self.copies, self.returns, self.imports = [], [], []
        self.add_topic()
        for _ in range(2):
            self.add_person()
        self.keep_a_copy()
        self.import_summaries()
        self.add_person()
        self.assign(release=True)
        for volunteer in self.volunteers:
            self.send(volunteer)

    def path(self, suffix=".multiling"):
        return self.folder / f"file{next(self.numbers)}{suffix}"

    def read(self, record, *by, **where):
        with self.project.read() as tx:
            return tx.all(record, *by, **where)

    def somebody(self):
        return self.rng.choice([p for p in people.everyone(self.project) if p.id != ORGANIZER])

    # The organizer

    def add_topic(self):
        if (number := len(self.read(Topic))) < 2:
            campaign.add_topic(self.project, "Wreck", [f"Story {number}\nMeaning 0 holds.\n"])

    def add_person(self):
        if new := [it for it in self.volunteers if not it.among(self.project)]:
            people.add(self.project, f"SecretName{new[0].number}x", ["en", "fr"], ROLES)

    def rename(self):
        person = self.somebody()
        people.update(self.project, replace(person, name=f"{person.name} Jr"))
        for system in self.read(System, "name")[:1]:
            systems.rename(self.project, system.id, f"{system.name}b")

    def take(self, *arguments):
        """An old file may be refused, as when it names a topic that a restored file lacks."""
        done = campaign.run("import", self.project.path, *arguments, check=False)
        assert not done.returncode or arguments in self.imports, done.stderr
        self.imports.append(arguments)

    def import_summaries(self):
        rows = ["topic,language,system,text"]
        for topic in self.read(Topic, "code"):
            for system in self.rng.sample(range(3), 2):
                text = self.rng.choice(["The same.", f"Text {next(self.numbers)}.\n\nMore.\n"])
                rows.append(f'{topic.code},en,Hidden{system}x,"{text}"')
        (path := self.path(".csv")).write_text("\n".join(rows))
        self.take(path, "--kind", "summaries")

    def import_again(self):
        self.take(*self.rng.choice(self.imports))

    def export(self):
        export.export(self.project, out := self.path(""), "bundle", export.Choices())
        data = b"".join(path.read_bytes() for path in out.rglob("*") if path.is_file())
        assert b"Secret" not in data
        before = self.counting()
        self.take(out)
        assert self.counting() == before

    def assign(self, release=None):
        release = self.rng.random() < 0.5 if release is None else release
        assignments.assign(self.project, release=release)

    def reassign(self):
        leaver = self.somebody()
        people.update(self.project, replace(leaver, active=False))
        self.assign()
        people.update(self.project, leaver)

    def correct_source(self, share_of_slips=0.4):
        old = [s for s in self.read(Sentence, "text", retired=False) if "Meaning" in s.text]
        sentence, same = self.rng.choice(old), self.rng.random() < share_of_slips
        text = f"Indeed: {sentence.text}" if same else f"Meaning {next(self.numbers)} holds."
        links.rewrite_source(self.project, [sentence.id], [text], same)

    def keep_a_copy(self):
        self.project.copy_to(path := self.path())
        self.copies.append((path, set(self.received)))

    def restore(self):
        copy, received = self.rng.choice(self.copies)
        self.keep_a_copy()
        self.project.close()
        shutil.copy(copy, path := self.path())
        self.project, self.received = Project.open(path), set(received)

    def send(self, volunteer=None):
        volunteer = volunteer or self.rng.choice(self.volunteers)
        if (person := volunteer.among(self.project)) not in sending.recipients(self.project):
            return
        sending.send(self.project, person, packet := self.path())
        data = packet.read_bytes()
        assert set(re.findall(rb"Name\d+x", data)) == {b"Name%dx" % volunteer.number}
        assert not re.search(rb"Hidden|SecretNote", data)
        for mark in re.findall(rb"SecretComment (\w+?x)", data):
            assert self.ledger[mark.decode()][0] is volunteer
        with Project.open(volunteer.files.setdefault(person.id, packet)) as working:
            [report] = merging.merge(working, [packet])
            assert not (report.refusal or report.outdated or report.damaged)

    def receive(self, paths=None):
        paths = paths or self.rng.sample(self.returns, min(len(self.returns), 3))
        for report in merging.merge(self.project, paths):
            assert not (report.refusal or report.damaged), report
        for path in paths:
            self.received |= self.own_marks(path)

    def own_marks(self, path):
        with Project.open(path) as file, file.read() as tx:
            return set(MARK.findall(" ".join(tx.values(Revision, "body", author=file.owner))))

    def adopt(self):
        merging.adopt(self.project)

    # The volunteers

    def work(self):
        volunteer = self.rng.choice([it for it in self.volunteers if it.files])
        self.answer(volunteer, self.rng.choice([*volunteer.files.values()]), 4)
        if self.rng.random() < 0.6:
            self.receive(self.returns[-1:])

    def answer(self, volunteer, path, most):
        with Project.open(path) as packet:
            with packet.write() as tx:
                person = tx.get(Person, packet.owner)
                texts = {
                    it.slot.id: it.text for it in queues.items(packet, person.id, Kind.GRADE, "en")
                }
                tasks = [
                    s for s in held(packet, person) if s.kind is not Kind.GRADE or s.id in texts
                ]
                tasks.sort(key=lambda slot: (slot.state is State.DONE, self.rng.random()))
                for slot in tasks[:most]:
                    volunteer.typed.add(mark := f"mark{next(self.numbers)}x")
                    seen = meaning(packet, slot.topic_id)
                    self.ledger[mark] = volunteer, seen, texts.get(slot.id)
                    body = {Kind.TRANSLATION: Translation(mark), Kind.SUMMARY: Summary(mark)}.get(
                        slot.kind, Grade(self.rng.randint(1, 5), comment=f"SecretComment {mark}")
                    )
                    work.submit(packet, slot, body, person.id)
                note = slots.personal_slot(Kind.NOTE, person.id, "en")
                work.submit(packet, note, Note("SecretNote"), person.id)
            if self.rng.random() < 0.3:  # they send the working file itself
                packet.copy_to(returned := self.path())
            else:
                sending.send_back(packet, returned := self.path())
                assert b"SecretNote" not in returned.read_bytes()
        self.returns.append(returned)

    # What must hold after every step

    def counting(self):
        with self.project.read() as tx:
            grades = [it for code in ("en", "fr") for it in judgements.grades(tx, code)]
            return grades, [it for code in ("en", "fr") for it in systems.peers(tx, code)]

    def check(self):
        assert self.received <= marks_in(self.project.path)
        assert b"SecretNote" not in self.project.path.read_bytes()
        grades, peers = self.counting()
        names = {person.id: person.name for person in self.read(Person)}
        marked = [(it.grade.comment, it.peer.item, it) for it in grades]
        marked += [(peer.item.text, peer.item, None) for peer in peers]
        marks = Counter()
        for words, item, given in marked:
            for mark in MARK.findall(words):
                marks[mark] += 1
                volunteer, source, summary = self.ledger[mark]
                assert source == meaning(self.project, item.topic_id)
                if given:
                    assert summary == " ".join(item.text.split())
                    assert f"Name{volunteer.number}x" in names[given.grader_id]
        assert set(marks.values()) <= {1}
        once = Counter((it.peer.item.id, names[it.grader_id].split()[0]) for it in grades)
        assert set(once.values()) <= {1}

    def finish(self):
        """With every file in, nothing that anybody typed is missing, and more changes nothing."""
        files = [path for it in self.volunteers for path in it.files.values()]
        for volunteer in self.volunteers:
            assert volunteer.typed <= {
                m for path in volunteer.files.values() for m in marks_in(path)
            }
        self.receive(files)
        self.adopt()
        self.check()
        assert self.received == self.ledger.keys()
        before = self.counting()
        self.receive(self.rng.sample(self.returns + files, len(self.returns + files)))
        self.adopt()
        assert self.counting() == before
        self.last_round()
        assert not [
            fault for p in (self.project.path, *files) for fault in checking.check(p).faults
        ]

    def last_round(self):
        """Whatever has happened, the grading can still be finished, and then it counts."""
        self.import_summaries()
        self.assign(release=True)
        wanted = set()
        for volunteer in self.volunteers:
            if (person := volunteer.among(self.project)) in sending.recipients(self.project):
                self.send(volunteer)
                self.answer(volunteer, volunteer.files[person.id], None)
                self.receive(self.returns[-1:])
                made = {it.item_id for it in self.read(SystemSummary)}
                own = {slot.subject for slot in held(self.project, person, Kind.GRADE)}
                wanted |= {(id, person.id) for id in own & made}
        self.check()
        assert wanted
        assert wanted <= {(it.peer.item.id, it.grader_id) for it in self.counting()[0]}
        self.correct_source(share_of_slips=0)
        self.check()


def meaning(project, topic_id):
    text = " ".join(reading.text for _, reading in documents.read_topic(project, topic_id, "en"))
    return re.findall(r"Story \d|Meaning \d+", text)


STEPS = {
    Campaign.work: 9,
    Campaign.send: 6,
    Campaign.assign: 3,
    Campaign.receive: 2,
    Campaign.restore: 2,
    Campaign.adopt: 2,
    Campaign.import_again: 2,
    Campaign.add_topic: 2,
    Campaign.add_person: 2,
    Campaign.import_summaries: 1,
    Campaign.keep_a_copy: 1,
    Campaign.rename: 1,
    Campaign.reassign: 1,
    Campaign.correct_source: 1,
    Campaign.export: 1,
}


@pytest.mark.parametrize("seed", range(int(os.environ.get("MISHAP_SEEDS", 2))))
def test_no_answer_is_lost_counts_twice_or_gets_out(tmp_path, monkeypatch, seed):
    rng, ids = random.Random(seed), random.Random(seed)
    monkeypatch.setattr("secrets.token_hex", lambda size: ids.randbytes(size).hex())
    if seed % 2:  # the first release gave a repeated step new ids
        monkeypatch.setattr(Transaction, "free_key", lambda *_: new_id())
    run = Campaign(tmp_path, rng)
    try:
        steps = list(Counter(STEPS).elements())
        for step in rng.sample(steps, len(steps)):
            print(step.__name__)
            step(run)
            run.check()
        run.finish()
    finally:
        run.project.close()
