"""A combatant's numbers in one state, and what its moves come to against each target."""

from collections.abc import Sequence
from functools import cache, partial

from msgspec.structs import replace

from tracker.analysis.odds import chance_to_break_free, struggles
from tracker.analysis.simulator.memory import Memo, Memory
from tracker.analysis.simulator.moves import Move
from tracker.analysis.simulator.tables import BlowTable, blow_table
from tracker.analysis.walk import walk
from tracker.model.effect import Save
from tracker.model.encounter import Grab
from tracker.model.events import Reaction, total
from tracker.rules.checks import check_luck, roll_against
from tracker.rules.deeds import ticks_of
from tracker.rules.defence import defence_terms, why_no_reaction
from tracker.rules.offence import delivered_by, reach_of
from tracker.rules.plan import plan_attack
from tracker.rules.profile import Profile

_REACTIONS: tuple[Reaction, ...] = ("dodge", "parry")


class Guard:
    """A combatant as attacks meet it. States that differ only in its own attacks share one."""

    def __init__(self, memory: Memory, profile: Profile, grabs: Sequence[Grab]) -> None:
        self.profile = profile
        self.at = Memo(memory, self._at)
        """By HP, for the house rule under which damage lowers the defence."""
        self._memory, self._grabs = memory, grabs
        self._by_defence: dict[tuple[int, int], Guard] = {}

    def _at(self, hp: int) -> "Guard":
        hurt = Profile(replace(self.profile.combatant, hp=hp), self.profile.rules, self._grabs)
        guard = Guard(self._memory, hurt, self._grabs)
        defences = total(defence_terms(hurt, "melee")), total(defence_terms(hurt, "magical"))
        return self._by_defence.setdefault(defences, guard) if hp else guard


class Shot:
    """One move against one target."""

    __slots__ = ("can_hit", "move", "table", "worth")

    def __init__(self, move: Move, table: BlowTable, steps: Sequence["Shot"] = ()) -> None:
        """A routine has only the worth of its `steps`; its table is never sampled."""
        self.move = move
        self.table = table
        self.worth: float = table.mean_damage if move.deed.deals_damage else table.hit
        self.can_hit: bool = table.hit > 0 or (move.area > 0 and table.mean_damage > 0)
        if steps:
            self.worth = sum(each.table.mean_damage for each in steps)
            self.can_hit = any(each.can_hit for each in steps)


Playbook = Memo[Guard, Shot]
"""What to use on each target."""


class Stance:
    """All that goes into a combatant's own rolls: its sheet, effects and statuses."""

    def __init__(self, memory: Memory, profile: Profile) -> None:
        self.profile = profile
        self.memory = memory
        self.ticks = ticks_of(profile)
        self.shots: Memo[Move, Playbook] = Memo(
            memory, lambda move: Memo(memory, partial(self._shot, move))
        )
        self.playbooks: Memo[tuple[tuple[Move, ...], int], Playbook] = Memo(
            memory, lambda key: Memo(memory, partial(self._best, *key))
        )
        """By the moves to choose from, and the most that an area could catch."""
        self.saves = Memo(memory, self._save_chance)
        self._struggles = cache(partial(struggles, profile))
        self.escapes: Memo[Stance, float] = Memo(
            memory, lambda holder: chance_to_break_free(self._struggles(), holder._struggles())
        )

    def _save_chance(self, save: Save) -> float:
        me, luck = self.profile, check_luck(self.profile)
        made = walk(lambda dice: roll_against(me, "save", save.stat, save.dc, dice, luck).succeeded)
        return made.get(True, 0) / sum(made.values())

    def _shot(self, move: Move, target: Guard) -> Shot:
        """The target dodges or parries when that is better for it."""
        if steps := [self.shots[step][target] for step in move.steps]:
            return Shot(move, steps[0].table, steps)
        choices, reach = [move.choice], reach_of(delivered_by(self.profile, move.means))
        is_aimed = move.deed.aimed_at != "ally"
        if is_aimed and not why_no_reaction(target.profile, reach, move.area > 0):
            choices += [replace(move.choice, reaction=each) for each in _REACTIONS]
        plans = (plan_attack(self.profile, target.profile, each) for each in choices)
        return min((Shot(move, blow_table(plan)) for plan in plans), key=lambda shot: shot.worth)

    def _best(self, moves: tuple[Move, ...], crowd: int, target: Guard) -> Shot:
        """The first listed wins a tie."""
        shots = (self.shots[move][target] for move in moves)
        return max(shots, key=lambda shot: shot.worth * min(shot.move.area or 1, crowd))
