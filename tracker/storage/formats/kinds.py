"""What a file or a paste is. What it says it is counts for more than its name."""

import re
from pathlib import Path
from typing import Literal

from tracker.errors import TrackerError
from tracker.storage.reading import decode_text, read_bytes

Kind = Literal["fight", "rules", "pack", "backup", "creatures"]
_BY_FORMAT: dict[str, Kind] = {"encounter": "fight", "ruleset": "rules", "pack": "pack"}
_BY_SUFFIX: dict[str, Kind] = {
    ".encounter": "fight",
    ".encounterrules": "rules",
    ".encounterpack": "pack",
    ".encounterbackup": "backup",
}
_FORMAT = re.compile(rf'"format"\s*:\s*"({"|".join(_BY_FORMAT)})"', re.IGNORECASE)
_ENDS = 4000
"""The format is written first, and typed first or last."""


def kind_of(data: bytes, suffix: str = "") -> Kind:
    """Whatever is none of ours is left to the importers."""
    named = _BY_SUFFIX.get(suffix.lower(), "creatures")
    if data.startswith(b"PK"):
        return "backup" if b"contents.json" in data[:_ENDS] else named
    try:
        text = decode_text(data).strip()
    except TrackerError:
        return named
    said = text.startswith("{") and _FORMAT.search(text[:_ENDS] + text[-_ENDS:])
    return _BY_FORMAT[said[1].lower()] if said else named


def kind_at(path: Path) -> Kind | None:
    """None if it cannot be read, and its name does not say either."""
    if path.suffix.lower() == ".encounterbackup":
        return "backup"  # It may be far larger than any other file.
    try:
        return "creatures" if path.is_dir() else kind_of(read_bytes(path), path.suffix)
    except (TrackerError, OSError):
        return _BY_SUFFIX.get(path.suffix.lower())
