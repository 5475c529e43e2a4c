"""The Turn panel."""

from PySide6.QtCore import QSize, Qt
from PySide6.QtWidgets import QScrollArea

from tracker.ui.shell.window import Shell
from tracker.ui.turn.composer import Composer
from tracker.ui.turn.situation import FightStrip, LatestResult, Waiting
from tracker.ui.turn.welcome import Welcome
from tracker.ui.widgets.layouts import MARGIN, STRETCH, column, frame

_LEAST_COLUMNS, _LEAST_LINES = 12, 12


class TurnPanel(QScrollArea):
    def __init__(self, shell: Shell) -> None:
        super().__init__()
        self._shell = shell
        self.welcome: Welcome | None = None
        self.stage, self.waiting = FightStrip(shell), Waiting(shell)
        self.composer, self.latest = Composer(shell), LatestResult(shell)
        self._fight = frame(column(self.stage, self.composer, self.waiting, self.latest, STRETCH))
        self._column = column(self._fight, margin=MARGIN)
        self.setWidget(frame(self._column))
        self.setWidgetResizable(True)
        self._tallest = 0
        self.verticalScrollBar().rangeChanged.connect(
            self._make_room, Qt.ConnectionType.QueuedConnection
        )
        shell.controller.changed.connect(self._refresh)
        self._refresh()

    def minimumSizeHint(self) -> QSize:
        """On a small screen it is the editor that gives way."""
        line = self.fontMetrics().height()
        return QSize(
            _LEAST_COLUMNS * line, min(_LEAST_LINES * line, self.screen().size().height() // 3)
        )

    def _make_room(self) -> None:
        """Take room from the editor rather than cut a result off. The GM can drag it back."""
        hidden = self.verticalScrollBar().maximum()
        needed = self.viewport().height() + hidden
        turn, editor = (self._shell.panes.by_id[id] for id in ("turn", "creature"))
        if hidden and needed > self._tallest and editor.isVisible() and editor.x() == turn.x():
            self._tallest = needed
            extra = min(hidden, editor.height() - _LEAST_LINES * self.fontMetrics().height())
            if extra > 0:
                heights = [turn.height() + extra, editor.height() - extra]
                self._shell.resizeDocks([turn, editor], heights, Qt.Orientation.Vertical)

    def _refresh(self) -> None:
        anyone, focused = bool(self._shell.controller.encounter.order), self._shell.focusWidget()
        if not anyone and self.welcome is None:
            self.welcome = Welcome(self._shell)
            self._column.addWidget(self.welcome)
        proxy = self.composer if anyone or self.welcome is None else self.welcome
        if self.focusProxy() is not proxy:
            self._fight.setVisible(anyone)
            if self.welcome:
                self.welcome.setHidden(anyone)
            self.setFocusProxy(proxy)
            if focused is None or self.isAncestorOf(focused):
                self.setFocus()
