"""The steps that Undo and Redo walk through, as they are in memory and as they are stored.

A stored step holds only what differs between its two sides, and is decoded when it is first
walked through. So resuming a fight costs next to nothing for its history.
"""

from typing import Any, Literal, TypeVar

import msgspec
from msgspec import Struct, field
from msgspec.structs import asdict, replace

from tracker.errors import TrackerError
from tracker.model.base import Value
from tracker.model.encounter import Combatant, Encounter
from tracker.model.events import Event

Kind = Literal["change", "next", "previous", "catch_up"]
"""A catch-up gives characters their saved states, in place of the fight's own."""
_State = TypeVar("_State", Encounter, Combatant)


class Step(Struct, frozen=True):
    name: str
    before: Encounter
    after: Encounter
    added: tuple[Event, ...] = ()
    """Entries put on the end of the log."""
    removed: tuple[Event, ...] = ()
    """Entries taken off the end of the log."""
    kind: Kind = "change"

    def reversed(self) -> "Step":
        return Step(self.name, self.after, self.before, self.removed, self.added, self.kind)


class StepLost(TrackerError):
    def __init__(self, name: str) -> None:
        super().__init__(f"“{name}” no longer fits this fight, so the history stops here.")


class _Side(Value, frozen=True):
    """What one side of a step has that the other has not."""

    fields: dict[str, Any] = field(default_factory=dict)
    changed: dict[int, dict[str, Any]] = field(default_factory=dict)
    joined: tuple[Combatant, ...] = ()
    roster: tuple[int, ...] | None = None
    entries: tuple[Event, ...] = ()


class StoredStep:
    def __init__(self, name: str, kind: Kind, sides: bytes) -> None:
        self.name, self.kind, self.sides = name, kind, sides
        self._step: Step | None = None

    def beside(self, known: Encounter, is_after: bool) -> Step:
        """The whole step, from the state on one side of it. Raises StepLost."""
        if self._step is None:
            try:
                before, after = msgspec.json.decode(self.sides, type=tuple[_Side, _Side])
                near, far = (after, before) if is_after else (before, after)
                if _turned_to(near, known) != known:
                    raise StepLost(self.name)
                other = _turned_to(far, known)
            except (ValueError, KeyError, RecursionError):
                raise StepLost(self.name) from None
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
    sides = _side(step.before, step.after, step.removed), _side(step.after, step.before, step.added)
    try:
        data = msgspec.json.encode(sides)
    except ValueError:
        data = b"null"
    return StoredStep(step.name.encode(errors="replace").decode(), step.kind, data)


def _differences(own: _State, other: _State) -> dict[str, Any]:
    theirs = asdict(other)
    return {
        name: value
        for name, value in asdict(own).items()
        if name != "combatants" and value is not theirs[name] and value != theirs[name]
    }


def _side(own: Encounter, other: Encounter, entries: tuple[Event, ...]) -> _Side:
    others = {each.id: each for each in other.combatants}
    roster = tuple(each.id for each in own.combatants)
    return _Side(
        _differences(own, other),
        {
            each.id: _differences(each, others[each.id])
            for each in own.combatants
            if others.get(each.id, each) is not each
        },
        tuple(each for each in own.combatants if each.id not in others),
        None if roster == tuple(others) else roster,
        entries,
    )


def _with(state: _State, fields: dict[str, Any]) -> _State:
    """The other fields keep their identity, by which panes skip work."""
    checked = msgspec.convert(asdict(state) | fields, type(state))
    return replace(state, **{name: getattr(checked, name) for name in fields})


def _turned_to(side: _Side, encounter: Encounter) -> Encounter:
    everyone = {each.id: each for each in (*encounter.combatants, *side.joined)}
    everyone |= {id: _with(everyone[id], fields) for id, fields in side.changed.items()}
    roster = everyone if side.roster is None else side.roster
    return replace(_with(encounter, side.fields), combatants=tuple(everyone[id] for id in roster))
