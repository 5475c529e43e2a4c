"""The library as the command bar sees it: read between keystrokes, so that none waits for it."""

import gc
from collections.abc import Iterator, Sequence

from PySide6.QtCore import QObject, QTimer, Signal

from tracker.command_bar.matching import indexing
from tracker.model.library import Entry
from tracker.storage.library.store import Library


class StillReading(Exception):
    """No TrackerError, since a line's reader would take that for a library with nothing in it."""


class Lookup(QObject):
    ready = Signal()

    def __init__(self, parent: QObject, library: Library) -> None:
        super().__init__(parent)
        self._library = library
        self._known: tuple[object, Sequence[Entry]] = (None, ())
        self._steps: Iterator[None] = iter(())
        self._timer = QTimer(self, interval=0)
        self._timer.timeout.connect(self._go_on)

    def start(self) -> None:
        """A small library is ready at once."""
        if not (self._is_current() or self._timer.isActive()):
            self._steps = self._reading()
            if self._step():
                self._timer.start()

    def entries(self) -> Sequence[Entry]:
        self.start()
        if not self._is_current():
            raise StillReading
        return self._known[1]

    def _is_current(self) -> bool:
        shelf = self._library.creatures
        return shelf.is_read and shelf.items() is self._known[0]

    def _reading(self) -> Iterator[None]:
        while not self._is_current():
            yield from self._library.reading()
            held, entries = self._library.creatures.items(), self._library.entries()
            yield from indexing({each.name: each for each in entries})
            self._known = held, entries

    def _step(self) -> bool:
        """False once there are no more."""
        for _ in self._steps:
            return True
        return False

    def _go_on(self) -> None:
        if not self._library.creatures.is_read:
            # A full collection would look at every creature so far, which takes several frames.
            gc.freeze()
        if not self._step():
            self._timer.stop()
            self.ready.emit()
