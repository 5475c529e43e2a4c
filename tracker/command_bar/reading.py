"""What a line is read against, and what reading it gives."""

from collections.abc import Callable, Mapping, Sequence
from typing import Literal

from msgspec import Struct

from tracker.commands.draft import Command
from tracker.dice.source import NO_TYPED_DICE, DiceMode, Hand
from tracker.document import Document
from tracker.errors import TrackerError
from tracker.model.base import Side
from tracker.model.encounter import Combatant
from tracker.model.library import Entry
from tracker.model.ruleset import USUAL_RULES, Ruleset
from tracker.text.sums import in_a_row

HistoryOrHelp = Literal["undo", "redo", "previous", "help"]
"""What a line can ask for that is no command."""
_MOST_LISTED = 8


class Context(Struct, frozen=True):
    document: Document
    default_rules: Ruleset = USUAL_RULES
    """The GM's rules for new fights, whose conditions a fight from version 1 borrows."""
    library: Callable[[], Sequence[Entry]] = tuple
    """What `add` can look up. Called only by a line that needs it."""
    strict: bool = False
    """Nobody reads a preview first, so a name that only resembles one is refused."""
    dice_modes: Mapping[Side, DiceMode] = {}
    """A side that states its totals types no d20s."""
    targets: tuple[int, ...] = ()
    """Those who are chosen in the window."""


class Reading(Struct, frozen=True):
    preview: str
    action: Command | HistoryOrHelp
    hand: Hand = NO_TYPED_DICE


class UnclearName(TrackerError):
    """line[start:end] may mean any of the candidates, and only the GM can say which."""

    def __init__(self, message: str, start: int, end: int, candidates: Sequence[str]) -> None:
        super().__init__(message)
        self.start, self.end, self.candidates = start, end, candidates


def listing(names: Sequence[str], last: str = "and") -> str:
    if len(names) > _MOST_LISTED:
        names = [*names[: _MOST_LISTED - 1], f"{len(names) - _MOST_LISTED + 1:,} more"]
    return in_a_row(names, last)


def named(combatants: Sequence[Combatant]) -> str:
    return listing([each.name for each in combatants])


def ids(combatants: Sequence[Combatant]) -> list[int]:
    return [each.id for each in combatants]
