"""What came of the entries that a correction takes back, and stands unless the GM says so."""

from collections.abc import Sequence
from itertools import takewhile

from msgspec import Struct

from tracker.model.base import fold
from tracker.model.events import Attacked, Event, HpChanged, Injured, Notice, Rolled, Who, fells
from tracker.rules.history import reverted_entries
from tracker.rules.retelling import Retelling


class Consequences(Struct, frozen=True):
    ticks: tuple[int, ...] = ()
    """The places of the damage and healing that an effect brought each round."""
    swayed: tuple[int, ...] = ()
    """The places of the rolls in which an effect counted."""
    felled: tuple[Who, ...] = ()
    """Those who were downed, and have been passed over since."""

    def __bool__(self) -> bool:
        return bool(self.ticks or self.swayed or self.felled)


def consequences(
    log: Sequence[Event], added: Sequence[Event], acted: Sequence[int] = ()
) -> Consequences:
    """`added` is what the correction would log; `acted`, whom this round has already reached."""
    taken = reverted_entries(added)
    gone, story = taken | reverted_entries(log), Retelling(log)
    order = [
        at
        for at in story.latest(p for p in range(len(log)) if p not in story.moved)
        if at in taken or at not in gone
    ]
    ticks, swayed, felled = set[int](), set[int](), {}
    for count, place in enumerate(order, 1):
        if place not in taken:
            continue
        event, later = log[place], [at for at in order[count:] if at not in gone]
        if isinstance(event, Notice) and event.kind == "effect_applied" and event.actor:
            for at in _while_it_lasted(log, later, event):
                if _is_tick(log[at], event.actor, event.subject):
                    ticks.add(at)
                elif _counted(log[at], event.actor, event.subject):
                    swayed.add(at)
        elif (
            (fallen := _fallen(event))
            and not any((each := _fallen(new)) and each.id == fallen.id for new in added)
            and (
                log[-1].round > log[story.origin(place)].round
                or (fallen.id in acted and not _had_turn(log, fallen))
            )
        ):
            felled[fallen.id] = fallen
    return Consequences(tuple(sorted(ticks)), tuple(sorted(swayed)), tuple(felled.values()))


def _had_turn(log: Sequence[Event], one: Who) -> bool:
    """In the latest round."""
    return any(
        isinstance(each, Notice) and each.kind == "turn" and each.actor and each.actor.id == one.id
        for each in takewhile(lambda each: each.round == log[-1].round, reversed(log))
    )


def _while_it_lasted(log: Sequence[Event], later: list[int], applied: Notice) -> list[int]:
    for count, place in enumerate(later):
        event = log[place]
        if (
            isinstance(event, Notice)
            and event.kind in ("effect_applied", "effect_ended")
            and event.actor
            and applied.actor
            and event.actor.id == applied.actor.id
            and fold(event.subject) == fold(applied.subject)
        ):
            return later[:count]
    return later


def _is_tick(event: Event, bearer: Who, effect: str) -> bool:
    if not isinstance(event, HpChanged) or event.actor:
        return False
    return event.target.id == bearer.id and fold(event.cause) == fold(effect)


def _counted(event: Event, bearer: Who, effect: str) -> bool:
    if isinstance(event, Attacked) and event.actor.id == bearer.id:
        terms = (*(event.attack.terms if event.attack else ()), *event.harm.steps)
    elif isinstance(event, Attacked) and event.target.id == bearer.id and event.defence:
        terms = event.defence.terms
    elif isinstance(event, Rolled) and event.actor and event.actor.id == bearer.id:
        terms = event.terms
    else:
        return False
    return any(each.key == "named" and fold(each.name) == fold(effect) for each in terms)


def _fallen(event: Event) -> Who | None:
    return (
        event.target if isinstance(event, Attacked | Injured | HpChanged) and fells(event) else None
    )
