"""The stat block of the creature that is selected in the library."""

from PySide6.QtCore import QTimer

from tracker.model.creature import Creature
from tracker.ui.blocks.view import BlockView
from tracker.ui.shell.controller import Controller

_PAUSE_MS = 60


class Preview(BlockView):
    def __init__(self, controller: Controller) -> None:
        super().__init__("Preview of the selected creature")
        self._controller = controller
        self._wanted: Creature | None = None
        self._pause = QTimer(self, singleShot=True, interval=_PAUSE_MS)
        self._pause.timeout.connect(self._draw)

    def preview(self, creature: Creature, typing: bool = False) -> None:
        """While a search is being typed, it waits for the keys to rest: layout is the dear part."""
        self._wanted = creature
        if typing:
            self._pause.start()
        else:
            self._draw()

    def _draw(self) -> None:
        self.show_creature(self._wanted, self._controller.encounter.rules)
