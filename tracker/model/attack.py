"""The three kinds of attack, and the buffs that help weapons."""

from typing import Annotated

from msgspec import Meta

from tracker.dice.notation import parse_dice
from tracker.limits import MAX_DAMAGE_PARTS
from tracker.model.base import Label, Name, Names, Number, Positive, Ratings, Reach, Value

SimpleBonus = Annotated[int, Meta(ge=-5, le=5)]


class ExtraDamage(Value, frozen=True):
    damage: Label
    damage_type: Label = ""

    def __post_init__(self) -> None:
        parse_dice(self.damage)


Extras = Annotated[tuple[ExtraDamage, ...], Meta(max_length=MAX_DAMAGE_PARTS)]


class Cost(Value, frozen=True):
    counter: Name
    amount: Positive = 1


class Weapon(Value, frozen=True, tag_field="kind", tag="weapon"):
    name: Name
    ranged: bool = False
    modifier: Number = 0
    damage_types: Ratings = {}
    chemicals: Ratings = {}
    cost: Cost | None = None

    @property
    def type(self) -> Reach:
        return "ranged" if self.ranged else "melee"


class SimpleAttack(Value, frozen=True, tag_field="kind", tag="simple"):
    name: Name
    type: Reach = "melee"
    test_bonus: SimpleBonus = 0
    damage_bonus: SimpleBonus = 0
    range: Label = ""
    damage_type: Label = ""
    extra_damage: Extras = ()
    cost: Cost | None = None


class CustomAttack(Value, frozen=True, tag_field="kind", tag="custom"):
    name: Name
    type: Reach = "melee"
    bonus: Number = 0
    damage: Label = "1"
    """Empty for one that deals none, such as a net."""
    damage_type: Label = ""
    extra_damage: Extras = ()
    range: Label = ""
    cost: Cost | None = None

    def __post_init__(self) -> None:
        if self.damage:
            parse_dice(self.damage)


Attack = Weapon | SimpleAttack | CustomAttack
UNARMED = Weapon("Unarmed")


class Routine(Value, frozen=True):
    """Attacks or abilities, by name, that are made as one action."""

    name: Name
    steps: Names = ()
    """One such as "Bite or Tail" is a choice."""


class Buff(Value, frozen=True):
    name: Name
    bonus: Number = 0
    applies_to: Names = ()
    """Damage types, or melee, ranged or grab. Empty: always."""
