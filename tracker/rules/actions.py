"""Sheets keep the games' own words. Here each of them is compiled to an action's steps."""

from collections.abc import Callable, Iterable

from msgspec.structs import replace

from tracker.model.ability import Ability
from tracker.model.attack import UNARMED, Routine
from tracker.model.declarations import Moment
from tracker.model.effect import Effect
from tracker.model.encounter import Combatant
from tracker.model.events import AttackChoice
from tracker.model.ruleset import InjuryRow
from tracker.rules import offence
from tracker.rules.effects import benefit
from tracker.rules.pools import costs_of, spent_until_a_d6
from tracker.rules.profile import Profile
from tracker.rules.sheet import damage_dice
from tracker.rules.steps import (
    Action,
    Apply,
    Damage,
    End,
    Heal,
    Injure,
    Recharge,
    RollSave,
    Step,
    Strike,
    Summon,
    TakeHold,
    Use,
)


def action_for(user: Profile, choice: AttackChoice, stay: bool = False) -> Action:
    """What a choice names: a routine, an attack or an ability."""
    if routine := offence.find_routine(user, choice):

        def step(name: str) -> Action:
            own = replace(choice, attack=name, ability=False, routine=False)
            return action_of(user, offence.find_attack_or_ability(user, own), own)

        return routine_action(routine, step, stay)
    return action_of(user, offence.find_attack_or_ability(user, choice), choice)


def action_of(
    user: Profile, source: offence.AttackOrAbility, choice: AttackChoice | None = None
) -> Action:
    choice, is_ability = choice or AttackChoice(source.name), isinstance(source, Ability)
    choice = replace(choice, attack=source.name if choice.attack else "", ability=is_ability)
    if isinstance(source, Ability):
        return _ability_action(user, source, choice)
    # An attack that is on no sheet holds with bare hands.
    hold = (TakeHold(choice.attack or UNARMED.name),) if choice.grab else ()
    return Action(source.name, (Strike(hold),), source, choice, is_one_blow=not hold)


def _ability_action(user: Profile, ability: Ability, choice: AttackChoice) -> Action:
    follows: list[Step] = []
    gives = helps = False
    if ability.effect:
        follows.append(Apply(ability.effect, ability.effect_on))
        gives = ability.effect_on == "targets"
        helps = gives and benefit(ability.effect) > 0
    has_dice = damage_dice(user.sheet, ability, user.rules) is not None
    deals_damage = has_dice or bool(ability.adds_to or ability.extra_damage)
    if healing := ability.healing:
        if choice.stated_damage is not None and not deals_damage:
            # The only amount that it has is its healing, so that is what was stated.
            healing, choice = str(choice.stated_damage), replace(choice, stated_damage=None)
        follows.append(Heal(healing, ability.heals))
        if ability.heals == "targets":
            gives = helps = True
    if ability.summons:
        follows.append(Summon(ability.summons))
    strikes = deals_damage or ability.test != "none" or ability.save is not None
    return Action(
        ability.name,
        (Strike(tuple(follows)),) if strikes else tuple(follows),
        ability,
        choice,
        "F" if ability.after_turn else ability.action,
        costs_of(ability),
        "ally" if helps and not deals_damage else "enemy" if strikes or gives else "user",
        offence.area_of(ability),
        strikes,
        deals_damage,
    )


def routine_action(
    routine: Routine, step_called: Callable[[str], Action | None], stay: bool = False
) -> Action:
    steps = (
        Use(action, place, turns_away=place > 0 and not stay)
        for place, name in enumerate(routine.steps)
        if (action := step_called(name))
    )
    return Action(routine.name, tuple(steps), choice=AttackChoice(routine.name))


def injury_steps(rows: Iterable[InjuryRow]) -> list[Step]:
    """What they do apart from their damage, which is a part of the blow's."""
    harms: list[Step] = []
    effects: list[Step] = []
    for row in rows:
        if row.wounds:
            harms.append(Injure("wound"))
        if row.breaks != "none":
            harms.append(Injure("break" if row.breaks == "one" else "cripple"))
        if row.effect:
            effects.append(Apply(row.effect, unless_down=True))
    return harms + effects


def triggers_of(owner: Profile, when: Moment) -> list[Action]:
    """What happens to it by itself at this moment, in order."""
    if when == "turn_ends":
        return repeated_saves(active.effect for active in owner.combatant.effects)
    return ticks(owner.effects) + recharges(owner.combatant)


def ticks(effects: Iterable[Effect]) -> list[Action]:
    found = []
    for effect in effects:
        steps: list[Step] = [Damage(each.dice) for each in effect.changes("damage_each_round")]
        steps += [Heal(each.dice) for each in effect.changes("healing_each_round")]
        if steps:
            found.append(Action(effect.name, tuple(steps), when="turn_starts"))
    return found


def recharges(owner: Combatant) -> list[Action]:
    return [
        Action(pool.name, (Recharge(pool),), choice=AttackChoice(ability=True), when="turn_starts")
        for pool in spent_until_a_d6(owner)
    ]


def repeated_saves(effects: Iterable[Effect]) -> list[Action]:
    return [
        Action(each.name, (RollSave(each.ends_on_save, (End(each.name),)),), when="turn_ends")
        for each in effects
        if each.ends_on_save
    ]


def has_a_total(user: Profile, using: offence.AttackOrAbility) -> bool:
    """Whether a player could state one: that of its attack, or else of its damage or healing."""
    heals = isinstance(using, Ability) and bool(using.healing)
    return offence.rolls_to_hit(user, using) or heals or action_of(user, using).deals_damage
