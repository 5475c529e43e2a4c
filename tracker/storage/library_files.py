"""The library's three files. They are apart so that ending a fight never reads the creatures."""

from collections.abc import Mapping
from pathlib import Path

from tracker.model.base import Name, Value
from tracker.model.library import Entry, Party, Prepared
from tracker.storage.packs import starter_bestiary
from tracker.storage.shelf import Shelf
from tracker.storage.versioned import FileFormat


class LibraryFile(Value, frozen=True):
    """What differs from the starter bestiary, so that a later release can add to that."""

    deleted_starters: tuple[Name, ...] = ()
    creatures: tuple[Entry, ...] = ()


class PartiesFile(Value, frozen=True):
    parties: tuple[Party, ...] = ()


class PreparedFile(Value, frozen=True):
    encounters: tuple[Prepared, ...] = ()


LIBRARY = FileFormat("library", LibraryFile, lined="creatures")
PARTIES = FileFormat("parties", PartiesFile)
PREPARED = FileFormat("prepared", PreparedFile)


def _with_starters(stored: LibraryFile) -> list[Entry]:
    gone = {*stored.deleted_starters, *(entry.id for entry in stored.creatures)}
    return [*stored.creatures, *(e for e in starter_bestiary().values() if e.id not in gone)]


def _without_starters(entries: Mapping[str, Entry]) -> LibraryFile:
    starters = starter_bestiary()
    return LibraryFile(
        tuple(id for id in starters if id not in entries),
        tuple(entry for entry in entries.values() if entry != starters.get(entry.id)),
    )


def creature_shelf(folder: Path) -> Shelf[Entry]:
    return Shelf(folder / "library.json", LIBRARY, _with_starters, _without_starters)


def party_shelf(folder: Path) -> Shelf[Party]:
    def pack(parties: Mapping[str, Party]) -> PartiesFile:
        return PartiesFile(tuple(parties.values()))

    return Shelf(folder / "parties.json", PARTIES, lambda stored: stored.parties, pack)


def encounter_shelf(folder: Path) -> Shelf[Prepared]:
    def pack(encounters: Mapping[str, Prepared]) -> PreparedFile:
        return PreparedFile(tuple(encounters.values()))

    return Shelf(folder / "prepared.json", PREPARED, lambda stored: stored.encounters, pack)
