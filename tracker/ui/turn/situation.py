"""Offers to end the fight once it is won."""

from PySide6.QtWidgets import QFrame

from tracker.rules.sides import outcome
from tracker.text.narration import verdict
from tracker.ui.shell.window import Shell
from tracker.ui.widgets.buttons import button
from tracker.ui.widgets.layouts import GAP, MARGIN, row
from tracker.ui.widgets.text import label, set_role, shortened


class FightStrip(QFrame):
    def __init__(self, shell: Shell) -> None:
        super().__init__(shell)
        self._shell = shell
        self.text = label("", "strong", wrap=True)
        self.button = button(
            "End the fight", lambda: shell.table.trigger("end_combat"), look="primary"
        )
        self.setLayout(row((self.text, 1), self.button))
        self.setContentsMargins(MARGIN, GAP, GAP, GAP)
        shell.controller.changed.connect(self._refresh)
        self._refresh()

    def _refresh(self) -> None:
        encounter = self._shell.controller.encounter
        side, victors = outcome(encounter)
        nobody_up = all(each.down or each.creature.event for each in encounter.combatants)
        names = tuple(each.name for each in victors)
        text = f"{verdict(side, names)}." if side else ("Everyone is down." if nobody_up else "")
        self.setVisible(bool(text and encounter.round))
        if text:
            set_role(self, "good" if side == "party" else "info")
            self.text.setText(shortened(text, 160))
