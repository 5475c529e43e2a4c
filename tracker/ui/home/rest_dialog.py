"""A full rest, or part of one."""

from collections.abc import Callable

from PySide6.QtWidgets import QWidget

from tracker.model.character import Rests
from tracker.ui.widgets.dialog import Dialog
from tracker.ui.widgets.fields import ChoiceField, NumberField, check_box
from tracker.ui.widgets.layouts import column, form, row


class RestDialog(Dialog):
    def __init__(self, parent: QWidget, who: str, rest: Callable[[Rests, bool], object]) -> None:
        """`rest` is also told whether the amount is a percentage."""
        super().__init__(parent, f"Rest {who}")
        self.amount = NumberField("How much", 100, 0)
        self.unit = ChoiceField[bool]("Of what", {True: "% of full HP", False: "HP"})
        self.refills = check_box("Pools refill", True)

        def confirm() -> None:
            rest(Rests(self.amount.value(), self.refills.isChecked()), self.unit.value())

        body = column(form(("Gets back", row(self.amount, (self.unit, 1)))), self.refills)
        self.lay_out(body, "Rest", confirm)
        self.setMinimumWidth(380)
        self.amount.selectAll()
