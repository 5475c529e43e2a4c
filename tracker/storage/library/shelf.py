"""One file of things with ids, which other processes and sync may change at any time."""

from collections.abc import Callable, Iterable, Mapping
from contextlib import suppress
from pathlib import Path
from typing import Any, Generic, TypeVar

from msgspec.structs import replace

from tracker.errors import TrackerError
from tracker.model.library import Campaign, Entry, NamedRules
from tracker.stamps import new_stamp, stay_after
from tracker.storage import versions
from tracker.storage.formats.versioned import FileFormat, NewerVersion
from tracker.storage.locks import sole_writer
from tracker.storage.reading import file_state, read_bytes
from tracker.storage.versions import Reason, Version
from tracker.storage.writing import write_safely

T = TypeVar("T", Entry, Campaign, NamedRules)
Patch = Mapping[str, T | None]
"""What each id should hold; None removes it."""
SET_BACK = "The file had been set back, perhaps by a sync tool. The newer state is kept."
_UNREAD: tuple[int, ...] = (-1,)


class Shelf(Generic[T]):
    """Read on first use, and again whenever the file is no longer the one that was read."""

    def __init__(self, folder: Path, format: FileFormat[Any], field: str) -> None:
        """`field` is that of the format which lists the things."""
        self.key, self.path = format.name, folder / f"{format.name}.json"
        self.problem: TrackerError | None = None
        """Why the file cannot be read. While there is one, nothing is written."""
        self.warnings: tuple[str, ...] = ()
        self._format, self._field = format, field
        self._items: dict[str, T] = {}
        self._state: tuple[int, ...] = _UNREAD
        self._written = self._state
        """The state of our own last write, which has nothing in it to keep a copy of."""

    def items(self) -> Mapping[str, T]:
        """The same object for as long as nothing changes."""
        if not self.is_read:
            self._read()
        return self._items

    @property
    def is_read(self) -> bool:
        return self._state != _UNREAD

    def refresh(self) -> bool:
        """Take in a change made from outside, and say whether there was one."""
        if self._state in (_UNREAD, file_state(self.path)):
            return False
        self._read()
        return True

    def change(self, plan: Callable[[Mapping[str, T]], Patch[T]]) -> dict[str, tuple[Any, Any]]:
        """Apply what `plan` makes of the file as it is now. Returns each id's old and new value."""
        with sole_writer(self.path):
            if self.problem or self._state != file_state(self.path):
                self._read()
            if self.problem:
                raise TrackerError(f"Nothing was saved. {self.problem}")
            old, patch = self._items, plan(self._items)
            changes = {id: (old.get(id), new) for id, new in patch.items() if old.get(id) != new}
            if changes:
                pairs = [(was, now) for was, now in changes.values() if was]
                replaced = [a for a, b in pairs if b and self.essence(a) != self.essence(b)]
                self.keep([was for was, now in pairs if now is None], "deleted")
                self.keep(replaced, "replaced")
                self._write({id: item for id, item in {**old, **patch}.items() if item is not None})
            return changes

    def essence(self, item: T) -> T:
        """Without what changes too often to be worth an earlier version."""
        return item

    def brought_up_to_date(self, item: T, then: T, now: T) -> T:
        """With what has changed since `then`, outside the essence."""
        return item

    def keep(self, items: Iterable[T], reason: Reason) -> None:
        if items := tuple(items):
            data = self._format.encode(self._format.kind(**{self._field: items}))
            versions.keep(self.key, data, reason, self.path.suffix)

    def held_in(self, version: Version) -> tuple[T, ...]:
        items: tuple[T, ...] = getattr(self._format.read(version.path)[0], self._field)
        return items

    @property
    def is_damaged(self) -> bool:
        return self.problem is not None and not isinstance(self.problem, NewerVersion)

    def recover(self) -> Path:
        """Set a damaged file aside, and go on from its copy or from nothing. Says where it is."""
        with sole_writer(self.path):
            self._read()
            if not self.is_damaged:
                raise self.problem or TrackerError(f"{self.path.name} is no longer damaged.")
            latest = versions.latest_of(self.key)
            damaged = latest.path if latest and not self._state else self.path
            stored = self._format.read(latest.path)[0] if latest and self._state else None
            kept = self._format.keep_original(damaged)
            if kept is None:
                raise TrackerError(f"{damaged} cannot be copied. Move it away, then try again.")
            self._write(self._by_id(stored or self._format.kind()))
            self.problem = None
            return kept

    def _unpack(self, stored: Any) -> Iterable[T]:
        items: Iterable[T] = getattr(stored, self._field)
        return items

    def _pack(self, items: Mapping[str, T]) -> Any:
        return self._format.kind(**{self._field: tuple(items.values())})

    def _read(self) -> None:
        is_first, self._state = not self.is_read, file_state(self.path)
        stored, self.warnings, self.problem = self._format.kind(), (), None
        latest = versions.latest_of(self.key)
        try:
            if self._state:
                stored, self.warnings = self._format.read(self.path)
                if latest:
                    stored = self._newer_of(stored, latest)
            elif latest:
                stored = self._format.read(latest.path)[0]
                self.warnings = ("The file is missing, so its latest copy is in use.",)
        except TrackerError as error:
            self.problem = error
        stay_after(stored.saved)
        if is_first or not self.problem:
            self._items = self._by_id(stored)

    def _newer_of(self, stored: Any, latest: Version) -> Any:
        """Where the file is not what was last written here, the loser is an earlier version."""
        data, suffix = read_bytes(self.path), self.path.suffix
        checksum = versions.checksum_of(data)
        if checksum == latest.checksum:
            return stored
        # A file that was typed, or is from an earlier release, does not say when it was saved.
        is_known = any(each.checksum == checksum for each in versions.versions_of(self.key))
        with suppress(TrackerError):
            ours = read_bytes(latest.path)
            if stored.saved < latest.stamp and (stored.saved or is_known):
                stored, self.warnings = self._format.decode(ours)[0], (SET_BACK,)
                versions.keep(self.key, data, "replaced", suffix)
                write_safely(self.path, ours)
                self._state = file_state(self.path)
            else:
                versions.keep(self.key, ours, "replaced", suffix)
                versions.keep(self.key, data, "latest", suffix, stored.saved)
        return stored

    def _by_id(self, stored: Any) -> dict[str, T]:
        items: dict[str, T] = {}
        for place, item in enumerate(self._unpack(stored)):
            # Someone who copies an item by hand copies its id too.
            id = f"{item.id[:100]}-{place}" if item.id in items else item.id
            items[id] = item if id == item.id else replace(item, id=id)
        return items

    def _write(self, items: dict[str, T]) -> None:
        saved = new_stamp()
        data = self._format.encode(replace(self._pack(items), saved=saved))
        if self._state != self._written:
            self._format.keep_original(self.path)
        write_safely(self.path, data)
        self._items, self._state, self.warnings = items, file_state(self.path), ()
        self._written = self._state
        with suppress(TrackerError):  # The change itself is safe.
            versions.keep(self.key, data, "latest", self.path.suffix, saved)
