"""The open encounter: the one gateway through which it changes, with its undo history."""

from contextlib import suppress

from msgspec.structs import replace

from tracker.commands.draft import Command, Result, execute
from tracker.commands.turns import NothingToDo, move_marker_back
from tracker.dice.source import NO_TYPED_DICE, Hand, fresh_seed
from tracker.model.encounter import DiceState, Encounter
from tracker.model.log import Fight
from tracker.model.step_name import named
from tracker.rules.history import last_id
from tracker.text.step_names import written_step
from tracker.undo_history import History, Kind, StepLost, StoredStep
from tracker.undo_history import Step as Step

HISTORY_STEPS = 1000


class Document:
    def __init__(self, fight: Fight | None = None, history: History | None = None) -> None:
        fight = fight or Fight()
        self.encounter, post = fight.encounter, fight.encounter.last_post
        if post and post.stop > last_id(fight.log):  # A copy of the fight, without its log.
            self.encounter = replace(self.encounter, last_post=replace(post, start=0, stop=0))
        self.log = list(fight.log)
        """Read it; never edit it."""
        self.began_from = fight.began_from
        """Outside the undo history, since it tells what the saved parties hold."""
        self._pictures = fight.pictures
        self.history = history or History()
        self._spare_seed = fresh_seed()

    def fight(self) -> Fight:
        return Fight(self.encounter, tuple(self.log), self.began_from, self._pictures)

    @property
    def undo_name(self) -> str | None:
        history = self.history
        return written_step(history.steps[history.done - 1].name) if history.done else None

    @property
    def redo_name(self) -> str | None:
        history = self.history
        return written_step(history.steps[history.done].name) if history.undone else None

    def run(self, command: Command, hand: Hand = NO_TYPED_DICE) -> Step:
        """Make one undoable change. If it raises TrackerError or DieNeeded, nothing has changed."""
        dice = self.encounter.dice
        if self.history.undone or not dice.seed:
            # Acting again after an undo must not replay the dice that were just seen.
            dice = DiceState(self._spare_seed)
        result = execute(command, self.encounter, self.log, dice, hand)
        kind: Kind = (
            "catch_up" if result.catches_up else "next" if result.name.key == "next" else "change"
        )
        added, removed = result.entries, tuple(self.log[result.kept :])
        step = Step(
            result.name, self.encounter, result.encounter, added, removed, kind, result.warnings
        )
        return self._commit(step) if step.added or step.after != step.before else step

    def rehearse(self, command: Command, hand: Hand = NO_TYPED_DICE) -> Result:
        """Find out whether a command would be refused, using none of the encounter's dice."""
        return execute(command, self.encounter, self.log, DiceState(1), hand)

    def undo(self) -> Step:
        """Returns the step as it was applied, which is backwards."""
        steps, undone, done = self.history.steps, self.history.undone, self.history.done
        if not done:
            raise NothingToDo("There is nothing to undo.")
        try:
            step = self._apply(_whole(steps[done - 1], self.encounter, True).reversed())
        except StepLost:
            self.history = History(steps[done:], undone)
            raise
        self.history = History(steps, undone + 1)
        return step

    def redo(self) -> Step:
        steps, undone, done = self.history.steps, self.history.undone, self.history.done
        if not undone:
            raise NothingToDo("There is nothing to redo.")
        try:
            step = self._apply(_whole(steps[done], self.encounter, False))
        except StepLost:
            self.history = History(steps[:done])
            raise
        self.history = History(steps, undone - 1)
        return step

    def previous_turn(self) -> Step:
        """Take the last Next back exactly if nothing has happened since; else move the marker."""
        taken_back, state = 0, self.encounter
        with suppress(StepLost):
            for each in reversed(self.history.steps[: self.history.done]):
                if each.kind not in ("next", "previous"):
                    break
                step = _whole(each, state, True)
                state = step.before
                taken_back += 1 if step.kind == "previous" else -1
                if taken_back < 0:
                    back = Step(
                        named("previous"), self.encounter, state, (), step.added, "previous"
                    )
                    return self._commit(back)
        return self.run(move_marker_back())

    def _commit(self, step: Step) -> Step:
        self._apply(step)
        self.history = History((*self.history.steps[: self.history.done], step)[-HISTORY_STEPS:])
        self._spare_seed = fresh_seed()
        return step

    def _apply(self, step: Step) -> Step:
        kept = len(self.log) - len(step.removed)
        if tuple(self.log[kept:]) != step.removed:
            raise StepLost(step.name)
        self.encounter = step.after
        self.log[kept:] = step.added
        return step


def _whole(step: Step | StoredStep, known: Encounter, is_after: bool) -> Step:
    return step if isinstance(step, Step) else step.beside(known, is_after)
