"""Add combatants from a name, and a few typed numbers if they roll for themselves."""

from itertools import pairwise

from msgspec.structs import replace
from PySide6.QtGui import QShowEvent

from tracker.commands import roster
from tracker.dice.notation import parse_integer
from tracker.errors import TrackerError
from tracker.limits import MAX_COMBATANTS
from tracker.model.attack import CustomAttack
from tracker.model.base import Side
from tracker.model.creature import Creature
from tracker.rules.naming import distinct_names
from tracker.rules.rescale import rescaled
from tracker.rules.templates import NEW_CREATURE, quick_creature
from tracker.text.labels import SIDES
from tracker.ui.library import library_of
from tracker.ui.shell import Shell
from tracker.ui.widgets.card import Card
from tracker.ui.widgets.fields import ChoiceField, NumberField, TextField, check_box
from tracker.ui.widgets.layouts import captioned, column, row
from tracker.ui.widgets.text import label


class AddCard(Card):
    def __init__(self, shell: Shell) -> None:
        super().__init__()
        self._shell, self._controller = shell, shell.controller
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
        fields = (
            self.name,
            self.hp,
            self.defence,
            self.side,
            self.level,
            self.count,
            self.bonus,
            self.damage,
            self.hidden,
            self.confirm_button,
        )
        for first, second in pairwise(fields):
            self.setTabOrder(first, second)
        self.setFocusProxy(self.name)

    def showEvent(self, event: QShowEvent) -> None:
        self.name.selectAll()

    def _creature(self, name: str, side: Side) -> Creature:
        typed_level = self.level.text().strip()
        level = parse_integer(typed_level) if typed_level else None
        if level is not None and not 1 <= level <= 10:
            raise TrackerError("Levels run from 1 to 10.")
        if self.hp.text().strip():
            defence = parse_integer(self.defence.text().strip() or "10")
            quick = quick_creature(name, parse_integer(self.hp.text()), defence, side == "party")
            return replace(quick, level=level or 1)
        if self.defence.text().strip():
            raise TrackerError("A typed defence needs typed HP too.")
        known = library_of(self._shell).store.find(name)
        blank = NEW_CREATURE[self._controller.encounter.rules.preset]
        creature = known.copy() if known else replace(blank, name=name)
        return rescaled(creature, level or creature.level, creature.power)

    def _armed(self, creature: Creature) -> Creature:
        bonus, damage = self.bonus.text().strip(), self.damage.text().strip()
        if not damage:
            if bonus:
                raise TrackerError("Give the attack its damage too, like 1d8+3.")
            return creature
        (name,) = distinct_names(["Strike"], [each.name for each in creature.attacks])
        attack = CustomAttack(name, bonus=parse_integer(bonus or "0"), damage=damage)
        return replace(creature, attacks=(*creature.attacks, attack))

    def _add(self) -> None:
        name, side = self.name.text().strip(), self.side.value()
        if not name:
            raise TrackerError("Give it a name.")
        creature = self._armed(self._creature(name, side))
        self._controller.run_or_raise(
            roster.add(creature, self.count.value(), side, self.hidden.isChecked())
        )
        for field in (self.name, self.hp, self.defence, self.level, self.bonus, self.damage):
            field.clear()
        self.count.setValue(1)
        if not self._controller.prompt:
            self.name.setFocus()
