"""The order of turns. The real commands are asked who shares a die and who wins a tie."""

from collections.abc import Callable, Sequence
from functools import cache

from msgspec.structs import replace

from tracker.commands.draft import Draft
from tracker.commands.order import resolve_initiative, settle_order
from tracker.dice.source import SeededDice
from tracker.model.declarations import InitiativeRolled
from tracker.model.encounter import Encounter
from tracker.model.events import Rolled
from tracker.model.log import events_of
from tracker.rules.initiative import placed

_FACES = 20


class TurnOrder:
    """Gives each fight's order, as places in the encounter's list of combatants."""

    def __init__(self, encounter: Encounter) -> None:
        draft = Draft(encounter, (), SeededDice(1))
        index_of = {each.id: index for index, each in enumerate(encounter.combatants)}
        self._dice: list[list[tuple[int, list[int]]]] = []
        """For each d20 rolled: who goes by it, with their sort key for each face."""
        self._keys = [0] * len(index_of)
        if encounter.round:
            settle_order(draft)
            encounter = replace(encounter, order=draft.state.order)
        unset = [each.id for each in encounter.combatants if each.initiative is None]
        sort_key = _sort_keys(encounter, unset)
        resolve_initiative(draft, InitiativeRolled(tuple(unset)))
        for index, combatant in enumerate(draft.combatants.values()):
            self._keys[index] = sort_key(combatant.id, combatant.initiative or 0)
        sharing: dict[int, list[tuple[int, list[int]]]] = {}
        for event in events_of(draft.log()):
            if isinstance(event, Rolled) and event.roll and event.actor:
                lowest = event.total - event.roll.total + 1
                keys = [sort_key(event.actor.id, lowest + face) for face in range(_FACES)]
                # A group's members are logged with the very same roll.
                sharing.setdefault(id(event.roll), []).append((index_of[event.actor.id], keys))
        self._dice = list(sharing.values())

    def roll(self, random: Callable[[], float]) -> list[int]:
        keys = self._keys
        for members in self._dice:
            face = int(random() * _FACES)
            for index, by_face in members:
                keys[index] = by_face[face]
        return sorted(range(len(keys)), key=keys.__getitem__)


def _sort_keys(encounter: Encounter, unset: Sequence[int]) -> Callable[[int, int], int]:
    @cache
    def places_if_all_roll(count: int) -> dict[int, int]:
        tied = {
            each.id: replace(each, initiative=count) if each.initiative is None else each
            for each in encounter.combatants
        }
        order = placed(encounter.order, unset, tied, encounter.rules, encounter.grabs)
        return {each: place for place, each in enumerate(order)}

    return lambda id, count: places_if_all_roll(count)[id] - count * len(encounter.combatants)
