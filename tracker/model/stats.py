"""The nine stats."""

from typing import Literal, get_args

from tracker.model.base import Number, Value

StatName = Literal[
    "strength",
    "dexterity",
    "constitution",
    "intelligence",
    "wisdom",
    "charisma",
    "speed",
    "armour",
    "health",
]


class Stats(Value, frozen=True):
    strength: Number = 0
    dexterity: Number = 0
    constitution: Number = 0
    intelligence: Number = 0
    wisdom: Number = 0
    charisma: Number = 0
    speed: Number = 0
    armour: Number = 0
    health: Number = 0


NO_STATS = Stats()
STAT_NAMES: tuple[StatName, ...] = get_args(StatName)
CHARACTERISTICS = STAT_NAMES[:6]
