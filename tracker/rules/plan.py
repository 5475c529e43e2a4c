"""Everything about an attack that is known before any die is rolled."""

from typing import Literal

from msgspec import Struct

from tracker.dice.notation import Dice
from tracker.errors import TrackerError
from tracker.model.ability import Ability
from tracker.model.attack import UNARMED, SimpleAttack, Weapon
from tracker.model.base import fold
from tracker.model.damage_types import listed_as, type_key
from tracker.model.events import Against, Choice, Term, Terms, Who, total, who
from tracker.model.options import Options
from tracker.rules import defence, offence
from tracker.rules.offence import Means
from tracker.rules.profile import Profile
from tracker.rules.sheet import damage_dice

DamageKind = Literal["none", "margin", "dice", "flat", "to_be_stated"]
NEVER_CRITICAL = 21


class Plan(Struct, frozen=True, kw_only=True):
    actor: Who
    target: Who
    means: Means
    choice: Choice
    options: Options
    damage_type: str
    tested: bool
    terms: Terms
    """Added to the d20; with a stated total, the whole sum."""
    defence_terms: Terms
    """The defence; with a dodge or parry, what is added to its d20."""
    against: Against
    tie_hits: bool
    critical_from: int
    fumble_to: int
    damage_kind: DamageKind
    damage_dice: Dice
    """For margin and flat damage, only its modifier counts."""
    damage_modifiers: Terms
    susceptibility: Terms
    """Resistance and weakness."""

    @property
    def edge(self) -> int:
        return total(self.terms) - total(self.defence_terms)


def plan_attack(actor: Profile, target: Profile, choice: Choice) -> Plan:
    """Plan with the damage type that does best, unless the choice names one."""
    means = offence.find_means(actor, choice)
    if choice.grab and not offence.can_grab(means):
        kind = "an ability" if isinstance(means, Ability) else means.type
        raise TrackerError(f"Only a melee attack can grab, and {means.name} is {kind}.")
    types = _candidate_types(actor, means, choice)
    plans = [_plan(actor, target, means, each, choice) for each in types]
    return max(plans, key=lambda plan: plan.edge)


def _candidate_types(actor: Profile, means: Means, choice: Choice) -> list[str]:
    types, wanted = offence.damage_types(means), fold(choice.damage_type)
    if wanted:
        matching = listed_as(dict.fromkeys(types, 0), wanted)
        is_open = not isinstance(means, Weapon) and (
            types == [""] or choice.stated_total is not None
        )
        if not matching and not is_open:
            deals = f"It deals {' or '.join(types)}" if types[0] else "It has no damage type"
            raise TrackerError(f"{means.name} cannot deal {wanted} damage. {deals}.")
        return matching or [wanted]
    # A buff that the GM picked narrows the default to the types that it helps.
    helped = [
        each
        for each in types
        for buff in offence.applicable_buffs(actor, means, each, choice.grab)
        if choice.buff and fold(buff.name) == fold(choice.buff)
    ]
    return helped or types


def _plan(actor: Profile, target: Profile, means: Means, damage_type: str, choice: Choice) -> Plan:
    reach, chemicals = offence.reach_of(means), offence.chemicals_of(means, damage_type)
    reacts = choice.reaction != "none"
    if reacts:
        to_beat = defence.reaction_terms(target, reach, choice.reaction)
    else:
        to_beat = defence.defence_terms(target, reach)
    if choice.stated_total is None:
        terms = offence.attack_terms(actor, means, damage_type, choice)
    else:
        terms = [Term("stated_total", choice.stated_total), *offence.situation_terms(choice)]
    can_be_critical = actor.options.criticals != "off" and not isinstance(means, Weapon)
    charisma = total(actor.stat("charisma"))
    damage_kind, dice = _damage(actor, target, means, choice)
    is_stated = choice.stated_damage is not None
    return Plan(
        actor=who(actor.combatant),
        target=who(target.combatant),
        means=means,
        choice=choice,
        options=actor.options,
        damage_type=damage_type,
        tested=not (isinstance(means, Ability) and means.test == "none"),
        terms=tuple(terms),
        defence_terms=(*to_beat, *defence.protection_terms(target, damage_type, chemicals)),
        against=defence.defence_key(target) if choice.reaction == "none" else choice.reaction,
        tie_hits=defence.tie_hits(target) and not reacts and not isinstance(means, Weapon),
        critical_from=20 - _steps(charisma, 3) if can_be_critical else NEVER_CRITICAL,
        fumble_to=1 + _steps(-charisma, 2) if can_be_critical else 0,
        damage_kind=damage_kind,
        damage_dice=dice,
        damage_modifiers=() if is_stated else tuple(actor.modifiers("damage")),
        susceptibility=susceptibility(target, [damage_type, *chemicals], actor.sheet.level),
    )


def _steps(charisma: int, most: int) -> int:
    """Each two points of charisma widen a critical range by one face."""
    return min(max(charisma, 0) // 2, most)


def _damage(
    actor: Profile, target: Profile, means: Means, choice: Choice
) -> tuple[DamageKind, Dice]:
    if choice.grab and not actor.options.grab_damage:
        return "none", Dice()
    if choice.stated_damage is not None:
        return "flat", Dice(modifier=choice.stated_damage)
    if means is UNARMED:
        return "flat", Dice(modifier=1)
    if isinstance(means, Weapon):
        return "margin", Dice()
    by_margin = actor.options.simple_damage == "margin" and target.sheet.defence.kind == "dc"
    if isinstance(means, SimpleAttack) and by_margin:
        return "margin", Dice(modifier=means.damage_bonus)
    dice = damage_dice(actor.sheet, means)
    if dice is None:
        return "none", Dice()
    if choice.stated_total is not None and not (choice.roll_damage and choice.attack):
        return "to_be_stated", Dice()
    return "dice", dice


def susceptibility(target: Profile, carried: list[str], attacker_level: int) -> Terms:
    """Resistance and weakness each count once, however many of the carried types match."""
    types = [fold(each) for each in carried if each]
    resistances = [*target.sheet.resistances, *(m.of for _, m in target.changes("resistance"))]
    resisted = [each for each in types if type_key(each) in map(type_key, resistances)]
    weak_to = [each for each in types if type_key(each) in map(type_key, target.sheet.weaknesses)]
    return (
        *(Term("resists", -target.sheet.level, each) for each in resisted[:1]),
        *(Term("weak_to", attacker_level, each) for each in weak_to[:1]),
    )
