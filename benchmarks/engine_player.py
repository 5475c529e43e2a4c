"""Play fights with the engine's full commands: what the simulator is timed and tested against.

It borrows the simulator's tactics to choose each action. Everything that then happens, and every
fact that the tactics read, comes from a real Document.
"""

from copy import copy
from random import Random
from time import process_time

from msgspec.structs import replace

from tracker.analysis.odds import odds_in
from tracker.analysis.simulation import Scenario
from tracker.analysis.simulator.battle import DRAW_AFTER, Battle, Ending
from tracker.analysis.simulator.candidates import Candidate
from tracker.analysis.simulator.fighter import Fighter
from tracker.commands import combat, turns
from tracker.commands.draft import Command
from tracker.document import Document
from tracker.model.encounter import DiceState
from tracker.model.events import AttackChoice
from tracker.model.log import Fight
from tracker.rules.defence import why_no_reaction
from tracker.rules.offence import reach_of, why_unusable
from tracker.rules.profile import profile_of
from tracker.rules.sides import winner


class EnginePlayer:
    def __init__(self, scenario: Scenario, seed: int) -> None:
        self.command_seconds = 0.0
        """Processor time inside Document.run, which leaves out choosing what to do."""
        self.document = Document()
        self.went_down: set[int] = set()
        self._opening = scenario.opening
        self._random = Random(seed)
        self._battle = Battle(self._opening, scenario.tactics, self._random.random)
        self._fighters = {each.id: each for each in self._battle.field.fighters}
        self._choices: dict[object, AttackChoice] = {}

    def play(self) -> tuple[Ending, int]:
        dice = DiceState(self._random.getrandbits(48) + 1)
        self.document = document = Document(Fight(replace(self._opening, dice=dice)))
        self.went_down = set()
        self._battle.field.reset()
        first = max(self._opening.round, 1)
        if not self._opening.round:
            self._run(turns.start())
        while (rounds := document.encounter.round - first + 1) <= DRAW_AFTER:
            self._take_turn()
            ended = self._fighters[document.encounter.active or 0]
            self._between_turns(ended if ended.hp else None)
            if winner(document.encounter):
                side = self._battle.field.contenders[0].start.side
                return "party" if side == "party" else "foes", rounds
            self._run(turns.next_turn())
        return "draw", DRAW_AFTER

    def _take_turn(self) -> None:
        encounter = self.document.encounter
        fighter = self._fighters[encounter.active or 0]
        if fighter.hp and fighter.fights:
            spent = encounter[fighter.id].spent
            tactician = self._battle.tacticians[fighter]
            if not spent and (holder := tactician.holder_to_escape(fighter)):
                self._run(combat.escape(fighter.id, holder.id))
                return
            for use in tactician.turn(fighter, encounter.round, spent):
                self._use(fighter, *use)

    def _between_turns(self, ended: Fighter | None) -> None:
        for fighter, tactician in self._battle.tacticians.items() if ended else ():
            if (
                fighter is not ended
                and fighter.hp
                and (use := tactician.after_turn(fighter, self.document.encounter.round))
            ):
                self._use(fighter, *use)

    def _use(self, fighter: Fighter, action: Candidate, target: Fighter) -> None:
        tactician = self._battle.tacticians[fighter]
        caught = tactician.catch(fighter, action, target) if action.area > 1 else [target]
        self._run(
            combat.attack(
                fighter.id, [each.id for each in caught], self._choice(fighter, action, target)
            )
        )

    def _choice(self, actor: Fighter, action: Candidate, target: Fighter) -> AttackChoice:
        encounter, key = self.document.encounter, (actor.form, action, target.defender)
        reach = reach_of(action.source or profile_of(encounter, actor.id).attacks[0])
        cannot = why_no_reaction(profile_of(encounter, target.id), reach, action.area > 0)
        if cannot or action.aimed_at != "enemy" or not action.strikes:
            return action.choice
        if key not in self._choices:

            def danger(choice: AttackChoice) -> float:
                odds = odds_in(encounter, actor.id, target.id, choice)
                return odds.mean_damage if action.deals_damage else odds.hit

            dodge, parry = (replace(action.choice, reaction=each) for each in ("dodge", "parry"))
            self._choices[key] = min(action.choice, dodge, parry, key=danger)
        return self._choices[key]

    def _run(self, command: Command) -> None:
        before = process_time()
        self.document.run(command)
        self.command_seconds += process_time() - before
        encounter = self.document.encounter
        for each in encounter.combatants:
            fighter = self._fighters[each.id]
            fighter.hp, fighter.temp_hp, fighter.is_present = each.hp, each.temp_hp, True
            fighter.take_after(each, encounter.grabs)
            profile = profile_of(encounter, each.id)
            fighter.pools = copy(fighter.pools)
            fighter.pools.ready = {
                encounter.round: frozenset(
                    action
                    for action in fighter.kind.actions
                    if action.costs
                    and action.source
                    and not why_unusable(profile, action.source, encounter.round)
                )
            }
            if each.down:
                self.went_down.add(each.id)
        self._battle.field.muster()
