"""Starting a project, or the sample."""

from pathlib import Path

from PySide6.QtWidgets import QLineEdit

from annotator.domain import designs
from annotator.domain.errors import AnnotatorError, Cancelled
from annotator.domain.folders import SUFFIX
from annotator.domain.languages import MULTILING_LANGUAGES
from annotator.domain.progress import Progress
from annotator.gui.platform import file_dialogs
from annotator.gui.session import jobs
from annotator.gui.session.session import Place
from annotator.gui.widgets.dialog import Dialog, form
from annotator.gui.widgets.language_choice import LanguageChoice, LanguageTicks
from annotator.gui.widgets.parts import label
from annotator.gui.window import Window
from annotator.project.records.handle import Project


def new_project(window: Window) -> None:
    dialog, name = Dialog(window, "New project", (64, 0)), QLineEdit()
    source, targets = (
        LanguageChoice("Language of the articles", "en"),
        LanguageTicks(MULTILING_LANGUAGES),
    )
    name.setPlaceholderText("For example, Pilot 2027")
    source.currentIndexChanged.connect(lambda: targets.exclude(source.value))
    targets.exclude(source.value)
    made = []

    def create() -> None:
        title = name.text().strip()
        if not title:
            raise AnnotatorError("Give the project a name.")
        path = file_dialogs.pick_target(
            dialog, "Where to keep the project", title, {SUFFIX: "MultiLing project"}
        )
        if path is None:
            raise Cancelled
        if path.exists():
            raise AnnotatorError(
                f"{path.name} exists, and a project never replaces a file. Choose another name."
            )
        Project.create(path, designs.multiling(title, source.value, targets.ticked())).close()
        made.append(path)

    dialog.fill(
        form(("Name", name), ("Language of the articles", source)),
        label("Translate them into", "strong"),
        targets,
        label(
            "You can add languages and change the summary length later, in Settings.",
            "muted",
            wrap=True,
        ),
        primary="Create…",
        on_accept=create,
    )
    if dialog.ask():
        window.open(made[0])
        if window.session:
            window.session.go(Place("topics"))


def try_sample(window: Window) -> None:
    def build(progress: Progress) -> Path:
        from annotator.project import sample

        return sample.usual(progress)

    window.open(jobs.wait_for("Building the sample", build))
