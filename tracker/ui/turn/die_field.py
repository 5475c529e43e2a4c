"""Where the keyboard rests during a fight."""

import re

from msgspec import Struct
from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QKeyEvent

from tracker.dice.notation import parse_face, parse_integer
from tracker.dice.source import Purpose, Request
from tracker.errors import TrackerError
from tracker.text.sums import dice_name
from tracker.ui.actions import ActionTable
from tracker.ui.widgets.fields import TextField
from tracker.ui.widgets.text import set_role, shortened, tooltip

_HELP = """Leave empty to roll, or type the face of the d20.
17 7 61: the d20, the damage dice as a sum, the d100.
=23 7 slicing: a stated total and its damage. =23! is a natural 20.
↑ ↓ change the target, and ← → the attack."""
_PURPOSES: dict[Purpose, str] = {
    "attack": "attack",
    "reaction": "dodge or parry",
    "damage": "damage",
    "injury": "injury",
    "extra_injury": "natural 20 injury",
    "initiative": "initiative",
    "escape": "struggle",
    "healing": "healing",
    "free": "free",
}
_STATED = re.compile(r"=?\s*([^\s!]+)\s*(!)?(?:\s+(.*))?")


class Stated(Struct, frozen=True):
    total: int
    natural_20: bool
    damage: str
    """Whatever followed the total."""


def parse_stated(text: str) -> Stated:
    match = _STATED.fullmatch(text)
    if match is None or text == "=":
        raise TrackerError("Type the total that was rolled, like 23.")
    return Stated(parse_integer(match[1]), bool(match[2]), match[3] or "")


def parse_damage(text: str) -> tuple[int, str]:
    """The amount and its type, from "7 slicing"."""
    amount, _, damage_type = text.strip().partition(" ")
    return parse_integer(amount), damage_type.strip()


def parse_rolls(text: str) -> dict[int, int | None]:
    """The first roll is never asked for again: an empty field has it rolled."""
    return {0: None} | dict(enumerate(map(parse_face, text.replace(",", " ").split())))


def question(request: Request) -> str:
    whose = f"{shortened(request.roller)}'s" if request.roller else "the"
    several = sum(abs(count) for count, _ in request.dice.groups) > 1
    dice = dice_name(str(request.dice)) + (", as a sum" if several else "")
    asked = f"Type {whose} {_PURPOSES[request.purpose]} roll ({dice})."
    return f"{asked} Enter alone rolls it; Esc cancels."


class DieField(TextField):
    """While it is empty, letters and arrows are shortcuts."""

    cancelled = Signal()

    def __init__(self, table: ActionTable) -> None:
        super().__init__("Die roll", "roll")
        self._table = table
        self.setToolTip(tooltip(_HELP))
        set_role(self, "large")

    def keyPressEvent(self, event: QKeyEvent) -> None:
        key = event.key()
        is_free = key in (Qt.Key.Key_Up, Qt.Key.Key_Down) or (
            not self.text() and key != Qt.Key.Key_Delete
        )
        if key == Qt.Key.Key_Escape:
            self.clear()
            self.cancelled.emit()
        elif not (is_free and self._table.press(event)):
            super().keyPressEvent(event)
