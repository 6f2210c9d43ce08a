"""The status bar: "Saved", or plainly why not."""

from collections.abc import Callable

from PySide6.QtCore import Qt, QTimer
from PySide6.QtWidgets import QStatusBar

from annotator.gui.session import Session
from annotator.gui.widgets.notices import Banner, Offer
from annotator.gui.widgets.parts import ElidedLabel, label, set_role

_NEWS_MS = 8_000


class SaveStatus(QStatusBar):
    def __init__(self, banner: Banner, save_elsewhere: Callable[[], object]) -> None:
        super().__init__(sizeGripEnabled=False)
        self.state, self.news = label(role="muted"), ElidedLabel()
        self.setContentsMargins(8, 0, 8, 0)
        self.addWidget(self.news, 1)
        self.addPermanentWidget(self.state)
        self._banner = banner
        self._offer: Offer = ("Save elsewhere…", save_elsewhere)
        self._session: Session | None = None
        self._fade = QTimer(self, singleShot=True, interval=_NEWS_MS)
        self._fade.timeout.connect(lambda: self.news.setText(""))

    def follow(self, session: Session | None) -> None:
        self._session = session
        self.setVisible(session is not None)
        self._banner.say("")
        if session:
            session.saver.reported.connect(self._show, Qt.ConnectionType.QueuedConnection)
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
            self.state.setText("Not saved")
            where = "on this computer" if saver.rescued else "in this window"
            self._banner.say(
                f"Not saved. {saver.problem} You can go on: your work is kept {where}, and is "
                "saved as soon as that is possible.",
                self._offer,
                role="error",
            )
        else:
            self.state.setText("Saving…" if saver.waiting else "Saved")
            self._banner.say(self._session.notice)
        set_role(self.state, "bad" if saver.problem else "muted")
