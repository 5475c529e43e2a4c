"""What a typed file may leave out or abbreviate, beyond spelling."""

from typing import Any

from msgspec import Struct
from msgspec.structs import asdict

from tracker.errors import TrackerError
from tracker.model.attack import CustomAttack, SimpleAttack, Weapon
from tracker.model.creature import Defence
from tracker.model.options import PRESETS, Options
from tracker.notation.spellings import shown, spelt

COMPLETED_ON_READING = (Options,)
"""Strict decoding would give these the wrong defaults."""

_TELLING_FIELDS: dict[type[Struct], set[str]] = {
    Weapon: {"damagetypes", "chemicals", "modifier", "ranged"},
    SimpleAttack: {"testbonus", "damagebonus"},
    CustomAttack: {"bonus", "damage"},
}


def from_text(text: Any, kinds: tuple[type[Struct], ...]) -> Struct:
    """A value that was given as one string in place of an object."""
    if isinstance(text, str) and SimpleAttack in kinds:
        from tracker.notation.simple_attacks import read_simple_attack

        return read_simple_attack(text)
    if isinstance(text, str) and Defence in kinds and spelt(text) == "dc":
        return Defence()
    raise TrackerError(f"{shown(text)} should be an object in {{ }}.")


def inferred_kind(keys: set[str], kinds: tuple[type[Struct], ...]) -> type[Struct] | None:
    """The kind of attack, when the fields that are given belong to only one."""
    fitting = [kind for kind in kinds if keys & _TELLING_FIELDS.get(kind, set())]
    return fitting[0] if len(fitting) == 1 else None


def completed(kind: type[Struct], fields: dict[str, Any]) -> dict[str, Any]:
    if kind is Options:
        return asdict(PRESETS[fields.get("preset", "combined")]) | fields
    return fields
