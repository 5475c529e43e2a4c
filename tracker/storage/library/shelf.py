"""One file of things with ids, which other processes and sync may change at any time."""

from collections.abc import Callable, Iterable, Mapping
from contextlib import suppress
from pathlib import Path
from typing import Any, Generic, TypeVar

from msgspec.structs import replace

from tracker.errors import TrackerError
from tracker.model.library import Campaign, Character, Entry, Party, Prepared
from tracker.storage.formats.versioned import FileFormat, NewerVersion
from tracker.storage.locks import sole_writer
from tracker.storage.reading import fingerprint, read_bytes
from tracker.storage.writing import keep_copy, write_safely

T = TypeVar("T", Entry, Party, Prepared, Character, Campaign)
Patch = Mapping[str, T | None]
"""What each id should hold; None removes it."""
_UNREAD: tuple[int, ...] = (-1,)


class Shelf(Generic[T]):
    """Read on first use, and again whenever the file is no longer the one that was read."""

    def __init__(
        self,
        path: Path,
        format: FileFormat[Any],
        unpack: Callable[[Any], Iterable[T]],
        pack: Callable[[Mapping[str, T]], Any] | None = None,
    ) -> None:
        self.path = path
        self.backup = path.with_suffix(".backup")
        self.problem: TrackerError | None = None
        """Why the file cannot be read. While there is one, nothing is written."""
        self.warnings: tuple[str, ...] = ()
        self._format = format
        self._unpack: Callable[[Any], Iterable[T]] = unpack
        self._pack: Callable[[Mapping[str, T]], Any] = pack or self._listed
        self._items: dict[str, T] = {}
        self._stamp: tuple[int, ...] = _UNREAD
        self._written = self._stamp
        """The stamp of our own last write, which has nothing in it to keep a copy of."""

    def items(self) -> Mapping[str, T]:
        """The same object for as long as nothing changes."""
        if not self.is_read:
            self._read()
        return self._items

    @property
    def is_read(self) -> bool:
        return self._stamp != _UNREAD

    def refresh(self) -> bool:
        """Take in a change made from outside, and say whether there was one."""
        if self._stamp in (_UNREAD, self._stamp_now()):
            return False
        self._read()
        return True

    def change(self, plan: Callable[[Mapping[str, T]], Patch[T]]) -> dict[str, tuple[Any, Any]]:
        """Apply what `plan` makes of the file as it is now. Returns each id's old and new value."""
        with sole_writer(self.path):
            if self.problem or self._stamp != self._stamp_now():
                self._read()
            if self.problem:
                raise TrackerError(f"Nothing was saved. {self.problem}")
            old, patch = self._items, plan(self._items)
            changes = {id: (old.get(id), new) for id, new in patch.items() if old.get(id) != new}
            if changes:
                self._write({id: item for id, item in {**old, **patch}.items() if item is not None})
            return changes

    @property
    def is_damaged(self) -> bool:
        return self.problem is not None and not isinstance(self.problem, NewerVersion)

    def recover(self) -> Path:
        """Set a damaged file aside, and go on from the backup or from nothing. Says where it is."""
        with sole_writer(self.path):
            self._read()
            if not self.is_damaged:
                raise self.problem or TrackerError(f"{self.path.name} is no longer damaged.")
            damaged = self.path if self._stamp else self.backup
            has_backup = damaged != self.backup and self.backup.exists()
            stored = self._format.read(self.backup)[0] if has_backup else None
            kept = self._format.keep_original(damaged)
            if kept is None:
                raise TrackerError(f"{damaged} cannot be copied. Move it away, then try again.")
            self._write(self._by_id(stored or self._format.kind()))
            self.problem = None
            return kept

    def _listed(self, items: Mapping[str, T]) -> Any:
        return self._format.kind(tuple(items.values()))

    def _stamp_now(self) -> tuple[int, ...]:
        try:
            status = self.path.stat()
        except (FileNotFoundError, NotADirectoryError):
            return ()
        except OSError:
            return (0,)
        return (status.st_ino, status.st_size, status.st_mtime_ns, status.st_ctime_ns)

    def _read(self) -> None:
        is_first, self._stamp = not self.is_read, self._stamp_now()
        stored, self.warnings, self.problem = self._format.kind(), (), None
        try:
            if self._stamp:
                stored, self.warnings = self._format.read(self.path)
            elif self.backup.exists():
                stored = self._format.read(self.backup)[0]
                self.warnings = ("The file is missing, so its backup is in use.",)
        except TrackerError as error:
            self.problem = error
        if is_first or not self.problem:
            self._items = self._by_id(stored)

    def _by_id(self, stored: Any) -> dict[str, T]:
        items: dict[str, T] = {}
        for place, item in enumerate(self._unpack(stored)):
            # Someone who copies an item by hand copies its id too.
            id = f"{item.id[:100]}-{place}" if item.id in items else item.id
            items[id] = item if id == item.id else replace(item, id=id)
        return items

    def _write(self, items: dict[str, T]) -> None:
        data = self._format.encode(self._pack(items))
        if self._stamp != self._written:
            self._format.keep_original(self.path)
            # Where sync has put another file in its place, the backup may be the last copy.
            if fingerprint(self.backup) not in ("", fingerprint(self.path)):
                keep_copy(self.backup, read_bytes(self.backup))
        write_safely(self.path, data)
        self._items, self._stamp, self.warnings = items, self._stamp_now(), ()
        self._written = self._stamp
        with suppress(TrackerError):  # The change itself is safe.
            write_safely(self.backup, data)
