"""The attacks and abilities on a sheet, sorted by what a fighter would use them for."""

from typing import Literal

from msgspec.structs import astuple

from tracker.dice.notation import parse_dice
from tracker.model.ability import Ability, Action
from tracker.model.creature import Creature
from tracker.model.effect import Effect
from tracker.model.events import Choice
from tracker.rules.offence import Means
from tracker.rules.sheet import damage_dice, lands_on_targets, needs_targets


def benefit(effect: Effect) -> float:
    """Over 0 if its bearer would want it, and under 0 if not. Only the sign is meant."""
    if effect.no_actions:
        return -1
    healing, damage = (
        parse_dice(dice).mean if dice else 0
        for dice in (effect.healing_each_round, effect.damage_each_round)
    )
    numbers = (effect.attack, effect.damage, effect.physical_defence, effect.magical_defence)
    protection = sum(effect.deflections.values()) + len(effect.resistances)
    return sum(numbers) + sum(astuple(effect.stats)) + protection + healing - damage


class Move:
    def __init__(self, sheet: Creature, means: Means) -> None:
        self.means = means
        self.ability = ability = means if isinstance(means, Ability) else None
        self.choice = Choice(means.name, ability=ability is not None)
        self.action: Action = ability.action if ability else "A"
        self.strikes = ability is None or lands_on_targets(sheet, ability)
        self.deals_damage = ability is None or damage_dice(sheet, ability) is not None
        self.aimed_at: Literal["enemy", "ally", "user"] = "enemy"
        self.heals: Literal["targets", "user", None] = None
        """Set only if the healing is a reason to use it, and so too `bestows`."""
        self.bestows: Effect | None = None
        if ability:
            self._find_purpose(sheet, ability)

    @property
    def has_purpose(self) -> bool:
        return self.deals_damage or self.heals is not None or self.bestows is not None

    def _find_purpose(self, sheet: Creature, ability: Ability) -> None:
        worth = benefit(ability.effect) if ability.effect else 0
        heals_targets = bool(ability.healing) and ability.heals == "targets"
        helps_targets = heals_targets or (worth > 0 and ability.effect_on == "targets")
        if not needs_targets(sheet, ability):
            self.aimed_at = "user"
        elif helps_targets and not self.deals_damage:
            self.aimed_at = "ally"
        if ability.healing and (ability.heals == "user" or self.aimed_at == "ally"):
            self.heals = ability.heals
        goes_to_enemy = ability.effect_on == "targets" and self.aimed_at == "enemy"
        if worth < 0 if goes_to_enemy else worth > 0:
            self.bestows = ability.effect
