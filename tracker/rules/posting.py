"""Which part of the log has been posted."""

from collections.abc import Sequence
from zlib import crc32

import msgspec

from tracker.model.events import Event, Fight, is_turn_marker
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
