"""The exact odds of one attack, found by running the rules that resolve it."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from functools import lru_cache, partial
from itertools import accumulate

from msgspec import Struct
from msgspec.structs import replace

from tracker.analysis.plan_key import PlanKey
from tracker.analysis.walk import mixed, walk
from tracker.analysis.work import WEIGHTS_A_RUN, cost_of_adding, require_within
from tracker.dice.source import DiceSource, Request, Roll
from tracker.limits import MAX_ODDS_WORK, MAX_SIMULATED_BLOW_WORK
from tracker.model.encounter import Encounter
from tracker.model.events import AttackChoice, Term, total
from tracker.model.ruleset import InjuryRow
from tracker.rules.grab import at_the_roll, breaks_free, roll_struggle
from tracker.rules.injury import rows_of
from tracker.rules.plan import Plan, plan_attack
from tracker.rules.profile import Profile
from tracker.rules.strike import (
    Verdict,
    damage_parts,
    roll_injuries,
    roll_part,
    roll_to_hit,
)

_KEPT = 256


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


@lru_cache(maxsize=_KEPT)
def part_weights(numbers: PlanKey, verdict: Verdict) -> list[dict[int, int]]:
    """They are walked one by one and then added, since walking them together multiplies."""
    plan = numbers.plan
    return [walk(partial(_part_total, plan, verdict, part)) for part in damage_parts(plan, verdict)]


def _before_injuries(numbers: PlanKey, verdict: Verdict) -> list[tuple[list[Term], int]]:
    """Each amount of damage as a step, with its weight."""
    parts, sums = part_weights(numbers, verdict), {0: 1}
    for dealt in parts:
        before, sums = sums, defaultdict(int)
        for so_far, ways in before.items():
            for amount, more_ways in dealt.items():
                sums[so_far + amount] += ways * more_ways
    return [([Term("base", amount)] if parts else [], ways) for amount, ways in sums.items()]


class _Ones:
    def roll(self, request: Request) -> Roll:
        return Roll(str(request.dice), 1)


def _harm_costs(numbers: PlanKey, verdict: Verdict) -> Iterator[int]:
    """Of walking the parts, of adding them, and of trying each injury on each sum."""
    plan, parts = numbers.plan, part_weights(numbers, verdict)
    products, sums = cost_of_adding(parts)
    yield sum(map(len, parts)) + products // WEIGHTS_A_RUN
    # No blow earns more injuries than the hardest.
    hardest = [Term("base", sum(map(max, parts)))] if parts else []
    yield sums * len(plan.injuries.chart) ** len(roll_injuries(plan, verdict, hardest, _Ones()))


def damage_costs(numbers: PlanKey) -> Iterator[int]:
    to_hit, rolled = verdicts(numbers), numbers.once_rolled()
    yield sum(to_hit.values())  # Each face of a d20 weighs 1, so this is the number of runs.
    for verdict in to_hit:
        yield from _harm_costs(rolled, verdict)


def for_damage(plan: Plan) -> PlanKey:
    """Rows of the chart that deal the same become one, so a long chart costs little."""
    faces: Counter[tuple[int, int]] = Counter()
    last = 0
    for row in plan.injuries.chart:
        faces[row.damage, row.times] += row.up_to - last
        last = row.up_to
    ends = zip(accumulate(faces.values()), faces, strict=True)
    chart = tuple(InjuryRow(up_to, "", damage, times) for up_to, (damage, times) in ends)
    return PlanKey(replace(plan, injuries=replace(plan.injuries, chart=chart)))


def harm_weights(plan: Plan, verdict: Verdict) -> dict[tuple[int, tuple[int, ...]], int]:
    """Each amount of damage, with the faces of those injuries that do more than damage."""

    def injured(base: list[Term], dice: DiceSource) -> tuple[int, tuple[int, ...]]:
        rows = rows_of(roll_injuries(plan, verdict, steps := base[:], dice), plan.injuries.chart)
        return total(steps), tuple([row.up_to for row in rows if row.lasts])

    numbers = PlanKey(plan)
    require_within(MAX_SIMULATED_BLOW_WORK, _harm_costs(numbers, verdict))
    bases = _before_injuries(numbers, verdict)
    return mixed((walk(partial(injured, base)), ways) for base, ways in bases)


def _part_total(plan: Plan, verdict: Verdict, part: int, dice: DiceSource) -> int:
    return total(roll_part(plan, verdict, part, dice)[0])


@lru_cache(maxsize=_KEPT)
def damage_given(numbers: PlanKey, verdict: Verdict) -> dict[int, int]:
    def injured(base: list[Term], dice: DiceSource) -> int:
        roll_injuries(numbers.plan, verdict, steps := base[:], dice)
        return total(steps)

    bases = _before_injuries(numbers, verdict)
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
    numbers = for_damage(plan)
    require_within(MAX_ODDS_WORK, damage_costs(numbers))
    return odds_by_key(numbers, enough)


def odds_by_key(numbers: PlanKey, enough: int) -> Odds:
    to_hit, damage = verdicts(numbers), damage_of(numbers)
    out_of = sum(damage.values())
    return Odds(
        hit=_share_that_hit(to_hit),
        mean_damage=sum(amount * weight for amount, weight in damage.items()) / out_of,
        down=sum(weight for amount, weight in damage.items() if amount >= enough) / out_of,
        damage={amount: damage[amount] / out_of for amount in sorted(damage)},
    )


def plan_in(encounter: Encounter, actor: int, target: int, choice: AttackChoice) -> Plan:
    return plan_attack(*at_the_roll(encounter, encounter[actor], encounter[target], choice), choice)


def struggles(side: Profile, against_a_dc: bool = False) -> dict[int, int]:
    """One side's totals in an escape. Walking both sides together would multiply."""
    return walk(lambda dice: roll_struggle(side, dice, against_a_dc).total)


def chance_to_break_free(
    attempts: dict[int, int], holds: dict[int, int], is_a_dc: bool = False
) -> float:
    free = sum(
        attempts[a] * holds[h] for a in attempts for h in holds if breaks_free(a, h, is_a_dc)
    )
    return free / (sum(attempts.values()) * sum(holds.values()))


def escape_chance(held: Profile, holder: Profile, dc: int | None = None) -> float:
    if dc is not None:
        return chance_to_break_free(struggles(held, True), {dc: 1}, True)
    return chance_to_break_free(struggles(held), struggles(holder))


def hit_chance(plan: Plan) -> float:
    """Without the damage, which costs far more to work out."""
    return _share_that_hit(verdicts(for_damage(plan)))


def _share_that_hit(to_hit: dict[Verdict, int]) -> float:
    return sum(weight for verdict, weight in to_hit.items() if verdict.hit) / sum(to_hit.values())
