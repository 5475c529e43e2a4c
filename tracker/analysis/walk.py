"""Run a rule once for every way that its dice can fall."""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Mapping
from functools import lru_cache
from math import lcm
from typing import TypeVar

from tracker.dice.distribution import ways_by_total
from tracker.dice.notation import Dice
from tracker.dice.source import DiceSource, Request, Roll
from tracker.errors import TrackerError

T = TypeVar("T", bound=Hashable)
_Branches = tuple[tuple[Roll, int], ...]


class TooLargeForOdds(TrackerError):
    """The attack can still be made; only its figures are missing."""


@lru_cache(maxsize=64)
def branches(dice: Dice, bands: tuple[int, ...]) -> tuple[_Branches, int]:
    """Each roll worth trying with its weight, and their sum. One face stands for a chart's row."""
    try:
        ways = ways_by_total(dice)
    except TrackerError as error:
        raise TooLargeForOdds(str(error)) from None
    alike: dict[Hashable, list[int]] = defaultdict(list)
    for total in ways:
        alike[bisect_left(bands, total) if bands else total].append(total)
    name = str(dice)
    rolls = [
        (Roll(name, totals[0]), sum(map(ways.__getitem__, totals))) for totals in alike.values()
    ]
    return tuple(rolls), sum(ways.values())


class _Odometer:
    """Dice that repeat the last run, except that the latest roll with a branch left takes it."""

    def __init__(self) -> None:
        self.path: list[tuple[Roll, int, int]] = []
        """Each roll, with the chance of getting that far as a weight and what it is out of."""
        self._untried: list[list[tuple[Roll, int, int]]] = []
        self._depth = 0

    def roll(self, request: Request) -> Roll:
        depth = self._depth
        self._depth += 1
        if depth == len(self.path):
            rolls, sides = branches(request.dice, request.bands)
            _, weight, out_of = self.path[-1] if depth else (None, 1, 1)
            out_of *= sides
            self._untried.append([(roll, weight * ways, out_of) for roll, ways in rolls])
            self.path.append(self._untried[-1].pop())
        return self.path[depth][0]

    def advance(self) -> bool:
        self._depth = 0
        while self.path:
            if self._untried[-1]:
                self.path[-1] = self._untried[-1].pop()
                return True
            del self.path[-1], self._untried[-1]
        return False


def walk(rule: Callable[[DiceSource], T]) -> dict[T, int]:
    """Each result of the rule, with a whole-number weight in proportion to its chance."""
    dice = _Odometer()
    found: dict[int, dict[T, int]] = defaultdict(lambda: defaultdict(int))
    while True:
        result = rule(dice)
        _, weight, out_of = dice.path[-1] if dice.path else (None, 1, 1)
        found[out_of][result] += weight
        if not dice.advance():
            return _added((weights, 1, out_of) for out_of, weights in found.items())


def mixed(parts: Iterable[tuple[Mapping[T, int], int]]) -> dict[T, int]:
    """One distribution from several, each of which happens in proportion to its weight."""
    return _added((weights, share, sum(weights.values())) for weights, share in parts)


def _added(parts: Iterable[tuple[Mapping[T, int], int, int]]) -> dict[T, int]:
    """The sum of each part's weights × numerator ÷ denominator, scaled to stay whole."""
    listed = list(parts)
    common = lcm(*(denominator for _, _, denominator in listed))
    result: dict[T, int] = defaultdict(int)
    for weights, numerator, denominator in listed:
        scale = numerator * common // denominator
        for key, weight in weights.items():
            result[key] += weight * scale
    return dict(result)
