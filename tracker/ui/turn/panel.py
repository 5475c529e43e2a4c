"""The Turn pane: the attack that is about to be made, and the last result."""

from PySide6.QtWidgets import QWidget

from tracker.ui.shell.window import Shell
from tracker.ui.turn.composer import Composer
from tracker.ui.turn.situation import FightStrip
from tracker.ui.widgets.layouts import column


class TurnPanel(QWidget):
    def __init__(self, shell: Shell) -> None:
        super().__init__()
        self.stage, self.composer = FightStrip(shell), Composer(shell)
        shell.controller.dropped.connect(self.composer.aim.drop)
        self.setLayout(column(self.composer, self.stage, margin=5, gap=8))
        self.setFocusProxy(self.composer)
