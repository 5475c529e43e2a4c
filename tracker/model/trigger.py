"""The words of a triggered ability: when it happens, if what, and to whom."""

from typing import Literal

from msgspec import field

from tracker.model.base import Amount, Label, Names, Serial, Size, Value

TurnMoment = Literal["fight_starts", "turn_starts", "turn_ends", "enemy_turn_starts"]
BlowMoment = Literal[
    "hits",
    "would_be_hit",
    "is_hit",
    "takes_damage",
    "fails_save",
    "would_drop",
    "drops",
    "drops_a_foe",
]
Moment = Literal[TurnMoment, BlowMoment]
Whom = Literal["other", "self", "enemies_near", "allies_near", "all_near"]
WITHOUT_ANOTHER: tuple[Moment, ...] = ("fight_starts", "turn_starts", "turn_ends")


class OnlyIf(Value, frozen=True):
    """All that is given must hold."""

    with_: Label = field(default="", name="with")
    """An attack's name, or melee, ranged or magical."""
    type: Names = ()
    not_type: Names = ()
    critical: bool | None = None
    damage_at_most: Amount | None = None
    bloodied: bool | None = None
    has: Label = ""
    lacks: Label = ""
    other_has: Label = ""
    size_at_most: Size | None = None
    ally_near: bool = False
    moved: bool = False
    ask: Label = ""
    stat: Names = ()
    """A save is made with one of these."""


ALWAYS = OnlyIf()


class Facts(Value, frozen=True):
    """What conditions can ask of a blow or a save."""

    made_with: Names = ()
    """The attack's name, and whether it is melee, ranged or magical."""
    types: Names = ()
    critical: bool = False
    damage: Amount = 0
    stat: Label = ""


NO_FACTS = Facts()


class Occasion(Value, frozen=True):
    """A moment that has come."""

    when: Moment
    other: Serial | None = None
    facts: Facts = NO_FACTS
