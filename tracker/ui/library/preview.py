"""The selected creature's stat block, as it would enter the fight."""

from msgspec.structs import replace
from PySide6.QtCore import Qt, QTimer
from PySide6.QtWidgets import QTextBrowser

from tracker.exchange.html import stat_block_html
from tracker.model.creature import Creature
from tracker.ui.shell.controller import Controller
from tracker.ui.widgets.layouts import MARGIN
from tracker.ui.widgets.text import shortened

_PAUSE_MS = 60


class Preview(QTextBrowser):
    def __init__(self, controller: Controller) -> None:
        super().__init__()
        self._controller = controller
        self._shown: object = None
        self._wanted: Creature | None = None
        self._pause = QTimer(self, singleShot=True, interval=_PAUSE_MS)
        self._pause.timeout.connect(self._draw)
        self.setAccessibleName("Preview of the selected creature")
        self.setStyleSheet("QTextBrowser { background: transparent; }")
        self.setTabChangesFocus(True)
        self.setOpenLinks(False)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.document().setDocumentMargin(MARGIN)
        self.setMinimumHeight(40)

    def show_creature(self, creature: Creature, typing: bool = False) -> None:
        """While a search is being typed, it waits for the keys to rest: layout is the dear part."""
        self._wanted = creature
        if typing:
            self._pause.start()
        else:
            self._draw()

    def _draw(self) -> None:
        creature, rules = self._wanted, self._controller.encounter.rules
        if creature and (creature, rules) != self._shown:
            self._shown = (creature, rules)
            # A very long name would push all the numbers out of sight.
            titled = replace(creature, name=shortened(creature.name, 50))
            self.setHtml(stat_block_html(titled, rules))
