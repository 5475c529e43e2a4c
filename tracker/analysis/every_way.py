"""The simulator's stage, run once for every way that its tables can fall.

Most triggers ask of damage only whether there was any, and whether it dropped its target. So one
run stands for all the amounts that answer alike, and carries the chance of each along with it.
"""

from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from typing import Any

from tracker.analysis.simulator.field import Field
from tracker.analysis.simulator.fighter import Fighter
from tracker.analysis.simulator.reactions import Reactions
from tracker.analysis.simulator.tables import Blow, T, Table
from tracker.analysis.work import CHANCES_A_RUN
from tracker.model.effect import Save
from tracker.model.encounter import Encounter
from tracker.rules.chain import Chain, Firing
from tracker.rules.steps import Action

Amounts = dict[int, float]
_NOTHING: Amounts = {0: 1.0}
_PARTS_A_RUN = 4
"""So many draws, or fighters to reset, take as long as a run of a duel."""


class _NoOffers(Reactions):
    _field: "EveryWay"

    def accepts(self, firing: Firing[Fighter], /) -> bool:
        return False

    def is_hurt(self, who: Fighter, /) -> bool:
        self._field.needs_amounts(who)
        return super().is_hurt(who)

    def concentrate(self, who: Fighter, save: Save, chain: Chain[Fighter], /) -> None:
        self._field.needs_amounts(who)
        super().concentrate(who, save, chain)


class EveryWay(Field):
    """Each run repeats the last, except that the latest draw with an outcome left takes it."""

    def __init__(self, encounter: Encounter) -> None:
        super().__init__(encounter, lambda: 0.0, is_dodged=False, reactions=_NoOffers)
        self.round, self.active = encounter.round, encounter.active
        self.order = [self.by_id[id] for id in encounter.order]
        self.hit, self.work = False, 0
        self.is_spoilt = False
        """Whether a run has needed an amount that it lacked, so that all must begin again."""
        self._exact = {f for f in self.fighters if f.hp_matters or self.forms.minds_damage}
        """Those for whom each amount has a run of its own."""
        self._taken: dict[Fighter, Amounts] = {}
        self._path: list[list[tuple[Any, float]]] = []
        """For each draw, the outcomes left and the chance of reaching each. It is at the last."""
        self._depth = 0

    @property
    def chance(self) -> float:
        return self._path[-1][-1][1] if self._path else 1.0

    def taken_by(self, who: Fighter) -> Amounts:
        """The chance of each amount, given this run."""
        return self._taken.get(who, _NOTHING)

    def needs_amounts(self, who: Fighter) -> None:
        self.is_spoilt |= who not in self._exact
        self._exact.add(who)

    def advance(self) -> bool:
        """Make ready for the next run, if there is one."""
        self.work += max(1, (self._depth + len(self.fighters)) // _PARTS_A_RUN)
        self.reset()
        self._depth, self._taken, self.hit = 0, {}, False
        if self.is_spoilt:
            self._path, self.is_spoilt = [], False
            return True
        while self._path and len(self._path[-1]) == 1:
            self._path.pop()
        return bool(self._path and self._path[-1].pop())

    def _branch(self, outcomes: Callable[[], Iterable[tuple[T, float]]]) -> T:
        if self._depth == len(self._path):
            before = self.chance
            self._path.append([(each, before * chance) for each, chance in outcomes() if chance])
        self._depth += 1
        outcome: T = self._path[self._depth - 1][-1][0]
        return outcome

    def draw(self, table: Table[T]) -> T:
        return self._branch(table.chances)

    def happens(self, chance: float) -> bool:
        return self._branch(lambda: ((True, chance), (False, 1 - chance)))

    def pick(self, choices: int) -> int:
        return self._branch(lambda: ((each, 1 / choices) for each in range(choices)))

    def harm(self, table: Table[Blow], target: Fighter) -> Blow:
        blow, self._taken[target] = self._branch(lambda: self._alike(table, target))
        return blow

    def _alike(
        self, table: Table[Blow], target: Fighter
    ) -> Iterable[tuple[tuple[Blow, Amounts], float]]:
        """Damage of 1 stands for all that leaves the target up, and `enough` for all the rest."""
        enough, so_far = target.start.hp + target.start.temp_hp, self.taken_by(target)
        is_exact = target in self._exact
        self.work += len(table.outcomes) * len(so_far) // CHANCES_A_RUN
        groups: dict[Blow, Amounts] = defaultdict(lambda: defaultdict(float))
        for (damage, injuries, hit), chance in table.chances():
            for before, also in so_far.items():
                felt = (
                    damage if is_exact or not damage else 1 if before + damage < enough else enough
                )
                groups[felt, injuries, hit][before + damage] += chance * also
        for blow, amounts in groups.items():
            if whole := sum(amounts.values()):
                yield (blow, {amount: each / whole for amount, each in amounts.items()}), whole

    def take(self, target: Fighter, amount: int, stays_at: int = 0) -> None:
        if stays_at:
            self.needs_amounts(target)
        super().take(target, amount, stays_at)

    def _heal(self, target: Fighter, amount: int) -> None:
        self.needs_amounts(target)
        super()._heal(target, amount)

    def blow(self, action: Action, user: Fighter, target: Fighter) -> bool:
        self.perform(action, user, (target,))
        return self.hit

    def strike(
        self, action: Action, user: Fighter, targets: Sequence[Fighter], /
    ) -> Sequence[Fighter]:
        hits = self.reactions.strike(action, user, targets)
        if self.reactions.chains.current is None:
            self.hit |= bool(hits)
        return hits
