"""What the system asks of the window: to close, to end the login, to open a file."""

import sys
from pathlib import Path

from PySide6.QtCore import QEvent, QObject
from PySide6.QtGui import QFileOpenEvent, QGuiApplication

from tracker.storage.reading import fingerprint
from tracker.ui.session.opening import Opening
from tracker.ui.session.session import Session

_CLOSE, _ACTIVATE = QEvent.Type.Close, QEvent.Type.WindowActivate


class SystemEvents(QObject):
    def __init__(self, session: Session, opening: Opening) -> None:
        super().__init__(session)
        self._session, self._opening = session, opening
        self._regardless = False
        self._seen = ("", "")
        session.shell.installEventFilter(self)
        app = QGuiApplication.instance()
        if isinstance(app, QGuiApplication):
            app.commitDataRequest.connect(self._logging_out)
            # Only there: a filter on the application takes every event through Python.
            if sys.platform == "darwin":
                app.installEventFilter(self)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        kind = event.type()
        if isinstance(event, QFileOpenEvent):
            self._session.shell.open_anything(Path(event.file()))
            return True
        if kind == _ACTIVATE and watched is self._session.shell:
            self._look_at_file()
        closing = kind == _CLOSE and watched is self._session.shell
        if closing and not self._regardless and not self._session.secure():
            self._session.at_risk.emit("Close anyway", self._close_regardless)
            event.ignore()
            return True
        return False

    def _look_at_file(self) -> None:
        """Each outside change is mentioned once, so that a dismissed banner stays away."""
        if file := self._session.file:
            seen, self._seen = self._seen, (str(file), fingerprint(file))
            if seen != self._seen:
                self._opening.check_file()

    def _close_regardless(self) -> None:
        self._regardless = True
        self._session.shell.close()

    def _logging_out(self) -> None:
        self._session.secure()
