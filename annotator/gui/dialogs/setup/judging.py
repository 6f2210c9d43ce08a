"""The settings' page for what a comparison asks, and for the names of errors."""

from collections.abc import Sequence
from dataclasses import replace

from PySide6.QtWidgets import QLineEdit, QWidget

from annotator.domain.bodies import Kind
from annotator.domain.study.marks import Label
from annotator.domain.study.questionnaire import key_of
from annotator.domain.study.settings import Settings
from annotator.gui.widgets.parts import button, column, label, named, panel, row


class _Labels(QWidget):
    def __init__(self, title: str, noun: str, labels: Sequence[Label]) -> None:
        super().__init__()
        self._noun, self._rows = noun, column(spacing=4)
        self._fields: dict[QWidget, tuple[str, QLineEdit, QLineEdit]] = {}
        add = button(f"Add a {noun}", lambda: self._add(Label("", "")).setFocus(), "quiet")
        self.setLayout(column(label(title, "strong"), self._rows, row(add, ...), spacing=4))
        for own in labels:
            self._add(own)

    def _add(self, own: Label) -> QLineEdit:
        title = f"{self._noun.capitalize()} {self._rows.count() + 1}"
        name = named(QLineEdit(own.name, placeholderText="Name"), title)
        help = named(QLineEdit(own.help, placeholderText="When to choose it"), f"{title}: help")

        def remove() -> None:
            del self._fields[line]
            line.hide()

        line = panel(
            row((name, 1), (help, 2), named(button("Remove", remove, "quiet"), f"Remove {title}"))
        )
        self._fields[line] = own.key, name, help
        self._rows.addWidget(line)
        return name

    def labels(self) -> tuple[Label, ...]:
        return tuple(
            Label(key or key_of(name.text()), name.text().strip(), help.text().strip())
            for key, name, help in self._fields.values()
            if key or name.text().strip() or help.text().strip()
        )


class JudgingPage(QWidget):
    def __init__(self, settings: Settings) -> None:
        super().__init__()
        self._criterion = named(QLineEdit(settings.criterion), "What a comparison asks")
        self._categories = _Labels("Categories of error", "category", settings.categories)
        self._severities = _Labels("Severities, the mildest first", "severity", settings.severities)
        kept = label("Marks keep a category that you rename or remove.", "muted")
        self._parts = {
            Kind.COMPARISON: panel(
                column(label("What a comparison asks", "strong"), self._criterion)
            ),
            Kind.MARKING: panel(column(self._categories, self._severities, kept)),
        }
        self.setLayout(column(*self._parts.values(), ..., margin=12, spacing=16))

    def show_for(self, kinds: tuple[Kind, ...]) -> bool:
        """Returns whether any of it is needed."""
        for kind, part in self._parts.items():
            part.setVisible(kind in kinds)
        return any(kind in kinds for kind in self._parts)

    def changed(self, settings: Settings) -> Settings:
        return replace(
            settings,
            criterion=self._criterion.text().strip(),
            categories=self._categories.labels(),
            severities=self._severities.labels(),
        )
