"""Portraits' pictures: each is one small file, named by its digest and never rewritten."""

import re
from base64 import b64decode, b64encode
from collections.abc import Iterable, Mapping
from contextlib import suppress
from hashlib import sha256
from pathlib import Path

from tracker.errors import TrackerError
from tracker.limits import MAX_PICTURE_BYTES
from tracker.model.creature import Creature
from tracker.model.encounter import Encounter
from tracker.storage.folders import data_folder
from tracker.storage.reading import read_bytes
from tracker.storage.writing import write_safely


def _digest(data: bytes) -> str:
    return sha256(data).hexdigest()[:32]


def _path(digest: str) -> Path:
    return data_folder() / "pictures" / digest


def keep_picture(data: bytes) -> str:
    if not _path(digest := _digest(data)).exists():
        write_safely(_path(digest), data)
    return digest


def stored_picture(digest: str) -> bytes | None:
    """A digest comes from a file, so it is checked before it becomes a name."""
    with suppress(TrackerError):
        return read_bytes(_path(digest)) if re.fullmatch("[0-9a-f]{32}", digest) else None
    return None


def sheets_in(encounter: Encounter) -> list[Creature]:
    waiting = (each for wave in encounter.waves for each in wave.combatants)
    return [each.creature for each in (*encounter.combatants, *waiting)]


def packed_pictures(sheets: Iterable[Creature], carried: Mapping[str, str]) -> dict[str, str]:
    """For a file that travels. `carried` holds those that came with it."""
    packed = {}
    for digest in sorted({each.portrait.picture for each in sheets} - {""}):
        if data := stored_picture(digest):
            packed[digest] = b64encode(data).decode()
        elif digest in carried:
            packed[digest] = carried[digest]
    return packed


def unpack_pictures(carried: Mapping[str, str]) -> None:
    """One that is damaged or too large is left out, and its creature shows its emblem."""
    for digest, text in carried.items():
        with suppress(ValueError):
            data = b64decode(text)
            if len(data) <= MAX_PICTURE_BYTES and _digest(data) == digest:
                keep_picture(data)
