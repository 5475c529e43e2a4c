"""What becomes of a combatant when its sheet, or the formula for its HP, changes."""

from collections.abc import Sequence
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from tracker.errors import TrackerError
from tracker.model.base import fold
from tracker.model.creature import Creature
from tracker.model.encounter import Combatant
from tracker.model.ruleset import Ruleset
from tracker.rules.consistency import fitted_to_sheet
from tracker.rules.pools import renamed_pools
from tracker.rules.sheet import assembled, max_hp


def _renames(old: Sequence[Any], new: Sequence[Any]) -> dict[str, str]:
    """Attacks or abilities that kept their place under a new name."""
    if len(old) != len(new):
        return {}
    kept = {each.name for each in old} & {each.name for each in new}
    pairs = ((before.name, after.name) for before, after in zip(old, new, strict=True))
    return {before: after for before, after in pairs if not {before, after} & kept}


def renamed_attacks(old: Creature, new: Creature) -> dict[str, str]:
    return _renames(assembled(old).attacks, assembled(new).attacks)


def with_sheet(one: Combatant, sheet: Creature, rules: Ruleset) -> Combatant:
    """The unhurt stay so. A hurt character keeps its damage, and anyone else its HP."""
    attacks = renamed_attacks(one.creature, sheet)
    abilities = _renames(one.creature.all_abilities, sheet.all_abilities)
    taken, hp = max_hp(one.creature, rules) - one.hp, one.hp
    if not taken or (one.member and not one.down):
        hp = max(1, max_hp(sheet, rules) - taken)
    after = replace(
        renamed_pools(one, lambda name: abilities.get(name, name)),
        creature=sheet,
        hp=hp,
        broken=tuple(attacks.get(name, name) for name in one.broken),
        crippled=tuple(attacks.get(name, name) for name in one.crippled),
    )
    return fitted_to_sheet(after, rules)


def under_new_rules(one: Combatant, old: Ruleset, new: Ruleset) -> Combatant:
    """Whoever was unhurt stays unhurt."""
    was, most = max_hp(one.creature, old), max_hp(one.creature, new)
    return one if was == most else replace(one, hp=most if one.hp == was else min(one.hp, most))


def with_edit(sheet: Creature, was: Creature, now: Creature) -> Creature:
    """The edit that turned `was` into `now`, made to a sheet that may have moved on."""
    try:
        edited: Creature = _edited(sheet, was, now)
    except TrackerError:  # Together they break a rule for sheets.
        return now
    return edited


def _edited(own: Any, was: Any, now: Any) -> Any:
    if was == now:
        return own
    if own == was or not (type(own) is type(was) is type(now)):
        return now
    if isinstance(own, Struct):
        fields = own.__struct_fields__
        return type(own)(**{f: _edited(*(getattr(e, f) for e in (own, was, now))) for f in fields})
    if isinstance(own, dict):
        keys = [key for key in own | now if key in now or key not in was]
        found = {key: _edited(own.get(key), was.get(key), now.get(key)) for key in keys}
        return {key: value for key, value in found.items() if value is not None}
    if isinstance(own, tuple):
        lists = [{_key(item): item for item in each} for each in (own, was, now)]
        if all(len(a) == len(b) for a, b in zip(lists, (own, was, now), strict=True)):
            return tuple(_edited(*lists).values())
    return now


def _key(item: object) -> str:
    return fold(getattr(item, "name", None) or repr(item))
