"""The one library of a window."""

from collections.abc import Callable
from functools import partial
from typing import Any

from PySide6.QtCore import QObject, Qt, Signal
from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QMenu

from tracker.storage.library.shelf import Shelf
from tracker.storage.library.store import Change
from tracker.storage.versions import latest_of
from tracker.ui.shell.window import Shell
from tracker.ui.widgets.buttons import add_item
from tracker.ui.widgets.text import shortened


class SharedLibrary(QObject):
    """Change `store` directly, then call `announce` to tell the GM and offer Undo."""

    changed = Signal()
    wanted = Signal(object)
    """An Entry that the Library pane should show."""

    def __init__(self, shell: Shell) -> None:
        super().__init__(shell)
        self.shell, self.controller = shell, shell.controller
        self.store = self.controller.library
        self.attempt = self.controller.attempt
        self.controller.replaced.connect(self.show_problems)
        self.store.listeners += [self.changed.emit, self.show_problems, shell.table.refresh]
        self._announced: Change | None = None
        self._shown: dict[str, str] = {}
        if isinstance(application := QGuiApplication.instance(), QGuiApplication):
            # Coming back to the window is when another program's change matters, so nothing polls.
            application.applicationStateChanged.connect(self._look_again)

    def offer(self, menu: QMenu, text: str, work: Callable[[], object]) -> None:
        add_item(menu, text, lambda: self.attempt(work))

    def announce(self, text: str = "") -> None:
        """Report the latest change, by its name unless there is a `text`."""
        change = self.store.history[-1] if self.store.history else None
        if change is None or change is self._announced:
            self.controller.say(text or "Nothing has changed.")
            return
        self._announced = change
        self.controller.say(
            text or change.name, "plain", "Undo", lambda: self.controller.undo_change(change)
        )

    def show_problems(self) -> None:
        """A banner for each file that cannot be read whole. One that was dismissed stays away."""
        for shelf in self.store.shelves:
            name, text = shelf.path.name, ""
            if shelf.problem:
                text = f"{shortened(str(shelf.problem), 300)} It has been left as it is."
            elif shelf.warnings:
                more = (
                    f" There are {len(shelf.warnings)} warnings." if len(shelf.warnings) > 1 else ""
                )
                text = f"{name}: {shortened(shelf.warnings[0], 300)}{more}"
            if text == self._shown.get(name, ""):
                continue
            self._shown[name] = text
            self.shell.banners.dismiss(name)
            if text:
                way_on = "Use its latest copy" if latest_of(shelf.key) else "Start a new file"
                offers = [(way_on, partial(self._recover, shelf))] if shelf.is_damaged else []
                self.shell.banners.put(name, text, offers, "danger" if shelf.problem else "warning")
        problems = self.store.characters.problems
        while problems:
            name, text = problems.popitem()
            if text != self._shown.get(name):
                self._shown[name] = text
                self.shell.banners.put(name, shortened(text, 300))

    def _recover(self, shelf: Shelf[Any]) -> None:
        self._shown.pop(shelf.path.name, None)
        self.attempt(lambda: self.controller.say(f"The damaged file is kept as {shelf.recover()}"))
        self.changed.emit()
        self.show_problems()

    def _look_again(self, state: Qt.ApplicationState) -> None:
        if state == Qt.ApplicationState.ApplicationActive:
            self.store.refresh()
