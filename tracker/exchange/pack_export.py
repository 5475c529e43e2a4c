"""A pack for someone else, with the pictures that it needs."""

from pathlib import Path

from msgspec.structs import replace

from tracker.model.creature import Creature
from tracker.model.library import Pack
from tracker.storage.formats.packs import PACK
from tracker.storage.pictures import packed_pictures, sheets_in
from tracker.workers import Parcel


def sheets_of(pack: Pack) -> list[Creature]:
    members = (each.creature for party in pack.parties for each in party.members)
    fighters = (sheet for each in pack.encounters for sheet in sheets_in(each.encounter))
    return [*(entry.creature for entry in pack.creatures), *members, *fighters]


def pack_for(path: Path, parcel: Parcel[Pack]) -> bytes:
    """What to write at `path`. A file there that holds anything unusual is copied aside first."""
    pack = parcel.opened()
    data = PACK.encode(replace(pack, pictures=packed_pictures(sheets_of(pack), {})))
    PACK.keep_original(path)
    return data
