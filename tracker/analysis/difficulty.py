"""Worlds Awakening's own rating of an encounter, and its XP."""

from fractions import Fraction
from math import floor

from msgspec import Struct

from tracker.model.creature import Creature, Size
from tracker.model.encounter import Encounter
from tracker.model.stats import CHARACTERISTICS
from tracker.rules.sheet import assembled

_RATINGS = ("easy", "manageable", "challenging", "intense", "impossible")
# Steps on the ladder … ⅓, ½, 1, 2, 3 …, counted from 1.
_STEPS: dict[Size | None, int] = {"tiny": -2, "small": -1, "medium": 0, "large": 1}
_BOSS_STEPS: dict[Size | None, int] = {"small": 1, "medium": 2, "large": 3, "huge": 4}
_XP = {"standard": 1, "mini_boss": 2, "mini_boss_hp": 2, "boss": 3}


class Difficulty(Struct, frozen=True):
    xp: int
    """For each character."""
    party_size: int
    rating: str | None = None
    worth: Fraction | None = None
    """Of all the foes, in player characters."""
    why_unrated: str = ""


def worth_of(foe: Creature) -> Fraction | None:
    """None for a size that the game gives no worth."""
    step = (_BOSS_STEPS if foe.power in ("boss", "mini_boss_hp") else _STEPS).get(foe.size)
    if step is None:
        return None
    stats = assembled(foe).stats
    characteristics = sum(getattr(stats, name) for name in CHARACTERISTICS)
    step += (characteristics >= 10) - (characteristics <= 2)
    return Fraction(1 + step) if step >= 0 else Fraction(1, 1 - step)


def xp_of(encounter: Encounter) -> int:
    """For each character, counting foes that have been removed; 0 if none is built by level."""
    foes = [
        (c.creature.power, c.creature.defence.kind)
        for c in encounter.combatants
        if c.side == "foes"
    ]
    foes += [(each.power, each.kind) for each in encounter.departed if each.side == "foes"]
    return max(_XP[power] for power, _ in foes) if "levelled" in (kind for _, kind in foes) else 0


def difficulty_of(encounter: Encounter) -> Difficulty | None:
    """None unless a party faces at least one foe that is built by level."""
    party, foes = (
        [each.creature for each in encounter.combatants if each.side == side]
        for side in ("party", "foes")
    )
    if not party or not any(foe.defence.kind == "levelled" for foe in foes):
        return None
    xp, level = xp_of(encounter), Fraction(sum(c.level for c in party), len(party))
    worth = Fraction()
    for foe in foes:
        own = worth_of(foe)
        if foe.defence.kind != "levelled":
            reason = f"{foe.name} is not built by level"
        elif abs(foe.level - level) > 1:
            reason = f"{foe.name} is more than one level from the party's average"
        elif own is None:
            size = f"is a {foe.size} foe of a power that the game does not rate"
            reason = f"{foe.name} {size if foe.size else 'has no size'}"
        else:
            worth += own
            continue
        return Difficulty(xp, len(party), why_unrated=reason)
    excess = floor(worth - len(party) + Fraction(1, 2))
    return Difficulty(xp, len(party), _RATINGS[min(max(excess, -2), 2) + 2], worth)
