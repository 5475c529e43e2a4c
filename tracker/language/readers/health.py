"""Hit points and injuries."""

from tracker.commands import corrections, health
from tracker.dice.notation import parse_integer
from tracker.language.intent import Intent, ids, listing, named
from tracker.language.numbers import AMOUNT, combatants_then, typed_dice
from tracker.language.reader import INTEGER, Reader
from tracker.language.targets import combatant, combatants, named_or_active
from tracker.model.encounter import Combatant
from tracker.rules.injury import working_attacks


def _amount(reader: Reader) -> tuple[list[Combatant], str]:
    return combatants_then(reader, AMOUNT, "an amount, like 5 or 2d6+1")


def damage(reader: Reader) -> Intent:
    targets, amount = _amount(reader)
    return Intent(f"Deal {amount} damage to {named(targets)}", health.damage(ids(targets), amount))


def heal(reader: Reader) -> Intent:
    targets, amount = _amount(reader)
    return Intent(f"Heal {named(targets)} by {amount}", health.heal(ids(targets), amount))


def temp(reader: Reader) -> Intent:
    targets, amount = _amount(reader)
    preview = f"Give {named(targets)} {amount} temporary HP"
    return Intent(preview, health.set_temp_hp(ids(targets), amount))


def hp(reader: Reader) -> Intent:
    targets, value = combatants_then(reader, INTEGER, "the HP, as a whole number")
    command = health.set_hp(ids(targets), parse_integer(value))
    return Intent(f"Set the HP of {named(targets)} to {value}", command)


def injure(reader: Reader) -> Intent:
    targets = combatants(reader, whole=False)
    preview = f"Make an injury roll for {named(targets)}"
    return Intent(preview, health.injure(ids(targets)), typed_dice(reader))


def wound(reader: Reader) -> Intent:
    targets = combatants(reader)
    return Intent(f"Mark {named(targets)} as wounded", health.wound(ids(targets)))


def treat(reader: Reader) -> Intent:
    targets = combatants(reader)
    return Intent(f"Treat {named(targets)}: mend wounds and attacks", health.treat(ids(targets)))


def _attack_of(reader: Reader, owner: Combatant, names: list[str], state: str) -> str:
    none = f"{owner.name} has no {state} attack called"
    return reader.choose({name: name for name in names}, f"{state} attack", none, ["instead"], True)


def repair(reader: Reader) -> Intent:
    owner = named_or_active(reader, whole=False)
    reader.offer(dict.fromkeys(owner.broken, "broken attack"))
    name = _attack_of(reader, owner, list(owner.broken), "broken") if reader.words else ""
    preview = f"Repair {owner.name}'s {name or listing(owner.broken)}"
    return Intent(preview, health.repair(owner.id, name))


def break_attack(reader: Reader) -> Intent:
    owner = combatant(reader, whole=False)
    name = _attack_of(reader, owner, working_attacks(owner), "working")
    preview = f"Break {owner.name}'s {name}"
    if owner.broken:
        reader.offer({"instead": f"and mend {owner.broken[-1]}"})
        if reader.keyword("instead"):
            command = corrections.move_break(owner.id, owner.broken[-1], name)
            return Intent(f"{preview} instead of {owner.broken[-1]}", command)
    return Intent(preview, health.break_attack(owner.id, name))
