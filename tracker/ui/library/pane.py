"""The Library pane: creatures and parties, a tab each."""

from PySide6.QtCore import QEvent
from PySide6.QtGui import QKeyEvent, QKeySequence
from PySide6.QtWidgets import QTabWidget

from tracker.model.library import Entry
from tracker.ui.library.creatures_tab import CreaturesTab
from tracker.ui.library.parties_tab import PartiesTab
from tracker.ui.services import Services


class LibraryPane(QTabWidget):
    def __init__(self, services: Services) -> None:
        super().__init__()
        self._shared = shared = services.library
        self.creatures = CreaturesTab(services)
        self.parties = PartiesTab(shared)
        self.addTab(self.creatures, "Creatures")
        self.addTab(self.parties, "Parties")
        self.tabBar().setAccessibleName("Parts of the library")
        self.setUsesScrollButtons(False)
        self.setAutoFillBackground(True)
        shared.show_problems()

    def point_at(self, item: Entry) -> None:
        self.show_creatures().point_at(item)

    def show_creatures(self) -> CreaturesTab:
        self.setCurrentWidget(self.creatures)
        return self.creatures

    def event(self, event: QEvent) -> bool:
        """Ctrl+Z here takes back the library's change, if that was the last thing done."""
        if (
            isinstance(event, QKeyEvent)
            and event.matches(QKeySequence.StandardKey.Undo)
            and event.type() == QEvent.Type.ShortcutOverride
            and self._shared.newer_changes
        ):
            event.accept()
            self._shared.undo()
            return True
        return super().event(event)
