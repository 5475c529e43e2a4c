"""Reading the log: what still stands, what one action did, and how the fight went."""

from collections.abc import Iterable, Iterator, Sequence
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from tracker.model.events import Attacked, Event, HpChanged, Injured, Notice, Who
from tracker.rules.retelling import Retelling

_RECENT_ENTRIES = 2000


def reverted_entries(log: Iterable[Event]) -> set[int]:
    return {
        place
        for event in log
        if isinstance(event, Notice) and event.kind == "reverted" and event.entry is not None
        for place in (event.entry, *event.also)
    }


def run_around(log: Sequence[Event], place: int, field: Literal["action", "round"]) -> range:
    """The entries on both sides of this one that share its action, or its round."""
    start, stop, shared = place, place + 1, getattr(log[place], field)
    while start and getattr(log[start - 1], field) == shared:
        start -= 1
    while stop < len(log) and getattr(log[stop], field) == shared:
        stop += 1
    return range(start, stop)


def standing_attacks(
    log: Sequence[Event], within: int | None = None
) -> Iterator[tuple[int, Attacked]]:
    """Those that were not reverted, with their places, the latest first.

    A corrected one comes where it first stood, as a part of that action.
    """
    reverted, story = set(), Retelling(log, ())
    for place in reversed(range(len(log))[-within if within else 0 :]):
        event = log[place]
        if isinstance(event, Notice) and event.kind == "reverted":
            reverted.add(event.entry)
        elif isinstance(event, Notice) and event.kind == "corrected":
            story.add(place)
        elif isinstance(event, Attacked) and place not in story.moved:
            at = story.latest([place])[0]
            if at not in reverted and isinstance(blow := log[at], Attacked):
                yield at, blow if at == place else replace(blow, action=event.action)


def habit(log: Sequence[Event], actor: int) -> Attacked | None:
    """The actor's latest attack, which it most likely wants again."""
    return next((e for _, e in standing_attacks(log, _RECENT_ENTRIES) if e.actor.id == actor), None)


def fight_start(log: Sequence[Event]) -> int:
    starts = (i for i, e in enumerate(log) if isinstance(e, Notice) and e.kind == "started")
    return max(starts, default=0)


class Tally(Struct):
    who: Who
    hits: int = 0
    misses: int = 0
    dealt: int = 0
    taken: int = 0
    injuries: int = 0


def tallies(log: Sequence[Event]) -> dict[int, Tally]:
    """By combatant id, since the latest fight started, without what was reverted."""
    reverted = reverted_entries(log)
    found: dict[int, Tally] = {}

    def tally(who: Who) -> Tally:
        return found.setdefault(who.id, Tally(who))

    for index in range(fight_start(log), len(log)):
        if index in reverted:
            continue
        event = log[index]
        if isinstance(event, HpChanged) and event.kind == "damage":
            tally(event.target).taken += event.amount
            if event.actor:
                tally(event.actor).dealt += event.amount
        elif isinstance(event, Attacked | Injured):
            tally(event.target).taken += event.harm.damage
            tally(event.target).injuries += len(event.harm.injuries)
            if isinstance(event, Attacked):
                actor = tally(event.actor)
                actor.dealt += event.harm.damage
                actor.hits += event.hit
                actor.misses += not event.hit
    return found


def last_ending(log: Sequence[Event]) -> Notice | None:
    return next((e for e in reversed(log) if isinstance(e, Notice) and e.kind == "ended"), None)
