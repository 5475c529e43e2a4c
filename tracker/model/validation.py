"""Hold values made in memory to the same constraints as values read from a file."""

import re
from typing import Any, TypeVar

import msgspec

from tracker.errors import TrackerError

T = TypeVar("T")

_PLAIN = [
    (r"Expected `int` >= (-?\d+)", r"must be at least \1"),
    (r"Expected `int` <= (-?\d+)", r"must be at most \1"),
    (r"Expected `str` of length >= 1", "cannot be empty"),
    (r"Expected `str` of length <= (\d+)", r"can have at most \1 characters"),
    (r"Expected `(?:array|object)` of length <= (\d+)", r"can have at most \1 entries"),
    (r"Invalid enum value (.*)", r"cannot be \1"),
]


def validated(value: T, kind: Any = None) -> T:
    """Return `value` if a file could hold it as a `kind`, which defaults to its own type."""
    try:
        msgspec.json.decode(msgspec.json.encode(value), type=kind or type(value))
    except UnicodeEncodeError:
        raise TrackerError("That text has a character that cannot be saved.") from None
    except msgspec.ValidationError as error:
        problem, _, path = str(error).partition(" - at `")
        for pattern, plain in _PLAIN:
            if match := re.fullmatch(pattern, problem):
                fields = re.findall(r"\.(\w+)", path)
                field = fields[-1].replace("_", " ") if fields else "value"
                problem = f"The {field} {match.expand(plain)}."
        raise TrackerError(problem) from None
    return value
