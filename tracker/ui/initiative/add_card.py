"""Add combatants from a name, and HP if they roll for themselves."""

from itertools import pairwise

from msgspec.structs import replace

from tracker.commands import roster
from tracker.dice.notation import parse_integer
from tracker.errors import TrackerError
from tracker.limits import MAX_COMBATANTS
from tracker.model.base import Side
from tracker.rules.templates import NEW_CREATURE, quick_creature
from tracker.text.labels import SIDES
from tracker.ui.controller import Controller
from tracker.ui.widgets.card import Card
from tracker.ui.widgets.fields import ChoiceField, NumberField, TextField, check_box
from tracker.ui.widgets.layouts import column, row
from tracker.ui.widgets.text import label


class AddCard(Card):
    def __init__(self, controller: Controller) -> None:
        super().__init__()
        self._controller = controller
        self.name = TextField("Name", "Name")
        self.hp = TextField("Hit points", "HP")
        self.defence = TextField("Defence", "Defence")
        self.side = ChoiceField[Side]("Side", SIDES)
        self.side.set_value("foes")
        self.count = NumberField("How many", 1, 1, MAX_COMBATANTS)
        self.count.setPrefix("× ")
        self.hidden = check_box("Hidden")
        advice = label("Leave HP empty for a full sheet to fill in.", "caption", wrap=True)
        body = column(
            row((self.name, 1), self.count), row(self.hp, self.defence, self.side), advice, gap=4
        )
        self.lay_out("Add combatants", body, "Add", self._add, self.hidden)
        fields = (
            self.name,
            self.hp,
            self.defence,
            self.side,
            self.count,
            self.hidden,
            self.confirm_button,
        )
        for first, second in pairwise(fields):
            self.setTabOrder(first, second)
        self.setFocusProxy(self.name)

    def _add(self) -> None:
        name, side = self.name.text().strip(), self.side.value()
        if not name:
            raise TrackerError("Give it a name.")
        if self.hp.text().strip():
            defence = parse_integer(self.defence.text().strip() or "10")
            creature = quick_creature(name, parse_integer(self.hp.text()), defence, side == "party")
        elif self.defence.text().strip():
            raise TrackerError("A typed defence needs typed HP too.")
        else:
            creature = replace(NEW_CREATURE[self._controller.encounter.rules.preset], name=name)
        self._controller.run_or_raise(
            roster.add(creature, self.count.value(), side, self.hidden.isChecked())
        )
        for field in (self.name, self.hp, self.defence):
            field.clear()
        self.count.setValue(1)
        if not self._controller.prompt:
            self.name.setFocus()
