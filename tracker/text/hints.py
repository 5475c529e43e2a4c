"""What is allowed on a sheet but probably not meant."""

from tracker.model.attack import Weapon
from tracker.model.base import find_named
from tracker.model.creature import Creature
from tracker.model.options import Options
from tracker.model.stats import CHARACTERISTICS
from tracker.rules.sheet import assembled, max_hp, weapon_of
from tracker.rules.yardstick import measure
from tracker.text.sums import number, signed

_USUAL = range(-4, 7)


def sheet_hints(creature: Creature, options: Options) -> list[str]:
    return [*_stat_hints(creature), *_part_hints(creature), *_balance_hints(creature, options)]


def _stat_hints(creature: Creature) -> list[str]:
    stats = assembled(creature).stats
    return [
        f"{name.title()} {signed(value)} is outside Worlds Awakening's range of −4 to +6."
        for name in CHARACTERISTICS
        if creature.defence.kind == "levelled" and (value := getattr(stats, name)) not in _USUAL
    ]


def _part_hints(creature: Creature) -> list[str]:
    hints = []
    for part in creature.parts:
        attack = find_named(creature.attacks, weapon) if (weapon := weapon_of(part)) else None
        if attack and not isinstance(attack, Weapon):
            hints.append(
                f"The ratings of the part {part.name} do not count: {attack.name} is not a weapon."
            )
    return hints


def _balance_hints(creature: Creature, options: Options) -> list[str]:
    found, hp = measure(creature, options), max_hp(creature)
    peer = f"An ordinary level {creature.level} creature"
    hints = []
    if not found.reaches:
        outcome = (
            "could hit this one only by a critical" if found.hits else "could never hit this one"
        )
        hints.append(
            f"{peer} {outcome}: d20 {signed(found.bonus)} against {number(found.defence)}."
        )
    if found.usual_damage >= hp:
        hints.append(
            f"{peer} would drop this one in one blow: "
            f"its usual hit deals {found.usual_damage}, against {hp} HP."
        )
    return hints
