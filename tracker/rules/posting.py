"""Which part of the log has been posted, and the order in which a post tells it."""

from collections.abc import Sequence
from zlib import crc32

import msgspec

from tracker.model.events import Event, Fight, Notice, is_turn_marker
from tracker.rules.history import run_around


def check_at(log: Sequence[Event], stop: int) -> int:
    """Tells one log's first `stop` entries from another's, by the last of them."""
    return crc32(msgspec.json.encode(log[stop - 1])) if 0 < stop <= len(log) else 0


def last_posted(fight: Fight) -> range:
    """The places of the last post's entries. All that follows them is new."""
    last = fight.encounter.last_post
    if last is None or not last.check or last.check != check_at(fight.log, last.stop):
        return range(0)
    return range(min(last.start, last.stop), last.stop)


def latest_round(log: Sequence[Event]) -> range:
    """The places of the latest round in which anything has happened. The log is not empty."""
    latest = run_around(log, len(log) - 1, "round")
    only_turns = all(map(is_turn_marker, log[latest.start :]))
    return run_around(log, latest.start - 1, "round") if only_turns and latest.start else latest


def as_note(event: Event) -> Notice | None:
    """A note's `entry` is the attack that it is told after, or the note that it rewords."""
    return event if isinstance(event, Notice) and event.kind in ("note", "public_note") else None


def told_at(log: Sequence[Event], places: Sequence[int]) -> dict[int, int]:
    """Where among these entries each belongs in the story. A reworded note has no place."""
    anchors: dict[int, int] = {}
    for place in places:
        note = as_note(log[place])
        if note and note.entry is not None and note.entry in anchors:
            anchors[place] = anchors.pop(note.entry) if as_note(log[note.entry]) else note.entry
        else:
            anchors[place] = place
    return anchors
