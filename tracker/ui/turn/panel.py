"""The Turn panel."""

from PySide6.QtCore import QSize
from PySide6.QtWidgets import QScrollArea

from tracker.ui.shell import Shell
from tracker.ui.turn.composer import Composer
from tracker.ui.turn.situation import LatestResult, Stage, Waiting
from tracker.ui.turn.welcome import Welcome
from tracker.ui.widgets.layouts import MARGIN, STRETCH, column, frame

_LEAST_COLUMNS, _LEAST_LINES = 12, 12


class TurnPanel(QScrollArea):
    def __init__(self, shell: Shell) -> None:
        super().__init__()
        self._shell = shell
        self.welcome: Welcome | None = None
        self.stage, self.waiting = Stage(shell), Waiting(shell)
        self.composer, self.latest = Composer(shell), LatestResult(shell)
        self._fight = frame(column(self.stage, self.composer, self.waiting, self.latest, STRETCH))
        self._column = column(self._fight, margin=MARGIN)
        self.setWidget(frame(self._column))
        self.setWidgetResizable(True)
        shell.controller.changed.connect(self._refresh)
        self._refresh()

    def minimumSizeHint(self) -> QSize:
        """On a small screen it is the editor that gives way."""
        line = self.fontMetrics().height()
        return QSize(
            _LEAST_COLUMNS * line, min(_LEAST_LINES * line, self.screen().size().height() // 3)
        )

    def _refresh(self) -> None:
        anyone, had_focus = bool(self._shell.controller.encounter.order), self.hasFocus()
        if not anyone and self.welcome is None:
            self.welcome = Welcome(self._shell)
            self._column.addWidget(self.welcome)
        proxy = self.composer if anyone or self.welcome is None else self.welcome
        if self.focusProxy() is not proxy:
            self._fight.setVisible(anyone)
            if self.welcome:
                self.welcome.setHidden(anyone)
            self.setFocusProxy(proxy)
            if had_focus:
                self.setFocus()
