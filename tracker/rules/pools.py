"""Uses, cooldowns, recharges, reactions and counters: all pools that are spent and refilled.

A combatant keeps them under the games' own words. Only this file spends or refills them.
"""

from collections.abc import Callable, Iterable, Sequence
from math import inf
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from tracker.limits import MAX_NUMBER
from tracker.model.ability import Ability
from tracker.model.attack import Attack
from tracker.model.base import find_named
from tracker.model.creature import Counter
from tracker.model.encounter import Combatant

Refill = Literal["fight", "d6", "rounds", "turn", "counter"]
"""When it is full again: after the fight, on a d6, after some rounds, at the start of its owner's
turn, or as its counter says."""


class Pool(Struct, frozen=True):
    name: str
    refill: Refill
    size: float = 1
    number: int = 0
    """The face that the d6 must reach, or how many rounds."""

    def recharges_on(self, face: int) -> bool:
        return face >= self.number


class Cost(Struct, frozen=True):
    pool: Pool
    amount: int = 1


def uses_of(ability: Ability) -> Pool:
    """One without a limit still counts its uses."""
    return Pool(ability.name, "fight", ability.uses or inf)


def costs_of(using: Attack | Ability) -> tuple[Cost, ...]:
    price = (Cost(Pool(using.cost.counter, "counter"), using.cost.amount),) if using.cost else ()
    if not isinstance(using, Ability):
        return price
    costs = [Cost(uses_of(using))]
    if using.recharge:
        costs.append(Cost(Pool(using.name, "d6", number=using.recharge)))
    costs += price
    if using.cooldown:
        costs.append(Cost(Pool(using.name, "rounds", number=using.cooldown)))
    if using.reaction:
        costs.append(Cost(Pool("", "turn")))
    return tuple(costs)


def ready_round(owner: Combatant, name: str) -> int:
    return owner.ready_in_round.get(name, 0)


def left(owner: Combatant, pool: Pool, round: int = 0) -> float:
    match pool.refill:
        case "fight":
            return max(0, pool.size - owner.used.get(pool.name, 0))
        case "d6":
            return int(pool.name not in owner.recharging)
        case "rounds":
            return int(ready_round(owner, pool.name) <= round)
        case "turn":
            return int(not owner.reacted)
    counter = find_named(owner.counters, pool.name)
    return counter.value if counter else 0


def uses_left(owner: Combatant, ability: Ability) -> int | None:
    return int(left(owner, uses_of(ability))) if ability.uses else None


def unpayable(owner: Combatant, costs: Iterable[Cost], round: int) -> Cost | None:
    return next((each for each in costs if left(owner, each.pool, round) < each.amount), None)


def paid(owner: Combatant, costs: Iterable[Cost], round: int) -> Combatant:
    for cost in costs:
        name = cost.pool.name
        match cost.pool.refill:
            case "fight":
                owner = replace(owner, used=owner.used | {name: owner.used.get(name, 0) + 1})
            case "d6" if name not in owner.recharging:
                owner = replace(owner, recharging=(*owner.recharging, name))
            case "rounds":
                ready = round + cost.pool.number + 1
                owner = replace(owner, ready_in_round=owner.ready_in_round | {name: ready})
            case "turn":
                owner = replace(owner, reacted=True)
            case "counter" if counter := find_named(owner.counters, name):
                owner = with_counter(owner, replace(counter, value=counter.value - cost.amount))
    return owner


def with_counter(owner: Combatant, counter: Counter) -> Combatant:
    """In the place of the one of that name, if there is one."""
    old = find_named(owner.counters, counter.name)
    counters = tuple(counter if each is old else each for each in owner.counters)
    return replace(owner, counters=counters if old else (*counters, counter))


def counted(owner: Combatant, counter: Counter, by: int | None) -> Combatant:
    """With that counter, or with `by` more of it than the owner has."""
    if by is not None and (old := find_named(owner.counters, counter.name)):
        most = MAX_NUMBER if counter.maximum is None else counter.maximum
        counter = replace(counter, value=max(-MAX_NUMBER, min(old.value + by, most)))
    return with_counter(owner, counter)


def spent_until_a_d6(owner: Combatant) -> list[Pool]:
    if not owner.recharging:
        return []
    pools = (cost.pool for each in owner.creature.all_abilities for cost in costs_of(each))
    return [each for each in pools if each.refill == "d6" and not left(owner, each)]


def recharged(owner: Combatant, name: str) -> Combatant:
    return replace(owner, recharging=tuple(each for each in owner.recharging if each != name))


def refilled_for_its_turn(owner: Combatant) -> Combatant:
    for each in owner.counters:
        if each.refills and each.maximum is not None and each.value < each.maximum:
            owner = with_counter(owner, replace(each, value=each.maximum))
    return replace(owner, reacted=False) if owner.reacted else owner


def refilled_after_the_fight(owner: Combatant) -> Combatant:
    return replace(owner, used={}, ready_in_round={}, recharging=(), reacted=False)


def renamed_pools(owner: Combatant, new_name: Callable[[str], str | None]) -> Combatant:
    """Those of an ability that has no new name are forgotten."""

    def renamed(counts: dict[str, int]) -> dict[str, int]:
        return {new: count for old, count in counts.items() if (new := new_name(old))}

    return replace(
        owner,
        used=renamed(owner.used),
        ready_in_round=renamed(owner.ready_in_round),
        recharging=tuple(filter(None, map(new_name, owner.recharging))),
    )


def state_of(owner: Combatant, pools: Sequence[Pool]) -> tuple[object, ...]:
    """Equal for combatants in whom these pools will always hold the same."""
    waits = [ready_round(owner, each.name) for each in pools if each.refill == "rounds"]
    return (*(left(owner, each) for each in pools), *waits, owner.counters)
