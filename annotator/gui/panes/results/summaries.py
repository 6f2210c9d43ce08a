"""The summaries behind a number, each beside its references with their overlap highlighted."""

from collections.abc import Iterator, Sequence
from functools import partial

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QTabWidget, QWidget

from annotator.domain.languages import language_name
from annotator.domain.progress import Progress
from annotator.domain.tables import Table
from annotator.domain.wording import counted, listed
from annotator.gui.panes.results import marked_texts
from annotator.gui.panes.results.display.cards import TableCard
from annotator.gui.panes.results.display.fitted_table import FittedTable
from annotator.gui.panes.results.reasons import KEY, PartsCard, lacking, marked
from annotator.gui.panes.results.tab import Picker
from annotator.gui.session import jobs
from annotator.gui.session.session import Place, Session
from annotator.gui.widgets.parts import (
    ElidedLabel,
    action,
    button,
    column,
    label,
    panel,
    row,
    side_by_side,
)
from annotator.gui.widgets.text import TextView
from annotator.project.records.handle import Project
from annotator.project.results import explaining, reasons
from annotator.project.results.explaining import Evidence, Span
from annotator.project.results.judged import CLEAN, ERRORS
from annotator.project.results.reasons import Reasons
from annotator.project.results.summaries import MeasuredSummary, Results, Selection
from annotator.scoring.topics import SHARED_BIGRAM

_NONE = Table("", (), ())
_KEY = "Shaded words occur on both sides. Underlined ones do so together with a neighbour."


def _pieces(text: str, spans: Sequence[Span]) -> Iterator[tuple[str, str]]:
    at, before = 0, ""
    for start, end, strength in spans:
        style = "added" if strength == SHARED_BIGRAM else "good_tint"
        joined = style == before == "added" and text[at:start] == " "
        yield style if joined else "", text[at:start]
        yield style, text[start:end]
        at, before = end, style
    yield "", text[at:]


class SummariesPage(QWidget):
    closed = Signal()

    def __init__(self, session: Session) -> None:
        super().__init__()
        self.session = session
        self._results: Results | None = None
        self._selection = Selection()
        self._entries: list[MeasuredSummary] = []
        self._background = jobs.Background(self)
        self.heading, self.author = ElidedLabel(role="heading"), ElidedLabel(role="strong")
        self.list, self.facts = FittedTable("Summaries"), FittedTable("Grades and scores")
        self.text, self.reference_text = TextView("Summary"), TextView("Reference")
        self.reference, self.words = Picker("Compared with"), TableCard("Word by word")
        self.reference.setMinimumWidth(1)  # long names must not widen the window
        self.list.moved.connect(self._show_entry)
        self.reference.activated.connect(self._show_entry)
        self._background.failed.connect(session.told)
        self.sides = QTabWidget()
        self.sides.tabBar().setAccessibleName("Evidence")
        self.sides.addTab(self.reference_text, "Text")
        self.sides.addTab(self.words, "WEEM4TS")
        self.parts, self.lacking = PartsCard(), TextView("What the summary lacks")
        self.sides.addTab(self.parts, "Quality")
        self.sides.addTab(self.lacking, "Lacking")
        self._key = label(_KEY, "muted", wrap=True)
        self.facts.picked.connect(self._explain_score)
        self.judgements = marked_texts.Judgements(self.text)
        self.sides.addTab(self.judgements, "Judged")
        self.sides.currentChanged.connect(self._show_entry)
        self.send = button("Send to Reorder", self._send, tip="Have its sentence order judged.")
        action(self, "Back to the results", self.closed.emit, "Escape")
        self._arrange()

    def _arrange(self) -> None:
        top = row(button("‹ Back", self.closed.emit), (self.heading, 1), self.send, spacing=12)
        lists = column((self.list, 3), (self.facts, 2))
        own = column(self.author, (self.text, 1))
        theirs = column(row(label("Compared with", "muted"), (self.reference, 1)), (self.sides, 1))
        columns = side_by_side((panel(lists), 10), (panel(own), 7), (panel(theirs), 7))
        self.setLayout(column(top, (columns, 1), self._key))

    @property
    def entry(self) -> MeasuredSummary | None:
        at = self.list.current_row()
        return None if at is None else self._entries[at]

    def show_results(self, results: Results, selection: Selection | None = None) -> None:
        """Without a selection, the same summary stays in view."""
        if results is self._results and selection is None:
            self._show_entry()
            return
        kept = self.entry.peer.item.id if self.entry and selection is None else ""
        self._results, self._selection = results, selection or self._selection
        self.list.show_table(_NONE)
        self._offer_judgements(results, selection)
        if selection and reasons.is_explained(results, selection.measure):
            self.sides.setCurrentWidget(self.parts)
        self._entries = results.selected(self._selection)
        listing = partial(explaining.listing, results, self._entries, self._selection.measure)
        self.list.show_table(listing(), named=listing(named=True))
        self.heading.setText(self._describe(results))
        ids = [entry.peer.item.id for entry in self._entries]
        if ids:
            self.list.select_row(ids.index(kept) if kept in ids else 0)
        else:
            self._show_entry()

    def _offer_judgements(self, results: Results, selection: Selection | None) -> None:
        at, used = (
            self.sides.indexOf(self.judgements),
            results.judged.duels or results.judged.marked,
        )
        self.sides.blockSignals(True)
        self.sides.setTabVisible(at, bool(used))
        if selection and used:
            about = selection.measure.partition(":")[0] in ("", ERRORS.key, CLEAN.key)
            if about or self.sides.currentIndex() == at:
                self.sides.setCurrentIndex(at if about else 0)
        self.sides.blockSignals(False)

    def _describe(self, results: Results) -> str:
        chosen = self._selection
        named = partial(results.named, chosen.language)
        parts = (
            counted(len(self._entries), "summary"),
            chosen.authors and f"by {listed(map(named, chosen.authors))}",
            chosen.language and f"in {language_name(chosen.language)}",
            chosen.grader and f"graded by {named(f'Grader {chosen.grader}')}",
        )
        return " ".join(part for part in parts if part)

    def _show_entry(self) -> None:
        entry, results = self.entry, self._results
        self._background.cancel()
        self.send.setEnabled(entry is not None)
        self.text.set_text(entry.peer.item.text if entry else "", entry.language if entry else "")
        self.reference_text.set_text("", "")
        self.words.show_content(None)
        self.parts.show_reasons(None)
        self.lacking.set_text("", "")
        in_parts = self.sides.currentWidget() in (self.parts, self.lacking)
        self._key.setText(KEY if in_parts else _KEY)
        self.reference.setEnabled(not in_parts)
        if not (entry and results):
            self.author.setText("")
            self.facts.show_table(_NONE)
            return
        self.author.setText(f"{results.named(entry.language, entry.author)} on {entry.topic}")
        facts = partial(explaining.grades_and_scores, results, entry)
        self.facts.show_table(facts(), named=facts(named=True))
        if in_parts:
            self._background.start(
                self.session.bound(lambda project, _: reasons.reasons(project, results, entry)),
                partial(self._show_reasons, results, entry),
            )
            return
        judged = self.sides.currentWidget() is self.judgements
        self.reference.setEnabled(not judged)
        if judged:
            self._key.setText(marked_texts.KEY)
            self.judgements.show_summary(results, entry)
            return
        wanted, explained = self.reference.wanted, self.sides.currentWidget() is self.words

        def job(project: Project, progress: Progress) -> Evidence:
            return explaining.evidence(project, results, entry, wanted or "", explained)

        self._background.start(
            self.session.bound(job), partial(self._show_evidence, results, entry)
        )

    def _explain_score(self) -> None:
        clicked = self.facts.table.rows[self.facts.currentIndex().row()][0]
        if results := self._results:
            keys = (m.key for m in results.measures.values() if m.label == clicked)
            if reasons.is_explained(results, next(keys, "")):
                self.sides.setCurrentWidget(self.parts)

    def _show_reasons(self, results: Results, entry: MeasuredSummary, found: Reasons) -> None:
        self.reference.fill({"": "All models and sources" if found.lacking else "The sources"})
        self.text.set_pieces(marked(entry.peer.item.text, found), entry.language)
        self.parts.show_reasons(found)
        self.lacking.set_pieces(lacking(found, results, entry.language), entry.language)

    def _show_evidence(self, results: Results, entry: MeasuredSummary, found: Evidence) -> None:
        every = {0: {"": "No model summary"}, 1: {}}.get(len(found.names), {"": "All models"})
        self.reference.fill(
            every | {name: results.named(entry.language, name) for name in found.names}
        )
        self.text.set_pieces(_pieces(entry.peer.item.text, found.shared), entry.language)
        pieces = []
        for one in found.chosen:
            pieces += [
                ("bold", f"{results.named(entry.language, one.name)}\n"),
                *_pieces(one.text.rstrip() + "\n", one.shared),
            ]
        self.reference_text.set_pieces(pieces, entry.language)
        self.words.show_content(found.words)

    def _send(self) -> None:
        from annotator.project.ordering import sentence_sets

        if entry := self.entry:
            item = entry.peer.item
            self.session.run(
                "Sending", lambda project, _: sentence_sets.from_summary(project, item.id)
            )
            self.session.go(Place("reorder", item.language, item.topic_id))
