"""Adding the built-in systems, and renaming a system."""

from functools import partial

from PySide6.QtWidgets import QCheckBox, QLineEdit, QWidget

from annotator.baselines.summarizers import SUMMARIZERS
from annotator.domain.errors import AnnotatorError
from annotator.domain.progress import Progress
from annotator.gui.platform import messages
from annotator.gui.session.session import Session
from annotator.gui.widgets.dialog import Dialog, form
from annotator.gui.widgets.parts import Choice, column, label
from annotator.project.records import systems
from annotator.project.records.handle import Project
from annotator.project.scoring import baselines
from annotator.project.vectors import installed_vectors


def add_built_in(parent: QWidget, session: Session) -> None:
    dialog, boxes, parts = Dialog(parent, "Add built-in systems", (72, 0)), {}, []
    has_vectors = any(map(installed_vectors.has_vectors, session.settings.languages))
    for name, summarizer in SUMMARIZERS.items():
        usable = has_vectors or not summarizer.needs_vectors
        boxes[name] = QCheckBox(summarizer.label)
        boxes[name].setEnabled(usable)
        boxes[name].setChecked(name == "centroid")
        lacking = "" if usable else " It needs word vectors: see Tools > Word vectors."
        about = label(summarizer.explanation + lacking, "muted", wrap=True)
        about.setIndent(about.fontMetrics().height() + 2)
        parts.append(column(boxes[name], about, spacing=0))
    replace = QCheckBox("Also replace their earlier summaries that have grades")
    outcome: list[baselines.Added] = []

    def job(names: list[str], graded: bool, project: Project, progress: Progress) -> None:
        outcome.append(baselines.add_systems(project, names, None, progress, replace_graded=graded))

    def add() -> None:
        if not (names := [name for name, box in boxes.items() if box.isChecked()]):
            raise AnnotatorError("Tick at least one system.")
        session.run("Summarizing", partial(job, names, replace.isChecked()))

    lead = label(
        "Each summarizes every open topic, in every language that is translated.", wrap=True
    )
    dialog.fill(lead, *parts, replace, primary="Add", on_accept=add)
    if dialog.ask():
        messages.inform(parent, "\n\n".join([str(outcome[0]), *outcome[0].warnings]))


def rename(parent: QWidget, session: Session) -> None:
    if not (known := systems.all_systems(session.project)):
        raise AnnotatorError("The project has no systems yet.")
    dialog = Dialog(parent, "Rename a system")
    system, name = Choice("System", {s.id: s.name for s in known}), QLineEdit()
    system.activated.connect(lambda: name.setText(system.currentText()))
    name.setText(system.currentText())
    dialog.fill(
        form(("System", system), ("New name", name)),
        label(
            "Its grades and scores stay. Later imports must use the new name.", "muted", wrap=True
        ),
        primary="Rename",
        on_accept=lambda: session.do(systems.rename, system.value, name.text()),
    )
    dialog.ask()
