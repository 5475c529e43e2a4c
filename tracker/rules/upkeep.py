"""What a turn costs and gives back: counters, recharges, death saves, and what is on offer."""

from collections.abc import Sequence

from msgspec.structs import replace

from tracker.model.ability import Ability
from tracker.model.base import find_named
from tracker.model.creature import Counter
from tracker.model.encounter import Combatant, Encounter
from tracker.model.events import Attacked, Event, Notice
from tracker.model.ruleset import Ruleset
from tracker.rules.history import run_around
from tracker.rules.initiative import is_dying, next_up
from tracker.rules.offence import ready_round, why_unusable
from tracker.rules.profile import profile_of
from tracker.rules.retelling import Retelling


def after_using(user: Combatant, ability: Ability, round: int) -> Combatant:
    name, cost, ready = ability.name, ability.cost, ready_round(ability, round)
    purse = find_named(user.counters, cost.counter) if cost else None
    return replace(
        user,
        used={**user.used, name: user.used.get(name, 0) + 1},
        ready_in_round={**user.ready_in_round, name: ready} if ready else user.ready_in_round,
        recharging=(*user.recharging, name) if ability.recharge else user.recharging,
        counters=tuple(
            replace(each, value=each.value - cost.amount) if cost and each is purse else each
            for each in user.counters
        ),
    )


def recharges(ability: Ability, face: int) -> bool:
    return face >= ability.recharge


def refilled(counter: Counter) -> Counter:
    if not counter.refills or counter.maximum is None or counter.value >= counter.maximum:
        return counter
    return replace(counter, value=counter.maximum)


def after_death_save(dying: Combatant, face: int, rules: Ruleset) -> Combatant:
    if face == 20:
        return replace(dying, hp=1, saves_made=0, saves_failed=0)
    if face >= rules.death_save_dc and face > 1:
        return replace(dying, saves_made=dying.saves_made + 1)
    return replace(dying, saves_failed=dying.saves_failed + 1 + (face == 1))


def after_turn_offers(
    encounter: Encounter, log: Sequence[Event]
) -> list[tuple[Combatant, Ability]]:
    """What others may use as a turn has just ended: one ability each, before the next acts.

    Whoever is up next is offered its own now, since Next would refill what they cost.
    """
    marked = [c for c in encounter.combatants if any(a.after_turn for a in c.creature.abilities)]
    if not marked or not encounter.round:
        return []
    since: list[int] = []
    turns: list[int] = []
    for place in reversed(range(len(log))):
        if isinstance(event := log[place], Notice) and event.kind == "started":
            break
        if isinstance(event, Notice) and event.kind == "turn" and event.actor:
            turns.append(event.actor.id)
            if len(turns) == 2:
                break
        elif not turns:
            since.append(place)
    corrections = Retelling(log, since).moved
    latest_first = [
        event.actor.id
        for event in (log[place] for place in since if place not in corrections)
        if (isinstance(event, Attacked) or (isinstance(event, Notice) and event.kind == "ability"))
        and event.actor
    ]
    is_between = len(turns) == 2 and encounter.active not in latest_first
    following = [each.id for each in next_up(encounter)[:1]]

    def may(id: int) -> bool:
        if id in following:
            return id not in latest_first[:1]
        return is_between and id != turns[1] and id not in latest_first

    return [
        (each, ability)
        for each in marked
        if each.id != encounter.active and may(each.id)
        for ability in each.creature.abilities
        if ability.after_turn
        and not why_unusable(profile_of(encounter, each.id), ability, encounter.round)
    ]


def counterattacks(log: Sequence[Event]) -> list[Attacked]:
    """The blows of the latest action whose dodge or parry has earned a counterattack."""
    latest = [log[place] for place in run_around(log, len(log) - 1, "action")] if log else []
    return [each for each in latest if isinstance(each, Attacked) and each.reaction == "critical"]


def owes_death_save(combatant: Combatant, encounter: Encounter) -> bool:
    """Whether its turn has stopped for one. Next rolls it if the GM has not."""
    return 0 < encounter.round == combatant.dying_round and is_dying(combatant, encounter.rules)
