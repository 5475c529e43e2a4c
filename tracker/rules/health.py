"""Losing and regaining hit points."""

from msgspec.structs import replace

from tracker.model.encounter import Combatant
from tracker.model.events import HpChange, HpKind
from tracker.model.ruleset import Ruleset
from tracker.rules.dying import after_a_deadly_blow
from tracker.rules.party import rested
from tracker.rules.sheet import max_hp


def after_damage(hp: int, temp_hp: int, amount: int) -> tuple[int, int]:
    """HP and temporary HP: the temporary go first, and HP stops at 0."""
    if amount <= temp_hp:
        return hp, temp_hp - amount
    left = hp + temp_hp - amount
    return left if left > 0 else 0, 0


def after_healing(hp: int, maximum: int, amount: int) -> int:
    return min(hp + amount, maximum)


def damaged(
    target: Combatant, amount: int, rules: Ruleset, critical: bool = False, stays_at: int = 0
) -> Combatant:
    hp, temp_hp = after_damage(target.hp, target.temp_hp, amount)
    after = replace(target, hp=hp, temp_hp=temp_hp)
    if hp or not amount:
        return after
    most = max_hp(target.creature, rules)
    if stays_at and target.hp:
        return replace(after, hp=min(stays_at, most))
    spare = amount - target.hp - target.temp_hp
    return after_a_deadly_blow(after, target.down, spare, critical, most, rules)


def would_drop(hp: int, temp_hp: int, amount: int) -> bool:
    return 0 < hp <= amount - temp_hp


def healed(target: Combatant, amount: int, rules: Ruleset) -> Combatant:
    if target.dead:
        return target
    return replace(target, hp=after_healing(target.hp, max_hp(target.creature, rules), amount))


def with_hp_amount(one: Combatant, kind: HpKind, amount: int, rules: Ruleset) -> Combatant:
    """An amount as it was announced, cut to 0 and the maximum."""
    match kind:
        case "damage":
            return damaged(one, amount, rules)
        case "temporary":
            return replace(one, temp_hp=amount)
        case "set":
            return replace(one, hp=min(amount, max_hp(one.creature, rules)))
        case "rest":
            return rested(one, rules)
    return healed(one, amount, rules)


def hp_change(before: Combatant, after: Combatant) -> HpChange:
    return HpChange(before.hp, after.hp, before.temp_hp, after.temp_hp)
