"""The log: all that has happened in a fight, as entries that hold their changes."""

from collections.abc import Iterable, Iterator
from typing import Literal

from msgspec import Struct

from tracker.model.base import Amount, Serial, Value
from tracker.model.changes import Change
from tracker.model.character import Handover, Revisions
from tracker.model.declarations import Declaration
from tracker.model.difference import NO_DIFFERENCE, Difference
from tracker.model.encounter import Encounter
from tracker.model.events import FIRST_SLOT, Attacked, Event, Slot, trigger_of


class Override(Value, frozen=True):
    """What the GM says of one part of an entry, whatever the dice and the rules would."""

    slot: Slot = FIRST_SLOT
    target: Serial | None = None
    amount: Amount | None = None
    healing: Amount | None = None
    left_out: bool = False


class Accepted(Value, frozen=True):
    """An offer that the GM took."""

    slot: Slot
    near: tuple[Serial, ...] = ()
    """Whom it reaches, where the program cannot know who is near."""


class OldVersion(Value, frozen=True):
    """How an entry read before a correction, since players may have been told that."""

    entry: Serial
    fate: Literal["corrected", "taken_back", "retold"]
    round: Serial = 0
    events: tuple[Event, ...] = ()


class LogEntry(Value, frozen=True):
    """One action. It keeps its id for good, and the last entry always has the highest."""

    id: Serial
    round: Serial = 0
    changes: tuple[Change, ...] = ()
    replaced: Difference = NO_DIFFERENCE
    """The state before it, as a difference from the state after."""
    declared: Declaration | None = None
    overrides: tuple[Override, ...] = ()
    accepted: tuple[Accepted, ...] = ()
    mark: Literal["", "corrected", "taken_back"] = ""
    is_old: bool = False
    """Its changes were worked out from the log of an earlier release."""
    sealed: bool = False
    """That release logged too little of it to take it back."""
    old_versions: tuple[OldVersion, ...] = ()
    """A correction is an entry that holds only these, the one that it was made for first."""
    handed: tuple[Handover, ...] = ()
    stamp: Serial = 0
    """Its id in characters' histories. Without one, this fight does not own it."""

    @property
    def stands(self) -> bool:
        return self.mark != "taken_back"

    @property
    def fate(self) -> Literal["corrected", "taken_back"]:
        """Of one that a correction has touched."""
        return "corrected" if self.stands else "taken_back"

    @property
    def events(self) -> list[Event]:
        """Those of its changes that are told. An edit has none."""
        return [each for each in self.changes if isinstance(each, Event)]

    @property
    def is_told(self) -> bool:
        return bool(self.old_versions) or any(isinstance(each, Event) for each in self.changes)

    @property
    def attacks(self) -> list[Attacked]:
        """Without the blows of triggers."""
        return [e for e in self.changes if isinstance(e, Attacked) and not trigger_of(e.slot)]


def events_of(entries: Iterable[LogEntry]) -> Iterator[Event]:
    """Without what was taken back."""
    return (event for entry in entries if entry.stands for event in entry.events)


class Fight(Struct, frozen=True):
    """All that an encounter file holds."""

    encounter: Encounter = Encounter()
    log: tuple[LogEntry, ...] = ()
    revisions: Revisions = {}
    """Outside the undo history, since Undo adds to them."""
    pictures: dict[str, str] = {}
    """Those that came in its file, by digest, in base 64."""
    has_old_copies: bool = False
    """Whether its characters are an earlier release's copies, which no history holds."""
