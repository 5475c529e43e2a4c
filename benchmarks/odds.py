"""Exact odds for the largest attack, beside icepool working out the same distribution.

Run `python -m benchmarks.odds`.
"""

import sys
import tracemalloc
from collections.abc import Callable
from math import isclose
from time import perf_counter

import icepool  # type: ignore[import-untyped]

from tracker.analysis import walk
from tracker.analysis.odds import attack_odds, damage_given, damage_of, part_weights, verdicts
from tracker.dice.distribution import ways_by_total
from tracker.model.attack import SimpleAttack
from tracker.model.creature import Creature, Defence
from tracker.model.events import AttackChoice
from tracker.model.ruleset import USUAL_RULES
from tracker.model.stats import Stats
from tracker.rules.profile import fresh_profile

Injury = tuple[int, int]
RUNS = 51
BONUS, DEFENCE = 21, 28
BOSS = Creature(
    "Boss", 10, "boss", stats=Stats(dexterity=6), attacks=(SimpleAttack("Volley", "ranged", 5, 5),)
)
TARGET = Creature("Target", max_hp=40, defence=Defence("fixed", physical=DEFENCE))


def ours() -> dict[int, float]:
    """From nothing: what an earlier run has cached is dropped."""
    for cached in (ways_by_total, walk.branches, verdicts, part_weights, damage_given, damage_of):
        cached.cache_clear()
    boss, target = (fresh_profile(each, USUAL_RULES) for each in (BOSS, TARGET))
    return attack_odds(boss, target, AttackChoice("Volley")).damage


def _injury_die() -> icepool.Die:
    """The d100 by band, as (bonus, factor)."""
    return icepool.Die({(0, 1): 49, (2, 1): 40, (4, 1): 10, (0, 2): 1})


def _injured(base: int, first: Injury, second: Injury = (0, 1)) -> int:
    return (base + first[0] + second[0]) * first[1] * second[1]


def _chances(die: icepool.Die) -> dict[int, float]:
    return {amount: weight / die.denominator() for amount, weight in die.items()}


def icepool_from_the_rule() -> dict[int, float]:
    """The baseline. Like ours, it is given the whole rule as one function of the dice."""

    def damage(d20: int, base: int, first: Injury, second: Injury) -> int:
        if d20 == 20:
            return _injured(base, first, second)
        return _injured(base, first) if d20 + BONUS >= DEFENCE else 0

    injury = _injury_die()
    return _chances(icepool.map(damage, icepool.d20, 3 @ icepool.d8 + 17, injury, injury))


def icepool_factored() -> dict[int, float]:
    """Rearranged for this one attack, so that damage is not worked out again for each face."""
    base, injury = 3 @ icepool.d8 + 17, _injury_die()
    once, twice = (icepool.map(_injured, base, *[injury] * rolls) for rolls in (1, 2))
    return _chances(
        icepool.d20.map(lambda d20: twice if d20 == 20 else once if d20 + BONUS >= DEFENCE else 0)
    )


def seconds(work: Callable[[], object]) -> float:
    started = perf_counter()
    work()
    return perf_counter() - started


def kilobytes(work: Callable[[], object]) -> float:
    tracemalloc.start()
    work()
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return peak / 1024


if __name__ == "__main__":
    ways = (ours, icepool_from_the_rule, icepool_factored)
    mine = ours()
    for theirs in (icepool_from_the_rule(), icepool_factored()):
        if mine.keys() != theirs.keys() or not all(isclose(mine[n], theirs[n]) for n in mine):
            sys.exit("The distributions differ.")
    runs = [[seconds(way) for way in ways] for _ in range(RUNS)]
    times = [min(each) for each in zip(*runs, strict=True)]
    for way, time in zip(ways, times, strict=True):
        print(f"{way.__name__:22} {time * 1000:6.2f} ms {kilobytes(way):6.0f} KB at its peak")
    print(f"ours / from the rule   {times[0] / times[1]:6.2f}    target: 0.20 or less")
    print(f"ours / factored        {times[0] / times[2]:6.2f}")
    sys.exit(times[0] > times[1] / 5)
