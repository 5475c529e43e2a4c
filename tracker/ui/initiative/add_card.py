"""Add combatants from a name, and a few typed numbers if they roll for themselves."""

from itertools import pairwise

from msgspec.structs import replace
from PySide6.QtGui import QShowEvent

from tracker.commands.quick_add import QuickAdd
from tracker.commands.roster import add_combatants
from tracker.dice.notation import parse_integer
from tracker.errors import TrackerError
from tracker.limits import MAX_COMBATANTS
from tracker.model.attack import CustomAttack
from tracker.model.base import Side
from tracker.model.creature import Creature
from tracker.rules.templates import NEW_CREATURE
from tracker.text.labels import SIDES
from tracker.ui.services import Services
from tracker.ui.widgets.card import Card
from tracker.ui.widgets.fields import ChoiceField, NumberField, TextField, check_box
from tracker.ui.widgets.layouts import captioned, column, row
from tracker.ui.widgets.text import label


class AddCard(Card):
    def __init__(self, services: Services) -> None:
        super().__init__()
        self._library, self._controller = services.library.store, services.controller
        self.name = TextField("Name", "Name")
        self.hp = TextField("Hit points")
        self.defence = TextField("Defence")
        self.level = TextField("Level")
        self.bonus = TextField("To hit")
        self.damage = TextField("Damage", "e.g. 1d8+3")
        self.side = ChoiceField[Side]("Side", SIDES)
        self.side.set_value("foes")
        self.count = NumberField("How many", 1, 1, MAX_COMBATANTS)
        self.count.setPrefix("× ")
        self.hidden = check_box("Hidden")
        advice = label(
            "With no HP, it comes from the library or starts a new sheet. Balance needs an attack.",
            "caption",
            wrap=True,
        )
        body = column(
            self.name,
            row(captioned(self.hp, "HP"), *map(captioned, (self.defence, self.side, self.level))),
            row(captioned(self.count), (captioned(self.bonus), 1), (captioned(self.damage), 2)),
            advice,
            gap=4,
        )
        self.lay_out("Add combatants", body, "Add", self._add, self.hidden)
        fields = (self.name, self.hp, self.defence, self.side, self.level, self.count, self.bonus)
        for first, second in pairwise((*fields, self.damage, self.hidden, self.confirm_button)):
            self.setTabOrder(first, second)
        self.setFocusProxy(self.name)

    def showEvent(self, event: QShowEvent) -> None:
        self.name.selectAll()

    def _add(self) -> None:
        def number(field: TextField) -> int | None:
            return parse_integer(field.text()) if field.text().strip() else None

        name, damage = self.name.text().strip(), self.damage.text().strip()
        if not name:
            raise TrackerError("Give it a name.")
        if number(self.bonus) is not None and not damage:
            raise TrackerError("Give the attack its damage too, like 1d8+3.")
        wanted = QuickAdd(
            hp=number(self.hp),
            defence=number(self.defence),
            level=number(self.level),
            attack=CustomAttack("Strike", "melee", number(self.bonus) or 0, damage)
            if damage
            else None,
            side=self.side.value(),
            hidden=self.hidden.isChecked(),
            count=self.count.value(),
        )
        source: Creature | str = name
        if wanted.hp is None:
            known, blank = (
                self._library.find(name),
                NEW_CREATURE[self._controller.encounter.rules.preset],
            )
            source = known.copy() if known else replace(blank, name=name)
        self._controller.run_or_raise(add_combatants([wanted.newcomer(source)] * wanted.count))
        for field in (self.name, self.hp, self.defence, self.level, self.bonus, self.damage):
            field.clear()
        self.count.setValue(1)
        if not self._controller.prompt:
            self.name.setFocus()
