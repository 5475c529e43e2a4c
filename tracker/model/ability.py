"""Abilities: passive, active or both."""

from typing import Annotated, Literal

from tracker.dice.notation import parse_dice
from tracker.model.base import FEW, Amount, Label, Level, Name, Positive, Text, Value
from tracker.model.effect import Effect

Action = Literal["A", "M", "MA", "F"]
Recipient = Literal["targets", "user"]


class DamageStep(Value, frozen=True):
    """From this level on, the ability deals these dice."""

    level: Level
    damage: Label

    def __post_init__(self) -> None:
        parse_dice(self.damage)


class Ability(Value, frozen=True):
    name: Name
    description: Text = ""
    mode: Literal["active", "passive", "both"] = "active"
    action: Action = "A"
    uses: Positive | None = None
    cooldown: Amount = 0
    test: Literal["none", "melee", "ranged", "magical"] = "none"
    range: Label = ""
    damage: Label = ""
    damage_steps: Annotated[tuple[DamageStep, ...], FEW] = ()
    damage_type: Label = ""
    healing: Label = ""
    heals: Recipient = "targets"
    effect: Effect | None = None
    effect_on: Recipient = "targets"
    passive: Effect | None = None

    def __post_init__(self) -> None:
        for dice in (self.damage, self.healing):
            if dice:
                parse_dice(dice)
