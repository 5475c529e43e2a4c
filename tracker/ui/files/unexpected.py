"""When the program itself goes wrong: keep the work, write the log, and say where it is."""

import sys
from contextlib import suppress
from types import TracebackType

from PySide6.QtCore import Qt, QThread, QUrl
from PySide6.QtGui import QDesktopServices
from PySide6.QtWidgets import QMessageBox

from tracker import APP_NAME
from tracker.errors import TrackerError
from tracker.storage.error_log import log_error
from tracker.ui.session.session import Session
from tracker.ui.shell.banners import Offer


def say_without_window(text: str) -> None:
    box = QMessageBox(QMessageBox.Icon.Warning, APP_NAME, "")
    box.setTextFormat(Qt.TextFormat.PlainText)
    box.setText(text)
    box.exec()


def catch_unexpected(session: Session) -> None:
    def hook(kind: type[BaseException], error: BaseException, trace: TracebackType | None) -> None:
        if isinstance(error, KeyboardInterrupt):
            session.shell.close()
        elif isinstance(error, TrackerError) and session.shell.isVisible():
            session.controller.report(error)
        else:
            if sys.stderr:
                sys.__excepthook__(kind, error, trace)
            _handle(session, error)

    sys.excepthook = hook


def _handle(session: Session, error: BaseException) -> None:
    offers: list[Offer] = []
    try:
        log = log_error(error)
        details = f"If you report it, send {log}."
        folder = QUrl.fromLocalFile(log.parent)
        offers.append(("Show the log", lambda: QDesktopServices.openUrl(folder)))
    except TrackerError:
        details = f"No log could be written. The error was {error!r:.200}."
    if not QThread.isMainThread():
        return
    # The error may have come between a change and the news of it.
    if session.controller.document.history is not session.latest.history:
        session.record()
    kept = "Your fight is safe." if session.autosave.flush() else "Save your fight now."
    if session.shell.isVisible():
        text = f"Something went wrong in the program. {kept} {details}"
        session.shell.banners.put("unexpected", text, offers, "danger")
    elif _ends_the_program(error):
        # If this encounter is what stops the start, resuming it again would stop every start.
        with suppress(TrackerError):
            session.store.mark_open("")
        say_without_window(
            f"{APP_NAME} could not start. Your fight is kept: start again, and find it under "
            f"File, Fights. {details}"
        )
    else:
        session.shell.banners.put("unexpected", f"Something went wrong. {details}", offers)


def _ends_the_program(error: BaseException) -> bool:
    """An error in a slot stops at Qt; one that reached the outermost frame did not."""
    return error.__traceback__ is not None and error.__traceback__.tb_frame.f_back is None
