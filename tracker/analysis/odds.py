"""The exact odds of one attack, found by running the rules that resolve it."""

from collections import defaultdict
from collections.abc import Sequence
from functools import lru_cache, partial
from math import prod
from typing import Any

from msgspec import Struct

from tracker.analysis.plan_key import PlanKey
from tracker.analysis.walk import mixed, walk
from tracker.dice.source import DiceSource
from tracker.errors import TrackerError
from tracker.model.encounter import Encounter
from tracker.model.events import AttackChoice, Term, total
from tracker.rules.actions import action_for
from tracker.rules.grab import at_the_roll, breaks_free, roll_struggle
from tracker.rules.injury import rows_of
from tracker.rules.offence import why_unusable
from tracker.rules.plan import Plan, plan_attack
from tracker.rules.pools import paid
from tracker.rules.profile import Profile, profile_of
from tracker.rules.steps import Action, Stage, Use, run_steps
from tracker.rules.strike import (
    Verdict,
    damage_parts,
    roll_injuries,
    roll_part,
    roll_to_hit,
)

_KEPT, _MOST_PAIRS = 256, 2_000_000

ROUTINE_CAVEAT = "These odds leave out what one step of the routine does to the next."
"""Shown wherever a routine's odds are."""


class Odds(Struct, frozen=True):
    """All per attempt: a miss counts as 0 damage, and damage is not capped by HP."""

    hit: float
    mean_damage: float
    down: float
    damage: dict[int, float]
    """The chance of each amount, lowest first."""


@lru_cache(maxsize=_KEPT)
def verdicts(numbers: PlanKey) -> dict[Verdict, int]:
    return walk(lambda dice: roll_to_hit(numbers.plan, dice).verdict)


def _before_injuries(plan: Plan, verdict: Verdict) -> list[tuple[list[Term], int]]:
    """Each amount of damage as a step, with its weight.

    The parts are walked one by one and then added, since walking them together multiplies.
    """
    parts, sums = damage_parts(plan, verdict), {0: 1}
    for part in parts:
        dealt, before = walk(partial(_part_total, plan, verdict, part)), sums
        if len(dealt) * len(before) > _MOST_PAIRS:
            raise TrackerError("These dice are too many to work out exact odds for.")
        sums = defaultdict(int)
        for so_far, ways in before.items():
            for amount, more_ways in dealt.items():
                sums[so_far + amount] += ways * more_ways
    return [([Term("base", amount)] if parts else [], ways) for amount, ways in sums.items()]


def harm_weights(plan: Plan, verdict: Verdict) -> dict[tuple[int, tuple[int, ...]], int]:
    """Each amount of damage, with the faces of those injuries that do more than damage."""

    def injured(base: list[Term], dice: DiceSource) -> tuple[int, tuple[int, ...]]:
        rows = rows_of(roll_injuries(plan, verdict, steps := base[:], dice), plan.injuries.chart)
        return total(steps), tuple([row.up_to for row in rows if row.lasts])

    return mixed(
        (walk(partial(injured, base)), ways) for base, ways in _before_injuries(plan, verdict)
    )


def _part_total(plan: Plan, verdict: Verdict, part: int, dice: DiceSource) -> int:
    return total(roll_part(plan, verdict, part, dice)[0])


@lru_cache(maxsize=_KEPT)
def damage_given(numbers: PlanKey, verdict: Verdict) -> dict[int, int]:
    def injured(base: list[Term], dice: DiceSource) -> int:
        roll_injuries(numbers.plan, verdict, steps := base[:], dice)
        return total(steps)

    bases = _before_injuries(numbers.plan, verdict)
    return mixed((walk(partial(injured, base)), ways) for base, ways in bases)


@lru_cache(maxsize=_KEPT // 4)
def damage_of(numbers: PlanKey) -> dict[int, int]:
    """The panel asks again after every change, and most leave the numbers as they were."""
    rolled = numbers.once_rolled()
    return mixed((damage_given(rolled, each), ways) for each, ways in verdicts(numbers).items())


def hp_to_down(target: Profile) -> int:
    return target.combatant.hp and target.combatant.hp + target.combatant.temp_hp


def attack_odds(actor: Profile, target: Profile, choice: AttackChoice) -> Odds:
    """Raises TrackerError for a choice that the rules refuse, and for dice that are too large."""
    return odds_of(plan_attack(actor, target, choice), hp_to_down(target))


def odds_of(plan: Plan, enough: int) -> Odds:
    """`enough` damage puts the target down."""
    numbers = PlanKey(plan)
    to_hit, damage = verdicts(numbers), damage_of(numbers)
    out_of = sum(damage.values())
    return Odds(
        hit=_share_that_hit(to_hit),
        mean_damage=sum(amount * weight for amount, weight in damage.items()) / out_of,
        down=sum(weight for amount, weight in damage.items() if amount >= enough) / out_of,
        damage={amount: damage[amount] / out_of for amount in sorted(damage)},
    )


class _Blows(Stage[int]):
    """Runs an action's steps to learn its blows, leaving out what one does to the next."""

    def __init__(self, encounter: Encounter, actor: int) -> None:
        self._encounter, self._user = encounter, encounter[actor]
        self.plans: list[Plan] = []

    def is_up(self, who: int, /) -> bool:
        return True

    def can_use(self, user: int, action: Action, /) -> bool:
        assert action.source
        fight = self._encounter
        return not why_unusable(
            Profile(self._user, fight.rules, fight.grabs), action.source, fight.round
        )

    def use(self, step: Use, user: int, target: int, /) -> None:
        run_steps(step.action.steps, self, step.action, user, [target])
        self._user = paid(self._user, step.action.costs, self._encounter.round)

    def strike(self, action: Action, user: int, targets: Sequence[int], /) -> Sequence[int]:
        self.plans += [plan_in(self._encounter, user, each, action.choice) for each in targets]
        return ()

    def _left_out(self, *_: object) -> Any:
        return ()

    in_order = enemies_of = saves = recharge = hurt = heal = apply = end = _left_out
    injure = grab = summon = due = trigger = pass_time = _left_out


def plan_in(encounter: Encounter, actor: int, target: int, choice: AttackChoice) -> Plan:
    return plan_attack(*at_the_roll(encounter, encounter[actor], encounter[target], choice), choice)


def odds_in(encounter: Encounter, actor: int, target: int, choice: AttackChoice) -> Odds:
    """For a routine, `hit` is that any step hits; what one step does to the next is left out."""
    action, enough = (
        action_for(profile_of(encounter, actor), choice),
        hp_to_down(profile_of(encounter, target)),
    )
    if action.source:
        return odds_of(plan_in(encounter, actor, target, action.choice), enough)
    blows = _Blows(encounter, actor)
    run_steps(action.steps, blows, action, actor, [target])
    return _together([odds_of(each, enough) for each in blows.plans], enough)


def _together(blows: list[Odds], enough: int) -> Odds:
    damage = {0: 1.0}
    for blow in blows:
        before, damage = damage, defaultdict(float)
        for so_far, chance in before.items():
            for amount, also in blow.damage.items():
                damage[so_far + amount] += chance * also
    return Odds(
        hit=1 - prod(1 - blow.hit for blow in blows),
        mean_damage=sum(blow.mean_damage for blow in blows),
        down=sum(chance for amount, chance in damage.items() if amount >= enough),
        damage=dict(sorted(damage.items())),
    )


def struggles(side: Profile) -> dict[int, int]:
    """One side's totals in an escape. Walking both sides together would multiply."""
    return walk(lambda dice: roll_struggle(side, dice).total)


def chance_to_break_free(attempts: dict[int, int], holds: dict[int, int]) -> float:
    free = sum(attempts[a] * holds[h] for a in attempts for h in holds if breaks_free(a, h))
    return free / (sum(attempts.values()) * sum(holds.values()))


def escape_chance(held: Profile, holder: Profile) -> float:
    return chance_to_break_free(struggles(held), struggles(holder))


def hit_chance(plan: Plan) -> float:
    """Without the damage, which costs far more to work out."""
    return _share_that_hit(verdicts(PlanKey(plan)))


def _share_that_hit(to_hit: dict[Verdict, int]) -> float:
    return sum(weight for verdict, weight in to_hit.items() if verdict.hit) / sum(to_hit.values())
