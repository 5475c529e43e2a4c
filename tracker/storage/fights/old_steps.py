"""The undo history of version 2, whose steps held old events and were named in English."""

import re
from collections.abc import Sequence
from functools import cache

import msgspec
from msgspec import Struct, field
from msgspec.structs import replace

from tracker.bundled import RESOURCES
from tracker.model.base import Serial, Value
from tracker.model.difference import CombatantFields, Difference, EncounterFields, turned_to
from tracker.model.encounter import Combatant, Encounter
from tracker.model.log import LogEntry
from tracker.model.step_name import StepName
from tracker.rules.dying import with_death_marked
from tracker.storage.formats.migrations import brought_up_to_date
from tracker.storage.formats.old_logs.events import OldLog, OldNotice
from tracker.storage.formats.old_logs.rewinding import entries_of, with_xp_given
from tracker.storage.lenient.tolerance import read_as
from tracker.undo_history import History, Step, StoredStep


class _Side(Value, frozen=True):
    fields: EncounterFields = {}
    changed: dict[Serial, CombatantFields] = {}
    joined: tuple[Combatant, ...] = ()
    roster: tuple[Serial, ...] | None = None
    entries: OldLog = ()


class _Moment(Struct):
    fight: Encounter
    old_log: OldLog
    log: tuple[LogEntry, ...] = field(default_factory=tuple)


@cache
def _patterns() -> dict[str, re.Pattern[str]]:
    file = RESOURCES / "step-names-version-2.json"
    released = msgspec.json.decode(file.read_bytes(), type=dict[str, str])
    return {
        key: re.compile(re.sub(r"\\\{(\w+)\\\}", r"(?P<\1>.+?)", re.escape(words)), re.DOTALL)
        for key, words in released.items()
    }


def step_named(words: str) -> StepName:
    for key, pattern in _patterns().items():
        if found := pattern.fullmatch(words[:1000]):
            values: dict[str, str | int] = {**found.groupdict()}
            if count := re.fullmatch(r"([0-9]{1,9}) combatants", str(values.get("who"))):
                values["who"] = int(count[1])
            return StepName(key, values)
    return StepName("take_back" if words.startswith("Revert") else "change")


def _across(step: StoredStep, known: _Moment, backwards: bool) -> _Moment | None:
    """The other side of a step; None if it does not fit."""
    try:
        raw = brought_up_to_date(msgspec.json.decode(step.sides), tuple[_Side, ...], 2)
        before, after = read_as(raw, tuple[_Side, ...])[0]
        near, far = (after, before) if backwards else (before, after)
        fight = turned_to(Difference(far.fields, far.changed), known.fight)
        everyone = {each.id: each for each in (*fight.combatants, *far.joined)}
        roster = everyone if far.roster is None else far.roster
        fight = replace(fight, combatants=tuple(everyone[id] for id in roster))
    except (ValueError, KeyError, RecursionError):
        return None
    kept = len(known.old_log) - len(near.entries)
    if kept < 0 or known.old_log[kept:] != near.entries:
        return None
    return _Moment(fight, known.old_log[:kept] + far.entries)


def _walked(steps: Sequence[StoredStep], start: _Moment, backwards: bool) -> list[_Moment]:
    moments = [start]
    for each in steps:
        if (other := _across(each, moments[-1], backwards)) is None:
            break
        moments.append(other)
    return moments[1:]


def _cut_back(later: _Moment, earlier: _Moment) -> tuple[LogEntry, ...]:
    """Most steps only added entries, which spares working the whole log out again."""
    length = len(earlier.old_log)
    only_grew = length <= len(later.old_log) and not any(
        isinstance(each, OldNotice) and each.entry is not None and each.entry < length
        for each in later.old_log[length:]
    )
    if not only_grew:
        return entries_of(earlier.fight, earlier.old_log)
    kept = len(later.log)
    while kept and later.log[kept - 1].id > length:
        kept -= 1
    return later.log[:kept]


def upgraded_fight(
    fight: Encounter, old_log: OldLog, history: History
) -> tuple[Encounter, tuple[LogEntry, ...], History]:
    """`history` holds old steps. It stops where one no longer fits, as it did then."""
    steps = [each for each in history.steps if isinstance(each, StoredStep)]
    now, done = _Moment(fight, old_log), history.done
    past, future = _walked(steps[:done][::-1], now, True), _walked(steps[done:], now, False)
    moments = [*past[::-1], now, *future]
    for each in moments:
        everyone = tuple(with_death_marked(c, each.fight.rules) for c in each.fight.combatants)
        each.fight = with_xp_given(replace(each.fight, combatants=everyone), each.old_log)
    moments[-1].log = entries_of(moments[-1].fight, moments[-1].old_log)
    new: list[Step] = []
    for at in reversed(range(len(moments) - 1)):
        before, after, old = moments[at], moments[at + 1], steps[done - len(past) + at]
        before.log = _cut_back(after, before)
        pairs = enumerate(zip(before.log, after.log, strict=False))
        shorter = min(len(before.log), len(after.log))
        same = next((place for place, (a, b) in pairs if a is not b), shorter)
        added, removed = after.log[same:], before.log[same:]
        new.append(Step(old.name, before.fight, after.fight, added, removed, old.kind))
    return now.fight, now.log, History(tuple(reversed(new)), len(future))
