"""The exact odds of one attack, found by running the rules that resolve it."""

from collections import defaultdict
from functools import partial
from math import prod

from msgspec import Struct
from msgspec.structs import replace

from tracker.analysis.walk import mixed, walk
from tracker.dice.source import DiceSource
from tracker.errors import TrackerError
from tracker.model.ability import Ability
from tracker.model.encounter import Encounter
from tracker.model.events import Choice, Term, total
from tracker.rules.deeds import deed_of
from tracker.rules.grab import breaks_free, grabs_kept, roll_struggle
from tracker.rules.injury import rows_of
from tracker.rules.offence import find_means, find_routine, why_unusable
from tracker.rules.plan import Plan, plan_attack
from tracker.rules.profile import Profile, profile_of
from tracker.rules.strike import (
    Verdict,
    damage_parts,
    roll_injuries,
    roll_part,
    roll_to_hit,
)
from tracker.rules.upkeep import after_using

_Outcomes = tuple[dict[Verdict, int], dict[int, int]]
_KEPT_PLANS, _MOST_PAIRS = 64, 2_000_000
known_plans: dict[str, _Outcomes] = {}


class Odds(Struct, frozen=True):
    """All per attempt: a miss counts as 0 damage, and damage is not capped by HP."""

    hit: float
    mean_damage: float
    down: float
    damage: dict[int, float]
    """The chance of each amount, lowest first."""


def verdicts(plan: Plan) -> dict[Verdict, int]:
    return walk(lambda dice: roll_to_hit(plan, dice).verdict)


def harm_weights(plan: Plan, verdict: Verdict) -> dict[tuple[int, tuple[int, ...]], int]:
    """Each amount of damage, with the faces of those injuries that do more than damage.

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

    def injured(amount: int, dice: DiceSource) -> tuple[int, tuple[int, ...]]:
        steps = [Term("base", amount)] * bool(parts)
        rows = rows_of(roll_injuries(plan, verdict, steps, dice), plan.injuries.chart)
        return total(steps), tuple([row.up_to for row in rows if row.lasts])

    return mixed((walk(partial(injured, amount)), ways) for amount, ways in sums.items())


def _part_total(plan: Plan, verdict: Verdict, part: int, dice: DiceSource) -> int:
    return total(roll_part(plan, verdict, part, dice)[0])


def _damage(plan: Plan, verdict: Verdict) -> dict[int, int]:
    found: dict[int, int] = defaultdict(int)
    for (amount, _), weight in harm_weights(plan, verdict).items():
        found[amount] += weight
    return found


def _outcomes(plan: Plan) -> _Outcomes:
    """The panel asks again after every change, and most leave the plan as it was."""
    key = repr(plan)  # A plan holds dictionaries, so it has no hash.
    if key not in known_plans:
        if len(known_plans) >= _KEPT_PLANS:
            del known_plans[next(iter(known_plans))]
        to_hit = verdicts(plan)
        damage = mixed((_damage(plan, verdict), weight) for verdict, weight in to_hit.items())
        known_plans[key] = to_hit, damage
    return known_plans[key]


def hp_to_down(target: Profile) -> int:
    return target.combatant.hp and target.combatant.hp + target.combatant.temp_hp


def attack_odds(actor: Profile, target: Profile, choice: Choice) -> Odds:
    """Raises TrackerError for a choice that the rules refuse, and for dice that are too large."""
    to_hit, damage = _outcomes(plan_attack(actor, target, choice))
    out_of, enough = sum(damage.values()), hp_to_down(target)
    return Odds(
        hit=_share_that_hit(to_hit),
        mean_damage=sum(amount * weight for amount, weight in damage.items()) / out_of,
        down=sum(weight for amount, weight in damage.items() if amount >= enough) / out_of,
        damage={amount: damage[amount] / out_of for amount in sorted(damage)},
    )


def at_the_roll(
    encounter: Encounter, actor: int, target: int, choice: Choice
) -> tuple[Profile, Profile]:
    """Actor and target, with the grabs as they will be when the die is rolled."""
    means = find_means(profile_of(encounter, actor), choice)
    grabs = grabs_kept(encounter.grabs, actor, target, means)
    by, on = (Profile(encounter[id], encounter.rules, grabs) for id in (actor, target))
    return by, on


def odds_in(encounter: Encounter, actor: int, target: int, choice: Choice) -> Odds:
    """For a routine, `hit` is that any step hits; what one step does to the next is left out."""
    user = profile_of(encounter, actor)
    if routine := find_routine(user, choice):
        usable = []
        for step in (replace(choice, attack=name) for name in routine.steps):
            means = find_means(user, step)
            if why_unusable(user, means, encounter.round):
                continue
            usable += [step] * deed_of(user, means).strikes
            if isinstance(means, Ability):
                spent = after_using(user.combatant, means, encounter.round)
                user = Profile(spent, encounter.rules, encounter.grabs)
        each = [attack_odds(*at_the_roll(encounter, actor, target, s), s) for s in usable]
        return _together(each, hp_to_down(profile_of(encounter, target)))
    return attack_odds(*at_the_roll(encounter, actor, target, choice), choice)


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
    return _share_that_hit(verdicts(plan))


def _share_that_hit(to_hit: dict[Verdict, int]) -> float:
    return sum(weight for verdict, weight in to_hit.items() if verdict.hit) / sum(to_hit.values())
