"""Moments that are also ids: microseconds since 1970, which never repeat or run backwards."""

import threading
import time

_FURTHEST = 2**52
_lock = threading.Lock()
_last = 0


def new_stamp() -> int:
    global _last
    with _lock:
        _last = max(time.time_ns() // 1000, _last + 1)
        return _last


def stay_after(stamp: int) -> None:
    """For one that was stored, perhaps by a clock that ran ahead of this one."""
    global _last
    with _lock:
        _last = max(_last, min(stamp, _FURTHEST))


def seconds(stamp: int) -> float:
    return stamp / 1_000_000


def now() -> float:
    return seconds(new_stamp())


def stamp_at(seconds: float) -> int:
    return max(0, round(seconds * 1_000_000))
