"""A full rest, or part of one."""

from collections.abc import Callable

from PySide6.QtWidgets import QWidget

from tracker.model.encounter import Combatant
from tracker.model.ruleset import Ruleset
from tracker.rules.party import rested
from tracker.rules.sheet import max_hp
from tracker.ui.library.party_jobs import Care
from tracker.ui.widgets.dialog import Dialog
from tracker.ui.widgets.fields import ChoiceField, NumberField, check_box
from tracker.ui.widgets.layouts import column, form, row


class RestDialog(Dialog):
    def __init__(self, parent: QWidget, who: str, tend: Callable[[Care], object]) -> None:
        super().__init__(parent, f"Rest {who}")
        self.amount = NumberField("How much", 100, 0)
        self.unit = ChoiceField[bool]("Of what", {True: "% of full HP", False: "HP"})
        self.refills = check_box("Counters refill", True)
        body = column(form(("Gets back", row(self.amount, (self.unit, 1)))), self.refills)
        self.lay_out(body, "Rest", lambda: tend(self._rested))
        self.setMinimumWidth(380)
        self.amount.selectAll()

    def _rested(self, member: Combatant, rules: Ruleset) -> Combatant:
        amount = self.amount.value()
        hp = max_hp(member.creature, rules) * amount // 100 if self.unit.value() else amount
        return rested(member, rules, hp, self.refills.isChecked())
