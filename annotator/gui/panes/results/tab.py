"""What every tab shares: choices above, and cards whose content is worked out in the background."""

from collections.abc import Callable, Iterable, Sequence

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QStackedWidget, QWidget

from annotator.domain.languages import language_name
from annotator.gui.panes.results.display.cards import Content, ResultCard
from annotator.gui.panes.results.display.layouts import Wrapping
from annotator.gui.session import jobs
from annotator.gui.session.session import Place, Session
from annotator.gui.widgets.notices import Empty, Offer
from annotator.gui.widgets.parts import Choice, Part, column, label, panel, row
from annotator.project.records.handle import Project
from annotator.project.results.measures import LAG, Measure
from annotator.project.results.summaries import Results, Selection

# Runs on another thread, so it must not touch a widget. It gives a content for each card.
Plan = Callable[[Project], Sequence[Content]]


class Picker(Choice):
    """It returns to the user's choice whenever that is on offer again."""

    def __init__(self, name: str, options: dict[str, str] | None = None) -> None:
        super().__init__(name, options)
        self.wanted: str | None = None
        self.setMaxVisibleItems(24)
        self.activated.connect(self._remember)

    def _remember(self) -> None:
        self.wanted = self.value

    def fill(self, options: dict[str, str], usual: str = "") -> str:
        chosen = self.wanted if self.wanted in options else usual
        if options == {self.itemData(n): self.itemText(n) for n in range(self.count())}:
            self.choose(chosen or "")
        else:
            self.offer(options, chosen)
        return self.value

    def fill_languages(self, codes: Iterable[str], everything: bool = False) -> str:
        first = {"": "All languages"} if everything else {}
        return self.fill(first | {code: language_name(code) for code in codes})

    def fill_scopes(self, results: Results, measure: Measure) -> str:
        """A single language is also all of them, except to CMP."""
        codes = results.languages(measure.key)
        return self.fill_languages(codes, len(codes) > 1 or measure.key == LAG)

    def fill_measures(self, measures: Iterable[Measure], usual: str = "") -> str:
        return self.fill({measure.key: measure.label for measure in measures}, usual)


class ResultsTab(QWidget):
    title = ""
    picked = Signal(Selection)
    people_wanted = Signal()  # it needs the jackknifed scores

    def __init__(self, session: Session) -> None:
        super().__init__()
        self.session = session
        self.results: Results | None = None
        self.empty = Empty()
        self._cards: Sequence[ResultCard] = ()
        self._pages = QStackedWidget()
        self._background = jobs.Background(self)
        self._background.failed.connect(self.say)

    @staticmethod
    def is_used(session: Session) -> bool:
        """Whether this kind of study has the tab at all."""
        return True

    @staticmethod
    def has_more(session: Session) -> bool:
        """Whether the tab has something to show even in a project without summaries."""
        return False

    def plan(self, results: Results) -> Plan | None:
        """Fills the choices and says how to fill the cards, or calls `say` and returns None."""
        raise NotImplementedError

    def arrange(self, cards: Sequence[ResultCard], *parts: Part) -> None:
        """`cards` are in the order of the plan's contents, and `parts` lay them out."""
        self._cards = cards
        for card in cards:
            card.picked.connect(self.picked)
        self._pages.addWidget(panel(column(*parts, spacing=10)))
        self._pages.addWidget(self.empty)
        self.setLayout(layout := column(self._pages))
        layout.setContentsMargins(0, 10, 0, 0)

    def choices(self, *controls: QWidget) -> Wrapping:
        return Wrapping(*(self._labelled(c) if isinstance(c, Picker) else c for c in controls))

    def _labelled(self, picker: Picker) -> QWidget:
        picker.activated.connect(self.update_cards)
        return panel(row(label(picker.accessibleName(), "muted"), picker, spacing=6))

    def say(self, title: str, advice: str = "", offer: Offer | None = None) -> None:
        self.empty.say(title, advice, offer)
        self._pages.setCurrentWidget(self.empty)

    def ask_for_grades(self, place: Empty | None = None) -> None:
        """In place of the whole tab, unless another is given."""
        offer = "Go to Grade", lambda: self.session.go(Place("grade"))
        (place or self).say(
            "Not enough grades", "This appears once summaries have been graded.", offer
        )

    def show_results(self, results: Results) -> None:
        self.results = results
        self.update_cards()

    def update_cards(self) -> None:
        self._background.cancel()
        if self.results and (plan := self.plan(self.results)):
            self._background.start(self.session.bound(lambda project, _: plan(project)), self._fill)

    def _fill(self, contents: Sequence[Content]) -> None:
        self._pages.setCurrentIndex(0)
        for card, content in zip(self._cards, contents, strict=True):
            card.show_content(content, self.results)
