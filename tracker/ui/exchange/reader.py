"""Read a source without stalling the window."""

import multiprocessing
from collections.abc import Mapping
from threading import Thread
from typing import Any

from PySide6.QtCore import QObject, QTimer, Signal

from tracker.errors import TrackerError
from tracker.exchange.importing import Source
from tracker.exchange.worker import outcome, serve

QUICK_BYTES = 30_000
"""Less than this is read sooner than a process would start."""


class Reader(QObject):
    progressed = Signal(int, int)
    finished = Signal(object)
    """An Imported, or a sentence that says why there is none."""

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self._job: tuple[Any, Any, Thread] | None = None
        self._timer = QTimer(self, interval=40)
        self._timer.timeout.connect(self._poll)

    @property
    def busy(self) -> bool:
        return self._job is not None

    def read(self, source: Source, mapping: Mapping[str, str]) -> None:
        self.cancel()
        try:
            is_quick = source.size < QUICK_BYTES
        except TrackerError:
            is_quick = True
        if is_quick:
            self.finished.emit(outcome(source, mapping))
            return
        context = multiprocessing.get_context("spawn")
        ours, theirs = context.Pipe(duplex=False)
        process = context.Process(target=serve, args=(source, dict(mapping), theirs), daemon=True)

        def start() -> None:
            with theirs:
                process.start()

        # Starting waits until the new process has taken the whole source.
        starter = Thread(target=start, daemon=True)
        starter.start()
        self._job = (process, ours, starter)
        self._timer.start()
        self.progressed.emit(0, 0)

    def cancel(self) -> None:
        self._timer.stop()
        if self._job:
            (process, pipe, starter), self._job = self._job, None
            starter.join()
            if process.pid:
                process.terminate()
                process.join()
            process.close()
            pipe.close()

    def _poll(self) -> None:
        message = None
        try:
            while self._job and isinstance(message, tuple | None) and self._job[1].poll():
                message = self._job[1].recv()
        except (EOFError, OSError):
            message = "Reading stopped unexpectedly. Nothing has changed."
        if isinstance(message, tuple):
            self.progressed.emit(*message)
        elif message is not None:
            self.cancel()
            self.finished.emit(message)
