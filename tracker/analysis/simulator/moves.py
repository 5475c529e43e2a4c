"""An attack, ability or routine, with what a tactician needs to know of it."""

from tracker.model.ability import Ability, Action, Recipient
from tracker.model.effect import Effect
from tracker.model.events import Choice
from tracker.rules.deeds import Deed, HpRoll, deed_of
from tracker.rules.effects import benefit
from tracker.rules.offence import Means
from tracker.rules.profile import Profile


class Move:
    def __init__(self, user: Profile, means: Means, grabs: bool = False) -> None:
        self.means, self.name = means, means.name
        self.ability = ability = means if isinstance(means, Ability) else None
        self.choice = Choice(means.name, ability=ability is not None, grab=grabs)
        self.action: Action = ability.action if ability else "A"
        self.deed = deed = deed_of(user, means)
        self.area = max(ability.area, ability.save is not None) if ability else 0
        """How many share its rolls; 0 if it is no area."""
        self.is_limited = bool(
            ability and (ability.uses or ability.cooldown or ability.recharge or ability.cost)
        )
        self.steps: tuple[Move, ...] = ()
        self.heals: Recipient | None = None
        """Set only if the healing is a reason to use it, and so too `bestows`."""
        self.bestows: Effect | None = None
        for to, step in deed.follows:
            to_enemy = to == "targets" and deed.aimed_at == "enemy"
            if isinstance(step, HpRoll):
                self.heals = None if to_enemy else to
            elif benefit(step) < 0 if to_enemy else benefit(step) > 0:
                self.bestows = step
        self.has_purpose = bool(deed.deals_damage or self.heals or self.bestows or deed.summons)


Ready = frozenset[Move]
"""The abilities that can be used now."""


def routine_move(user: Profile, name: str, steps: tuple[Move, ...]) -> Move:
    move = Move(user, user.attacks[0])
    move.name, move.choice, move.deed, move.steps = name, Choice(name), Deed(), steps
    return move
