"""Numbers that follow from a sheet alone."""

from collections.abc import Mapping

from msgspec.structs import astuple, replace

from tracker.dice.notation import Dice, parse_dice
from tracker.limits import MAX_NUMBER
from tracker.model.ability import Ability
from tracker.model.attack import Attack, SimpleAttack, Weapon
from tracker.model.base import find_named
from tracker.model.creature import Creature, Part
from tracker.model.damage_types import listed_as
from tracker.model.events import Term, Terms, total
from tracker.model.stats import Stats
from tracker.rules.damage_tables import table_damage


def assembled(creature: Creature) -> Creature:
    """The sheet with its body parts added in."""
    if not creature.parts:
        return creature
    attacks = list(creature.attacks)
    deflections, chemical_defences = creature.deflections, creature.chemical_defences
    for part in creature.parts:
        deflections = _added(deflections, part.deflections)
        chemical_defences = _added(chemical_defences, part.chemical_defences)
        if weapon := weapon_of(part):
            _arm(attacks, weapon, part)
    columns = zip(astuple(creature.stats), *(astuple(p.stats) for p in creature.parts), strict=True)
    return replace(
        creature,
        stats=Stats(*map(sum, columns)),
        deflections=deflections,
        chemical_defences=chemical_defences,
        attacks=tuple(attacks),
        parts=(),
    )


def _added(ratings: Mapping[str, int], more: Mapping[str, int]) -> dict[str, int]:
    result = dict(ratings)
    for name, value in more.items():
        key = [*listed_as(ratings, name), name][0]
        result[key] = result.get(key, 0) + value
    return result


def weapon_of(part: Part) -> str:
    """The weapon that a part is or adds to; empty if it has no ratings to give one."""
    is_armed = part.damage_types or part.chemicals or part.modifier
    return (part.weapon or part.name) if is_armed else ""


def _arm(attacks: list[Attack], name: str, part: Part) -> None:
    weapon = find_named(attacks, name)
    if weapon is None:
        attacks.append(Weapon(name, part.ranged, part.modifier, part.damage_types, part.chemicals))
    elif isinstance(weapon, Weapon):
        attacks[attacks.index(weapon)] = replace(
            weapon,
            modifier=weapon.modifier + part.modifier,
            damage_types=_added(weapon.damage_types, part.damage_types),
            chemicals=_added(weapon.chemicals, part.chemicals),
        )


def max_hp_terms(creature: Creature) -> Terms:
    """Effects never count here, so HP is not lost when one ends."""
    if creature.max_hp is not None:
        return (Term("typed", creature.max_hp),)
    stats, level = assembled(creature).stats, creature.level
    if creature.defence.kind == "levelled":
        base = creature.defence.base_hp
        return (
            Term("base_hp", base * level, times=level),
            Term("stat", stats.constitution, "constitution"),
        )
    return (Term("health_hp", stats.health * level, times=level),)


def max_hp(creature: Creature) -> int:
    return min(max(1, total(max_hp_terms(creature))), MAX_NUMBER)


def damage_dice(creature: Creature, attack: Attack | Ability) -> Dice | None:
    """None for a weapon, which deals its margin, and for an ability that deals no damage."""
    if isinstance(attack, Weapon):
        return None
    if isinstance(attack, SimpleAttack):
        return table_damage(attack, creature.level, creature.power).plus(attack.damage_bonus)
    dice = attack.damage
    if isinstance(attack, Ability):
        reached = [step for step in attack.damage_steps if step.level <= creature.level]
        dice = max(reached, key=lambda step: step.level).damage if reached else dice
    return parse_dice(dice) if dice else None
