"""What an attack adds to its d20, and whether it can be made at all."""

from math import inf

from tracker.errors import TrackerError
from tracker.model.ability import Ability
from tracker.model.attack import Attack, Buff, CustomAttack, Routine, SimpleAttack, Weapon
from tracker.model.base import Reach, find_named, fold
from tracker.model.effect import Save
from tracker.model.encounter import Combatant
from tracker.model.events import Choice, Term, total
from tracker.model.ruleset import Formula, Ruleset
from tracker.rules.profile import Profile

Means = Attack | Ability
"""Anything that a combatant can attack with."""


def reach_of(means: Means) -> Reach:
    if isinstance(means, Ability):
        return "magical" if means.test == "none" else means.test
    return means.type


def find_means(actor: Profile, choice: Choice) -> Means:
    """The attack or ability that a choice names. An attack wins a shared name."""
    if not choice.attack:
        if choice.stated_total is None:
            raise TrackerError("Choose an attack, or state its total, like =23.")
        return CustomAttack("Attack", choice.reach)
    found: Means | None = None if choice.ability else find_named(actor.attacks, choice.attack)
    found = found or find_named(actor.sheet.abilities, choice.attack)
    if found is None:
        names = ", ".join(each.name for each in (*actor.attacks, *actor.sheet.abilities))
        raise TrackerError(f"{actor.name} has no attack called “{choice.attack}”. It has: {names}.")
    return found


def delivered_by(actor: Profile, means: Means) -> Means:
    """What makes the roll: the attack that an ability adds its dice to, or else itself."""
    added_to = means.adds_to if isinstance(means, Ability) else ""
    return (added_to and find_named(actor.attacks, added_to)) or means


def save_of(actor: Profile, means: Means) -> Save | None:
    """What its targets roll. An ability that adds to an attack is rolled as that attack."""
    rolled = delivered_by(actor, means)
    return rolled.save if isinstance(rolled, Ability) else None


def is_tested(means: Means) -> bool:
    """Whether its user rolls to hit."""
    return not isinstance(means, Ability) or (means.test != "none" and means.save is None)


def why_cannot_act(actor: Profile) -> str | None:
    if actor.combatant.down:
        return f"{actor.name} is down."
    for name, _ in actor.changes("no_actions"):
        return f"{actor.name} takes no actions while {name} lasts."
    return None


def why_unusable(actor: Profile, means: Means, round: int) -> str | None:
    combatant, owned = actor.combatant, f"{actor.name}'s {means.name}"
    if reason := why_cannot_act(actor):
        return reason
    if not isinstance(means, Ability):
        if means.name in combatant.crippled:
            return f"{owned} is crippled until it is treated."
        return (
            f"{owned} is broken until it is repaired." if means.name in combatant.broken else None
        )
    if means.mode == "passive":
        return f"{owned} is passive: it is always on."
    if uses_left(actor, means) == 0:
        return f"{owned} has no uses left in this combat."
    if means.name in combatant.recharging:
        return f"{owned} has not recharged yet."
    if cost := means.cost:
        purse = find_named(combatant.counters, cost.counter)
        if purse is None or purse.value < cost.amount:
            left = purse.value if purse else "none"
            return f"{owned} costs {cost.amount} {cost.counter}, and {actor.name} has {left}."
    if means.adds_to:
        attack = delivered_by(actor, means)
        if attack is means:
            return f"{owned} adds to “{means.adds_to}”, which is not one of its attacks."
        if reason := why_unusable(actor, attack, round):
            return reason
    ready = combatant.ready_in_round.get(means.name, 0)
    return f"{owned} is on cooldown until round {ready}." if ready > round else None


def uses_left(actor: Profile, ability: Ability) -> int | None:
    if ability.uses is None:
        return None
    return max(0, ability.uses - actor.combatant.used.get(ability.name, 0))


def ready_from(user: Combatant, ability: Ability) -> float:
    """The round from which it can be used; infinite until it is recharged or can be paid for."""
    purse = find_named(user.counters, ability.cost.counter) if ability.cost else None
    is_spent = ability.uses is not None and user.used.get(ability.name, 0) >= ability.uses
    too_dear = ability.cost and (purse is None or purse.value < ability.cost.amount)
    return (
        inf
        if is_spent or too_dear or ability.name in user.recharging
        else user.ready_in_round.get(ability.name, 0)
    )


def ready_round(ability: Ability, used_in_round: int) -> int:
    return used_in_round + ability.cooldown + 1 if ability.cooldown else 0


def can_grab(means: Means) -> bool:
    return not isinstance(means, Ability) and means.type == "melee"


def damage_types(means: Means) -> list[str]:
    """Those it can deal; one empty name if it has none."""
    return (list(means.damage_types) or [""]) if isinstance(means, Weapon) else [means.damage_type]


def chemicals_of(means: Means, damage_type: str, rules: Ruleset) -> list[str]:
    carried = list(means.chemicals) if isinstance(means, Weapon) else []
    if rules.types.key(damage_type) in rules.types.chemicals:
        carried.append(damage_type)
    return list(dict.fromkeys(map(rules.types.key, carried)))


def applicable_buffs(actor: Profile, means: Means, damage_type: str, grab: bool) -> list[Buff]:
    if not isinstance(means, Weapon):
        return []
    type_key = actor.rules.types.key
    uses = {type_key(damage_type), means.type, *(["grab"] if grab else [])}
    return [
        buff
        for buff in actor.sheet.buffs
        if not buff.applies_to or uses.intersection(map(type_key, buff.applies_to))
    ]


def _buff_terms(actor: Profile, means: Means, damage_type: str, choice: Choice) -> list[Term]:
    buffs = applicable_buffs(actor, means, damage_type, choice.grab)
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


def test_formula(means: Means, rules: Ruleset) -> Formula:
    """Of a simple attack or an ability."""
    usual = rules.rolls[reach_of(means)]
    if not (isinstance(means, Ability) and means.test_stat):
        return usual
    return {means.test_stat: 1} | {k: by for k, by in usual.items() if fold(k) in ("base", "level")}


def attack_terms(actor: Profile, means: Means, damage_type: str, choice: Choice) -> list[Term]:
    if isinstance(means, Weapon):
        terms = _weapon_terms(actor, means, damage_type)
    elif isinstance(means, CustomAttack):
        terms = [Term("bonus", means.bonus)]
    else:
        terms = actor.summed(test_formula(means, actor.rules))
        if isinstance(means, SimpleAttack):
            terms.append(Term("test_bonus", means.test_bonus))
    terms += _buff_terms(actor, means, damage_type, choice)
    terms += actor.modifiers("attack")
    return [term for term in terms + situation_terms(choice, actor.rules) if term.value]


def situation_terms(choice: Choice, rules: Ruleset) -> list[Term]:
    terms = [Term("grab", rules.grab_penalty * choice.grab), Term("modifier", choice.modifier)]
    return [term for term in terms if term.value]


def best_terms(actor: Profile, means: Means) -> list[Term]:
    """The bonus with its best rating and buff, against nobody in particular."""
    means = delivered_by(actor, means)
    return max(
        (attack_terms(actor, means, each, Choice()) for each in damage_types(means)), key=total
    )


def find_routine(actor: Profile, choice: Choice) -> Routine | None:
    """An attack or an ability wins a shared name."""
    named = (*actor.sheet.attacks, *actor.sheet.abilities)
    routine = find_named(actor.sheet.routines, choice.attack)
    return routine if routine and not find_named(named, choice.attack) else None
