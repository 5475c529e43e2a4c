"""Who has won, and how the fight went."""

from collections.abc import Iterable, Sequence

from msgspec import Struct

from tracker.model.base import Side
from tracker.model.encounter import Combatant
from tracker.model.events import Attacked, Event, HpChanged, Injured, Notice, Who


def winner(combatants: Sequence[Combatant]) -> Side | None:
    """The side still standing once the other is down. Neutrals decide nothing."""
    present = {each.side for each in combatants} - {"neutral"}
    standing = {each.side for each in combatants if not each.down} - {"neutral"}
    return standing.pop() if len(present) == 2 and len(standing) == 1 else None


def reverted_entries(log: Iterable[Event]) -> set[int]:
    return {
        event.entry
        for event in log
        if isinstance(event, Notice) and event.kind == "reverted" and event.entry is not None
    }


class Tally(Struct):
    who: Who
    hits: int = 0
    misses: int = 0
    dealt: int = 0
    taken: int = 0
    injuries: int = 0


def tallies(log: Sequence[Event]) -> dict[int, Tally]:
    """By combatant id, since the latest fight started, without what was reverted."""
    starts = (i for i, e in enumerate(log) if isinstance(e, Notice) and e.kind == "started")
    reverted = reverted_entries(log)
    found: dict[int, Tally] = {}

    def tally(who: Who) -> Tally:
        return found.setdefault(who.id, Tally(who))

    for index in range(max(starts, default=0), len(log)):
        event = log[index]
        if isinstance(event, HpChanged) and event.kind == "damage":
            tally(event.target).taken += event.amount
        elif isinstance(event, Attacked | Injured) and index not in reverted:
            tally(event.target).taken += event.harm.damage
            tally(event.target).injuries += len(event.harm.injuries)
            if isinstance(event, Attacked):
                actor = tally(event.actor)
                actor.dealt += event.harm.damage
                actor.hits += event.hit
                actor.misses += not event.hit
    return found
