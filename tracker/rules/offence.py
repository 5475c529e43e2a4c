"""What an attack adds to its d20, and whether it can be made at all."""

import re
from collections.abc import Iterable

from tracker.errors import TrackerError
from tracker.model.ability import Ability
from tracker.model.attack import Attack, Buff, CustomAttack, Routine, SimpleAttack, Weapon
from tracker.model.base import Reach, find_named, fold
from tracker.model.effect import Save
from tracker.model.encounter import Combatant
from tracker.model.events import AttackChoice, Term, total
from tracker.model.ruleset import Formula, Ruleset
from tracker.model.trigger import Facts
from tracker.rules import pools
from tracker.rules.profile import Profile

AttackOrAbility = Attack | Ability
"""Anything that a combatant can attack with."""


def reach_of(using: AttackOrAbility) -> Reach:
    if isinstance(using, Ability):
        return "magical" if using.test == "none" else using.test
    return using.type


def find_attack_or_ability(actor: Profile, choice: AttackChoice) -> AttackOrAbility:
    """The attack or ability that a choice names. An attack wins a shared name."""
    if choice.spell:
        return choice.spell
    if not choice.attack:
        if choice.stated_total is None:
            raise TrackerError("Choose an attack, or state its total, like =23.")
        return CustomAttack("Attack", choice.reach)
    found: AttackOrAbility | None = (
        None if choice.ability else find_named(actor.attacks, choice.attack)
    )
    found = found or find_named(actor.sheet.abilities, choice.attack)
    if found is None:
        names = ", ".join(each.name for each in (*actor.attacks, *actor.sheet.abilities))
        raise TrackerError(f"{actor.name} has no attack called “{choice.attack}”. It has: {names}.")
    return found


def delivered_by(actor: Profile, using: AttackOrAbility) -> AttackOrAbility:
    """What makes the roll: the attack that an ability adds its dice to, or else itself."""
    added_to = using.adds_to if isinstance(using, Ability) else ""
    return (added_to and find_named(actor.attacks, added_to)) or using


def save_of(actor: Profile, using: AttackOrAbility) -> Save | None:
    """What its targets roll. An ability that adds to an attack is rolled as that attack."""
    rolled = delivered_by(actor, using)
    return rolled.save if isinstance(rolled, Ability) else None


def is_tested(using: AttackOrAbility) -> bool:
    """Whether its user rolls to hit."""
    return not isinstance(using, Ability) or (using.test != "none" and using.save is None)


def rolls_to_hit(actor: Profile, using: AttackOrAbility) -> bool:
    return is_tested(delivered_by(actor, using))


def why_cannot_act(actor: Profile) -> str | None:
    if actor.combatant.down:
        return f"{actor.name} is down."
    for name, _ in actor.changes("no_actions"):
        return f"{actor.name} takes no actions while {name} lasts."
    return None


def can_keep_up(keeper: Profile) -> bool:
    """For one who stands."""
    return not (keeper.rules.concentration and keeper.changes("no_actions"))


def why_unusable(actor: Profile, using: AttackOrAbility, round: int) -> str | None:
    combatant, owned = actor.combatant, f"{actor.name}'s {using.name}"
    if reason := why_cannot_act(actor):
        return reason
    if not isinstance(using, Ability):
        if using.name in combatant.crippled:
            return f"{owned} is crippled until it is treated."
        if using.name in combatant.broken:
            return f"{owned} is broken until it is repaired."
    elif using.mode == "passive":
        return f"{owned} is passive: it is always on."
    if cost := pools.unpayable(combatant, pools.costs_of(using), round):
        return _why_unpayable(combatant, owned, cost)
    if isinstance(using, Ability) and using.adds_to:
        attack = delivered_by(actor, using)
        if attack is using:
            return f"{owned} adds to “{using.adds_to}”, which is not one of its attacks."
        return why_unusable(actor, attack, round)
    return None


def _why_unpayable(user: Combatant, owned: str, cost: pools.Cost) -> str:
    match cost.pool.refill:
        case "fight":
            return f"{owned} has no uses left in this fight."
        case "d6":
            return f"{owned} has not recharged yet."
        case "rounds":
            return f"{owned} is on cooldown until round {pools.ready_round(user, cost.pool.name)}."
        case "turn":
            return f"{user.name} has no reaction left until its turn."
    counter = find_named(user.counters, cost.pool.name)
    left = counter.value if counter else "none"
    return f"{owned} costs {cost.amount} {cost.pool.name}, and {user.name} has {left}."


def area_of(using: AttackOrAbility) -> int:
    """How many usually share its rolls; 0 if it is no area. One with a save is always an area."""
    return max(using.area, using.save is not None) if isinstance(using, Ability) else 0


def can_grab(using: AttackOrAbility) -> bool:
    return not isinstance(using, Ability) and using.type == "melee"


def damage_types(using: AttackOrAbility) -> list[str]:
    """Those it can deal; one empty name if it has none."""
    return (list(using.damage_types) or [""]) if isinstance(using, Weapon) else [using.damage_type]


def chemicals_of(using: AttackOrAbility, damage_type: str, rules: Ruleset) -> list[str]:
    carried = list(using.chemicals) if isinstance(using, Weapon) else []
    if rules.types.key(damage_type) in rules.types.chemicals:
        carried.append(damage_type)
    return list(dict.fromkeys(map(rules.types.key, carried)))


def applicable_buffs(
    actor: Profile, using: AttackOrAbility, damage_type: str, grab: bool
) -> list[Buff]:
    if not isinstance(using, Weapon):
        return []
    type_key = actor.rules.types.key
    uses = {type_key(damage_type), using.type, *(["grab"] if grab else [])}
    return [
        buff
        for buff in actor.sheet.buffs
        if not buff.applies_to or uses.intersection(map(type_key, buff.applies_to))
    ]


def _buff_terms(
    actor: Profile, using: AttackOrAbility, damage_type: str, choice: AttackChoice
) -> list[Term]:
    buffs = applicable_buffs(actor, using, damage_type, choice.grab)
    if choice.buff is None:
        buff = max(buffs, key=lambda each: each.bonus, default=None)
    else:
        buff = find_named(buffs, choice.buff)
        if buff is None and choice.buff:
            raise TrackerError(f"{actor.name} has no buff “{choice.buff}” that applies here.")
    return [Term("named", buff.bonus, buff.name)] if buff else []


def _weapon_terms(actor: Profile, weapon: Weapon, damage_type: str) -> list[Term]:
    terms = []
    if not weapon.ranged or actor.rules.ranged_stats == "subtract":
        terms += actor.summed(actor.rules.rolls["weapon"], -1 if weapon.ranged else 1)
    terms.append(Term("named", weapon.modifier, weapon.name))
    terms.append(
        Term("rating", actor.rules.types.rating(weapon.damage_types, damage_type), damage_type)
    )
    return terms + [Term("rating", value, name) for name, value in weapon.chemicals.items()]


def test_formula(using: AttackOrAbility, rules: Ruleset) -> Formula:
    """Of a simple attack or an ability."""
    usual = rules.rolls[reach_of(using)]
    if not (isinstance(using, Ability) and using.test_stat):
        return usual
    return {using.test_stat: 1} | {k: by for k, by in usual.items() if fold(k) in ("base", "level")}


def attack_terms(
    actor: Profile, using: AttackOrAbility, damage_type: str, choice: AttackChoice
) -> list[Term]:
    if isinstance(using, Weapon):
        terms = _weapon_terms(actor, using, damage_type)
    elif isinstance(using, CustomAttack):
        terms = [Term("bonus", using.bonus)]
    else:
        terms = actor.summed(test_formula(using, actor.rules))
        if isinstance(using, SimpleAttack):
            terms.append(Term("test_bonus", using.test_bonus))
    terms += _buff_terms(actor, using, damage_type, choice)
    terms += actor.modifiers("attack")
    return [term for term in terms + situation_terms(choice, actor.rules) if term.value]


def situation_terms(choice: AttackChoice, rules: Ruleset) -> list[Term]:
    penalty = rules.grab_penalty if choice.grab else 0
    terms = [Term("grab", penalty), Term("modifier", choice.modifier)]
    return [term for term in terms if term.value]


def best_terms(actor: Profile, using: AttackOrAbility) -> list[Term]:
    """The bonus with its best rating and buff, against nobody in particular."""
    using = delivered_by(actor, using)
    return max(
        (attack_terms(actor, using, each, AttackChoice()) for each in damage_types(using)),
        key=total,
    )


def find_routine(actor: Profile, choice: AttackChoice) -> Routine | None:
    """An attack or an ability wins a shared name, unless the choice says otherwise."""
    if choice.spell:
        return None
    named = (*actor.sheet.attacks, *actor.sheet.abilities)
    routine = find_named(actor.sheet.routines, choice.attack)
    return routine if choice.routine or not find_named(named, choice.attack) else None


def step_options(actor: Profile, step: str) -> list[str]:
    """The names between which a routine's step chooses; most have one."""
    is_a_name = find_named((*actor.attacks, *actor.sheet.abilities, *actor.sheet.routines), step)
    return [step] if is_a_name else [each.strip() for each in re.split(r"(?i)\bor\b", step)]


def picks_in(actor: Profile, routine: Routine) -> list[str]:
    """All that it could take in place of a step's first option."""
    later = (name for step in routine.steps for name in step_options(actor, step)[1:])
    return list(dict.fromkeys(later))


def facts_of(actor: Profile, used: AttackOrAbility, types: Iterable[str] = ()) -> Facts:
    """Before the dice. A trigger without a test of its own is neither melee, ranged nor magical."""
    using, save = delivered_by(actor, used), save_of(actor, used)
    has_no_reach = isinstance(using, Ability) and using.when and using.test == "none"
    made_with = (used.name, using.name, *([] if has_no_reach else [reach_of(using)]))
    dealt = tuple(dict.fromkeys(filter(None, types)))
    return Facts(tuple(dict.fromkeys(made_with)), dealt, stat=save.stat if save else "")
