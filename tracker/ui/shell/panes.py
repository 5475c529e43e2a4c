"""Dockable panes, and the Prep and Play layouts that arrange them."""

from collections.abc import Callable
from typing import Any, Generic, TypeVar

from PySide6.QtCore import QByteArray, Qt, QTimer
from PySide6.QtGui import QPaintEvent
from PySide6.QtWidgets import QDockWidget, QMainWindow, QWidget

from tracker.model.settings import Layout

# Each column is its width, then its panes: from top to bottom in Play, and as tabs in Prep.
COLUMNS: dict[Layout, list[tuple[int, list[str]]]] = {
    "play": [(29, ["initiative"]), (43, ["turn", "creature"]), (28, ["log"])],
    "prep": [(31, ["library"]), (28, ["initiative"]), (41, ["creature", "balance"])],
}
# In lines of text: two rows of attacks and a result fit in the Turn panel.
_TURN_LINES, _BAR_LINES = 16, 8
W = TypeVar("W", bound=QWidget)
_AREA = Qt.DockWidgetArea.LeftDockWidgetArea


class Pane(QDockWidget, Generic[W]):
    """Builds its content just after it is first painted, so that nothing waits for it."""

    def __init__(self, id: str, title: str, build: Callable[[], W]) -> None:
        super().__init__(title)
        self.setObjectName(id)
        self._build = build
        self._content: W | None = None

    def content(self) -> W:
        if self._content is None:
            self._content = self._build()
            self._content.setAccessibleName(self._content.accessibleName() or self.windowTitle())
            self.setWidget(self._content)
            self._content.show()
        return self._content

    def reveal(self) -> W:
        self.show()
        self.raise_()
        return self.content()

    def paintEvent(self, event: QPaintEvent) -> None:
        if self._content is None:
            QTimer.singleShot(0, self, self.content)
        super().paintEvent(event)


class Panes:
    def __init__(self, window: QMainWindow) -> None:
        self._window = window
        self.by_id: dict[str, Pane[Any]] = {}
        window.setDockNestingEnabled(True)

    def add(self, id: str, title: str, build: Callable[[], W]) -> Pane[W]:
        pane = self.by_id[id] = Pane(id, title, build)
        pane.hide()
        self._window.addDockWidget(_AREA, pane)
        return pane

    def state(self) -> str:
        return bytes(self._window.saveState().toBase64().data()).decode()

    def arrange(self, layout: Layout, state: str = "") -> None:
        """As the GM left it if there is a `state`, and otherwise as it comes."""
        window = self._window
        self._settle()
        if state and window.restoreState(QByteArray.fromBase64(state.encode())):
            return
        for pane in self.by_id.values():
            pane.setFloating(False)
            window.removeDockWidget(pane)
        columns = [(width, [self.by_id[id] for id in ids]) for width, ids in COLUMNS[layout]]
        heads = [panes[0] for _, panes in columns]
        for head in heads:
            window.addDockWidget(_AREA, head, Qt.Orientation.Horizontal)
        for _, (head, *others) in columns:
            for pane in others:
                if layout == "play":
                    window.splitDockWidget(head, pane, Qt.Orientation.Vertical)
                else:
                    window.tabifyDockWidget(head, pane)
        # Every pane needs a place, even a hidden one, or Qt's record would not say to hide it.
        placed = [pane for _, panes in columns for pane in panes]
        for pane in self.by_id.values():
            if pane not in placed:
                window.addDockWidget(_AREA, pane, Qt.Orientation.Horizontal)
                pane.hide()
        for _, panes in columns:
            for pane in panes:
                pane.show()
            panes[0].raise_()
        widths = [width * window.width() // 100 for width, _ in columns]
        window.resizeDocks(heads, widths, Qt.Orientation.Horizontal)
        for _, panes in columns:
            if layout == "play" and len(panes) == 2:
                lines = window.fontMetrics().height()
                room = window.height() - _BAR_LINES * lines
                top = min(_TURN_LINES * lines, room * 58 // 100)
                window.resizeDocks(panes, [top, room - top], Qt.Orientation.Vertical)

    def _settle(self) -> None:
        """Qt holds a restored layout back until a maximised window has its size, and crashes if
        a pane is removed meanwhile. Splitting two panes makes it apply that layout first."""
        first, second, *_ = self.by_id.values()
        self._window.splitDockWidget(first, second, Qt.Orientation.Horizontal)


def layouts_with(id: str) -> list[Layout]:
    return [name for name, columns in COLUMNS.items() if any(id in ids for _, ids in columns)]
