"""The open encounter: the one gateway through which it changes, with its undo history."""

from collections import deque
from typing import Literal

from msgspec import Struct

from tracker.commands.draft import Command, Result, execute
from tracker.commands.turns import NEXT_TURN, NothingToDo, move_marker_back
from tracker.dice.source import NO_TYPED_DICE, Hand, fresh_seed
from tracker.model.encounter import DiceState, Encounter
from tracker.model.events import Event, Fight

HISTORY_STEPS = 1000


class Step(Struct, frozen=True):
    name: str
    before: Encounter
    after: Encounter
    added: tuple[Event, ...] = ()
    """Entries put on the end of the log."""
    removed: tuple[Event, ...] = ()
    """Entries taken off the end of the log."""
    kind: Literal["change", "next", "previous"] = "change"

    def reversed(self) -> "Step":
        return Step(self.name, self.after, self.before, self.removed, self.added)


class Document:
    def __init__(self, fight: Fight | None = None) -> None:
        fight = fight or Fight()
        self.encounter = fight.encounter
        self.log = list(fight.log)
        """Changes only at its end. Read it; never edit it."""
        self.began_from = fight.began_from
        """Outside the undo history, since it tells what the saved parties hold."""
        self._pictures = fight.pictures
        self._done: deque[Step] = deque(maxlen=HISTORY_STEPS)
        self._undone: list[Step] = []
        self._spare_seed = fresh_seed()

    def fight(self) -> Fight:
        return Fight(self.encounter, tuple(self.log), self.began_from, self._pictures)

    @property
    def undo_name(self) -> str | None:
        return self._done[-1].name if self._done else None

    @property
    def redo_name(self) -> str | None:
        return self._undone[-1].name if self._undone else None

    def run(self, command: Command, hand: Hand = NO_TYPED_DICE) -> Step:
        """Make one undoable change. If it raises TrackerError or DieNeeded, nothing has changed."""
        dice = self.encounter.dice
        if self._undone or not dice.seed:
            # Acting again after an undo must not replay the dice that were just seen.
            dice = DiceState(self._spare_seed)
        result = execute(command, self.encounter, self.log, dice, hand)
        kind: Literal["next", "change"] = "next" if result.name == NEXT_TURN else "change"
        step = Step(result.name, self.encounter, result.encounter, result.events, kind=kind)
        return self._commit(step) if step.added or step.after != step.before else step

    def rehearse(self, command: Command, hand: Hand = NO_TYPED_DICE) -> Result:
        """Find out whether a command would be refused, using none of the encounter's dice."""
        return execute(command, self.encounter, self.log, DiceState(1), hand)

    def undo(self) -> Step:
        """Returns the step as it was applied, which is backwards."""
        if not self._done:
            raise NothingToDo("There is nothing to undo.")
        self._undone.append(self._done.pop())
        return self._apply(self._undone[-1].reversed())

    def redo(self) -> Step:
        if not self._undone:
            raise NothingToDo("There is nothing to redo.")
        self._done.append(self._undone.pop())
        return self._apply(self._done[-1])

    def previous_turn(self) -> Step:
        """Take the last Next back exactly if nothing has happened since; else move the marker."""
        taken_back = 0
        for step in reversed(self._done):
            if step.kind == "change":
                break
            taken_back += 1 if step.kind == "previous" else -1
            if taken_back < 0:
                back = Step(
                    "Previous turn", self.encounter, step.before, (), step.added, "previous"
                )
                return self._commit(back)
        return self.run(move_marker_back())

    def _commit(self, step: Step) -> Step:
        self._done.append(step)
        self._undone.clear()
        self._spare_seed = fresh_seed()
        return self._apply(step)

    def _apply(self, step: Step) -> Step:
        self.encounter = step.after
        self.log[len(self.log) - len(step.removed) :] = step.added
        return step
