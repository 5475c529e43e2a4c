"""A log of version 2, which was a flat list of events that only ever grew at its end."""

import re
from typing import Any, Literal

from msgspec.structs import replace

from tracker.model.base import Serial, Value
from tracker.model.effect import ActiveEffect
from tracker.model.encounter import Grab
from tracker.model.events import (
    Aftermath,
    Attacked,
    BaseChange,
    Blow,
    EscapeTried,
    Event,
    HpChanged,
    Injured,
    Notice,
    NoticeKind,
    Rolled,
    Who,
)


class OldAftermath(Aftermath, frozen=True):
    was_broken: tuple[str, ...] = ()
    lost_grabs: tuple[Grab, ...] = ()


class OldAttacked(Attacked, frozen=True, kw_only=True, tag="attack"):
    aftermath: OldAftermath = OldAftermath()
    round: Serial = 0
    action: Serial = 0


class OldInjured(Injured, frozen=True, kw_only=True, tag="injury"):
    aftermath: OldAftermath = OldAftermath()
    round: Serial = 0
    action: Serial = 0


class OldHpChanged(HpChanged, frozen=True, kw_only=True, tag="hp"):
    round: Serial = 0
    action: Serial = 0


class OldRolled(Rolled, frozen=True, kw_only=True, tag="roll"):
    round: Serial = 0
    action: Serial = 0


class OldEscapeTried(EscapeTried, frozen=True, kw_only=True, tag="escape"):
    round: Serial = 0
    action: Serial = 0


class Displaced(Value, frozen=True):
    effect: ActiveEffect
    clock: Serial = 0


class OldNotice(BaseChange, frozen=True, tag="notice"):
    kind: Literal[NoticeKind, "counter", "reverted", "corrected"]
    actor: Who | None = None
    target: Who | None = None
    subject: str = ""
    detail: str = ""
    entry: Serial | None = None
    also: tuple[Serial, ...] = ()
    """With `entry`, places in the log."""
    displaced: Displaced | None = None
    about: str = ""
    of_round: Serial = 0
    round: Serial = 0
    action: Serial = 0


OldEvent = OldAttacked | OldInjured | OldHpChanged | OldRolled | OldEscapeTried | OldNotice
OldLog = tuple[OldEvent, ...]

# Version 2 stored these in words.
_CAUSES: dict[str, Any] = {"a rest": "rest", "a death save": "death_save"}
_COUNTERS: dict[str, Any] = {
    r"\d+ spent": "counter_spent",
    "back to": "counter_refilled",
    "": "counter_set",
}


def is_kind(old: OldEvent, *kinds: str) -> bool:
    return isinstance(old, OldNotice) and old.kind in kinds


def _as(kind: Any, old: Any) -> Any:
    return kind(**{name: getattr(old, name) for name in kind.__struct_fields__})


def event_of(old: OldEvent) -> Event:
    """Not for a notice that something was reverted or corrected."""
    if isinstance(old, OldNotice):
        return _notice(old)
    event: Event = _as(type(old).__base__, old)
    if isinstance(event, Blow):
        breaks = {each.breaks for each in event.harm.injuries} - {"none"}
        found_none = breaks == {"one"} and not event.aftermath.broke
        aftermath = replace(_as(Aftermath, event.aftermath), nothing_to_break=found_none)
        return replace(event, aftermath=aftermath)
    if isinstance(event, HpChanged) and event.cause in _CAUSES and not event.actor:
        return replace(event, kind=_CAUSES[event.cause], cause="")
    return event


def _notice(old: OldNotice) -> Notice:
    kind: Any = old.kind
    notice = Notice(kind, old.actor, old.target, old.subject, old.detail)
    if kind in ("counter", "xp"):
        numbers = tuple(map(int, re.findall(r"-?[0-9]{1,9}", old.detail)))
        if kind == "counter":
            kind = next(new for words, new in _COUNTERS.items() if re.match(words, old.detail))
        return replace(notice, kind=kind, detail="", numbers=numbers)
    if kind == "ended" and old.detail:
        others, _, last = old.detail.rpartition(" and ")
        return replace(notice, detail="", names=(*(others.split(", ") if others else ()), last))
    return notice
