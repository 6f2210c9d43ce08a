"""The parts of a summary's quality and coverage, and what its references have that it lacks."""

from collections.abc import Iterator

from annotator.gui.panes.results.display.cards import TableCard
from annotator.project.results.reasons import Reasons
from annotator.project.results.summaries import Results

KEY = "Shaded sentences count against the summary, for the reason in brackets. No fact is checked."


def marked(text: str, reasons: Reasons) -> Iterator[tuple[str, str]]:
    at = 0
    for (start, end), faults in reasons.faults.items():
        yield "", text[at:start]
        yield "warn_tint", text[start:end]
        yield "bold", f" [{', '.join(faults)}]"
        at = end
    yield "", text[at:]


def lacking(reasons: Reasons, results: Results, language: str) -> Iterator[tuple[str, str]]:
    if not any(reasons.lacking.values()):
        some = "It holds part of every sentence of the model summaries."
        yield "muted", some if reasons.lacking else "There is no model summary."
    for name, sentences in reasons.lacking.items():
        if sentences:
            yield "bold", f"From {results.named(language, name)}\n"
            yield from (("", f"{sentence}\n") for sentence in sentences)


class PartsCard(TableCard):
    def __init__(self) -> None:
        super().__init__("Parts")
        self._reasons: Reasons | None = None
        self.view.moved.connect(self._explain_part)

    def show_reasons(self, reasons: Reasons | None) -> None:
        self._reasons = reasons
        self.show_content(reasons.parts if reasons else None)

    def _explain_part(self) -> None:
        if self._reasons and (row := self.view.current_row()) is not None:
            self.note.setText(self._reasons.meanings[row])
