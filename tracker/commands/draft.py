"""The scratch copy that a command works on. If the command raises, it is thrown away.

A command can change the fight only by applying changes, so the log holds all that happened.
"""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from functools import wraps
from typing import Concatenate, ParamSpec, Unpack, cast

from msgspec import Struct
from msgspec.structs import replace

from tracker.changes.applying import apply_change
from tracker.changes.characters import handed_over
from tracker.changes.state import FightState
from tracker.dice.source import NO_CONTEXT, Hand, SeededDice
from tracker.errors import TrackerError
from tracker.model.changes import Change, Enlists, Sets
from tracker.model.declarations import Declaration
from tracker.model.difference import (
    OUTSIDE_THE_LOG,
    CombatantFields,
    EncounterFields,
    OutsideTheLog,
    SetOnCombatant,
    SetOnEncounter,
    difference,
    turned_to,
)
from tracker.model.encounter import Combatant, DiceState, Encounter
from tracker.model.events import Notice, NoticeKind, Slot, who
from tracker.model.log import Accepted, LogEntry, Override
from tracker.model.step_name import StepName
from tracker.rules.history import last_id
from tracker.rules.profile import Profile

P = ParamSpec("P")
_NO_OVERRIDE = Override()


class Draft:
    def __init__(self, encounter: Encounter, log: Sequence[LogEntry], dice: SeededDice) -> None:
        self._fight = FightState(encounter, any(each.is_told for each in log))
        self._before = encounter
        self._past, self.kept = log, len(log)
        """How many of the log's entries stay as they are; `entries` follow them."""
        self.entries: list[LogEntry] = []
        self.dice = dice
        self.warnings: list[str] = []
        self.spare_ids: list[int] = []
        """For newcomers: those that the first version of a corrected entry gave out."""
        self._last_entry = last_id(log)
        self._open: LogEntry | None = None
        """The entry that is being written, if it was opened on purpose."""

    @property
    def state(self) -> Encounter:
        """Current in everything but its combatants."""
        return self._fight.encounter

    @property
    def combatants(self) -> Mapping[int, Combatant]:
        return self._fight.combatants

    @property
    def fight(self) -> FightState:
        """For asking whether a change could be applied."""
        return self._fight

    def __getitem__(self, id: int) -> Combatant:
        return self._fight[id]

    def several(self, ids: Iterable[int]) -> list[Combatant]:
        chosen = [self[id] for id in dict.fromkeys(ids)]
        if not chosen:
            raise TrackerError("Choose a combatant first.")
        return chosen

    def profile(self, id: int) -> Profile:
        return self._fight.profile(id)

    def whole(self) -> Encounter:
        return self._fight.whole()

    def log(self) -> Sequence[LogEntry]:
        self.close_entry()
        is_untouched = not self.entries and self.kept == len(self._past)
        return self._past if is_untouched else [*self._past[: self.kept], *self.entries]

    def apply(self, change: Change) -> None:
        apply_change(self._fight, change)

    def update(self, id: int, /, **fields: Unpack[SetOnCombatant]) -> Combatant:
        self.update_all([id], **fields)
        return self[id]

    def update_all(self, ids: Iterable[int], /, **fields: Unpack[SetOnCombatant]) -> str | int:
        """Returns the `who` of the step's name."""
        chosen = self.several(ids)
        self.apply(Sets(combatants={each.id: cast(CombatantFields, fields) for each in chosen}))
        return listed(chosen)

    def set(self, **fields: Unpack[SetOnEncounter]) -> None:
        if any(getattr(self.state, name) != value for name, value in fields.items()):
            self.apply(Sets(cast(EncounterFields, fields)))

    def set_outside_the_log(self, **fields: Unpack[OutsideTheLog]) -> None:
        self._fight.set(**fields)

    def new_ids(self, count: int) -> tuple[int, ...]:
        spare, self.spare_ids = self.spare_ids[:count], self.spare_ids[count:]
        first = self.state.last_id + 1
        fresh = range(first, first + count - len(spare))
        self.set_outside_the_log(last_id=fresh.stop - 1)
        return (*spare, *fresh)

    def notice(
        self,
        kind: NoticeKind,
        actor: Combatant | None = None,
        subject: str = "",
        detail: str = "",
        target: Combatant | None = None,
    ) -> None:
        by, on = who(actor) if actor else None, who(target) if target else None
        self.apply(Notice(kind, by, on, subject, detail))

    @contextmanager
    def entry(self, declared: Declaration | None = None) -> Iterator[None]:
        """What is applied inside is one entry of the log. Inside another, it is a part of that."""
        if self._open:
            yield
            return
        with self.rewriting(LogEntry(0, declared=declared)):
            yield

    @contextmanager
    def rewriting(self, entry: LogEntry) -> Iterator[None]:
        """What is applied inside takes the place of this entry's changes."""
        self.close_entry()
        self._open = entry
        yield
        self.close_entry()

    def close_entry(self) -> None:
        fight, old, self._open = self._fight, self._open, None
        self.dice.about = NO_CONTEXT
        if not fight.changes and not (old and old.id):
            return
        after = fight.whole()
        replaced = difference(self._before, after, OUTSIDE_THE_LOG)
        entry = old or LogEntry(0)
        handed = (
            entry.handed if entry.old_versions else handed_over(fight.changes, self._before, after)
        )
        fight.has_told |= fight.told_in is not None
        # With nothing in the log, there is no moment before this one to go back to.
        enlists = any(isinstance(each, Enlists) for each in fight.changes)
        if self._past or self.entries or fight.has_told or handed or enlists:
            if not entry.id:
                round = after.round if fight.told_in is None else fight.told_in
                entry = replace(entry, id=self.new_entry_id(), round=round)
            self.entries.append(
                replace(entry, changes=tuple(fight.changes), replaced=replaced, handed=handed)
            )
        self._before, fight.changes, fight.told_in = after, [], None

    def drop_last_entry(self) -> None:
        self._before = turned_to(self.entries.pop().replaced, self.whole())
        self._fight = FightState(self._before, True)

    def new_entry_id(self) -> int:
        self._last_entry += 1
        return self._last_entry

    def rewrite(self, place: int, entries: Sequence[LogEntry], encounter: Encounter) -> None:
        """The log from this place on is now these entries, and this is what they add up to."""
        log = self.log()
        self.entries = [*log[min(place, self.kept) : place], *entries]
        self.kept, self._last_entry = min(place, self.kept), last_id(entries)
        self._fight, self._before = FightState(encounter, True), encounter

    def override(self, slot: Slot) -> Override:
        overrides = self._open.overrides if self._open else ()
        return next((each for each in overrides if each.slot == slot), _NO_OVERRIDE)

    def accepted(self, slot: Slot) -> Accepted | None:
        taken = self._open.accepted if self._open else ()
        return next((each for each in taken if each.slot == slot), None)

    def aimed_at(self, ids: Iterable[int], member: int = 0, step: int = 0) -> dict[int, Slot]:
        """Each target with its slot, as the entry's overrides have them."""
        slots: dict[int, Slot] = {}
        for place, id in enumerate(dict.fromkeys(ids)):
            override = self.override((member, step, place))
            is_gone = (override.target or id) not in self.combatants
            if override.left_out or (is_gone and self._open and self._open.id):
                continue
            target = self[override.target or id]
            if target.id in slots:
                raise TrackerError(f"{target.name} is a target already.")
            slots[target.id] = (member, step, place)
        return slots


Command = Callable[[Draft], StepName]


def command(function: Callable[Concatenate[Draft, P], StepName]) -> Callable[P, Command]:
    """Turn `f(draft, *arguments)` into `f(*arguments)`, which gives a command to run later."""

    @wraps(function)
    def bind(*args: P.args, **kwargs: P.kwargs) -> Command:
        return lambda draft: function(draft, *args, **kwargs)

    return bind


def together(name: StepName, *commands: Command) -> Command:
    """Several commands as one undo step."""

    def run(draft: Draft) -> StepName:
        for each in commands:
            each(draft)
        return name

    return run


def listed(combatants: Sequence[Combatant]) -> str | int:
    """The `who` of a step's name."""
    return combatants[0].name if len(combatants) == 1 else len(combatants)


class Result(Struct, frozen=True):
    name: StepName
    encounter: Encounter
    kept: int
    entries: tuple[LogEntry, ...]
    """They follow the first `kept` of the log."""
    warnings: tuple[str, ...] = ()


def execute(
    command: Command, encounter: Encounter, log: Sequence[LogEntry], dice: DiceState, hand: Hand
) -> Result:
    """A pure step from one state to the next. Raises TrackerError or DieNeeded."""
    source = SeededDice(dice.seed, dice.counter, hand)
    draft = Draft(encounter, log, source)
    name = command(draft)
    draft.close_entry()
    after = draft.whole()
    if after == encounter and not any(each.is_told for each in draft.entries):
        return Result(name, encounter, len(log), ())
    after = replace(after, dice=DiceState(source.seed, source.counter))
    entries, warnings = tuple(draft.entries), tuple(draft.warnings)
    return Result(name, after, draft.kept, entries, warnings)
