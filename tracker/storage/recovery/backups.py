"""Rolling backups. Each is a copy of a journal, so making one encodes nothing."""

import time
from collections import Counter
from contextlib import suppress
from pathlib import Path
from typing import Literal
from zlib import crc32

from tracker.document import Step
from tracker.model.creature import Creature
from tracker.storage.reading import read_bytes
from tracker.storage.recovery.copies import Kept, files_in, remove
from tracker.storage.recovery.journal import SUFFIX, Origin, read_summary
from tracker.storage.writing import write_safely

MAX_BYTES = 200_000_000
MAX_BACKUPS = 500
MAX_OF_ONE_ENCOUNTER = 40
SECONDS_BETWEEN = 180
Reason = Literal["opened", "saved", "playing", "deletion", "discarded"]


def deletes_something(step: Step) -> bool:
    """Whether it removes a combatant, or something that was typed into a sheet."""
    before, after = step.before.combatants, step.after.combatants
    if len(before) != len(after):
        return len(after) < len(before)
    return any(
        old.creature is not new.creature and _pieces(new.creature) < _pieces(old.creature)
        for old, new in zip(before, after, strict=True)
    )


def _pieces(sheet: Creature) -> int:
    lists = (sheet.attacks, sheet.abilities, sheet.buffs, sheet.parts)
    return sum(map(len, lists)) + bool(sheet.notes)


def reason_for(backup: Kept) -> str:
    return backup.path.stem.rpartition("-")[2]


def family_of(path: Path) -> str:
    """What the backups of one encounter share. Their names are time-family-reason."""
    return path.stem.partition("-")[2].partition("-")[0]


def _family(id: str, file: str) -> str:
    return f"{crc32(file.encode()):08x}" if file else id


class Backups:
    def __init__(self, data_folder: Path) -> None:
        self.folder = data_folder / "backups"

    def all(self) -> list[Kept]:
        return [Kept(p, s) for p in reversed(files_in(self.folder)) if (s := read_summary(p))]

    def of(self, id: str, file: str) -> list[Kept]:
        """One fight's, from before and after it had a file."""
        paths = (p for p in files_in(self.folder) if family_of(p) in (id, _family(id, file)))
        return [Kept(p, s) for p in sorted(paths, reverse=True) if (s := read_summary(p))]

    def add(self, journal: Path, origin: Origin, reason: Reason) -> None:
        family = _family(journal.stem, origin.file)
        others = files_in(self.folder)
        earlier = [path for path in others if family_of(path) == family]
        if earlier and origin.file and not origin.unsaved:
            last = read_summary(earlier[-1])
            if last and last.origin == origin:
                return
        # Names give the order in which they were made, even when the clock is set back.
        stamps = (int(each.name[:20]) + 1 for each in others if each.name[:20].isdecimal())
        path = self.folder / f"{max([time.time_ns(), *stamps]):020}-{family}-{reason}{SUFFIX}"
        write_safely(path, read_bytes(journal))
        # The first stays, since it is the encounter as it was prepared.
        for old in earlier[1 : max(1, len(earlier) + 2 - MAX_OF_ONE_ENCOUNTER)]:
            remove(old)
        self._fit(path)

    def _fit(self, newest: Path) -> None:
        """Drop the oldest, but an encounter's only backup last: one big fight costs no other's."""
        sizes = {}
        for path in files_in(self.folder):
            with suppress(OSError):
                sizes[path] = path.stat().st_size
        total, counts = sum(sizes.values()), Counter(map(family_of, sizes))
        for spared in (1, 0):
            for path in list(sizes):
                if total <= MAX_BYTES and len(sizes) <= MAX_BACKUPS:
                    return
                if path != newest and counts[family_of(path)] > spared:
                    counts[family_of(path)] -= 1
                    total -= sizes.pop(path)
                    remove(path)
