"""The exact odds of one attack, found by running the rules that resolve it."""

from msgspec import Struct

from tracker.analysis.walk import mixed, walk
from tracker.model.encounter import Encounter
from tracker.model.events import Choice
from tracker.rules.grab import grabs_kept, roll_escape
from tracker.rules.offence import find_means
from tracker.rules.plan import Plan, plan_attack
from tracker.rules.profile import Profile, profile_of
from tracker.rules.strike import Verdict, roll_harm, roll_to_hit

_Outcomes = tuple[dict[Verdict, int], dict[int, int]]
_KEPT_PLANS = 64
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


def _damage(plan: Plan, verdict: Verdict) -> dict[int, int]:
    return walk(lambda dice: roll_harm(plan, verdict, dice).damage)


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
        hit=sum(weight for verdict, weight in to_hit.items() if verdict.hit) / sum(to_hit.values()),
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
    return attack_odds(*at_the_roll(encounter, actor, target, choice), choice)


def escape_chance(held: Profile, holder: Profile) -> float:
    outcomes = walk(lambda dice: roll_escape(held, holder, dice).escaped)
    return outcomes.get(True, 0) / sum(outcomes.values())
