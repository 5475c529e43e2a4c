"""How a fight is posted on a forum, and how far."""

from typing import Literal

from tracker.model.base import Serial, Value

Flavour = Literal["xenforo", "phpbb", "discord", "plain"]


class LastPost(Value, frozen=True):
    flavour: Flavour
    start: Serial = 0
    stop: Serial = 0
    """It held the log's entries from `start` up to this one."""
    check: Serial = 0
    """A checksum of its last entry, since a prepared copy of the fight has another log."""
    duel: bool = False
    """Whether it gave everyone's numbers, as it does a player's."""
