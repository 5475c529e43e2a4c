"""Backing up and restoring as a worker does them: from the disk, with little sent either way."""

import time
from collections.abc import Set
from contextlib import suppress
from itertools import chain
from pathlib import Path

from msgspec import Struct

from tracker.errors import TrackerError
from tracker.model.library import Campaign
from tracker.model.settings import Settings
from tracker.storage.backup.archive import encode_backup, opened_backup
from tracker.storage.backup.merging import Arrival
from tracker.storage.backup.part import part_of
from tracker.storage.backup.restoring import Restoring
from tracker.storage.backup.user_data import UserData, gather
from tracker.storage.fights.journal import Snapshot
from tracker.storage.folders import data_folder
from tracker.storage.library.store import Library

QUICK_BYTES = 300_000
"""Less than this is gone through sooner than a process would start."""
_PACKED_TO = 10
"""A backup is about this many times smaller than what it holds."""
FINISH_IT = "Nothing is lost; Restore again adds the rest."


class Here(Struct, frozen=True):
    """What the window knows better than the disk."""

    settings: Settings
    current: Snapshot | None


class Plan(Struct, frozen=True):
    """What restoring a backup does here. The fields are those of UserData and Restoring."""

    time: float
    settings: Settings
    warnings: list[str]
    arrivals: dict[str, list[Arrival]]
    files: dict[str, list[Arrival]]
    is_fresh: bool


def is_quick(backup: Path | None = None) -> bool:
    size = 0
    with suppress(OSError):
        size += backup.stat().st_size * _PACKED_TO if backup else 0
    for path in chain(data_folder().glob("*.json"), data_folder().glob("*/*")):
        with suppress(OSError):
            size += path.stat().st_size
        if size >= QUICK_BYTES:
            break
    return size < QUICK_BYTES


def backup_of_all(here: Here) -> tuple[bytes, int, list[str]]:
    """The file's contents, how many fights it holds, and the warnings."""
    everything, warnings = gather(Library(), here.settings, time.time(), here.current)
    return encode_backup(everything), len(everything.fights), warnings


def backup_of_some(here: Here, ids: Set[str], campaign: Campaign | None) -> bytes:
    everything = gather(Library(), here.settings, time.time(), here.current)[0]
    return encode_backup(part_of(everything, ids, campaign))


def look_into(path: Path) -> Plan:
    with opened_backup(path) as (backup, warnings):
        return _plan(backup, Restoring(backup, Library()), warnings)


def restore(path: Path, seen: float) -> Plan:
    """Planned anew, since play may have gone on. `seen` is the time of the plan that was shown."""
    with opened_backup(path) as (backup, warnings):
        if backup.time != seen:
            raise TrackerError(f"{path.name} has changed since it was listed. Choose it again.")
        restoring = Restoring(backup, Library())
        plan = _plan(backup, restoring, warnings)
        try:
            restoring.run()
        except TrackerError as error:
            raise TrackerError(f"{error} {FINISH_IT}") from None
    return plan


def _plan(backup: UserData, work: Restoring, warnings: list[str]) -> Plan:
    arrivals = dict(work.arrivals)
    return Plan(backup.time, backup.settings, warnings, arrivals, work.files, work.is_fresh)
