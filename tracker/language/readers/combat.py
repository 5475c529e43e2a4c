"""Getting out of grabs, posture, and second thoughts about the last attack."""

from tracker.commands import combat, corrections, effects
from tracker.errors import TrackerError
from tracker.language.intent import Intent, listing
from tracker.language.numbers import typed_dice
from tracker.language.reader import Reader
from tracker.language.targets import combatant, named_or_active
from tracker.model.events import Attacked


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


def _last_attack(reader: Reader, verb: str) -> tuple[int, str]:
    log = reader.context.document.log
    index = corrections.last_attack(log)
    if index is None or not isinstance(event := log[index], Attacked):
        raise TrackerError(f"There is no attack to {verb} yet.")
    blow = f"{event.actor.name}'s {event.choice.attack or 'attack'} on {event.target.name}"
    return index, f"{verb.capitalize()} {blow}"


def repeat(reader: Reader) -> Intent:
    return Intent(
        _last_attack(reader, "repeat")[1], corrections.repeat_attack(), typed_dice(reader)
    )


def reroll(reader: Reader) -> Intent:
    return Intent(
        _last_attack(reader, "reroll")[1], corrections.reroll_attack(), typed_dice(reader)
    )


def revert(reader: Reader) -> Intent:
    index, preview = _last_attack(reader, "revert")
    return Intent(preview, corrections.revert(index))
