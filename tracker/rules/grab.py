"""Grabs: one link with two ends."""

from collections.abc import Iterable, Mapping

from tracker.dice.source import DiceSource
from tracker.model.attack import UNARMED
from tracker.model.encounter import Combatant, Encounter, Grab
from tracker.model.events import AttackChoice, Check, EscapeTried, Terms, who
from tracker.rules.checks import check_luck, roll_check
from tracker.rules.injury import working_attacks
from tracker.rules.profile import Profile


def can_hold(grab: Grab, combatants: Mapping[int, Combatant]) -> bool:
    holder, held = combatants.get(grab.holder), combatants.get(grab.held)
    if holder is None or held is None or holder is held or holder.down or held.down:
        return False
    return grab.attack == UNARMED.name or grab.attack in working_attacks(holder)


def holding(grabs: Iterable[Grab], combatants: Mapping[int, Combatant]) -> tuple[Grab, ...]:
    """The links that can stand. An attack holds one creature, the first listed."""
    kept: dict[tuple[int, str], Grab] = {}
    for grab in grabs:
        if can_hold(grab, combatants):
            kept.setdefault((grab.holder, grab.attack), grab)
    return tuple(kept.values())


def grabs_kept(
    grabs: Iterable[Grab], actor: int, target: int, choice: AttackChoice
) -> tuple[Grab, ...]:
    """An attack lets go of anyone else that it holds before it is rolled."""
    holder = None if choice.ability else (actor, choice.attack or UNARMED.name)
    return tuple(g for g in grabs if g.held == target or (g.holder, g.attack) != holder)


def at_the_roll(
    encounter: Encounter, actor: Combatant, target: Combatant, choice: AttackChoice
) -> tuple[Profile, Profile]:
    """Actor and target, with the grabs as they will be when the die is rolled."""
    grabs = grabs_kept(encounter.grabs, actor.id, target.id, choice)
    return Profile(actor, encounter.rules, grabs), Profile(target, encounter.rules, grabs)


def struggle_terms(side: Profile) -> Terms:
    """What each side adds to its d20 in an escape."""
    return tuple(side.summed(side.rules.rolls["escape"]))


def roll_struggle(side: Profile, source: DiceSource) -> Check:
    return roll_check(who(side.combatant), struggle_terms(side), "escape", source, check_luck(side))


def breaks_free(attempt: int, hold: int) -> bool:
    return attempt > hold


def roll_escape(held: Profile, holder: Profile, source: DiceSource) -> EscapeTried:
    attempt, hold = roll_struggle(held, source), roll_struggle(holder, source)
    escaped = breaks_free(attempt.total, hold.total)
    return EscapeTried(who(held.combatant), who(holder.combatant), attempt, hold, escaped=escaped)
