"""The nine stats."""

from typing import Literal, get_args

from tracker.model.base import Number, Value, fold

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


STAT_WORDS: dict[str, StatName] = {word: name for name in STAT_NAMES for word in (name, name[:3])}
STAT_WORDS |= {"spd": "speed", "armor": "armour", "hlt": "health", "hlth": "health"}


def stat_key(word: str) -> str:
    """The form in which stats are compared, be they the nine or a sheet's own."""
    return STAT_WORDS.get(word) or STAT_WORDS.get(folded := fold(word), folded)
