"""The library's files. They are apart so that playing a fight never reads the creatures."""

from collections.abc import Mapping
from pathlib import Path

from msgspec.structs import replace

from tracker.model.base import Name, Serial, Value
from tracker.model.character import Character
from tracker.model.library import Campaign, Entry, NamedRules
from tracker.storage.formats.packs import starter_bestiary
from tracker.storage.formats.versioned import FileFormat
from tracker.storage.library.shelf import Shelf


class LibraryFile(Value, frozen=True):
    """What differs from the starter bestiary, so that a later release can add to that."""

    deleted_starters: tuple[Name, ...] = ()
    creatures: tuple[Entry, ...] = ()
    saved: Serial = 0


class CampaignsFile(Value, frozen=True):
    campaigns: tuple[Campaign, ...] = ()
    saved: Serial = 0


class RulesetsFile(Value, frozen=True):
    rulesets: tuple[NamedRules, ...] = ()
    saved: Serial = 0


LIBRARY = FileFormat("library", LibraryFile, lined="creatures")
CAMPAIGNS = FileFormat("campaigns", CampaignsFile)
RULESETS = FileFormat("rulesets", RulesetsFile)
CHARACTER = FileFormat("character", Character, lined="history")


class CreatureShelf(Shelf[Entry]):
    def __init__(self, folder: Path) -> None:
        super().__init__(folder, LIBRARY, "creatures")

    def _unpack(self, stored: LibraryFile) -> list[Entry]:
        gone = {*stored.deleted_starters, *(entry.id for entry in stored.creatures)}
        return [*stored.creatures, *(e for e in starter_bestiary().values() if e.id not in gone)]

    def _pack(self, items: Mapping[str, Entry]) -> LibraryFile:
        starters = starter_bestiary()
        return LibraryFile(
            tuple(id for id in starters if id not in items),
            tuple(entry for entry in items.values() if entry != starters.get(entry.id)),
        )


class CampaignShelf(Shelf[Campaign]):
    def __init__(self, folder: Path) -> None:
        super().__init__(folder, CAMPAIGNS, "campaigns")

    def essence(self, item: Campaign) -> Campaign:
        return replace(item, order="live", fights=(), archived=())

    def brought_up_to_date(self, item: Campaign, then: Campaign, now: Campaign) -> Campaign:
        newer = (id for id in now.fights if id not in then.fights and id not in item.fights)
        return replace(item, fights=(*item.fights, *newer))
