"""Work that runs in other processes, with its progress and a button to stop it."""

from collections.abc import Callable, Iterable, Sequence
from typing import Any

from PySide6.QtCore import QTimer, Signal
from PySide6.QtWidgets import QProgressBar, QWidget

from tracker.errors import TrackerError
from tracker.ui.widgets.buttons import button
from tracker.ui.widgets.layouts import row
from tracker.ui.widgets.text import ElidedLabel, Role, set_role
from tracker.workers import Workers, worker_count

_POLL_MS = 60


class Runner(QWidget):
    """Polls on a timer, since a Python thread would slow every repaint."""

    start_asked = Signal()
    arrived = Signal(object)
    """A list of what the jobs have yielded."""
    finished = Signal()
    cancelled = Signal()
    failed = Signal(str)

    def __init__(self, verb: str) -> None:
        super().__init__()
        self._verb = verb
        self._workers: Workers[Any] | None = None
        self._timer = QTimer(self, interval=_POLL_MS)
        self._timer.timeout.connect(self._poll)
        self.status = ElidedLabel("", "muted")
        self.progress = QProgressBar()
        self.progress.setAccessibleName("Progress")
        self.progress.setTextVisible(False)
        self.progress.setFixedWidth(90)
        self.progress.hide()
        self.button = button(verb, self._pressed)
        self.setLayout(row((self.status, 1), self.progress, self.button))

    @property
    def busy(self) -> bool:
        return self._workers is not None

    def start(self, jobs: Sequence[Callable[[], Iterable[object]]], steps: int) -> None:
        self.stop()
        try:
            self._workers = Workers(jobs, worker_count())
        except TrackerError as error:
            self.failed.emit(str(error))
            return
        self.progress.setRange(0, max(steps, 1))
        self.progress.setValue(0)
        self._timer.start()
        self._show_state()

    def stop(self) -> None:
        if self._workers:
            self._workers.stop()
            self._workers = None
            self._timer.stop()
            self._show_state()

    def say(self, text: str, role: Role = "muted") -> None:
        self.status.setText(text)
        set_role(self.status, role)

    def _show_state(self) -> None:
        text = "Cancel" if self.busy else self._verb
        self.button.setText(text)
        self.button.setAccessibleName(text)
        self.progress.setVisible(self.busy)

    def _pressed(self) -> None:
        if self.busy:
            self.stop()
            self.cancelled.emit()
        else:
            self.start_asked.emit()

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
        if not self._workers.busy:
            self.stop()
            self.finished.emit()
