"""The shape that every working pane has: a queue at the side, and the guideline one click away."""

from collections.abc import Callable, Mapping
from functools import partial
from typing import TypeVar

from PySide6.QtWidgets import QStackedWidget, QWidget

from annotator.domain.interface import _
from annotator.domain.languages import language_name
from annotator.domain.study.settings import Role
from annotator.domain.study_texts import worded
from annotator.domain.tasks.registry import TASK_TYPES
from annotator.domain.work import Slot
from annotator.gui.pane_list import pane_info
from annotator.gui.platform import messages, preferences
from annotator.gui.session.session import Place, Session
from annotator.gui.widgets.dialog import ask_text
from annotator.gui.widgets.notices import Banner, Empty, Offer
from annotator.gui.widgets.parts import (
    Choice,
    action,
    button,
    column,
    key_name,
    label,
    row,
    side_by_side,
)
from annotator.gui.widgets.queue import Line, Queue
from annotator.gui.workbench.guard import Guard
from annotator.gui.workbench.pane import MARGIN, Pane
from annotator.project.campaign import questions, queues

T = TypeVar("T")


class QueuePane(Pane):
    GLANCE_SECONDS = 0.75  # nobody answers sooner after seeing something, and no key repeats later

    def __init__(self, session: Session, id: str) -> None:
        super().__init__(session)
        self.info = pane_info(id)
        self.role = TASK_TYPES[self.info.work[0]].role
        self.key = ""  # of the queue's line that is open
        self._view: object = None  # what the lines were last worded for
        self.languages = Choice(_("Language"))
        self.languages.activated.connect(messages.guarded(self._change_language))
        self.queue, self.empty, self.guideline = Queue(), Empty(), Banner()
        self.queue.picked.connect(self._picked)
        self.tools = row(spacing=2)  # a pane's own buttons in the header
        self._pages = QStackedWidget()
        self._ask = button(_("Ask a question"), self.ask, "quiet", key_name("F4"))
        self.guard = Guard(self)
        self.guard.refused.connect(self._refused)
        self.primary = button("", self.confirm, "primary", key_name("Ctrl+Return"))
        action(self, _("Done, and on to the next"), self._finish_by_key, "Ctrl+Return")
        action(self, _("Show or hide the guideline"), self._toggle_guideline, "F2")
        action(self, _("Ask the organizer a question"), self.ask, "F4")
        action(self, _("Next in the queue"), partial(self.step, 1), "Alt+Down")
        action(self, _("Previous in the queue"), partial(self.step, -1), "Alt+Up")

    def lay_out(self, work: QWidget) -> None:
        """A pane calls it once, with everything that stands beside the queue."""
        guideline = button(_("Guideline"), self._toggle_guideline, "quiet", key_name("F2"))
        header = row(
            label(_(self.info.title), "title"),
            self.languages,
            ...,
            self.tools,
            guideline,
            self._ask,
        )
        self._pages.addWidget(self.empty)
        self._pages.addWidget(side_by_side((self.queue, 2), (work, 11)))
        self.setLayout(column(header, self.guideline, (self._pages, 1), margin=MARGIN))

    def lines(self) -> list[Line]:
        """Reads the queue of the chosen language from the file."""
        raise NotImplementedError

    def lines_of(
        self, before: Mapping[str, T], tasks: Mapping[str, T], line: Callable[[T], Line]
    ) -> list[Line]:
        """Wording a thousand lines takes a while, so those whose task is as before are kept."""
        view = self.language, self.role, self.session.person_id, self.session.settings, list(tasks)
        kept, self._view = self.queue.lines if view == self._view else {}, view
        return [
            kept[key] if key in kept and before[key] == task else line(task)
            for key, task in tasks.items()
        ]

    def show_line(self, key: str) -> None:
        """Fills the pane with one line of the queue. It may be the one that is already open."""
        raise NotImplementedError

    def show_nothing(self) -> None:
        """The queue is empty."""

    def advice(self) -> tuple[str, str, Offer | None]:
        """What the empty pane tells the organizer."""
        raise NotImplementedError

    def finish(self) -> None:
        """Submits the answer and moves on."""
        raise NotImplementedError

    def current_slot(self) -> Slot | None:
        raise NotImplementedError

    def item_name(self) -> str:
        return f"“{self.queue.lines[self.key].text}”"

    def offered_languages(self) -> list[str]:
        return list(self.session.settings.languages)

    @property
    def language(self) -> str:
        return self.languages.value

    def refresh(self) -> None:
        self.session.sealing.emit()
        self._offer_languages()
        self._show_guideline()
        lines = self.lines() if self.language else []
        self.queue.show_lines(lines)
        self._pages.setCurrentIndex(bool(lines))
        self._ask.setEnabled(bool(lines))
        if lines:
            if self.key in self.queue.lines:
                self.open(self.key)
            elif (last := self._last_place())[0] in self.queue.lines:
                self.resume(*last)
            else:
                self.open(self.queue.next_open() or lines[0].key)
            return
        self.key = ""
        self.show_nothing()
        if self.session.project.is_packet:
            self.empty.say(
                _("Nothing to do here yet"), _("Your organizer's next packet may bring more.")
            )
        else:
            self.empty.say(*self.advice())

    def work_saved(self) -> None:
        """The pane already shows its own work."""

    def _offer_languages(self) -> None:
        codes, chosen = self.offered_languages(), self.language
        if self.session.project.is_packet or not chosen:
            held = queues.open_work(self.session.project, self.session.person_id)
            own = {
                c: n for kind in self.info.work for c, n in held.get(kind, {}).items() if c in codes
            }
            codes = [c for c in codes if c in own or not self.session.project.is_packet]
            busiest = max(own, key=own.__getitem__, default="")
            last = preferences.get(self._preference("language"))
            chosen = chosen or (last if own.get(last) or not own.get(busiest) else "") or busiest
        self.languages.offer({code: language_name(code) for code in codes}, chosen)
        self.languages.setVisible(bool(codes))

    def _preference(self, name: str) -> str:
        return f"{name}/{self.session.project.id}{self.session.project.owner}-{self.info.id}"

    def place(self) -> list[str]:
        """What `resume` takes to come back here."""
        return [self.key]

    def resume(self, key: str, *within: str) -> None:
        self.open(key)

    def _last_place(self) -> list[str]:
        person_id, *place = preferences.get(self._preference("place")).split(" ")
        return place if person_id == self.session.person_id else [""]

    def remember(self) -> None:
        if self.key:
            preferences.put(self._preference("language"), self.language)
            place = " ".join((self.session.person_id, *self.place()))
            preferences.put(self._preference("place"), place)

    def _change_language(self) -> None:
        preferences.put(self._preference("language"), self.language)
        self.key = ""
        self.refresh()
        self.entered()

    def choose_language(self, code: str) -> None:
        if code and code != self.language:
            self.languages.choose(code)
            self._change_language()

    def _show_guideline(self) -> None:
        """A volunteer sees it until they put it away."""
        usual = "shown" if self.session.project.is_packet else "hidden"
        shown = preferences.get(self._preference("guideline"), usual) == "shown"
        settings = self.session.settings
        text = settings.task_guidelines.get(
            self.info.work[0], settings.guidelines.get(self.role, "")
        )
        text = worded(settings, text, self.language) or _("There is no guideline.")
        self.guideline.say(text if shown else "", (_("Hide"), self._toggle_guideline), role="info")

    def _toggle_guideline(self) -> None:
        shown = not self.guideline.isHidden()
        preferences.put(self._preference("guideline"), "hidden" if shown else "shown")
        self._show_guideline()

    def set_role(self, role: Role) -> None:
        if role is not self.role:
            self.role = role
            self._show_guideline()

    def open(self, key: str) -> None:
        self.session.sealing.emit()
        self.show_line(key)
        self.key = key
        self.queue.select(key)
        self.moved.emit()

    def _picked(self, key: str) -> None:
        with messages.explained():
            self.open(key)
            if self.queue.list.underMouse():
                self.entered()

    def step(self, step: int) -> None:
        if key := self.queue.neighbour(self.key, step):
            self.open(key)
            self.entered()

    def go_on(self) -> None:
        """Opens the next unfinished line, or says that there is none."""
        if key := self.queue.next_open(self.key):
            self.open(key)
            self.entered()
            self.guard.put_up(self.GLANCE_SECONDS)
        else:
            told = [_("Nothing else is left in this queue.")]
            if self.session.project.is_packet:
                told.append(_("Use Send back when you are ready."))
            self.session.told.emit(" ".join(told))

    def _refused(self) -> None:
        self.session.told.emit(_("That came too soon after your last answer, and was ignored."))

    def confirm(self) -> None:
        """The primary button, or its key."""
        self.finish()

    def _finish_by_key(self) -> None:
        if self.key and self.primary.isEnabled():
            self.confirm()

    def ask(self) -> None:
        if slot := self.current_slot():
            prompt = _(
                "Your question about {item}. The reply will appear in Overview.",
                item=self.item_name(),
            )
            if text := ask_text(self, _("Ask a question"), prompt, _("Ask")):
                self.session.do(questions.ask, self.session.person_id, slot, text)
                packet = self.session.project.is_packet
                self.session.told.emit(
                    _("It will go with your next Send back.") if packet else "Asked."
                )

    def offer_pane(self, id: str) -> Offer:
        return _("Go to {title}", title=_(pane_info(id).title)), partial(self.session.go, Place(id))
