"""The attacks and abilities on a sheet, sorted by what a fighter would use them for."""

from tracker.model.ability import Ability, Action, Recipient
from tracker.model.effect import Effect
from tracker.model.events import Choice
from tracker.rules.deeds import HpRoll, deed_of
from tracker.rules.effects import benefit
from tracker.rules.offence import Means
from tracker.rules.profile import Profile


class Move:
    def __init__(self, user: Profile, means: Means) -> None:
        self.means = means
        self.ability = ability = means if isinstance(means, Ability) else None
        self.choice = Choice(means.name, ability=ability is not None)
        self.action: Action = ability.action if ability else "A"
        self.deed = deed = deed_of(user, means)
        self.heals: Recipient | None = None
        """Set only if the healing is a reason to use it, and so too `bestows`."""
        self.bestows: Effect | None = None
        for to, step in deed.follows:
            to_enemy = to == "targets" and deed.aimed_at == "enemy"
            if isinstance(step, HpRoll):
                self.heals = None if to_enemy else to
            elif benefit(step) < 0 if to_enemy else benefit(step) > 0:
                self.bestows = step
        self.has_purpose = bool(deed.deals_damage or self.heals or self.bestows)
