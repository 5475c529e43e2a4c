"""A combatant's uses, cooldowns, recharges and counters, and what each step makes of them."""

from collections.abc import Callable, Mapping, Sequence

from msgspec.structs import replace

from tracker.analysis.simulator.memory import Memo, Memory
from tracker.analysis.simulator.moves import Move, Ready
from tracker.model.encounter import Combatant
from tracker.rules.offence import ready_from
from tracker.rules.upkeep import after_using, refilled


class Stock:
    def __init__(
        self,
        memory: Memory,
        moves: Sequence[Move],
        body: Combatant,
        stock_of: Callable[[Combatant], "Stock"],
    ) -> None:
        abilities = {move: move.ability for move in moves if move.ability}
        used = [body.used.get(a.name, 0) for a in abilities.values() if a.uses is not None]
        self.key = (*used, *sorted(body.ready_in_round.items()), body.recharging, body.counters)
        """Equal for stocks that come to the same."""
        self.ready: Mapping[int, Ready] = Memo(
            memory,
            lambda round: frozenset(
                move for move, each in abilities.items() if ready_from(body, each) <= round
            ),
        )
        """By round."""
        self.after_using: Memo[tuple[Move, int], Stock] = Memo(
            memory, lambda use: stock_of(after_using(body, abilities[use[0]], use[1]))
        )
        """By ability and round."""
        full = tuple(map(refilled, body.counters))
        self.recharging = [each for each in abilities.values() if each.name in body.recharging]
        self.recovers = bool(self.recharging) or full != body.counters
        """Whether the start of its turn could change anything."""
        self.recovered: Memo[tuple[str, ...], Stock] = Memo(
            memory, lambda still: stock_of(replace(body, recharging=still, counters=full))
        )
        """By what is still recharging."""
