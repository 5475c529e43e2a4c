"""Pack files, of which the starter bestiary is one."""

from functools import cache

from tracker.bundled import RESOURCES
from tracker.model.library import Entry, Pack
from tracker.storage.formats.versioned import FileFormat

EXTENSION = ".encounterpack"
PACK = FileFormat("pack", Pack, lined="creatures")


@cache
def starter_bestiary() -> dict[str, Entry]:
    return {entry.id: entry for entry in PACK.read(RESOURCES / "bestiary.json")[0].creatures}
