"""What is allowed on a sheet but probably not meant."""

from typing import get_args

from tracker.model.attack import UNARMED, Weapon
from tracker.model.base import Reach, find_named, fold
from tracker.model.creature import Creature
from tracker.model.ruleset import USUAL_RULES, Ruleset
from tracker.model.stats import CHARACTERISTICS
from tracker.rules.offence import step_options
from tracker.rules.profile import fresh_profile
from tracker.rules.sheet import assembled, max_hp, weapon_of
from tracker.rules.yardstick import measure
from tracker.text.labels import ordinary_peer
from tracker.text.sums import number, signed


def sheet_hints(creature: Creature, rules: Ruleset) -> list[str]:
    return [*_stat_hints(creature, rules), *_part_hints(creature), *_balance_hints(creature, rules)]


def _stat_hints(creature: Creature, rules: Ruleset) -> list[str]:
    least, most = rules.rating.least_stat, rules.rating.most_stat
    stats = assembled(creature).stats
    return [
        f"{name.title()} {signed(value)} is outside Worlds Awakening's range "
        f"of {signed(least)} to {signed(most)}."
        for name in CHARACTERISTICS
        if creature.defence.kind == "levelled"
        and not least <= (value := getattr(stats, name)) <= most
    ]


def _part_hints(creature: Creature) -> list[str]:
    hints = []
    for part in creature.parts:
        attack = find_named(creature.attacks, weapon) if (weapon := weapon_of(part)) else None
        if attack and not isinstance(attack, Weapon):
            hints.append(
                f"The ratings of the part {part.name} do not count: {attack.name} is not a weapon."
            )
    known = (*assembled(creature).attacks, *creature.all_abilities, *creature.routines, UNARMED)
    profile = fresh_profile(creature, USUAL_RULES)
    for routine in creature.routines:
        hints += [
            f"{routine.name} names “{step}”, which is neither an attack nor an ability here."
            for written in routine.steps
            for step in step_options(profile, written)
            if not find_named(known, step)
        ]
    for each in creature.all_abilities:
        rides_on = each.only_if.with_ if each.when == "hits" else ""
        hints += [
            f"{each.name} names “{name}”, which is neither an attack nor an ability here."
            for name in (each.performs, "" if fold(rides_on) in get_args(Reach) else rides_on)
            if name and not find_named(known, name)
        ]
    return hints


def _balance_hints(creature: Creature, rules: Ruleset) -> list[str]:
    if creature.event:
        return []
    found, hp = measure(creature, rules), max_hp(creature, rules)
    peer = ordinary_peer(creature, rules)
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
