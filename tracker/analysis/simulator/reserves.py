"""Waves, put into the encounter beforehand so that each fight need only wake them."""

from msgspec import Struct
from msgspec.structs import replace

from tracker.model.base import find_named
from tracker.model.encounter import Combatant, Encounter
from tracker.rules.consistency import fitted_to_sheet

MOST_SUMMONINGS = 3
"""Of an ability that has no limit of its own."""


class Reserves(Struct, frozen=True):
    encounter: Encounter
    """With all of them in it."""
    by_round: dict[int, list[int]]
    by_summoner: dict[tuple[int, str], list[list[int]]]
    """For each summoner and wave: the ids that each use brings."""


def reserves_of(encounter: Encounter) -> Reserves:
    added: list[Combatant] = []

    def enlist(members: tuple[Combatant, ...]) -> list[int]:
        ids = [encounter.last_id + len(added) + 1 + place for place in range(len(members))]
        added.extend(
            fitted_to_sheet(replace(c, id=id), encounter.rules)
            for id, c in zip(ids, members, strict=True)
        )
        return ids

    by_round: dict[int, list[int]] = {}
    for timed in (each for each in encounter.waves if each.round):
        by_round.setdefault(max(timed.round, encounter.round + 1), []).extend(
            enlist(timed.combatants)
        )
    by_summoner = {}
    for each in encounter.combatants:
        for ability in each.creature.all_abilities:
            if ability.summons and (wave := find_named(encounter.waves, ability.summons.wave)):
                members = tuple(
                    replace(c, side=each.side, faction=each.faction) for c in wave.combatants
                )
                times = min(ability.uses or MOST_SUMMONINGS, MOST_SUMMONINGS)
                by_summoner[each.id, ability.summons.wave] = [enlist(members) for _ in range(times)]
    whole = replace(
        encounter,
        combatants=(*encounter.combatants, *added),
        order=(*encounter.order, *(c.id for c in added)),
    )
    return Reserves(whole, by_round, by_summoner)
