"""Old events, gathered into entries, with each correction put in the place of what it corrected."""

from collections.abc import Iterable
from itertools import groupby

from msgspec import Struct, field
from msgspec.structs import replace

from tracker.model.events import Attacked, Blow, HpChanged, Rolled
from tracker.model.log import LogEntry, OldVersion
from tracker.storage.formats.old_logs.events import OldEvent, OldLog, OldNotice, event_of, is_kind

_NOTES = ("note", "public_note")


class OldEntry(Struct):
    entry: LogEntry
    """Still without its changes. Its id is how long the log was with it, as posts counted."""
    events: list[OldEvent] = field(default_factory=list)
    told_after: int | None = None


def _joins(head: OldEvent, event: OldEvent) -> bool:
    """Whether it belongs to the entry that `head` begins, outside an attack."""
    if isinstance(event, OldNotice):
        follows = event.kind in ("released", "keeping_up", "stable", "dead") or event.displaced
        if follows and (not isinstance(head, OldNotice) or head.kind == "broken"):
            return True
        if event.kind == "effect_ended" and isinstance(head, Rolled):
            return head.subject == event.subject
        if event.kind == "effect_applied" and isinstance(head, Blow):
            return True
        return isinstance(head, OldNotice) and head.kind == event.kind != "turn"
    if isinstance(event, HpChanged) and isinstance(head, Rolled):
        return head.kind == "death_save" and not event.roll and event.kind == "healing"
    if isinstance(event, HpChanged) and isinstance(head, HpChanged):
        return (head.kind, head.cause) == (event.kind, event.cause)
    if isinstance(event, Rolled) and isinstance(head, Rolled):
        return head.kind == event.kind in ("initiative", "check", "save") and not event.subject
    return isinstance(event, Blow) and isinstance(head, Blow)


def _runs(log: OldLog, places: Iterable[int]) -> list[list[int]]:
    """These places, in runs that are each one entry."""
    runs: list[list[int]] = []
    for _, group in groupby(places, lambda at: log[at].action or -at - 1):
        action = list(group)
        if any(isinstance(log[at], Attacked) or is_kind(log[at], "ability") for at in action):
            runs.append(action)
            continue
        runs.append(action[:1])
        for at in action[1:]:
            if _joins(log[runs[-1][0]], log[at]):
                runs[-1].append(at)
            else:
                runs.append([at])
    return runs


class _Corrections:
    def __init__(self, log: OldLog) -> None:
        self.reverted: set[int] = set()
        self.instead: dict[int, list[int]] = {}
        """By an event's place: those that were logged later, to be told there."""
        self.records: dict[int, int] = {}
        """By the place of a correction: that of what it corrects."""
        for place, event in enumerate(log):
            if not isinstance(event, OldNotice) or event.entry is None or event.entry >= place:
                continue
            if event.kind == "reverted":
                self.reverted.update((event.entry, *event.also))
            elif event.kind == "corrected":
                later = (at for at in event.also if event.entry < at < place)
                self.instead[event.entry] = [at for at in later if not _is_record(log[at])]
            elif event.kind in _NOTES and is_kind(log[event.entry], *_NOTES):
                self.instead[event.entry] = [place]
            else:
                continue
            self.records[place] = event.entry

    def latest(self, places: Iterable[int]) -> list[int]:
        told, waiting = [], list(places)[::-1]
        while waiting:
            if instead := self.instead.get(place := waiting.pop()):
                waiting += reversed(instead)
            else:
                told.append(place)
        return told


def _is_record(event: OldEvent) -> bool:
    return is_kind(event, "reverted", "corrected")


def gathered(log: OldLog) -> list[OldEntry]:
    fixes = _Corrections(log)
    moved = {at for places in fixes.instead.values() for at in places}
    plain = (at for at, each in enumerate(log) if at not in moved and not _is_record(each))
    found: dict[int, OldEntry] = {}
    owners: dict[int, tuple[OldEntry, list[int]]] = {}
    for run in _runs(log, plain):
        latest = fixes.latest(run)
        standing = [at for at in latest if at not in fixes.reverted]
        blows = [at for at in latest if isinstance(log[at], Blow)]
        stands = not fixes.reverted.issuperset(
            blows or [at for at in latest if _counts(log[at])] or [-1]
        )
        entry = LogEntry(run[-1] + 1, log[run[0]].round)
        if not stands or latest != run:
            entry = replace(entry, mark="corrected" if stands else "taken_back")
        one = found[entry.id] = OldEntry(
            entry, [log[at] for at in (standing if stands else latest)]
        )
        first = log[run[0]]
        if isinstance(first, OldNotice) and first.kind in _NOTES and first.entry in owners:
            one.told_after = owners[first.entry][0].entry.id
        versions = list(run)
        for at in versions:
            owners[at] = one, run
            versions += fixes.instead.get(at, ())
    recorded = None
    for place, about in fixes.records.items():
        if about not in owners:
            continue
        one, run = owners[about]
        if recorded and recorded[0] is one and place - recorded[1] <= len(run) + 2:
            del found[recorded[1] + 1]  # One correction logged several notices.
        told = tuple(event_of(log[at]) for at in run)
        version = OldVersion(one.entry.id, one.entry.fate, one.entry.round, told)
        found[place + 1] = OldEntry(LogEntry(place + 1, log[place].round, old_versions=(version,)))
        recorded = one, place
    return [found[id] for id in sorted(found)]


def _counts(event: OldEvent) -> bool:
    """Whether Revert could take it back."""
    return isinstance(event, HpChanged | Rolled) or is_kind(
        event, "effect_applied", "wounded", "broken"
    )
