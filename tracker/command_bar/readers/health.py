"""Hit points and injuries."""

from tracker.command_bar.cursor import INTEGER, Cursor
from tracker.command_bar.numbers import combatants_then, typed_dice
from tracker.command_bar.readers.plain import by_amount, on_whom
from tracker.command_bar.reading import Reading, ids, listing, named
from tracker.command_bar.targets import combatant, combatants, named_or_active
from tracker.commands import corrections, health
from tracker.dice.notation import parse_integer
from tracker.model.encounter import Combatant
from tracker.rules.injury import working_attacks

damage = by_amount("Deal {amount} damage to {who}", health.damage)
heal = by_amount("Heal {who} by {amount}", health.heal)
temp = by_amount("Give {who} {amount} temporary HP", health.set_temp_hp)
wound = on_whom("Mark {who} as wounded", health.wound)
treat = on_whom("Treat {who}: mend wounds and attacks", health.treat)


def hp(cursor: Cursor) -> Reading:
    targets, value = combatants_then(cursor, INTEGER, "the HP, as a whole number")
    command = health.set_hp(ids(targets), parse_integer(value))
    return Reading(f"Set the HP of {named(targets)} to {value}", command)


def injure(cursor: Cursor) -> Reading:
    targets = combatants(cursor, whole=False)
    preview = f"Make an injury roll for {named(targets)}"
    return Reading(preview, health.injure(ids(targets)), typed_dice(cursor))


def _attack_of(cursor: Cursor, owner: Combatant, names: list[str], state: str) -> str:
    none = f"{owner.name} has no {state} attack called"
    return cursor.choose({name: name for name in names}, f"{state} attack", none, ["instead"], True)


def repair(cursor: Cursor) -> Reading:
    owner = named_or_active(cursor, whole=False)
    cursor.offer(dict.fromkeys(owner.broken, "broken attack"))
    name = _attack_of(cursor, owner, list(owner.broken), "broken") if cursor.words else ""
    preview = f"Repair {owner.name}'s {name or listing(owner.broken)}"
    return Reading(preview, health.repair(owner.id, name))


def break_attack(cursor: Cursor) -> Reading:
    owner = combatant(cursor, whole=False)
    name = _attack_of(cursor, owner, working_attacks(owner), "working")
    preview = f"Break {owner.name}'s {name}"
    if owner.broken:
        cursor.offer({"instead": f"and mend {owner.broken[-1]}"})
        if cursor.keyword("instead"):
            command = corrections.move_break(owner.id, owner.broken[-1], name)
            return Reading(f"{preview} instead of {owner.broken[-1]}", command)
    return Reading(preview, health.break_attack(owner.id, name))
