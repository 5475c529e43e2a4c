"""What a GM keeps between fights: creatures, characters, parties, campaigns, prepared fights."""

from typing import Annotated, Literal

from msgspec import Meta
from msgspec.structs import replace

from tracker.limits import MAX_COMBATANTS
from tracker.model.base import Label, Level, Name, Serial, Value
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
    id: Name
    name: Name
    members: Members = ()
    """As they are between fights. Each has a `member` id of its own."""

    def called(self, name: str) -> "Party":
        return replace(self, name=name)


class Prepared(Value, frozen=True):
    id: Name
    encounter: Encounter
    runs: Serial = 0
    entered: Members = ()
    """The party as it entered the last run, for Reset."""
    party: Label = ""
    """The id of the party that it was last run with."""

    @property
    def name(self) -> str:
        return self.encounter.name

    def called(self, name: str) -> "Prepared":
        return replace(self, encounter=replace(self.encounter, name=name))


class Evolution(Value, frozen=True):
    time: Annotated[int, Meta(ge=0, le=10**10)]
    """In seconds since 1970."""
    was_called: Label = ""
    levels: tuple[Level, ...] = ()
    """The old and the new, if they differ."""
    gained: tuple[Label, ...] = ()
    lost: tuple[Label, ...] = ()
    """Attacks and abilities."""
    new_stats: bool = False


class Character(Value, frozen=True):
    """A player's creature, which lasts whether or not it is in a party."""

    id: Name
    """The `member` id that it has in parties and fights."""
    state: Combatant
    owner: Label = ""
    evolutions: tuple[Evolution, ...] = ()

    @property
    def name(self) -> str:
        return self.state.name

    def called(self, name: str) -> "Character":
        sheet = replace(self.state.creature, name=name)
        return replace(self, state=replace(self.state, creature=sheet))


class Campaign(Value, frozen=True):
    id: Name
    name: Name
    rules: Ruleset | None = None
    """What its new fights start with; None for the GM's usual rules."""
    party: Label = ""
    """The id of the party whose members are its characters."""
    order: Order = "live"
    fights: tuple[Name, ...] = ()
    """Their ids, as ordered by hand. A deleted one stays listed, so Undo finds its place."""
    archived: tuple[Name, ...] = ()

    def called(self, name: str) -> "Campaign":
        return replace(self, name=name)


class Pack(Value, frozen=True):
    """Things to share, or to move to another computer."""

    parties: tuple[Party, ...] = ()
    encounters: tuple[Prepared, ...] = ()

    pictures: dict[str, str] = {}
    creatures: tuple[Entry, ...] = ()
