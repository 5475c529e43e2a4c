"""The one library of a window."""

from PySide6.QtCore import QObject, Signal

from tracker.errors import TrackerError
from tracker.storage.library import Change, Library
from tracker.ui.shell import Shell


class SharedLibrary(QObject):
    """Change `store` directly, then call `announce` to tell the GM and offer Undo."""

    changed = Signal()

    def __init__(self, shell: Shell) -> None:
        super().__init__(shell)
        self.shell = shell
        self.store = Library()
        self.store.listeners.append(self.changed.emit)
        self._announced: Change | None = None

    def announce(self, text: str = "") -> None:
        """Report the latest change, by its name unless there is a `text`."""
        change = self.store.history[-1] if self.store.history else None
        if change is None or change is self._announced:
            self.shell.controller.say(text or "Nothing in the library has changed.")
            return
        self._announced = change
        self.shell.controller.say(text or change.name, "plain", "Undo", lambda: self.undo(change))

    def undo(self, change: Change | None = None) -> None:
        try:
            self.shell.controller.say(f"Undid: {self.store.undo(change)}")
        except TrackerError as error:
            self.shell.controller.report(error)
