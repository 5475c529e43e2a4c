"""Turns, initiative and the undo history."""

from tracker.commands import order, turns
from tracker.commands.turns import NothingToDo
from tracker.dice.notation import parse_integer
from tracker.errors import TrackerError
from tracker.language.intent import Intent, ids, named
from tracker.language.numbers import combatants_then
from tracker.language.reader import INTEGER, Incomplete, Reader
from tracker.language.targets import active, combatant, combatants
from tracker.rules.initiative import next_up


def start(reader: Reader) -> Intent:
    return Intent("Start the fight, rolling each initiative that is not set", turns.start())


def next_turn(reader: Reader) -> Intent:
    if not reader.encounter.round:
        return start(reader)
    return Intent(f"Next turn: {named(next_up(reader.encounter)[:1])}", turns.next_turn())


def previous_turn(reader: Reader) -> Intent:
    return Intent("Go back to the previous turn", "previous")


def end(reader: Reader) -> Intent:
    return Intent("End the combat, resetting uses and cooldowns", turns.end_combat())


def undo(reader: Reader) -> Intent:
    reader.finish()
    if not (name := reader.context.document.undo_name):
        raise NothingToDo("There is nothing to undo.")
    return Intent(f"Undo: {name}", "undo")


def redo(reader: Reader) -> Intent:
    reader.finish()
    if not (name := reader.context.document.redo_name):
        raise NothingToDo("There is nothing to redo.")
    return Intent(f"Redo: {name}", "redo")


def initiative(reader: Reader) -> Intent:
    what = "the initiative as a whole number, or roll, group or none"
    chosen, value = combatants_then(reader, rf"{INTEGER}|roll|group|none", what)
    if value in ("roll", "group"):
        preview = f"Roll {'one ' * (value == 'group')}initiative for {named(chosen)}"
        command = order.roll_initiative(ids(chosen), as_one=value == "group")
    else:
        preview = f"Set the initiative of {named(chosen)} to {value}"
        command = order.set_initiative(
            ids(chosen), None if value == "none" else parse_integer(value)
        )
    return Intent(preview + ", from the next round" * bool(reader.encounter.round), command)


def move(reader: Reader) -> Intent:
    places = {"before": "a combatant", "after": "a combatant", "first": "", "last": ""}
    chosen = combatants(reader, places)
    reader.offer(places)
    if not (place := reader.keyword(*places)):
        raise Incomplete("Go on with before NAME, after NAME, first or last.")
    others = [id for id in reader.encounter.order if id not in ids(chosen)]
    index = 0 if place == "first" else len(others)
    if place in ("before", "after"):
        neighbour = combatant(reader)
        if neighbour.id not in others:
            raise TrackerError(f"{neighbour.name} cannot go {place} itself.")
        index = others.index(neighbour.id) + (place == "after")
        place += f" {neighbour.name}"
    before = others[index] if index < len(others) else None
    return Intent(f"Put {named(chosen)} {place}", order.reorder(ids(chosen), before))


def delay(reader: Reader) -> Intent:
    return Intent(f"{active(reader).name} delays, and the turn passes", turns.delay())


def ready(reader: Reader) -> Intent:
    trigger = reader.rest()
    preview = f"{active(reader).name} readies an action{trigger and f': {trigger}'}"
    return Intent(preview, turns.ready(trigger))


def act_now(reader: Reader) -> Intent:
    waiting = [each for each in reader.encounter.in_order() if each.waiting != "no"]
    if not waiting and not reader.words:
        raise TrackerError("Nobody is delaying or has an action ready.")
    one = waiting[0] if len(waiting) == 1 and not reader.words else combatant(reader)
    return Intent(f"{one.name} acts now", turns.act_now(one.id))


def surprise(reader: Reader) -> Intent:
    chosen = combatants(reader)
    return Intent(f"Surprise {named(chosen)}: no turn in round 1", turns.set_surprised(ids(chosen)))


def alert(reader: Reader) -> Intent:
    chosen = combatants(reader)
    return Intent(f"Take the surprise off {named(chosen)}", turns.set_surprised(ids(chosen), False))
