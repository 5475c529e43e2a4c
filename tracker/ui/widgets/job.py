"""Long work, heard from the window. It polls, since a Python thread would slow every repaint."""

from collections.abc import Callable, Iterable, Sequence

from PySide6.QtCore import QObject, QTimer, Signal

from tracker.errors import TrackerError
from tracker.workers import Workers, worker_count

_POLL_MS = 50


class Job(QObject):
    arrived = Signal(object)
    """A list of what the tasks have yielded."""
    finished = Signal()
    failed = Signal(str)

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self._workers: Workers[object] | None = None
        self._timer = QTimer(self, interval=_POLL_MS)
        self._timer.timeout.connect(self._poll)

    @property
    def busy(self) -> bool:
        return self._workers is not None

    def start(self, tasks: Sequence[Callable[[], Iterable[object]]]) -> None:
        self.stop()
        try:
            self._workers = Workers(tasks, worker_count())
        except TrackerError as error:
            self.failed.emit(str(error))
        else:
            self._timer.start()

    def stop(self) -> None:
        if self._workers:
            self._workers.stop()
            self._workers = None
            self._timer.stop()

    def _poll(self) -> None:
        if not self._workers:
            return
        try:
            results = self._workers.collect()
        except TrackerError as error:
            self.stop()
            self.failed.emit(str(error))
            return
        if results:
            self.arrived.emit(results)
        if self._workers and not self._workers.busy:
            self.stop()
            self.finished.emit()
