"""The steps that Undo and Redo walk through, as they are in memory and as they are stored.

A stored step holds only what differs between its two sides, and is decoded when it is first
walked through. So resuming a fight costs next to nothing for its history.
"""

from typing import Literal

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from tracker.errors import TrackerError
from tracker.model.base import Value
from tracker.model.difference import NO_DIFFERENCE, Difference, difference, turned_to
from tracker.model.encounter import Encounter
from tracker.model.events import Event
from tracker.model.log import LogEntry, events_of
from tracker.model.step_name import StepName
from tracker.text.step_names import written_step

Kind = Literal["change", "next", "previous", "catch_up"]
"""Only release 2 made a step of catching up with its characters."""


class Step(Struct, frozen=True):
    name: StepName
    before: Encounter
    after: Encounter
    added: tuple[LogEntry, ...] = ()
    """Entries put on the end of the log, once `removed` have been taken off it."""
    removed: tuple[LogEntry, ...] = ()
    kind: Kind = "change"
    warnings: tuple[str, ...] = ()
    """For the moment when it is first made. They are not stored."""

    def reversed(self) -> "Step":
        return Step(self.name, self.after, self.before, self.removed, self.added, self.kind)

    def then(self, later: "Step") -> "Step":
        """Both as one, under the later one's name."""
        left = len(self.added) - len(later.removed)
        added = self.added[: max(0, left)] + later.added
        removed = later.removed[: max(0, -left)] + self.removed
        return replace(later, before=self.before, added=added, removed=removed)

    @property
    def new_entries(self) -> list[LogEntry]:
        """Without those that a correction only wrote again."""
        old = {each.id for each in self.removed}
        return [each for each in self.added if each.id not in old]

    @property
    def corrected_entries(self) -> list[LogEntry]:
        """As they now are."""
        versions = (each for entry in self.new_entries for each in entry.old_versions)
        ids = {each.entry for each in versions if each.fate == "corrected"}
        return [each for each in self.added if each.id in ids]

    @property
    def events(self) -> list[Event]:
        return list(events_of(self.new_entries))


class StepLost(TrackerError):
    def __init__(self, name: StepName) -> None:
        words = written_step(name)
        super().__init__(f"“{words}” no longer fits this fight, so the history stops here.")


class _Side(Value, frozen=True):
    """What one side of a step has that the other has not."""

    state: Difference = NO_DIFFERENCE
    entries: tuple[LogEntry, ...] = ()


class StoredStep:
    def __init__(self, name: StepName, kind: Kind, sides: bytes) -> None:
        self.name, self.kind, self.sides = name, kind, sides
        self._step: Step | None = None

    def beside(self, known: Encounter, is_after: bool) -> Step:
        """The whole step, from the state on one side of it. Raises StepLost."""
        if self._step is None:
            try:
                before, after = msgspec.json.decode(self.sides, type=tuple[_Side, _Side])
            except (ValueError, RecursionError):
                raise StepLost(self.name) from None
            near, far = (after, before) if is_after else (before, after)
            other = turned_to(far.state, known)
            if difference(known, other) != near.state:
                raise StepLost(self.name)
            old, new = (other, known) if is_after else (known, other)
            self._step = Step(self.name, old, new, after.entries, before.entries, self.kind)
        return self._step


class History(Struct, frozen=True):
    steps: tuple[Step | StoredStep, ...] = ()
    """The oldest first."""
    undone: int = 0
    """How many at the end are waiting for Redo."""

    @property
    def done(self) -> int:
        return len(self.steps) - self.undone


def stored(step: Step | StoredStep) -> StoredStep:
    """One that no file can hold is stored as lost, since it must not stop the fight being saved."""
    if isinstance(step, StoredStep):
        return step
    before = _Side(difference(step.before, step.after), step.removed)
    after = _Side(difference(step.after, step.before), step.added)
    try:
        msgspec.json.encode(step.name)
        return StoredStep(step.name, step.kind, msgspec.json.encode((before, after)))
    except ValueError:
        return StoredStep(StepName(step.name.key), step.kind, b"null")
