"""What a fighter could do with each of its actions, sorted once for each state."""

from collections.abc import Sequence

from tracker.analysis.simulator.memory import Memo
from tracker.analysis.simulator.moves import Move, Ready
from tracker.analysis.simulator.stances import Playbook, Stance
from tracker.model.ability import Action


class Menu:
    """The moves for one action, by what they are good for."""

    __slots__ = ("aids", "grabs", "harm", "is_main", "spells")

    def __init__(
        self,
        stance: Stance,
        harmful: Sequence[Move],
        helpful: Sequence[Move] = (),
        grabs: Sequence[Move] = (),
        is_main: bool = False,
    ) -> None:
        self.is_main = is_main
        self.aids = [move for move in helpful if move.heals or move.deed.summons]
        self.spells = [(move, move.bestows) for move in helpful if move.bestows]
        self.grabs = stance.playbooks[tuple(grabs), 1] if grabs else None
        self.harm: Memo[int, Playbook] | None = None
        """By how many enemies stand, which decides what an area is worth."""
        if moves := tuple(harmful):
            widest = max(move.area or 1 for move in moves)
            self.harm = Memo(
                stance.memory, lambda crowd: stance.playbooks[moves, min(crowd, widest)]
            )


class Options:
    """A menu for each action, or None where there is nothing to do with it."""

    __slots__ = ("after_turn", "attack", "free", "is_one_deed", "main", "move", "plain")

    def __init__(
        self, stance: Stance, usable: Sequence[Move], ready: Ready, grabs_matter: bool
    ) -> None:
        attacks = [move for move in usable if not move.ability and not _is_spent(move, ready)]
        grabs = [move for move in attacks if move.choice.grab and grabs_matter]
        abilities = [move for move in usable if move in ready]
        between = [move for move in abilities if move.ability and move.ability.after_turn]
        in_turn = [move for move in abilities if move not in between]

        def menu(*actions: Action) -> Menu | None:
            fitting = [move for move in in_turn if move.action in actions]
            harmful = [move for move in fitting if move.deed.deals_damage and not move.deed.summons]
            if "A" in actions:
                return Menu(stance, attacks + harmful, fitting, grabs, is_main=True)
            return Menu(stance, harmful, fitting) if fitting else None

        self.free, self.move = menu("F"), menu("M")
        self.attack, self.main = menu("A"), menu("A", "MA")
        hostile = [move for move in between if move.deed.aimed_at == "enemy"]
        self.after_turn = Menu(stance, hostile) if hostile else None
        self.is_one_deed = not any(move.bestows or move.action in ("F", "M") for move in in_turn)
        """Whether its turn is one choice from `main`, of which nothing need be remembered."""
        is_plain = attacks and not (in_turn or grabs_matter or any(m.steps for m in attacks))
        self.plain = stance.playbooks[tuple(attacks), 1] if is_plain else None
        """Set when its turn can only be one attack."""


def _is_spent(move: Move, ready: Ready) -> bool:
    """Whether it is a routine of abilities, none of which is ready."""
    return bool(move.steps) and all(step.ability and step not in ready for step in move.steps)
