"""Giving a sheet another kind of defence."""

from msgspec.structs import replace

from tracker.model.creature import Creature, DefenceKind
from tracker.model.ruleset import Ruleset
from tracker.rules.sheet import assembled, max_hp


def with_defence_kind(creature: Creature, kind: DefenceKind, rules: Ruleset) -> Creature:
    """If the new kind has no number for its HP yet, it gets one that keeps about the old HP.

    Left at 0, it would cut a hurt combatant to 1 HP before the GM could type anything.
    """
    hp, stats, level = max_hp(creature, rules), assembled(creature).stats, creature.level
    changed = replace(creature, defence=replace(creature.defence, kind=kind))
    has_number = creature.defence.base_hp if kind == "levelled" else stats.health
    if kind == creature.defence.kind or creature.max_hp is not None or has_number:
        return changed
    if kind == "levelled":
        base_hp = max(1, -((stats.constitution - hp) // level))
        return replace(changed, defence=replace(changed.defence, base_hp=base_hp))
    if kind == "dc":
        return replace(changed, stats=replace(creature.stats, health=-(-hp // level)))
    return replace(changed, max_hp=hp)
