"""The selected creature, as it would enter the fight."""

from PySide6.QtWidgets import QTextBrowser

from tracker.model.creature import Creature
from tracker.rules.sheet import max_hp
from tracker.ui.shell import Shell


class Preview(QTextBrowser):
    def __init__(self, shell: Shell) -> None:
        super().__init__()
        self.setAccessibleName("Preview of the selected creature")

    def show_creature(self, creature: Creature) -> None:
        self.setPlainText(f"{creature.name}, {max_hp(creature)} HP\n{creature.notes}")
