"""Shows who would get what, and then shares the work out."""

from typing import Any

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QDialogButtonBox, QLineEdit, QWidget

from annotator.domain.bodies import Kind
from annotator.domain.languages import language_name
from annotator.domain.progress import Progress
from annotator.domain.study.settings import Role
from annotator.domain.tables import Table
from annotator.domain.tasks.registry import TASK_TYPES, roles_in
from annotator.gui.dialogs.campaign.send import send_everyone
from annotator.gui.dialogs.setup.settings import edit_settings
from annotator.gui.session import jobs
from annotator.gui.session.session import Session
from annotator.gui.widgets.dialog import Dialog
from annotator.gui.widgets.lines import Lines
from annotator.gui.widgets.notices import Banner
from annotator.gui.widgets.numbers import QuotaFields
from annotator.gui.widgets.parts import Choice, button, check_box, column, label, named, row
from annotator.gui.widgets.table import TableView
from annotator.gui.widgets.ticks import TickList
from annotator.project.campaign import assignments, extras, quotas
from annotator.project.campaign.planning import MODELS_IN, AssignmentPlan
from annotator.project.records import people
from annotator.project.records.handle import Project
from annotator.project.topics import topics


class _Newcomers(QWidget):
    """Adds people by their names alone."""

    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session, settings = session, session.settings
        self.names = named(QLineEdit(placeholderText="Name, name, …"), "Names")
        self._role = Choice("Role", {role: f"as {role}s" for role in roles_in(settings.work)})
        self._language = Choice("Language")
        self._offer_languages()
        self._role.currentIndexChanged.connect(self._offer_languages)
        self.add = button("Add people", self._add)
        self.setLayout(row((self.names, 1), self._role, self._language, self.add))
        self._role.setHidden(self._role.count() < 2)
        self._language.setHidden(len(settings.languages) < 2)

    def _offer_languages(self) -> None:
        """Those in which the role has work."""
        settings = self._session.settings
        translates = self._role.value in (Role.TRANSLATOR, Role.REVIEWER)
        codes = (translates and settings.targets) or settings.languages
        languages = {code: f"in {language_name(code)}" for code in codes}
        # Nobody is taken to read every language unless the organizer says so.
        chosen = self._language.value if self._language.count() else next(iter(codes), "")
        self._language.offer(languages | {"": "in every language"}, chosen)

    def _add(self) -> None:
        codes = [self._language.value] if self._language.value else self._session.settings.languages
        if self.names.text().strip() and self._role.value:
            self._session.do(people.enlist, self.names.text(), codes, Role(self._role.value))
            self.names.clear()


class AssignDialog(Dialog):
    def __init__(self, parent: QWidget, session: Session) -> None:
        super().__init__(parent, "Assign work", (135, 36))
        self._session, self.sends = session, False
        self._changes_something = False
        work = [kind for kind in TASK_TYPES if kind in session.settings.work]
        self._stages = {kind: check_box(TASK_TYPES[kind].stage, True) for kind in work}
        self._quota, self._newcomers = QuotaFields(session.settings.quota), _Newcomers(session)
        opened = [topic for topic in topics.all_topics(session.project) if topic.opened]
        mixed = len({topic.language for topic in opened}) > 1
        labels = {it.id: f"{language_name(it.language)}: " * mixed + it.label for it in opened}
        self._topics = TickList("Topics", labels, labels)
        self._summary, self._left_title = label(role="strong"), label("Left for later", "strong")
        self._changes, self._left = TableView("Who gets what"), Lines("Left for later")
        self._questions, self._note = Banner(), label(role="muted", wrap=True)
        self._release = check_box("Release grading before the model summaries are in")
        self._release.hide()
        self._job, self._sizing = jobs.Background(self), jobs.Background(self)
        self._finding = label(wrap=True)
        self._job.failed.connect(lambda message: self.problem.say(message, role="error"))
        shown = column(
            self._newcomers,
            self._questions,
            self._summary,
            (self._changes, 5),
            self._note,
            self._left_title,
            (self._left, 2),
            self._release,
        )
        self.fill(
            row(*self._stages.values(), ..., spacing=14),
            (
                row(
                    (column(self._quota, self._finding, (self._topics, 1)), 1),
                    (shown, 2),
                    spacing=18,
                ),
                1,
            ),
            primary="Assign",
            on_accept=self._assign,
        )
        self._send = button("Assign and send…", self._assign_and_send)
        self.buttons.addButton(self._send, QDialogButtonBox.ButtonRole.ActionRole)
        for box in self._stages.values():
            box.setHidden(len(work) < 2)
            box.toggled.connect(self._plan)
        for signal in (self._quota.changed, self._topics.changed, session.changed):
            signal.connect(self._plan)
        self._release.toggled.connect(self._plan)
        self._newcomers.names.textChanged.connect(self._enable)
        self.finished.connect(self._job.cancel)
        self.finished.connect(self._sizing.cancel)
        self.finished.connect(lambda: session.changed.disconnect(self._plan))
        self._quota.show_only(quotas.in_play(work))
        self._newcomers.names.setFocus()
        self._plan()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        enter = event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter)
        if enter and self._newcomers.names.hasFocus():
            self._newcomers.add.click()
        else:
            super().keyPressEvent(event)

    def _choices(self) -> dict[str, Any]:
        kinds = [kind for kind, box in self._stages.items() if box.isChecked()]
        chosen = self._topics.ticked()
        return {
            "kinds": kinds if chosen else [],
            "topics": chosen,
            "quota": self._quota.quota,
            "release": self._release.isChecked(),
        }

    def _plan(self) -> None:
        choices = self._choices()

        def plan(project: Project, progress: Progress) -> tuple[AssignmentPlan, Table]:
            planned = assignments.preview(project, progress=progress, **choices)
            return planned, assignments.changes(project, planned)

        self._summary.setText("Working it out…")
        self._changes_something = False
        self._enable()
        self._job.start(self._session.bound(plan), lambda found: self._show(*found))

    def _enable(self) -> None:
        has_newcomers = bool(self._newcomers.names.text().strip() and self._topics.ticked())
        for each in (self.primary, self._send):
            each.setEnabled(self._changes_something or has_newcomers)

    def _size_up(self) -> None:
        quota = self._quota.quota

        def finding(project: Project, progress: Progress) -> str:
            from annotator.project.campaign import study_size

            return study_size.finding(project, progress, quota=quota)

        self._sizing.start(self._session.bound(finding), self._finding.setText)

    def _show(self, plan: AssignmentPlan, changes: Table) -> None:
        self._summary.setText("Who gets what" if changes.rows else "Nothing can be given out now.")
        self._changes.show_table(changes, stretch=3)
        grades = any(share.task.kind is Kind.GRADE for share in plan.given)
        self._finding.setVisible(grades)
        if grades:
            self._size_up()
        controls = self._quota.quota.controls
        notes = (
            changes.note * bool(changes.rows),
            extras.controls_in_words(controls) if controls else "",
        )
        self._note.setText(" ".join(filter(None, notes)))
        kept = self._session.settings.quota.controls
        self._changes_something = bool(changes.rows) or controls != kept
        self._enable()
        lacking = assignments.lacks_questions(self._session.settings, plan)
        offer = ("Write questions…", lambda: edit_settings(self, self._session, "Questions"))
        self._questions.say(assignments.NO_QUESTIONS * lacking, offer, role="info")
        lines = [(str(line), "warning", "warn") for line in (*plan.shortages, *plan.cautions)]
        self._left.show_lines(lines + [(str(gap), "stale", "muted") for gap in plan.waiting])
        held_back = any(gap.until == MODELS_IN for gap in plan.waiting)
        self._release.setVisible(held_back or self._release.isChecked())
        for part in (self._left_title, self._left):
            part.setVisible(self._left.count() > 0)

    def _assign(self) -> None:
        self._newcomers.add.click()  # for names that were typed, but not yet added
        choices = self._choices()
        self._session.run(
            "Assigning", lambda own, tell: assignments.assign(own, progress=tell, **choices)
        )

    def _assign_and_send(self) -> None:
        self.accept()
        self.sends = self.result() == self.DialogCode.Accepted


def assign_work(parent: QWidget, session: Session) -> None:
    session.settle()
    dialog = AssignDialog(parent, session)
    if dialog.ask():
        session.told.emit("Assigned." if dialog.sends else "Assigned. Send packets next.")
        if dialog.sends:
            send_everyone(parent, session)
