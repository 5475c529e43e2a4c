"""The recovery copies: that of the open encounter, and those of the paused ones."""

import os
import time
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

from msgspec import Struct

from tracker.errors import TrackerError
from tracker.rules.preparation import UNTITLED
from tracker.storage.reading import read_bytes
from tracker.storage.recovery.journal import SUFFIX, Journal, Summary, read_summary
from tracker.storage.writing import TEMPORARY_SUFFIX, write_safely

_ABANDONED_SECONDS = 3600


class Kept(Struct, frozen=True):
    """A paused encounter or a backup."""

    path: Path
    summary: Summary

    @property
    def title(self) -> str:
        return self.summary.name or Path(self.summary.origin.file).stem or UNTITLED

    def is_of(self, file: Path) -> bool:
        return bool(self.summary.origin.file) and Path(self.summary.origin.file) == file


def newest_first(paths: Iterable[Path]) -> list[Kept]:
    found = [Kept(path, summary) for path in paths if (summary := read_summary(path))]
    return sorted(found, key=lambda each: (each.summary.time, each.path), reverse=True)


def files_in(folder: Path, suffix: str = SUFFIX) -> list[Path]:
    try:
        return [folder / name for name in sorted(os.listdir(folder)) if name.endswith(suffix)]
    except OSError:
        return []


def remove(path: Path) -> None:
    """For what does no harm by staying."""
    with suppress(OSError):
        path.unlink()


def sweep(folder: Path) -> None:
    """Remove the temporary files of writes that a crash cut short."""
    for path in files_in(folder, TEMPORARY_SUFFIX):
        with suppress(OSError):
            if path.stat().st_mtime < time.time() - _ABANDONED_SECONDS:
                path.unlink()


class Recovery:
    def __init__(self, data_folder: Path) -> None:
        self.folder = data_folder / "recovery"
        self._marker = self.folder / "open.txt"

    def journal(self, id: str) -> Journal:
        return Journal(self.folder / f"{id}{SUFFIX}")

    def paused(self, open_id: str = "") -> list[Kept]:
        return newest_first(path for path in files_in(self.folder) if path.stem != open_id)

    def last_open(self) -> str | None:
        """The id of the encounter to resume."""
        try:
            marked = read_bytes(self._marker).decode(errors="replace")
        except TrackerError:
            # A crash came between the very first copy and its marker.
            return next((each.path.stem for each in self.paused()), None)
        path = self.journal(marked).path
        return marked if path.stem == marked and os.path.exists(path) else None

    def tidy(self, id: str) -> None:
        """Forget one that is blank."""
        path = self.journal(id).path
        summary = read_summary(path)
        if summary and not (summary.origin.unsaved or summary.origin.file):
            remove(path)

    def mark_open(self, id: str) -> None:
        write_safely(self._marker, id.encode())
