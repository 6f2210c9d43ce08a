"""The people, what each of them holds, and moving work between them."""

import datetime
from dataclasses import replace

from PySide6.QtWidgets import QCheckBox, QGridLayout, QLineEdit, QWidget

from annotator.domain.catalogue import Person
from annotator.domain.errors import AnnotatorError, Cancelled
from annotator.domain.grouping import grouped
from annotator.domain.ids import new_id
from annotator.domain.languages import language_name
from annotator.domain.study.scales import LARGEST
from annotator.domain.study.settings import Role
from annotator.domain.tables import Table
from annotator.domain.tasks.registry import TASK_TYPES, roles_in
from annotator.domain.wording import counted
from annotator.gui.dialogs.campaign.send import send_one
from annotator.gui.panes.overview.parts import OverviewTab
from annotator.gui.platform import file_dialogs, messages
from annotator.gui.session.session import Session
from annotator.gui.widgets.dialog import Dialog, form
from annotator.gui.widgets.encodings import decoded
from annotator.gui.widgets.numbers import number
from annotator.gui.widgets.parts import (
    Choice,
    ElidedLabel,
    button,
    check_box,
    column,
    label,
    panel,
    row,
    side_by_side,
)
from annotator.gui.widgets.table import TableView
from annotator.project.campaign import assignments
from annotator.project.campaign.assignments import Batch
from annotator.project.campaign.overview import TeamStatus, tasks_left
from annotator.project.campaign.tallies import Tally
from annotator.project.records import consents, people
from annotator.project.records.handle import ORGANIZER
from annotator.project.records.labels import tasks_in_words

_TABLES = "Tables (*.csv *.tsv *.txt *.xlsx *.xls *.ods)"
_ROLES = {
    Role.TRANSLATOR: "translates documents",
    Role.REVIEWER: "checks other people's translations",
    Role.SUMMARIZER: "writes model summaries",
    Role.GRADER: "answers questions about summaries",
    Role.JUDGE: "arranges sentences and judges their order",
}
_COLUMNS = ("Name", "Packet sent", "Latest work", "Left to do")
_JOB_COLUMNS = ("Stage", "Language", "Done", "Work")


class PeopleTab(OverviewTab):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session = session
        self._campaign = TeamStatus()
        self._people: list[Person] = []
        self._batches: list[Batch] = []
        self._chosen = ""
        self._table, self._work = TableView("People"), TableView("Their work")
        for table in (self._table, self._work):
            table.horizontalHeader().setStretchLastSection(True)
        self._inactive = QCheckBox("Show inactive people")
        self._name, self._stages = ElidedLabel(role="heading"), label(role="muted", wrap=True)
        self._send, self._move = (
            button("Send…", self._send_one),
            button("Reassign…", self._reassign),
        )
        self._inactive.toggled.connect(lambda: self.show_campaign(self._campaign))
        self._table.moved.connect(self._show_person)
        self._table.doubleClicked.connect(messages.guarded(self._edit))
        self._work.moved.connect(self._show_batch)
        add = button("Add a person…", lambda: self._edit(Person(new_id(), "")))
        tip = "A CSV or Excel table with the columns name, languages and roles"
        left = column(
            row(add, button("Import a table…", self._import, tip=tip), ...),
            (self._table, 1),
            self._inactive,
        )
        head = row((self._name, 1), button("Edit…", self._edit), self._send)
        self._removal = button("Remove person…", self._remove)
        foot = row(self._removal, ..., self._move)
        right = column(head, self._stages, (self._work, 1), foot)
        self.fill(column(side_by_side((panel(left), 5), (panel(right), 4))))

    def show_campaign(self, campaign: TeamStatus) -> None:
        self._campaign, chosen = campaign, self._chosen
        busy = {batch.person_id for batch in campaign.batches if not batch.finished}
        everyone = self._inactive.isChecked()
        self._people = [p for p in campaign.people if p.active or p.id in busy or everyone]
        batches = grouped((batch.person_id, batch) for batch in campaign.batches)
        rows = tuple(self._row(person, batches.get(person.id, [])) for person in self._people)
        self._table.show_table(Table("People", _COLUMNS, rows))
        self._inactive.setVisible(not all(person.active for person in campaign.people))
        if ids := [person.id for person in self._people]:
            self._table.select_row(ids.index(chosen) if chosen in ids else 0)
        self.explain(False, "", "")
        self._show_person()

    def _row(self, person: Person, batches: list[Batch]) -> tuple[str, ...]:
        left = tasks_in_words(tasks_left(batches)) or (
            "Finished" if batches else "Nothing assigned"
        )
        times = (self._campaign.sent.get(person.id), self._campaign.worked.get(person.id))
        name = person.name + " (inactive)" * (not person.active)
        return name, *map(_day, times), left

    def _person(self) -> Person | None:
        at = self._table.current_row()
        return None if at is None else self._people[at]

    def _show_person(self) -> None:
        if not (person := self._person()):
            return
        self._chosen, own = person.id, self._campaign.by_person.get(person.id, {})
        self._name.setText(person.name)
        stages = (
            f"{own[kind].done:,} of {counted(own[kind].total, task_type.answer)}"
            for kind, task_type in TASK_TYPES.items()
            if kind in own
        )
        _, languages, roles = people.described(person)
        able = f"{roles.capitalize()} in {languages}" if languages and roles else people.NEEDS
        if person.id == ORGANIZER and not roles:
            able = "Can work in any pane without being assigned."
        if accepted := consents.on_record(self._session.project).get(person.id):
            able += f"\nConsent: {accepted}"
        elif self._session.settings.consent and person.id != ORGANIZER:
            able += "\nConsent: none received yet"
        self._removal.setEnabled(person.id != ORGANIZER)
        self._stages.setText(f"{able}\n{' · '.join(stages)}".strip())
        batches = (batch for batch in self._campaign.batches if batch.person_id == person.id)
        self._batches = sorted(
            batches, key=lambda batch: (batch.finished, list(TASK_TYPES).index(batch.kind))
        )
        rows = tuple(
            (
                TASK_TYPES[j.kind].stage,
                language_name(j.language),
                str(Tally(j.done, j.total)),
                j.label,
            )
            for j in self._batches
        )
        self._work.show_table(Table(person.name, _JOB_COLUMNS, rows))
        if rows:
            self._work.select_row(0)
        self._work.horizontalHeader().setVisible(bool(rows))
        self._send.setEnabled(bool(rows))
        self._show_batch()

    def _batch(self) -> Batch | None:
        at = self._work.current_row()
        return None if at is None else self._batches[at]

    def _show_batch(self) -> None:
        batch = self._batch()
        self._move.setEnabled(batch is not None and not batch.finished)

    def _edit(self, person: Person | None = None) -> None:
        person = person or self._person()
        if person and (dialog := _PersonDialog(self, self._session, person)).ask():
            self._chosen = dialog.saved.id

    def _remove(self) -> None:
        person = self._person()
        if person and messages.confirm(self, f"Remove {person.name} from the project?", "Remove"):
            self._session.do(people.remove, person)
            if self._session.person_id == person.id:
                self._session.work_as(ORGANIZER)

    def _import(self) -> None:
        if path := file_dialogs.pick_one(self, "People: name, languages, roles", _TABLES):

            def bring_in(encoding: str) -> str:
                return self._session.run(
                    "Importing", lambda own, _: people.import_people(own, [path], encoding)
                )

            messages.inform(self, decoded(self, bring_in))

    def _send_one(self) -> None:
        if person := self._person():
            send_one(self, self._session, person)

    def _reassign(self) -> None:
        if not (batch := self._batch()):
            return
        session = self._session
        able = session.run("Looking", lambda own, _: assignments.successors(own, batch))
        if not able:
            raise AnnotatorError(
                f"Nobody else may take {batch.label}. Add a person with that role in "
                f"{language_name(batch.language)} who has had no hand in it."
            )
        whom = Choice("Give it to", {person.id: person.name for person in able})
        dialog = Dialog(self, "Reassign")
        advice = (
            f"{batch.label}\n\nWhat is finished stays. Send both people a new packet afterwards."
        )
        dialog.fill(label(advice, wrap=True), form(("Give it to", whom)), primary="Reassign")
        if dialog.ask():
            taker = whom.value
            if left := session.run(
                "Moving", lambda own, _: assignments.reassign(own, batch, taker)
            ):
                stay = (
                    f"{counted(left, 'task')} stayed: that person wrote them, or has them already."
                )
                messages.inform(self, stay)


class _PersonDialog(Dialog):
    def __init__(self, parent: QWidget, session: Session, person: Person) -> None:
        super().__init__(parent, "Edit person" if person.name else "Add a person")
        self._session, self._person = session, person
        self._name = QLineEdit(person.name)
        self._cap = number("Most summaries", person.cap, LARGEST, "As the project allows")
        only = not person.name and len(session.settings.languages) == 1
        self._languages = {
            code: check_box(language_name(code), only or code in person.languages)
            for code in session.settings.languages
        }
        self._roles = {
            role: check_box(f"{role.capitalize()}: {does}", role in person.roles)
            for role, does in _ROLES.items()
            if role in (*roles_in(session.settings.work), *person.roles)
        }
        if not person.name and len(self._roles) == 1:
            next(iter(self._roles.values())).setChecked(True)
        self._active = check_box("Takes part", person.active)
        fields = form(
            ("Name", self._name),
            ("Languages", _boxes(list(self._languages.values()), 3)),
            ("Roles", _boxes(list(self._roles.values()), 1)),
            ("Most summaries", self._cap),
        )
        advice = "Untick it if they drop out. The next assignment frees their unfinished work."
        leaving = (self._active, label(advice, "muted", wrap=True)) if person.name else ()
        self.fill(fields, *leaving, primary="Keep" if person.name else "Add", on_accept=self._save)

    def _save(self) -> None:
        person = replace(
            self._person,
            name=self._name.text(),
            languages=tuple(code for code, box in self._languages.items() if box.isChecked()),
            roles=tuple(role for role, box in self._roles.items() if box.isChecked()),
            active=self._active.isChecked(),
            cap=self._cap.value(),
        )
        idle = person.active and person.id != ORGANIZER and not (person.languages and person.roles)
        question = f"{people.NEEDS} Go on without?"
        if (
            idle
            and person.name.strip()
            and not messages.confirm(self, question, "Go on", "Go back")
        ):
            raise Cancelled
        self.saved = self._session.do(people.update, person)


def _day(time: str | None) -> str:
    return str(datetime.datetime.fromisoformat(time).astimezone().date()) if time else "–"


def _boxes(boxes: list[QCheckBox], across: int) -> QWidget:
    grid = QGridLayout()
    grid.setContentsMargins(0, 0, 0, 8)
    for at, box in enumerate(boxes):
        grid.addWidget(box, *divmod(at, across))
    for place in range(across):
        grid.setColumnStretch(place, 1)
    return panel(grid)
