"""The status bar: "Saved", or plainly why not."""

from collections.abc import Callable

from PySide6.QtCore import Qt, QTimer
from PySide6.QtWidgets import QStatusBar

from annotator.domain.interface import N_, _
from annotator.gui.session.session import Session
from annotator.gui.widgets.notices import Banner, Offer
from annotator.gui.widgets.parts import ElidedLabel, label, set_role

_NEWS_MS = 8_000
_RESCUED = N_(
    "Not saved. {problem} You can go on: your work is kept on this computer, and will be saved as "
    "soon as possible."
)
_IN_WINDOW = N_(
    "Not saved. {problem} You can go on: your work is kept only in this window, and will be saved "
    "as soon as possible."
)


class SaveStatus(QStatusBar):
    def __init__(self, banner: Banner, save_elsewhere: Callable[[], object]) -> None:
        super().__init__(sizeGripEnabled=False)
        self.state, self.news = label(role="muted"), ElidedLabel()
        self.setContentsMargins(8, 0, 8, 0)
        self.addWidget(self.news, 1)
        self.addPermanentWidget(self.state)
        self._banner = banner
        self._save_elsewhere = save_elsewhere
        self._session: Session | None = None
        self._fade = QTimer(self, singleShot=True, interval=_NEWS_MS)
        self._fade.timeout.connect(lambda: self.news.setText(""))

    @property
    def _offer(self) -> Offer:
        return _("Save elsewhere…"), self._save_elsewhere

    def follow(self, session: Session | None) -> None:
        self._session = session
        self.setVisible(session is not None)
        self._banner.say("")
        if session:
            session.saver.reported.connect(self._show, Qt.ConnectionType.QueuedConnection)
            session.noticed.connect(self._show)
            session.told.connect(self.tell)
            self._show()

    def tell(self, text: str) -> None:
        self.news.setText(text)
        self._fade.start()

    def _show(self) -> None:
        if not self._session:
            return
        saver = self._session.saver
        if saver.problem:
            self.state.setText(_("Not saved"))
            advice = _(_RESCUED if saver.rescued else _IN_WINDOW, problem=saver.problem)
            self._banner.say(advice, self._offer, role="error")
        else:
            waiting = _("Saving…") if saver.waiting else _("Saved")
            self.state.setText(_("File missing") if self._session.missing else waiting)
            self._show_notice(self._session)
        set_role(self.state, "bad" if saver.problem or self._session.missing else "muted")

    def _show_notice(self, session: Session) -> None:
        if session.missing:
            text = _(
                "{name} was moved, deleted or replaced, or its drive was disconnected.",
                name=session.project.path.name,
            )
            self._banner.say(text, self._offer, role="error")
        elif session.saver.notice:
            self._banner.say(session.saver.notice, (_("OK"), self._dismiss))
        elif session.unsaved_elsewhere:
            self._banner.say(
                _(
                    "This computer holds work that could not be saved in {file}, another copy of "
                    "this project.",
                    file=session.unsaved_elsewhere.file,
                ),
                (_("Add it to this file"), session.add_unsaved_elsewhere),
                (_("Not now"), self._dismiss),
            )
        else:
            self._banner.say("")

    def _dismiss(self) -> None:
        if session := self._session:
            if not session.saver.notice:
                session.unsaved_elsewhere = None
            session.saver.notice = ""
            self._show()
