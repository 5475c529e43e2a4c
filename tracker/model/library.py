"""What a GM keeps between fights: creatures, campaigns with their parties, and rules."""

from typing import Annotated, Literal

from msgspec import Meta
from msgspec.structs import replace

from tracker.limits import MAX_COMBATANTS
from tracker.model.base import Label, Name, Serial, Value
from tracker.model.creature import Creature
from tracker.model.encounter import Combatant, Encounter
from tracker.model.ruleset import Preset, Ruleset

Game = Preset | Literal["other"]
Order = Literal["live", "name", "hand"]
Members = Annotated[tuple[Combatant, ...], Meta(max_length=MAX_COMBATANTS)]


class Entry(Value, frozen=True):
    id: Name
    creature: Creature

    @property
    def name(self) -> str:
        return self.creature.name

    def called(self, name: str) -> "Entry":
        return replace(self, creature=replace(self.creature, name=name))

    def copy(self) -> Creature:
        """The creature for a fight, which remembers that it came from here."""
        return replace(self.creature, source=self.id)


class Party(Value, frozen=True):
    """A selection of a campaign's characters."""

    id: Name
    name: Name
    members: tuple[Name, ...] = ()

    def called(self, name: str) -> "Party":
        return replace(self, name=name)


class Campaign(Value, frozen=True):
    id: Name
    name: Name
    rules: Ruleset | None = None
    """What its new fights start with; None for the GM's usual rules."""
    party: Label = ""
    """The id of the party that its new fights start with."""
    order: Order = "live"
    fights: tuple[Name, ...] = ()
    """Their ids, as ordered by hand. A deleted one stays listed, so it comes back in its place."""
    archived: tuple[Name, ...] = ()
    parties: tuple[Party, ...] = ()

    def called(self, name: str) -> "Campaign":
        return replace(self, name=name)


class NamedRules(Value, frozen=True):
    id: Name
    rules: Ruleset

    @property
    def name(self) -> str:
        return self.rules.name

    def called(self, name: str) -> "NamedRules":
        return replace(self, rules=replace(self.rules, name=name))


class PackedParty(Value, frozen=True):
    """With its members' states, as packs and earlier releases have it."""

    id: Name
    name: Name
    members: Members = ()


class PackedFight(Value, frozen=True):
    """A set-up, as packs and earlier releases have it."""

    id: Name
    encounter: Encounter
    runs: Serial = 0
    entered: Members = ()
    """The party as it entered the last run."""
    party: Label = ""

    @property
    def name(self) -> str:
        return self.encounter.name


class Pack(Value, frozen=True):
    """Things to share."""

    parties: tuple[PackedParty, ...] = ()
    encounters: tuple[PackedFight, ...] = ()
    pictures: dict[str, str] = {}
    creatures: tuple[Entry, ...] = ()
