"""The undo history as records of a journal. It changes at its end, so only that is written."""

from collections.abc import Iterable, Iterator
from itertools import chain

from msgspec import Raw, Struct

from tracker.model.base import Serial
from tracker.model.step_name import StepName
from tracker.undo_history import History, Kind, Step, StoredStep, stored

LASTING_STEPS = 300
"""How many steps that can be undone a journal keeps when it is written afresh."""


class _Moved(Struct, frozen=True, tag="history"):
    cut: Serial
    """How many steps go from the end, before those that follow are added."""
    undone: Serial


class StepRecord(Struct, frozen=True, tag="step"):
    name: StepName
    kind: Kind
    sides: Raw


HistoryRecord = _Moved | StepRecord


class Written(Struct, frozen=True):
    """A history, and how many steps at its end a journal holds."""

    history: History = History()
    count: int = 0

    def followed_by(
        self, history: History, most: int | None = None
    ) -> tuple[Iterator[HistoryRecord], "Written"]:
        """The records that bring the journal up to date, and what it then holds."""
        held, steps = self.history.steps, history.steps
        from_end = {id(step): cut for cut, step in enumerate(reversed(held)) if cut < self.count}
        kept = len(steps)
        while kept and id(steps[kept - 1]) not in from_end:
            kept -= 1
        cut = from_end[id(steps[kept - 1])] if kept else self.count
        new = steps[kept if most is None else max(kept, len(steps) - most) :]
        moved = [_Moved(cut, history.undone)] if steps or cut else []
        return chain(moved, map(_record, new)), Written(history, self.count - cut + len(new))


def _record(step: Step | StoredStep) -> StepRecord:
    step = stored(step)
    return StepRecord(step.name, step.kind, Raw(step.sides))


def replayed_history(records: Iterable[object]) -> History:
    steps: list[StoredStep] = []
    undone = 0
    for record in records:
        if isinstance(record, StepRecord):
            steps.append(StoredStep(record.name, record.kind, bytes(record.sides)))
        elif isinstance(record, _Moved):
            del steps[max(0, len(steps) - record.cut) :]
            undone = record.undone
    return History(tuple(steps), undone) if undone <= len(steps) else History()
