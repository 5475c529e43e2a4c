"""How many ways dice can fall for each total."""

from collections.abc import Mapping
from functools import lru_cache
from itertools import accumulate

from tracker.dice.notation import Dice
from tracker.errors import TrackerError

MAX_TOTALS = 1_000
"""Odds resolve an attack once for each total, and must keep up with the Turn panel."""


@lru_cache(maxsize=64)
def ways_by_total(dice: Dice) -> Mapping[int, int]:
    if dice.highest - dice.lowest >= MAX_TOTALS:
        raise TrackerError(
            f"{dice} is too large for odds: it has more than {MAX_TOTALS:,} possible totals."
        )
    ways = [1]
    for count, sides in dice.groups:
        # A subtracted die has the same shape; it only moves the lowest total.
        for _ in range(abs(count)):
            sums = [0] * sides + list(accumulate(ways + [0] * (sides - 1)))
            ways = [high - low for low, high in zip(sums, sums[sides:], strict=False)]
    return dict(enumerate(ways, dice.lowest))
