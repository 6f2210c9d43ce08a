"""The dialog that makes a sentence set and chooses its methods."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial

from PySide6.QtCore import QSize, Qt
from PySide6.QtWidgets import (
    QCheckBox,
    QComboBox,
    QListWidget,
    QListWidgetItem,
    QSpinBox,
    QStyledItemDelegate,
    QStyleOptionViewItem,
    QWidget,
)

from annotator.domain.catalogue import Picked
from annotator.domain.errors import AnnotatorError
from annotator.domain.languages import language_name
from annotator.domain.progress import Progress
from annotator.domain.wording import counted
from annotator.gui.platform import theme
from annotator.gui.platform.messages import guarded
from annotator.gui.session import jobs
from annotator.gui.session.session import Session
from annotator.gui.widgets.dialog import Dialog, form
from annotator.gui.widgets.parts import (
    Choice,
    column,
    label,
    panel,
    scrolling,
    side_by_side,
    tooltip,
)
from annotator.gui.widgets.table import Index
from annotator.gui.widgets.text import direction
from annotator.project.ordering import sentence_sets, set_sentences
from annotator.project.ordering.set_sentences import Material, Sources
from annotator.project.records.handle import Project
from annotator.project.topics import topics

_WAYS = {"rate": "Extracted automatically", "hand": "Picked by hand", "summary": "From a summary"}
_SENTENCE = Qt.ItemDataRole.UserRole


@dataclass(frozen=True)
class _Offered:
    """What the list shows: a finished choice, or the sources to tick sentences in."""

    material: Material | None = None
    sources: Sources | None = None


class _Wrapping(QStyledItemDelegate):
    """Qt's own height allows too little for the tick box, and cuts off a sentence's end."""

    def sizeHint(self, option: QStyleOptionViewItem, index: Index) -> QSize:
        narrower = QStyleOptionViewItem(option)
        narrower.rect = option.rect.adjusted(0, 0, -3 * option.fontMetrics.height(), 0)
        return super().sizeHint(narrower, index)


class NewSetDialog(Dialog):
    def __init__(self, parent: QWidget, session: Session, language: str) -> None:
        super().__init__(parent, "New sentence set", (125, 32))
        self._session, self._offered = session, _Offered()
        self._sentences: Sequence[Picked] = ()
        self._wanted = set(sentence_sets.usual_methods(from_summary=False))
        self._job = jobs.Background(self)
        self._job.failed.connect(self._failed)
        self.finished.connect(self._job.cancel)
        fields = self._build_fields(language)
        self.list = QListWidget()
        self.list.setAccessibleName("Sentences of the set")
        self.list.setWordWrap(True)
        self.list.setItemDelegate(_Wrapping(self.list))
        self.list.setVerticalScrollMode(QListWidget.ScrollMode.ScrollPerPixel)
        self.list.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.list.itemSelectionChanged.connect(self._tick)
        self.count, self._why = label(role="muted"), label(role="muted", wrap=True)
        self.methods = {method: self._method_box(method) for method in sentence_sets.METHODS}
        choices = column(fields, label("Methods", "strong"), *self.methods.values(), self._why, ...)
        sides = ((scrolling(panel(choices)), 2), (panel(column(self.count, self.list)), 3))
        self.fill((side_by_side(*sides), 1), primary="Add set", on_accept=self._add)
        self._place_changed()

    def _build_fields(self, language: str) -> QWidget:
        opened = [topic for topic in topics.all_topics(self._session.project) if topic.opened]
        self.topic = Choice("Topic", {topic.id: topic.label for topic in opened})
        names = {code: language_name(code) for code in self._session.settings.languages}
        self.language, self.way = Choice("Language", names), Choice("Sentences", _WAYS)
        self.language.choose(language)
        self.summary = Choice("Summary")
        self.rate = QSpinBox(minimum=1, maximum=100, suffix="% of the sentences")
        self.rate.setValue(round(set_sentences.DEFAULT_RATE * 100))
        for choice in (self.topic, self.language, self.way, self.summary):
            choice.setSizeAdjustPolicy(
                QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon
            )
        self.topic.activated.connect(self._place_changed)
        self.language.activated.connect(self._place_changed)
        self.way.activated.connect(self._way_changed)
        self.summary.activated.connect(self._load)
        self.rate.valueChanged.connect(self._load)
        self._form = form(
            ("Topic", self.topic),
            ("Language", self.language),
            ("Sentences", self.way),
            ("Rate", self.rate),
            ("Summary", self.summary),
        )
        self._form.setContentsMargins(0, 0, 0, 8)
        return panel(self._form)

    def _method_box(self, method: str) -> QCheckBox:
        name, explanation = sentence_sets.METHODS[method]
        box = QCheckBox(name if name == method else f"{method}: {name}")
        box.setToolTip(tooltip(explanation))
        box.clicked.connect(guarded(partial(self._choose, method)))
        return box

    def _choose(self, method: str) -> None:
        self._wanted ^= {method}

    def _way_changed(self) -> None:
        self._wanted = set(sentence_sets.usual_methods(from_summary=self.way.value == "summary"))
        self._load()

    def _place_changed(self) -> None:
        peers = set_sentences.summaries(self._session.project, *self._place)
        self.summary.offer({peer.item.id: set_sentences.summary_name(peer) for peer in peers})
        self._load()

    @property
    def _place(self) -> tuple[str, str]:
        return self.topic.value, self.language.value

    def _load(self) -> None:
        self._form.setRowVisible(self.rate, self.way.value == "rate")
        self._form.setRowVisible(self.summary, self.way.value == "summary")
        self.problem.say("")
        self._show(_Offered())
        self.count.setText("Reading the sentences…")
        self._job.start(self._session.bound(self._reader()), self._show)

    def _reader(self) -> Callable[[Project, Progress], _Offered]:
        way, place, summary_id = self.way.value, self._place, self.summary.value
        rate = self.rate.value() / 100

        def read(project: Project, _: Progress) -> _Offered:
            if way == "hand":
                return _Offered(sources=set_sentences.ready_sources(project, *place))
            if way == "rate":
                return _Offered(set_sentences.extracted(project, *place, rate))
            if not summary_id:
                raise AnnotatorError(f"This topic has no {language_name(place[1])} summary yet.")
            return _Offered(set_sentences.of_summary(project, summary_id))

        return read

    def _failed(self, message: str) -> None:
        self.count.setText("No sentences")
        self.problem.say(message)

    def _show(self, offered: _Offered) -> None:
        self._offered = offered
        self.list.blockSignals(True)
        self.list.clear()
        self.list.setLayoutDirection(direction(self.language.value))
        modes = QListWidget.SelectionMode
        self.list.setSelectionMode(modes.MultiSelection if offered.sources else modes.NoSelection)
        if offered.material:
            self.list.addItems([sentence.text for sentence in offered.material.sentences])
        elif offered.sources:
            self._show_sources(offered.sources)
        self.list.blockSignals(False)
        self._show_methods()

    def _show_sources(self, sources: Sources) -> None:
        self._sentences = sources.sentences()
        numbered = list(enumerate(sources.documents, 1))
        dates = {d.id: f"Document {n} · {d.date or 'no date'}" for n, d in numbered}
        for number, sentence in enumerate(self._sentences):
            if not sentence.position:
                heading = QListWidgetItem(dates[sentence.document_id], self.list)
                heading.setFlags(Qt.ItemFlag.NoItemFlags)
                heading.setForeground(theme.colour("accent"))
            item = QListWidgetItem(sentence.text, self.list)
            item.setFlags(Qt.ItemFlag.ItemIsEnabled | Qt.ItemFlag.ItemIsSelectable)
            item.setCheckState(Qt.CheckState.Unchecked)
            item.setData(_SENTENCE, number)

    def _tick(self) -> None:
        """The ticks mirror the selection, so a click anywhere on a sentence picks it."""
        for item in map(self.list.item, range(self.list.count())):
            if item.data(_SENTENCE) is not None:
                ticks = Qt.CheckState
                item.setCheckState(ticks.Checked if item.isSelected() else ticks.Unchecked)
        self._show_methods()

    def _material(self) -> Material:
        if self._offered.material:
            return self._offered.material
        ticked = sorted(item.data(_SENTENCE) for item in self.list.selectedItems())
        return set_sentences.picked(*self._place, [self._sentences[n] for n in ticked])

    def _show_methods(self) -> None:
        material = self._material()
        for method, box in self.methods.items():
            box.setEnabled(not sentence_sets.obstacle(material, method))
            box.setChecked(box.isEnabled() and method in self._wanted)
        why = "The methods by date need sentences that are copied from the sources."
        self._why.setText("" if material.from_sources else why)
        count = len(material.sentences)
        self.count.setText(
            f"Tick the sentences to use. Ticked: {count} of {len(self._sentences):,}"
            if self._offered.sources
            else f"{material.name}: {counted(count, 'sentence')}"
        )
        self.primary.setEnabled(self._offered != _Offered())

    def _add(self) -> None:
        material = self._material()
        methods = [method for method, box in self.methods.items() if box.isChecked()]
        made = self._session.run(
            "Ordering the sentences",
            lambda project, _: sentence_sets.add_set(project, material, methods),
        )
        self._session.told.emit(
            sentence_sets.describe(sentence_sets.named(self._session.project, made.id))
        )


def new_set(parent: QWidget, session: Session, language: str) -> str:
    """Returns the language of the set that was made, if one was."""
    session.settle()
    if not any(topic.opened for topic in topics.all_topics(session.project)):
        raise AnnotatorError("Make a topic in Topics, and open it for work, first.")
    dialog = NewSetDialog(parent, session, language)
    return dialog.language.value if dialog.ask() else ""
