"""What surrounds a sheet while it is edited."""

from collections.abc import Callable, Iterable

from msgspec import Struct
from msgspec.structs import replace

from tracker.model.creature import Creature
from tracker.model.encounter import Encounter
from tracker.model.library import Entry
from tracker.rules.profile import Profile, fresh_profile


class Scene(Struct):
    encounter: Encounter
    """For a library creature, an empty one that only carries the house rules."""
    id: int | None = None
    library: Callable[[], Iterable[Entry]] = tuple

    def summonable(self) -> list[str]:
        waves = (each.name for each in self.encounter.waves)
        return list(dict.fromkeys((*waves, *(each.name for each in self.library()))))

    def profile(self, creature: Creature) -> Profile:
        """The sheet as it is being typed, under the effects that its combatant is under."""
        encounter = self.encounter
        combatant = encounter.get(self.id)
        if combatant is None:
            return fresh_profile(creature, encounter.rules)
        return Profile(replace(combatant, creature=creature), encounter.rules, encounter.grabs)
