"""Take turns until one side is down."""

from collections.abc import Mapping, Sequence
from typing import Literal

from tracker.analysis.simulator.field import Field
from tracker.analysis.simulator.fighter import Fighter
from tracker.analysis.simulator.tactics import Random, Tactic, Tactician
from tracker.analysis.simulator.turn_order import TurnOrder
from tracker.model.ability import Action
from tracker.model.base import Side
from tracker.model.encounter import Encounter
from tracker.rules.deeds import close_turn, open_turn

Ending = Literal["party", "foes", "draw"]
DRAW_AFTER = 100
"""Rounds."""


class Battle:
    """One encounter, ready to be played again and again from where it stands."""

    def __init__(
        self, encounter: Encounter, tactics: Mapping[Side, Tactic], random: Random
    ) -> None:
        self.field = Field(encounter, random)
        by_id = {each.id: each for each in self.field.fighters}
        self.tacticians = {
            each: Tactician(tactics[each.start.side], random)
            for each in by_id.values()
            if each.fights
        }
        self._random = random
        self._order = TurnOrder(encounter)
        self._started = encounter.round > 0
        self._first_round = max(encounter.round, 1)
        self._active = None if encounter.active is None else by_id[encounter.active]
        self._yet_to_act = [by_id[id] for id in encounter.order if id not in encounter.acted]
        self._latest_round = max(each.started_round for each in encounter.combatants)

    def play(self) -> tuple[Ending, int]:
        """Who won, and in how many rounds, the present one included."""
        field = self.field
        field.reset()
        rounds = self._play_rounds() if field.party and field.foes else 0
        if bool(field.party) == bool(field.foes):
            return "draw", rounds
        return "party" if field.party else "foes", rounds

    def _play_rounds(self) -> int:
        field, first = self.field, self._first_round
        order = [field.fighters[index] for index in self._order.roll(self._random)]
        if self._started and not self._finish_round(first):
            return 1
        for round in range(first + self._started, first + DRAW_AFTER):
            if round > self._latest_round:
                field.count_down(None, "start")
            if not self._take_turns(order, round):
                return round - first + 1
        return DRAW_AFTER

    def _finish_round(self, round: int) -> bool:
        if active := self._active:
            self._act(active, round, active.start.spent)
            if not (self.field.party and self.field.foes):
                return False
            if round > active.start.ended_round:
                close_turn(self.field, active)
        return self._take_turns(self._yet_to_act, round)

    def _take_turns(self, order: Sequence[Fighter], round: int) -> bool:
        """Says whether the fight goes on. Nearly all the time is spent in this loop."""
        field, tacticians = self.field, self.tacticians
        party, foes, clocks = field.party, field.foes, field.clocks
        for fighter in order:
            if (clocks or fighter.guard.ticks) and round > fighter.start.started_round:
                open_turn(field, fighter, fighter.guard.ticks)
                if not (party and foes):
                    return False
            if fighter.hp and fighter.fights and round >= fighter.first_round:
                form = fighter.form
                if form.abilities:
                    self._act(fighter, round)
                elif (playbook := form.plain) is not None:
                    target = tacticians[fighter].aim(fighter.enemies, playbook)
                    if target:
                        field.strike(fighter, playbook[target.guard], target)
                if not (party and foes):
                    return False
            if clocks and fighter.id in clocks and round > fighter.start.ended_round:
                close_turn(field, fighter)
        return True

    def _act(self, fighter: Fighter, round: int, spent: Sequence[Action] = ()) -> None:
        if fighter.hp and fighter.fights:
            for move, target in self.tacticians[fighter].turn(fighter, round, spent):
                self.field.use(fighter, move, target, round)
