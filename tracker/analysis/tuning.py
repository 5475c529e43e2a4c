"""Find the changes that bring the party's chance of winning nearest to a target."""

from bisect import bisect_left
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cache, partial

from msgspec import Struct
from msgspec.structs import replace

from tracker.analysis.adjustments import Adjustment, ladders
from tracker.analysis.simulation import Results, Scenario, added, play_batches
from tracker.commands.draft import execute
from tracker.dice.source import NO_TYPED_DICE
from tracker.model.encounter import DiceState

_SEARCH_FIGHTS = 400
_FINAL_FIGHTS = 1_000
_MOST_PROPOSALS = 5


class Proposal(Struct, frozen=True):
    adjustment: Adjustment
    results: Results

    def miss(self, target: float) -> float:
        return abs(self.results.share("party") - target)


def _adjusted(scenario: Scenario, adjustment: Adjustment) -> Scenario:
    step = execute(adjustment.command(), scenario.encounter, (), DiceState(1), NO_TYPED_DICE)
    return replace(scenario, encounter=step.encounter)


def _rough_chance(scenario: Scenario, target: float, seed: int) -> float:
    """Stops as soon as it is plain on which side of the target the chance lies."""
    results = Results()
    for batch in play_batches(scenario, _SEARCH_FIGHTS, seed):
        results.add(batch)
        if abs(results.share("party") - target) > 1.5 * results.margin("party"):
            break
    return results.share("party")


def _nearest(
    scenario: Scenario, ladder: Sequence[Adjustment], target: float, seed: int
) -> Iterator[Proposal]:
    @cache
    def chance(step: int) -> float:
        return _rough_chance(_adjusted(scenario, ladder[step]), target, seed)

    too_hard = bisect_left(range(len(ladder)), True, key=lambda step: chance(step) < target)
    around = [step for step in (too_hard - 1, too_hard) if 0 <= step < len(ladder)]
    best = ladder[min(around, key=lambda step: abs(chance(step) - target))]
    # Other dice than those that picked it, or luck in the search would flatter the result.
    fights = _FINAL_FIGHTS if best.text else 0
    yield Proposal(best, added(play_batches(_adjusted(scenario, best), fights, seed + 1)))


def tuning_jobs(
    scenario: Scenario, target: float, seed: int
) -> list[Callable[[], Iterator[Proposal]]]:
    """Each job yields one proposal, which is empty if that kind of change does not help."""
    return [partial(_nearest, scenario, each, target, seed) for each in ladders(scenario.opening)]


def ranked(
    proposals: Iterable[Proposal], target: float, present: float | None = None
) -> list[Proposal]:
    """The nearest few, nearest first, without any that do no better than the `present` chance."""
    distinct = {each.adjustment.text: each for each in proposals if each.adjustment.text}
    ordered = sorted(distinct.values(), key=lambda each: (each.miss(target), each.adjustment.text))
    if present is not None:
        ordered = [each for each in ordered if each.miss(target) < abs(present - target)]
    return ordered[:_MOST_PROPOSALS]
