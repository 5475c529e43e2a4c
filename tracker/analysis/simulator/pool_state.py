"""What is left in a combatant's pools, and what each step makes of that."""

from collections.abc import Callable, Mapping, Sequence

from tracker.analysis.simulator.candidates import Ready
from tracker.analysis.simulator.memory import Memo, Memory
from tracker.model.encounter import Combatant
from tracker.rules import pools
from tracker.rules.actions import recharges
from tracker.rules.steps import Action


class PoolState:
    def __init__(
        self,
        memory: Memory,
        actions: Sequence[Action],
        body: Combatant,
        pools_of: Callable[[Combatant], "PoolState"],
    ) -> None:
        paid_for = [each for each in actions if each.costs]
        self.ready: Mapping[int, Ready] = Memo(
            memory,
            lambda round: frozenset(
                each for each in paid_for if not pools.unpayable(body, each.costs, round)
            ),
        )
        """By round."""
        self.lacks: Memo[tuple[Action, int], pools.Cost | None] = Memo(
            memory, lambda use: pools.unpayable(body, use[0].costs, use[1])
        )
        self.after_using: Memo[tuple[Action, int], PoolState] = Memo(
            memory, lambda use: pools_of(pools.paid(body, use[0].costs, use[1]))
        )
        """Both by action and round."""
        self.recharges = recharges(body)
        self.recharged: Memo[str, PoolState] = Memo(
            memory, lambda name: pools_of(pools.recharged(body, name))
        )
        full = pools.refilled_for_its_turn(body)
        self.refilled = pools_of(full) if full != body else self
        self.recovers = bool(self.recharges) or full != body
        """Whether the start of its turn could change anything."""
