"""However returns are delivered, the organizer ends with the same state and every text."""

import random
import shutil
from dataclasses import replace

import pytest

from annotator.domain.bodies import Kind
from annotator.domain.catalogue import Document, Sentence
from annotator.domain.tasks.review import Review
from annotator.domain.tasks.summary import Summary
from annotator.domain.tasks.translation import Translation
from annotator.domain.work import Draft, Revision
from annotator.project.campaign import assignments
from annotator.project.packets import merging
from annotator.project.records import documents, people, work
from annotator.project.records.handle import Project
from annotator.project.recovery import unsaved_edits
from annotator.project.translation import links
from tests import campaign
from tests.volunteers import held, hire, packet_for, work_in


class Campaign:
    def __init__(self, project, rng):
        self.project, self.rng = project, rng
        self.count, self.texts, self.returns = 0, set(), []
        self.laptops = {}  # each person's two working files
        campaign.add_topic(project)
        self.people = hire(project, "translator", 3, ("fr", "en"), ["reviewer", "summarizer"])
        assignments.assign(project)
        for person in self.people:
            self.laptops[person] = [packet_for(project, person, self.name()) for _ in range(2)]

    def name(self):
        self.count += 1
        return f"file{self.count}"

    def copy(self, path):
        shutil.copy(path, copied := path.with_name(f"{self.name()}.multiling"))
        return copied

    def laptop(self):
        person = self.rng.choice(self.people)
        return person, self.rng.choice(self.laptops[person])

    def write(self):
        person, path = self.laptop()
        with Project.open(path) as packet, packet.write():
            unsaved_edits.save(packet, unsaved_edits.kept(packet))
            slots = held(packet, person)
            for slot in self.rng.sample(slots, min(len(slots), 4)):
                self.texts.add(text := f"«{self.name()} نص»")
                body = {Kind.TRANSLATION: Translation(text), Kind.SUMMARY: Summary(text)}.get(
                    slot.kind, Review("returned", text)
                )
                how = self.rng.choice(["submitted", "submitted", "left", "draft"])
                clock = f"{self.rng.randint(1970, 2099)}-01-01T00:00:00+00:00"
                answer = work.load(packet, slot).revised(
                    body, person.id, submitted=how == "submitted", time=clock
                )
                work.save(packet, [work.Edit(slot, answer.heads[0], draft=how == "draft")])

    def send_back(self):
        self.returns.append(self.copy(self.laptop()[1]))
        if self.rng.random() < 0.5:
            merge(self.project.path, self.returns[-1:])

    def update(self):
        person, path = self.laptop()
        merge(path, [packet_for(self.project, person, self.name())])

    def sync(self):
        first, second = self.rng.sample(self.laptops[self.laptop()[0]], 2)
        merge(first, [second])

    def fix_source(self):
        with self.project.read() as tx:
            document = self.rng.choice(tx.all(Document, "number"))
            sentences = documents.sentences_of(tx, document.id)
            at = self.rng.randrange(len(sentences))
            old = [sentence.id for sentence in sentences[at : at + self.rng.randint(1, 2)]]
            rows = campaign.row_slots(self.project, document, "fr")
        # Rows are joined only once their forks are settled.
        old = old[:1] if any(slot.state == "forked" for slot in rows) else old
        new = [f"Source {self.name()}." for _ in range(self.rng.randint(1, 2))]
        links.rewrite_source(self.project, old, new)

    def drop_out(self):
        person = self.rng.choice(self.people)
        people.update(self.project, replace(person, active=False))
        assignments.assign(self.project)
        people.update(self.project, person)

    def damaged(self):
        """A return that was cut short, or had a byte of its work changed, on the way."""
        path = self.copy(self.rng.choice(self.returns))
        data = bytearray(path.read_bytes())
        if self.rng.random() < 0.4:
            del data[self.rng.randrange(len(data)) :]
        elif (at := data.find("نص".encode())) > 0:
            data[at + self.rng.randrange(-120, 4)] ^= 1 << self.rng.randrange(8)
        path.write_bytes(data)
        return path


def merge(path, others, sound=True):
    with Project.open(path) as project:
        receipts = merging.merge(project, others)
    if sound:
        assert not any(r.refusal or r.damaged or r.foreign for r in receipts), receipts


@pytest.mark.parametrize("seed", range(5))
def test_any_delivery_reaches_the_same_state_and_loses_no_text(tmp_path, seed):
    rng = random.Random(seed)
    with campaign.new_project(tmp_path / "pilot.multiling") as project:
        run = Campaign(project, rng)
        steps = [run.write] * 9 + [run.send_back] * 4 + [run.update] * 3
        steps += [run.sync, run.fix_source, run.drop_out] * 2
        for step in rng.sample(steps, len(steps)):
            step()
        laptops = [path for pair in run.laptops.values() for path in pair]
        run.returns += laptops
        damaged = [run.damaged() for _ in range(3)]
        twin = run.copy(project.path)
        merge(project.path, run.returns)
        post = [*run.returns, *rng.choices(run.returns, k=3), *damaged]
        rng.shuffle(post)
        for start in range(0, len(post), 6):
            merge(twin, post[start : start + 6], sound=False)
        assert work_in(twin) == work_in(project.path)
        with project.read() as tx:
            bodies = "".join(tx.values(Revision, "body"))
        assert run.texts
        assert [text for text in run.texts if text not in bodies] == []

        # Whatever each laptop has been through, a new packet and a sync make the two agree.
        person = rng.choice(run.people)
        (first, second), newest = run.laptops[person], packet_for(project, person, run.name())
        merge(first, [newest, second])
        merge(second, [first, newest])
        assert contents(first) == contents(second)


def contents(path):
    with Project.open(path) as packet:
        unsaved_edits.save(packet, unsaved_edits.kept(packet))
        with packet.read() as tx:
            assert not tx.count(Draft)
            sentences = set(tx.all(Sentence))
    return work_in(path), sentences
