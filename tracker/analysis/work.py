"""What exact odds will cost, counted first so that too much is refused before it is begun.

The unit is one run of a rule, and other work is converted to it.
"""

from collections.abc import Collection, Iterable

from tracker.analysis.walk import TooLargeForOdds

# How many products take as long as one run. Weights are whole numbers of up to thousands of bits.
WEIGHTS_A_RUN, CHANCES_A_RUN = 20, 100


def require_within(limit: int, costs: Iterable[int]) -> None:
    """It stops at the first cost too many, since counting takes some work too."""
    spent = 0
    for cost in costs:
        if (spent := spent + cost) > limit:
            raise TooLargeForOdds(
                "This attack can fall in too many ways to work out its odds. "
                "It needs fewer dice, fewer steps or a shorter injury chart."
            )


def cost_of_adding(parts: Iterable[Collection[int]]) -> tuple[int, int]:
    """At most how many products it takes to add up the parts' amounts, and how many sums result."""
    products, sums, spread = 0, 1, 0
    for amounts in parts:
        products += sums * len(amounts)
        spread += max(amounts) - min(amounts)
        sums = min(sums * len(amounts), spread + 1)
    return products, sums
