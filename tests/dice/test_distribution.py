from collections import Counter
from itertools import product

import pytest

from tracker.dice.distribution import ways_by_total
from tracker.dice.notation import parse_dice
from tracker.errors import TrackerError


@pytest.mark.parametrize("text", ["5", "d1", "d20", "3d6+2", "2d4-1d6", "1d8+2d3-9"])
def test_ways_are_those_of_every_fall_of_the_dice(text):
    dice = parse_dice(text)
    faces = [
        [face * (1 if count > 0 else -1) for face in range(1, sides + 1)]
        for count, sides in dice.groups
        for _ in range(abs(count))
    ]
    assert ways_by_total(dice) == Counter(sum(fall) + dice.modifier for fall in product(*faces))


def test_a_thousand_totals_is_the_limit():
    assert sum(ways_by_total(parse_dice("111d10")).values()) == 10**111
    with pytest.raises(TrackerError, match="1000d1000 is too large for odds"):
        ways_by_total(parse_dice("1000d1000"))
