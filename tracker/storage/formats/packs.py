"""Pack files, of which the starter bestiary is one."""

from functools import cache

import msgspec

from tracker.bundled import RESOURCES
from tracker.model.library import Entry, Pack
from tracker.storage.formats.versioned import FileFormat

EXTENSION = ".encounterpack"
PACK = FileFormat("pack", Pack, lined="creatures")


@cache
def starter_bestiary() -> dict[str, Entry]:
    # It is our own file, so it can skip the slower, tolerant reader.
    data = (RESOURCES / "bestiary.json").read_bytes()
    fields = {"creatures": msgspec.json.decode(data)["creatures"]}
    return {entry.id: entry for entry in msgspec.convert(fields, Pack).creatures}
