"""Who goes first."""

from bisect import bisect_left
from collections.abc import Iterable, Mapping, Sequence
from math import inf

from tracker.model.encounter import Combatant, Encounter, Grab
from tracker.model.events import Term, Terms, total
from tracker.model.ruleset import Ruleset
from tracker.rules.dying import is_dying
from tracker.rules.profile import Profile
from tracker.rules.sides import faction_of


def initiative_terms(profile: Profile) -> Terms:
    stat = profile.summed(profile.formula("initiative"))
    bonus = profile.sheet.initiative_bonus
    return (*stat, Term("initiative_bonus", bonus)) if bonus else tuple(stat)


def rank(combatant: Combatant) -> float:
    """Sorts the highest initiative first, and those without one last."""
    return inf if combatant.initiative is None else -combatant.initiative


def placed(
    order: Sequence[int],
    moving: Iterable[int],
    combatants: Mapping[int, Combatant],
    rules: Ruleset,
    grabs: Sequence[Grab] = (),
) -> tuple[int, ...]:
    """Put each of `moving` where its initiative belongs, leaving the others as they are.

    Nothing is ever sorted afresh, which is how the GM's own order among ties survives.
    """
    ties: dict[int, tuple[bool, str, int, int]] = {}

    def count(id: int) -> float:
        return rank(combatants[id])

    def tie_break(id: int) -> tuple[bool, str, int, int]:
        if id not in ties:
            each = combatants[id]
            if each.initiative is None:
                ties[id] = (False, "", 0, id)
            else:
                bonus = total(initiative_terms(Profile(each, rules, grabs)))
                faction = faction_of(each) if rules.order == "by_side" else ""
                ties[id] = (each.side != "party", faction, -bonus, id)
        return ties[id]

    newcomers = set(moving)
    result = [id for id in order if id not in newcomers]
    for id in sorted(newcomers, key=lambda id: (count(id), tie_break(id)), reverse=True):
        at = bisect_left(result, count(id), key=count)
        while at < len(result) and count(result[at]) == count(id):
            if tie_break(result[at]) > tie_break(id):
                break
            at += 1
        result.insert(at, id)
    return tuple(result)


def with_placed(
    state: Encounter, combatants: Mapping[int, Combatant], ids: Iterable[int]
) -> tuple[int, ...]:
    """The order with these moved to where their initiative puts them, now."""
    moving = set(ids)
    # One whose new initiative is still to take effect is no guide to where others belong.
    waiting = set(state.unplaced) - moving
    settled = [id for id in state.order if id not in waiting]
    order = list(placed(settled, moving, combatants, state.rules, state.grabs))
    for before, id in zip((None, *state.order), state.order, strict=False):
        if id in waiting:
            order.insert(0 if before is None else order.index(before) + 1, id)
    return tuple(order)


def takes_turn(combatant: Combatant, round: int, rules: Ruleset) -> bool:
    if combatant.down:
        return is_dying(combatant, rules)
    return not (combatant.surprised and round <= 1) and not 0 < round == combatant.mobbed_round


def next_up(encounter: Encounter) -> list[Combatant]:
    """Those who will act after the active combatant, through to the end of the next round."""
    by_id = {each.id: each for each in encounter.combatants}
    acted, round = set(encounter.acted), max(encounter.round, 1)
    rest = [by_id[id] for id in encounter.order if id not in acted]
    following = placed(encounter.order, encounter.unplaced, by_id, encounter.rules, encounter.grabs)
    return [each for each in rest if takes_turn(each, round, encounter.rules)] + [
        by_id[id] for id in following if takes_turn(by_id[id], round + 1, encounter.rules)
    ]
