"""Getting out of grabs, posture, and second thoughts about the last attack."""

from tracker.commands import combat, corrections, effects
from tracker.language.intent import Intent, listing
from tracker.language.numbers import typed_dice
from tracker.language.reader import Reader
from tracker.language.targets import combatant, named_or_active


def escape(reader: Reader) -> Intent:
    held = named_or_active(reader, ["from"], whole=False)
    reader.offer({"from": "one of several holders"})
    holder = combatant(reader, whole=False) if reader.keyword("from") else None
    first = next((g.holder for g in reader.encounter.grabs if g.held == held.id), None)
    captor = holder or reader.encounter.get(first)
    preview = f"{held.name} tries to escape" + (f" from {captor.name}" if captor else "")
    return Intent(
        preview, combat.escape(held.id, holder.id if holder else None), typed_dice(reader)
    )


def release(reader: Reader) -> Intent:
    encounter, one = reader.encounter, named_or_active(reader, ["from"])
    if reader.keyword("from"):
        holder = combatant(reader)
        return Intent(f"{holder.name} lets go of {one.name}", combat.release(holder.id, one.id))
    holds = [encounter[grab.held].name for grab in encounter.grabs if grab.holder == one.id]
    preview = f"{one.name} lets go of {listing(holds)}" if holds else f"{one.name} is let go"
    return Intent(preview, combat.release(one.id))


def posture(reader: Reader) -> Intent:
    reader.offer({"full": "+2, for the attack action and the move"})
    is_full = bool(reader.keyword("full", at=-1))
    one = named_or_active(reader)
    return Intent(
        f"{one.name} takes a defensive posture, for the attack action{' and move' * is_full}",
        effects.take_posture(one.id, "MA" if is_full else "A"),
    )


def _preview(reader: Reader, verb: str) -> str:
    first, *others = corrections.last_blows(reader.context.document.log, verb).values()
    whom = f"{len(others) + 1} combatants" if others else first.target.name
    return f"{verb.capitalize()} {first.actor.name}'s {first.choice.attack or 'attack'} on {whom}"


def repeat(reader: Reader) -> Intent:
    return Intent(_preview(reader, "repeat"), corrections.repeat_attack(), typed_dice(reader))


def reroll(reader: Reader) -> Intent:
    return Intent(_preview(reader, "reroll"), corrections.reroll_attack(), typed_dice(reader))


def revert(reader: Reader) -> Intent:
    return Intent(_preview(reader, "revert"), corrections.revert_attack())
