"""What reading a file yields, before anything is added anywhere."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Literal

from msgspec import Struct

from tracker.errors import TrackerError
from tracker.model.creature import Creature
from tracker.model.encounter import Combatant

MAX_CREATURES = 20_000
Fate = Literal["mapped", "kept in notes", "dropped"]


class Found(Struct, frozen=True):
    combatant: Combatant
    encounter: str = ""
    """The saved encounter that it stood in, if any."""


class FieldFate(Struct, frozen=True):
    label: str
    """As the source calls it."""
    fate: Fate
    into: str = ""


class Column(Struct, frozen=True):
    heading: str
    field: str
    """A key of FIELDS, or KEEP or DROP."""
    example: str


@dataclass
class Imported:
    found: list[Found] = field(default_factory=list)
    warnings: list[str] = field(default_factory=list)
    bad_rows: list[str] = field(default_factory=list)
    fields: Counter[FieldFate] = field(default_factory=Counter)
    columns: list[Column] = field(default_factory=list)
    advice: str = ""
    """What to try if nothing was found."""

    def add(self, combatant: Combatant, encounter: str = "") -> None:
        if len(self.found) >= MAX_CREATURES:
            raise TooMany
        self.found.append(Found(combatant, encounter))

    def record(self, label: str, fate: Fate, into: str = "") -> None:
        self.fields[FieldFate(label[:80], fate, into)] += 1

    def refuse(self, place: str, error: TrackerError) -> None:
        if isinstance(error, TooMany):
            raise error
        self.bad_rows.append(f"{place} was left out. {error}")

    def require_creatures(self) -> None:
        if not self.found:
            cause = " ".join(self.bad_rows[:3]) or self.advice
            raise TrackerError(f"No creatures were found. {cause}".strip())


class TooMany(TrackerError):
    def __init__(self) -> None:
        super().__init__(f"One import can hold at most {MAX_CREATURES:,} creatures.")


def creatures_of(found: Sequence[Found]) -> list[Creature]:
    """Without those that a saved encounter merely repeats."""
    creatures = [each.combatant.creature for each in found if not each.encounter]
    by_name = {creature.name: creature for creature in creatures}
    for creature in (each.combatant.creature for each in found if each.encounter):
        if by_name.get(creature.name) != creature:
            by_name[creature.name] = creature
            creatures.append(creature)
    return creatures


def place_of(where: str, name: str) -> str:
    name = " ".join(name.split())
    return f"{where} ({name[:40]}{'…' * (len(name) > 40)})" if name else where
