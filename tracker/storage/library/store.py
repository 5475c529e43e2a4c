"""The GM's library: creatures, characters, parties, campaigns and prepared fights, with undo.

    library = Library()
    tally = library.add_all(creatures, "skip")
    goblin = library.find("goblin")

Nothing is read until it is needed. A change is on the disk when its method returns; if it raises
TrackerError, the change was not made.
"""

from collections import deque
from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import partial
from pathlib import Path
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from tracker.errors import TrackerError
from tracker.model.base import fold
from tracker.model.creature import Creature
from tracker.model.library import Entry, Pack
from tracker.model.validation import validated
from tracker.storage.folders import data_folder
from tracker.storage.formats.packs import starter_bestiary
from tracker.storage.ids import new_id
from tracker.storage.library.catalogue import Catalogue, Query
from tracker.storage.library.files import (
    campaign_shelf,
    character_shelf,
    creature_shelf,
    encounter_shelf,
    party_shelf,
    sound_party,
)
from tracker.storage.library.merging import Duplicates, Names, Tally, merged
from tracker.storage.library.shelf import Patch, Shelf, T

HISTORY_STEPS = 100
Plan = tuple[Shelf[Any], Callable[[Any], Patch[Any]]]
"""A shelf, and what to make of its contents."""


class Change(Struct, frozen=True, eq=False):
    name: str
    parts: list[tuple[Shelf[Any], dict[str, tuple[Any, Any]]]]
    """Each shelf's ids, with what they held before and after."""


class Library:
    def __init__(self, folder: Path | None = None) -> None:
        folder = folder or data_folder()
        self.creatures = creature_shelf(folder)
        self.parties = party_shelf(folder)
        self.encounters = encounter_shelf(folder)
        self.shelves: tuple[Shelf[Any], ...] = (self.creatures, self.parties, self.encounters)
        """Those that a pack holds."""
        self.characters, self.campaigns = character_shelf(folder), campaign_shelf(folder)
        self.all_shelves: tuple[Shelf[Any], ...] = (*self.shelves, self.characters, self.campaigns)
        self.listeners: list[Callable[[], object]] = []
        """Called after every change."""
        self.history: deque[Change] = deque(maxlen=HISTORY_STEPS)
        self._catalogued: tuple[object, Catalogue] = (None, Catalogue(()))

    def entries(self) -> list[Entry]:
        """Every creature, by name."""
        return self.search(Query())

    def search(self, query: Query) -> list[Entry]:
        return self._catalogue().search(query)

    def tags(self) -> list[str]:
        return self._catalogue().tags

    def get(self, id: str) -> Entry | None:
        return self.creatures.items().get(id)

    def find(self, name: str) -> Entry | None:
        """By its whole name, whatever the case and spacing."""
        return self._catalogue().by_name.get(fold(name))

    def add(self, creature: Creature) -> Entry:
        """If its name is taken, it gets a number."""
        entry = _new_entry(creature)
        plan = _merging(self.creatures, [entry], "keep_both", Tally())
        self.change(f"Add {entry.name} to the library", plan)
        return self.creatures.items()[entry.id]

    def keep(self, creatures: Sequence[Creature]) -> list[Entry]:
        """An entry for each creature, adding only those that are not there already."""
        entries: list[Entry] = []

        def plan(held: Mapping[str, Entry]) -> Patch[Entry]:
            names, patch = Names(each.name for each in held.values()), dict[str, Entry]()
            for new in map(_new_entry, creatures):
                known = (e for e in (*held.values(), *patch.values()) if _is_copy(e, new))
                entries.append(next(known, None) or new.called(names.take(new.name)))
                patch[entries[-1].id] = entries[-1]
            return patch

        what = creatures[0].name if len(creatures) == 1 else f"{len(creatures):,} creatures"
        self.change(f"Save {what} to the library", (self.creatures, plan))
        return entries

    def supersede(self, old: Entry, new: Entry) -> None:
        """Give `old` the sheet of `new`, which goes."""
        patch = {old.id: replace(new.called(old.name), id=old.id), new.id: None}
        self.change(f"Replace {old.name} in the library", (self.creatures, lambda _: patch))

    def add_all(self, creatures: Iterable[Creature], duplicates: Duplicates = "skip") -> Tally:
        """One undo step. A duplicate is one whose name the library already has."""
        return self.add_pack(Pack(creatures=tuple(map(_new_entry, creatures))), duplicates)

    def add_pack(self, pack: Pack, duplicates: Duplicates = "skip") -> Tally:
        tally = Tally()
        parties = tuple(map(sound_party, pack.parties))
        contents = zip(self.shelves, (pack.creatures, parties, pack.encounters), strict=True)
        plans = [_merging(shelf, items, duplicates, tally) for shelf, items in contents if items]
        self.change("Import into the library", *plans)
        return tally

    def pack(self) -> Pack:
        """All that is the GM's own, which leaves out starters that are as they came."""
        starters = starter_bestiary()
        own = tuple(entry for entry in self.entries() if entry != starters.get(entry.id))
        parties, encounters = self.parties.items(), self.encounters.items()
        for shelf in self.shelves:
            if shelf.problem:
                raise TrackerError(f"The pack would be incomplete. {shelf.problem}")
        return Pack(tuple(parties.values()), tuple(encounters.values()), creatures=own)

    def edit(self, entry: Entry, creature: Creature) -> Entry:
        """If the library no longer holds `entry` as it was, both versions are kept."""
        edited = replace(_new_entry(creature), id=entry.id)

        def plan(held: Mapping[str, Entry]) -> Patch[Entry]:
            nonlocal edited
            if held.get(entry.id, entry) != entry:
                name = Names(each.name for each in held.values()).take(edited.name)
                edited = replace(edited.called(name), id=new_id())
            _require_free_name(held, edited)
            return {edited.id: edited}

        self.change(f"Edit {entry.name} in the library", (self.creatures, plan))
        return edited

    def delete(self, ids: Iterable[str]) -> None:
        gone = [entry for id in ids if (entry := self.get(id))]
        what = gone[0].name if len(gone) == 1 else f"{len(gone):,} creatures"
        patch = dict.fromkeys(entry.id for entry in gone)
        self.change(f"Delete {what} from the library", (self.creatures, lambda _: patch))

    def restore_starters(self) -> Tally:
        """Bring back those that were deleted. Those that were edited stay as they are."""
        tally = Tally()

        def plan(held: Mapping[str, Entry]) -> Patch[Entry]:
            missing = [entry for id, entry in starter_bestiary().items() if id not in held]
            return merged(held, missing, "keep_both", tally)

        self.change("Restore the starter bestiary", (self.creatures, plan))
        return tally

    def update(self, name: str, shelf: Shelf[T], id: str, changed: Callable[[T], T | None]) -> None:
        """Change one party, encounter or creature as it is now; None from `changed` deletes it."""

        def plan(held: Mapping[str, T]) -> Patch[T]:
            if id not in held:
                raise TrackerError("That is no longer in the library.")
            if item := changed(held[id]):
                _require_free_name(held, validated(item))
            return {id: item}

        self.change(name, (shelf, plan))

    def change(self, name: str, *plans: Plan) -> Change | None:
        """One change, which can be undone if it has a name. None if nothing changed."""
        change = Change(name, [])
        try:
            for shelf, plan in plans:
                if changes := shelf.change(plan):
                    change.parts.append((shelf, changes))
        except TrackerError:
            self._take_back(change)
            raise
        else:
            if name and change.parts:
                self.history.append(change)
        finally:
            self._announce()
        return change if change.parts else None

    def undo(self, change: Change | None = None) -> str:
        """Take back `change`, or else the latest one, and return its name."""
        if not self.history or (change and change not in self.history):
            raise TrackerError("There is nothing to undo in the library.")
        change = change or self.history[-1]
        try:
            self._take_back(change)
            self.history.remove(change)
        except _Overtaken:
            self.history.remove(change)
            raise
        finally:
            self._announce()
        return change.name

    def refresh(self) -> None:
        """Take in what another process or sync has changed."""
        changed = [shelf for shelf in self.all_shelves if shelf.refresh()]
        if changed:
            self._announce()

    def _take_back(self, change: Change) -> None:
        for shelf, changes in reversed(change.parts):
            shelf.change(partial(_reversed, changes))

    def _announce(self) -> None:
        for listener in self.listeners:
            listener()

    def _catalogue(self) -> Catalogue:
        entries = self.creatures.items()
        if entries is not self._catalogued[0]:
            self._catalogued = (entries, Catalogue(entries.values()))
        return self._catalogued[1]


class _Overtaken(TrackerError):
    """Undoing would lose a later change."""


def _reversed(changes: Mapping[str, tuple[Any, Any]], held: Mapping[str, Any]) -> Patch[Any]:
    for id, (before, after) in changes.items():
        if held.get(id) not in (after, before):
            raise _Overtaken(f"{(after or before).name} has changed since, so that is not undone.")
    return {id: before for id, (before, _) in changes.items()}


def _new_entry(creature: Creature) -> Entry:
    tidy = replace(creature, name=" ".join(creature.name.split()), source="")
    return Entry(new_id(), validated(tidy))


def _is_copy(entry: Entry, new: Entry) -> bool:
    """The same sheet, perhaps saved under a numbered name."""
    return entry.name.startswith(new.name) and entry.called(new.name).creature == new.creature


def _merging(shelf: Shelf[Any], items: Iterable[Any], duplicates: Duplicates, tally: Tally) -> Plan:
    return shelf, lambda held: merged(held, items, duplicates, tally)


def _require_free_name(held: Mapping[str, T], item: T) -> None:
    """A name that the item already had is always allowed."""
    name, old = fold(item.name), held.get(item.id)
    is_new = old is None or fold(old.name) != name
    if is_new and any(fold(each.name) == name for each in held.values()):
        raise TrackerError(f"The name “{item.name}” is taken. Choose another.")
