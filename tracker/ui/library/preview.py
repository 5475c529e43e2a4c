"""The selected creature's stat block, as it would enter the fight."""

from msgspec.structs import replace
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QTextBrowser

from tracker.exchange.stat_block import stat_block
from tracker.model.creature import Creature
from tracker.ui.controller import Controller
from tracker.ui.widgets.layouts import MARGIN
from tracker.ui.widgets.text import shortened


class Preview(QTextBrowser):
    def __init__(self, controller: Controller) -> None:
        super().__init__()
        self._controller = controller
        self._shown: object = None
        self.setAccessibleName("Preview of the selected creature")
        self.setStyleSheet("QTextBrowser { background: transparent; }")
        self.setTabChangesFocus(True)
        self.setOpenLinks(False)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.document().setDocumentMargin(MARGIN)
        self.setMinimumHeight(40)

    def show_creature(self, creature: Creature) -> None:
        """Most keystrokes of a search leave the same creature on top, and cost nothing here."""
        rules = self._controller.encounter.rules
        if (creature, rules) != self._shown:
            self._shown = (creature, rules)
            # A very long name would push all the numbers out of sight.
            titled = replace(creature, name=shortened(creature.name, 50))
            self.setHtml(stat_block(titled, "html", rules))
