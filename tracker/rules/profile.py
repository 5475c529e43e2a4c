"""A combatant as it stands now: its sheet with parts, statuses and effects counted."""

from collections.abc import Callable, Iterable

from tracker.model.attack import UNARMED, Attack
from tracker.model.base import find_named
from tracker.model.creature import Creature
from tracker.model.effect import Effect
from tracker.model.encounter import Combatant, Encounter, Grab
from tracker.model.events import Term
from tracker.model.options import BuiltInStatus, Options
from tracker.rules.sheet import assembled, max_hp


def built_in_statuses(combatant: Combatant, grabs: Iterable[Grab]) -> list[BuiltInStatus]:
    found: list[BuiltInStatus] = []
    if any(grab.holder == combatant.id for grab in grabs):
        found.append("grabbing")
    if any(grab.held == combatant.id for grab in grabs):
        found.append("grabbed")
    if combatant.wounded:
        found.append("wounded")
    return found


def statuses(combatant: Combatant, grabs: Iterable[Grab]) -> list[str]:
    down = ["down"] if combatant.down else []
    return [*built_in_statuses(combatant, grabs), *down, *(e.name for e in combatant.effects)]


class Profile:
    def __init__(self, combatant: Combatant, options: Options, grabs: Iterable[Grab] = ()) -> None:
        self.combatant = combatant
        self.options = options
        self.sheet = assembled(combatant.creature)
        self.statuses = built_in_statuses(combatant, grabs)
        self._lasting = [
            ability.passive
            for ability in self.sheet.abilities
            if ability.passive and ability.mode != "active"
        ] + [options.status_effects[s] for s in self.statuses if s in options.status_effects]
        self._temporary = [active.effect for active in combatant.effects]

    @property
    def name(self) -> str:
        return self.sheet.name

    @property
    def max_hp(self) -> int:
        return max_hp(self.sheet)

    @property
    def effects(self) -> list[Effect]:
        return self._lasting + self._temporary

    @property
    def attacks(self) -> tuple[Attack, ...]:
        """The sheet's attacks, then Unarmed unless the sheet has its own."""
        own = self.sheet.attacks
        return own if find_named(own, UNARMED.name) else (*own, UNARMED)

    def modifiers(self, read: Callable[[Effect], int]) -> list[Term]:
        """What effects add to one number, under the stacking rule."""
        lasting = [Term(each.name, read(each)) for each in self._lasting if read(each)]
        temporary = [Term(each.name, read(each)) for each in self._temporary if read(each)]
        return lasting + (temporary[-1:] if self.options.stacking == "newest" else temporary)

    def stat(self, name: str) -> int:
        value: int = getattr(self.sheet.stats, name)
        if self._lasting or self._temporary:
            value += sum(term.value for term in self.modifiers(lambda e: getattr(e.stats, name)))
        return value

    def stat_term(self, name: str, times: int = 1) -> Term:
        """A stat in a sum, naming the effects that changed it."""
        changes = self.modifiers(lambda effect: getattr(effect.stats, name))
        label = name if abs(times) == 1 else f"{name} ×{times}"
        if changes:
            label += f" ({', '.join(f'{term.label} {term.value:+}' for term in changes)})"
        return Term(label, times * self.stat(name))


def profile_of(encounter: Encounter, id: int) -> Profile:
    return Profile(encounter[id], encounter.rules, encounter.grabs)


def fresh_profile(creature: Creature, options: Options) -> Profile:
    """An unhurt creature outside any fight."""
    return Profile(Combatant(creature, hp=max_hp(creature)), options)
