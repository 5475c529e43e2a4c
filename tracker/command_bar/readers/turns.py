"""Turns, initiative and the undo history."""

from functools import partial
from typing import Literal

from tracker.command_bar.cursor import INTEGER, Cursor
from tracker.command_bar.numbers import combatants_then
from tracker.command_bar.readers.plain import alone, on_whom
from tracker.command_bar.reading import Reading, ids, named
from tracker.command_bar.targets import active, combatant, combatants
from tracker.commands import ending, order, turns
from tracker.commands.turns import NothingToDo
from tracker.dice.notation import parse_integer
from tracker.errors import Incomplete, TrackerError
from tracker.rules.initiative import next_up

start = alone("Start the fight, rolling each initiative that is not set", turns.start())
previous_turn = alone("Go back to the previous turn", "previous")
end = alone("End the fight, resetting uses and cooldowns", ending.end_combat())
surprise = on_whom("Surprise {who}: no turn in round 1", turns.set_surprised)
alert = on_whom("Take the surprise off {who}", lambda ids: turns.set_surprised(ids, False))


def next_turn(cursor: Cursor) -> Reading:
    if not cursor.encounter.round:
        return start(cursor)
    return Reading(f"Next turn: {named(next_up(cursor.encounter)[:1])}", turns.next_turn())


def _travel(cursor: Cursor, verb: Literal["undo", "redo"]) -> Reading:
    cursor.finish()
    if not (name := getattr(cursor.context.document, f"{verb}_name")):
        raise NothingToDo(f"There is nothing to {verb}.")
    return Reading(f"{verb.title()}: {name}", verb)


undo, redo = partial(_travel, verb="undo"), partial(_travel, verb="redo")


def initiative(cursor: Cursor) -> Reading:
    what = "the initiative as a whole number, or roll, group or none"
    chosen, value = combatants_then(cursor, rf"{INTEGER}|roll|group|none", what)
    if value in ("roll", "group"):
        preview = f"Roll {'one ' if value == 'group' else ''}initiative for {named(chosen)}"
        command = order.roll_initiative(ids(chosen), as_one=value == "group")
    else:
        preview = f"Set the initiative of {named(chosen)} to {value}"
        command = order.set_initiative(
            ids(chosen), None if value == "none" else parse_integer(value)
        )
    return Reading(preview + (", from the next round" if cursor.encounter.round else ""), command)


def move(cursor: Cursor) -> Reading:
    places = {"before": "a combatant", "after": "a combatant", "first": "", "last": ""}
    chosen = combatants(cursor, places)
    cursor.offer(places)
    if not (place := cursor.keyword(*places)):
        raise Incomplete("Go on with before NAME, after NAME, first or last.")
    others = [id for id in cursor.encounter.order if id not in ids(chosen)]
    index = 0 if place == "first" else len(others)
    if place in ("before", "after"):
        neighbour = combatant(cursor)
        if neighbour.id not in others:
            raise TrackerError(f"{neighbour.name} cannot go {place} itself.")
        index = others.index(neighbour.id) + (place == "after")
        place += f" {neighbour.name}"
    before = others[index] if index < len(others) else None
    return Reading(f"Put {named(chosen)} {place}", order.reorder(ids(chosen), before))


def delay(cursor: Cursor) -> Reading:
    return Reading(f"{active(cursor).name} delays, and the turn passes", turns.delay())


def ready(cursor: Cursor) -> Reading:
    trigger = cursor.rest()
    preview = f"{active(cursor).name} readies an action{trigger and f': {trigger}'}"
    return Reading(preview, turns.ready(trigger))


def act_now(cursor: Cursor) -> Reading:
    waiting = [each for each in cursor.encounter.in_order() if each.waiting != "no"]
    if not waiting and not cursor.words:
        raise TrackerError("Nobody is delaying or has an action ready.")
    one = waiting[0] if len(waiting) == 1 and not cursor.words else combatant(cursor)
    return Reading(f"{one.name} acts now", turns.act_now(one.id))
