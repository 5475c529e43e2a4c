"""Getting out of grabs, posture, and second thoughts about the last attack."""

from tracker.command_bar.cursor import Cursor
from tracker.command_bar.numbers import typed_dice
from tracker.command_bar.reading import Reading, listing
from tracker.command_bar.targets import combatant, named_or_active
from tracker.commands import combat, corrections, effects
from tracker.dice.notation import parse_integer


def escape(cursor: Cursor) -> Reading:
    held = named_or_active(cursor, ["from"], whole=False)
    cursor.offer({"from": "one of several holders"})
    holder = combatant(cursor, whole=False) if cursor.keyword("from") else None
    first = next((g.holder for g in cursor.encounter.grabs if g.held == held.id), None)
    captor = holder or cursor.encounter.get(first)
    preview = f"{held.name} tries to escape" + (f" from {captor.name}" if captor else "")
    return Reading(
        preview, combat.escape(held.id, holder.id if holder else None), typed_dice(cursor)
    )


def release(cursor: Cursor) -> Reading:
    encounter, one = cursor.encounter, named_or_active(cursor, ["from"])
    if cursor.keyword("from"):
        holder = combatant(cursor)
        return Reading(f"{holder.name} lets go of {one.name}", combat.release(holder.id, one.id))
    holds = [encounter[grab.held].name for grab in encounter.grabs if grab.holder == one.id]
    preview = f"{one.name} lets go of {listing(holds)}" if holds else f"{one.name} is let go"
    return Reading(preview, combat.release(one.id))


def posture(cursor: Cursor) -> Reading:
    cursor.offer({"full": "give up the move too, for twice the bonus"})
    is_full = bool(cursor.keyword("full", at=-1))
    one = named_or_active(cursor)
    cost = "the attack action and move" if is_full else "the attack action"
    return Reading(
        f"{one.name} takes a defensive posture, for {cost}",
        effects.take_posture(one.id, "MA" if is_full else "A"),
    )


def _preview(cursor: Cursor, verb: str, count: int = 1) -> str:
    blows = corrections.nth_last_attack(cursor.context.document.log, verb, count).attacks
    first, whom = blows[0], listing(list(dict.fromkeys(each.target.name for each in blows)))
    name = first.routine or first.choice.attack or "attack"
    return f"{verb.capitalize()} {first.actor.name}'s {name} on {whom}"


def repeat(cursor: Cursor) -> Reading:
    return Reading(_preview(cursor, "repeat"), corrections.repeat_attack(), typed_dice(cursor))


def reroll(cursor: Cursor) -> Reading:
    return Reading(_preview(cursor, "reroll"), corrections.reroll_attack(), typed_dice(cursor))


def revert(cursor: Cursor) -> Reading:
    count = parse_integer(number[0]) if (number := cursor.pattern("[0-9]+")) else 1
    return Reading(_preview(cursor, "revert", count), corrections.revert_attack(count))
