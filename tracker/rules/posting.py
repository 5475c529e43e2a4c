"""Which part of the log has been posted, and the order in which a post tells it."""

from collections.abc import Sequence

from tracker.model.encounter import Encounter
from tracker.model.events import Notice, is_notice
from tracker.model.log import LogEntry


def last_posted(encounter: Encounter) -> tuple[int, int]:
    """The last post held the ids over the first of these, up to the second. Higher ones are new."""
    last = encounter.last_post
    return (min(last.start, last.stop), last.stop) if last else (0, 0)


def round_around(log: Sequence[LogEntry], place: int) -> Sequence[LogEntry]:
    start, stop = place, place + 1
    while start and log[start - 1].round == log[place].round:
        start -= 1
    while stop < len(log) and log[stop].round == log[place].round:
        stop += 1
    return log[start:stop]


def latest_round(log: Sequence[LogEntry]) -> Sequence[LogEntry]:
    """The latest in which anything has happened. The log is not empty."""
    happened = (
        place
        for place in reversed(range(len(log)))
        if not all(is_notice(each, "turn") for each in log[place].events)
    )
    return round_around(log, next(happened, len(log) - 1))


def note_in(entry: LogEntry) -> Notice | None:
    """Its `entry` is the attack that it is told after, if it has one."""
    first = entry.changes[0] if entry.changes else None
    return first if isinstance(first, Notice) and is_notice(first, "note", "public_note") else None
