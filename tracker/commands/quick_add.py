"""Combatants from a name and a few numbers, as the Add card and the command bar give them."""

from msgspec import Struct
from msgspec.structs import replace

from tracker.errors import TrackerError
from tracker.model.attack import CustomAttack
from tracker.model.base import Side
from tracker.model.creature import Creature, Power
from tracker.model.encounter import Combatant
from tracker.model.validation import validated
from tracker.rules.naming import distinct_names
from tracker.rules.rescale import rescaled
from tracker.rules.templates import quick_creature


class QuickAdd(Struct, frozen=True):
    hp: int | None = None
    defence: int | None = None
    level: int | None = None
    power: Power | None = None
    attack: CustomAttack | None = None
    side: Side | None = None
    hidden: bool = False
    initiative: int | None = None
    count: int = 1

    def newcomer(self, source: Creature | str) -> Combatant:
        """`source` is a name if HP is given, and otherwise the sheet to copy."""
        if isinstance(source, str):
            if self.hp is None or self.hp < 1:
                raise TrackerError("Give it at least 1 HP.")
            defence = 10 if self.defence is None else self.defence
            sheet = quick_creature(source, self.hp, defence, self.side == "party")
            level = 1 if self.level is None else self.level
            sheet = validated(replace(sheet, level=level, power=self.power or "standard"))
        elif self.defence is not None:
            raise TrackerError("A typed defence needs typed HP too.")
        else:
            level = source.level if self.level is None else self.level
            sheet = rescaled(source, level, self.power or source.power)
        if self.attack:
            (name,) = distinct_names([self.attack.name], [each.name for each in sheet.attacks])
            sheet = replace(sheet, attacks=(*sheet.attacks, replace(self.attack, name=name)))
        side = self.side or sheet.usual_side
        return Combatant(sheet, side=side, hidden=self.hidden, initiative=self.initiative)
