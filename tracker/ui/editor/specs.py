"""The kinds of field that forms are described in. A control is made only when it first shows."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any

from msgspec import Struct
from msgspec.structs import replace
from PySide6.QtCore import Qt

from tracker.dice.notation import parse_dice, parse_integer
from tracker.model.attack import DAMAGE_TYPES
from tracker.model.stats import CHARACTERISTICS
from tracker.text.labels import written_ratings
from tracker.text.typed_lists import read_names, read_ratings, tidy
from tracker.ui.editor.editing import Path
from tracker.ui.editor.inputs import (
    CheckInput,
    ChoiceInput,
    Input,
    NotesInput,
    NumberInput,
    SuggestingInput,
    TextInput,
)


class Spec(Struct, frozen=True):
    caption: str
    path: Path
    make: Callable[[], Input]
    width: int
    """In letters. A wider caption widens it."""
    grows: bool = False
    when: Callable[[Any], object] | None = None
    """Given the value that the field is part of, whether the field shows."""
    tip: str = ""
    pick: Callable[[Any, Any], Any] | None = None
    """For a choice that changes more than its own field: (owner, picked) gives the new owner."""

    def only_if(self, when: Callable[[Any], object]) -> "Spec":
        return replace(self, when=when)

    def explained(self, tip: str) -> "Spec":
        return replace(self, tip=tip)

    def uncaptioned(self) -> "Spec":
        return replace(self, caption="")


def _path(dotted: str) -> Path:
    return tuple(dotted.split("."))


def text(
    caption: str,
    path: str,
    placeholder: str = "",
    width: int = 16,
    parse: Callable[[str], Any] = tidy,
) -> Spec:
    return Spec(
        caption, _path(path), lambda: TextInput(caption, placeholder, parse, str), width, True
    )


def dice(caption: str, path: str, placeholder: str = "2d6+1", *, required: bool = False) -> Spec:
    def parse(typed: str) -> str:
        if typed.strip() or required:
            parse_dice(typed)
        return tidy(typed)

    return replace(text(caption, path, placeholder, 10, parse), grows=False)


def number(caption: str, path: str, blank: str = "", width: int = 7) -> Spec:
    """With `blank`, an empty field stands for None and shows that word; otherwise for 0."""

    def parse(typed: str) -> int | None:
        if typed.strip():
            return parse_integer(typed)
        return None if blank else 0

    def make() -> Input:
        control = NumberInput(caption, blank, parse, lambda n: "" if n is None else str(n))
        control.setAlignment(Qt.AlignmentFlag.AlignCenter)
        return control

    return Spec(caption, _path(path), make, max(width, len(blank) + 5))


def stat(name: str) -> Spec:
    return number(name.title(), f"stats.{name}", width=10 if name in CHARACTERISTICS else 7)


def _suggesting(
    caption: str,
    path: str,
    placeholder: str,
    suggestions: Sequence[str],
    parse: Callable[[str], Any],
    write: Callable[[Any], str],
    width: int = 24,
) -> Spec:
    def make() -> Input:
        control = SuggestingInput(caption, placeholder, parse, write)
        control.suggestions = suggestions
        return control

    return Spec(caption, _path(path), make, width, True)


def damage_type() -> Spec:
    return _suggesting("Damage type", "damage_type", "none", DAMAGE_TYPES, tidy, str, 12)


def names(
    caption: str, path: str, placeholder: str = "none", suggestions: Sequence[str] = DAMAGE_TYPES
) -> Spec:
    return _suggesting(caption, path, placeholder, suggestions, read_names, ", ".join)


def ratings(caption: str, path: str, suggestions: Sequence[str] = DAMAGE_TYPES) -> Spec:
    example = f"e.g. {suggestions[0]} 2, {suggestions[1]} 1"
    return _suggesting(caption, path, example, suggestions, read_ratings, written_ratings)


def notes(caption: str, path: str, placeholder: str = "", lines: int = 3) -> Spec:
    def make() -> Input:
        control = NotesInput(caption, placeholder)
        control.setProperty("lines", lines)
        return control

    return Spec(caption, _path(path), make, 200, True)


def choice(caption: str, path: str, choices: Mapping[Any, str]) -> Spec:
    return Spec(caption, _path(path), lambda: ChoiceInput(caption, choices), 0)


def check(name: str, path: str) -> Spec:
    return Spec("", _path(path), lambda: CheckInput(name), 0)
