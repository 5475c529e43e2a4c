"""What a blow or a roll can come to, in a form that one random number samples."""

from collections.abc import Mapping
from functools import lru_cache, partial
from itertools import accumulate
from typing import Generic, TypeVar

from tracker.analysis.odds import harm_weights, verdicts
from tracker.analysis.plan_key import PlanKey
from tracker.analysis.walk import mixed, walk
from tracker.dice.distribution import ways_by_total
from tracker.dice.notation import D20, Dice, parse_dice
from tracker.dice.source import DiceSource, Purpose, SharedDice
from tracker.rules.injury import rows_of
from tracker.rules.plan import Plan
from tracker.rules.strike import ToHit, Verdict, roll_harm, roll_to_hit

T = TypeVar("T")
Blow = tuple[int, tuple[int, ...], bool]
"""Its damage, the faces of the injuries that do more than damage, and whether it hit."""


class Table(Generic[T]):
    """Sample it with `outcomes[bisect(bounds, random())]`."""

    __slots__ = ("_weights", "bounds", "outcomes")

    def __init__(self, weights: Mapping[T, int]) -> None:
        out_of = sum(weights.values())
        self.outcomes, self._weights = list(weights), list(weights.values())
        self.bounds = [reached / out_of for reached in accumulate(self._weights)]

    def chances(self) -> list[tuple[T, float]]:
        """From the weights, since the difference of two bounds loses a rare outcome."""
        out_of = sum(self._weights)
        return [(each, n / out_of) for each, n in zip(self.outcomes, self._weights, strict=True)]


class BlowTable(Table[Blow]):
    __slots__ = ("_given", "_harms", "_rolls", "_to_hits", "hit", "mean_damage", "plan", "shared")

    def __init__(self, weights: Mapping[Blow, int], plan: Plan) -> None:
        super().__init__(weights)
        self.plan = plan
        parts = ([plan.damage_dice] if plan.damage_kind == "dice" else []) + [
            each.dice for each in plan.extras
        ]
        damage: list[tuple[Purpose, Dice]] = [
            ("damage", each.unmodified) for each in parts if each.groups
        ]
        attack: list[tuple[Purpose, Dice]] = [("attack", D20)] * 2
        self._rolls = (attack if plan.tested else []) + damage
        self.shared = [dice_table(dice) for _, dice in self._rolls]
        """The rolls that an area makes once for all its targets."""
        self._given: dict[tuple[int, ...], Table[Blow]] = {}
        self._to_hits: dict[tuple[tuple[int, ...], bool], Table[ToHit]] = {}
        self._harms: dict[tuple[tuple[int, ...], Verdict], Table[Blow]] = {}
        out_of = sum(weights.values())
        self.hit = sum(weight for blow, weight in weights.items() if blow[2]) / out_of
        self.mean_damage = sum(blow[0] * weight for blow, weight in weights.items()) / out_of

    def given(self, totals: tuple[int, ...]) -> Table[Blow]:
        """What is left to chance once the shared rolls have shown these."""
        if self.plan.tested and not self.plan.luck:
            totals = (totals[0], 0, *totals[2:])
        if totals not in self._given:
            self._given[totals] = Table(walk(partial(self._resolve, totals)))
        return self._given[totals]

    def to_hit(self, totals: tuple[int, ...], in_full: bool) -> Table[ToHit]:
        """The roll alone, for a trigger to come between it and the damage.

        `totals` are an area's shared rolls, if any. Only a roll `in_full` can be judged again.
        """
        key = (totals[:2] if self.plan.tested else (), in_full)
        if key not in self._to_hits:

            def rolled(source: DiceSource) -> ToHit:
                whole = roll_to_hit(self.plan, self._dice(key[0], source))
                return whole if in_full else ToHit(whole.verdict, reaction=whole.reaction)

            self._to_hits[key] = Table(walk(rolled))
        return self._to_hits[key]

    def harm(self, totals: tuple[int, ...], verdict: Verdict) -> Table[Blow]:
        if totals and self.plan.tested:
            totals = (0, 0, *totals[2:])
        if (totals, verdict) not in self._harms:
            self._harms[totals, verdict] = Table(
                walk(lambda source: self._harm(verdict, self._dice(totals, source)))
                if totals
                else _blows(PlanKey(self.plan).once_rolled(), verdict)
            )
        return self._harms[totals, verdict]

    def _dice(self, totals: tuple[int, ...], source: DiceSource) -> DiceSource:
        return SharedDice(source, zip(self._rolls, totals, strict=False))

    def _resolve(self, totals: tuple[int, ...], source: DiceSource) -> Blow:
        dice = self._dice(totals, source)
        return self._harm(roll_to_hit(self.plan, dice).verdict, dice)

    def _harm(self, verdict: Verdict, dice: DiceSource) -> Blow:
        harm = roll_harm(self.plan, verdict, dice)
        rows = rows_of(harm.injuries, self.plan.injuries.chart)
        return harm.damage, tuple(row.up_to for row in rows if row.lasts), verdict.hit


@lru_cache(maxsize=256)
def dice_table(dice: Dice) -> Table[int]:
    return Table(ways_by_total(dice))


@lru_cache(maxsize=256)
def amount_table(text: str) -> Table[int]:
    """For healing and for damage each round, which stop at 0."""
    ways = ways_by_total(parse_dice(text))
    return Table(mixed(({max(total, 0): 1}, weight) for total, weight in ways.items()))


def blow_table(plan: Plan) -> BlowTable:
    return _blow_table(PlanKey(plan))


@lru_cache(maxsize=2048)
def _blow_table(numbers: PlanKey) -> BlowTable:
    any_edge = numbers.once_rolled()
    to_hit = verdicts(numbers)
    return BlowTable(
        mixed((_blows(any_edge, each), weight) for each, weight in to_hit.items()), numbers.plan
    )


@lru_cache(maxsize=2048)
def _blows(numbers: PlanKey, verdict: Verdict) -> dict[Blow, int]:
    harms = harm_weights(numbers.plan, verdict)
    return {(damage, faces, verdict.hit): weight for (damage, faces), weight in harms.items()}
