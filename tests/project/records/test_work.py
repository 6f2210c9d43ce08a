import threading
import time
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

from annotator.domain.bodies import Kind
from annotator.domain.tasks.grade import Grade
from annotator.domain.work import Answer, Slot, State
from annotator.project.records import people, work
from annotator.project.records.handle import ORGANIZER, Project
from annotator.store.database import LOCK_WAIT_SECONDS
from tests.campaign import add_system, add_topic, answer_slot, grade, new_project


def test_a_field_left_at_its_default_makes_no_fork():
    [written] = Answer(slot := Slot("s", Kind.GRADE)).revised(Grade(4), "a", submitted=True).heads
    answer = Answer.of(slot, [written, replace(written, id="older", body='{"overall":4}')])

    assert answer.state is State.DONE
    assert answer.holds(Grade(4))


def test_an_import_corrects_an_import_but_never_undoes_a_persons_change(tmp_path):
    with new_project(tmp_path / "p.multiling") as project, project.write() as tx:
        item = add_system(project, "S", add_topic(project)[0], "en", "Text.")
        slot = answer_slot(tx, item, ORGANIZER)
        added = [work.import_answers(tx, [(slot, Grade(value))]) for value in (3, 3, 5, 3)]
        assert (added, work.load(project, slot).read(Grade)) == ([1, 0, 1, 0], Grade(5))

        grade(project, item, 1)
        assert work.import_answers(tx, [(slot, Grade(3))]) == 0
        assert work.load(project, slot).holds(Grade(1))


def test_a_change_waits_for_a_slow_reader_of_the_apps_own(tmp_path):
    reading = threading.Event()

    def read_slowly():
        with Project.open(project.path) as other, other.read() as tx:
            assert tx.settings.name == "p"
            reading.set()
            time.sleep(2 * LOCK_WAIT_SECONDS)

    with new_project(tmp_path / "p.multiling") as project, ThreadPoolExecutor() as pool:
        job = pool.submit(read_slowly)
        assert reading.wait(30)
        people.add(project, "Newcomer")
        job.result()
        assert len(people.everyone(project)) == 2
