"""All that is on this computer, gathered into one value."""

from collections.abc import Iterable, Mapping
from contextlib import suppress
from pathlib import Path

from msgspec import Struct
from msgspec.structs import replace

from tracker.errors import TrackerError
from tracker.model.library import Campaign, Character, Pack
from tracker.model.log import Fight
from tracker.model.settings import Settings
from tracker.rules.consistency import made_consistent
from tracker.storage.folders import data_folder
from tracker.storage.formats.encounter_file import read_encounter
from tracker.storage.formats.packs import starter_bestiary
from tracker.storage.ids import derived_id
from tracker.storage.library.store import Library
from tracker.storage.reading import fingerprint, read_bytes
from tracker.storage.recovery.copies import Recovery, files_in
from tracker.storage.recovery.journal import Journal, Origin, Snapshot

PICTURES, BACKUPS, ORIGINALS = FOLDERS = ("pictures", "backups", "originals")
"""Their files are never rewritten, so they travel as they are."""
PORTABLE = Origin(unsaved=True)
"""The GM's own file stays behind, so the recovery copy is all that there is."""


class UserData(Struct, frozen=True):
    time: float
    fights: tuple[Snapshot, ...]
    pack: Pack
    deleted_starters: tuple[str, ...]
    settings: Settings
    files: dict[str, dict[str, bytes]]
    """By folder, then by name."""
    characters: tuple[Character, ...] = ()
    campaigns: tuple[Campaign, ...] = ()


def fights_here(
    settings: Settings, current: Snapshot | None
) -> tuple[dict[str, Snapshot], list[Path]]:
    """The open and paused fights and the recent files; then the copies that cannot be read."""
    found, unreadable = {}, []
    for path in files_in(Recovery(data_folder()).folder):
        try:
            found[path.stem] = Journal(path).read()
        except TrackerError:
            unreadable.append(path)
    if current:
        found[current.id] = current
    # Version 1 kept no recovery copy of a fight that was all in its own file.
    for name in set(settings.recent_files) - {each.origin.file for each in found.values()}:
        with suppress(TrackerError, OSError):
            file, id = Path(name), derived_id(name)
            saved = Snapshot(id, read_encounter(file).fight, Origin(name), file.stat().st_mtime)
            found.setdefault(id, saved)
    real = (each for each in found.values() if each.origin.file or each.origin.unsaved)
    return {each.id: _portable(each) for each in real}, unreadable


def _portable(snapshot: Snapshot) -> Snapshot:
    encounter = made_consistent(snapshot.fight.encounter)
    name = encounter.name or Path(snapshot.origin.file).stem
    fight = Fight(replace(encounter, name=name), snapshot.fight.log, snapshot.fight.began_from)
    return replace(snapshot, fight=fight, origin=PORTABLE)


def plain_files(folder: str) -> list[Path]:
    paths = files_in(data_folder() / folder, "")
    return [path for path in paths if not path.name.startswith(".") and path.is_file()]


def gather(
    library: Library, settings: Settings, time: float, current: Snapshot | None = None
) -> tuple[UserData, list[str]]:
    """Also gives a warning for each file that could not be read."""
    library.refresh()
    fights, damaged = fights_here(settings, current)
    starters, creatures = starter_bestiary(), library.creatures.items()
    pack = Pack(
        tuple(library.parties.items().values()),
        tuple(library.encounters.items().values()),
        creatures=tuple(each for id, each in creatures.items() if each != starters.get(id)),
    )
    for shelf in library.all_shelves:
        if shelf.problem:
            damaged += [path for path in (shelf.path, shelf.backup) if path.exists()]
    warnings = [f"{path.name} could not be read, so it goes in as it is." for path in damaged]
    files = {name: _read({p.name: p for p in plain_files(name)}, warnings) for name in FOLDERS}
    files[ORIGINALS] |= _read(
        {f"{p.stem}-{fingerprint(p)}{p.suffix}": p for p in damaged}, warnings
    )
    deleted = tuple(id for id in starters if id not in creatures)
    characters, campaigns = library.characters.items(), library.campaigns.items()
    return UserData(
        time,
        _oldest_first(fights.values()),
        pack,
        deleted,
        settings,
        files,
        tuple(characters.values()),
        tuple(campaigns.values()),
    ), warnings


def _oldest_first(fights: Iterable[Snapshot]) -> tuple[Snapshot, ...]:
    return tuple(sorted(fights, key=lambda each: (each.time, each.id)))


def _read(paths: Mapping[str, Path], warnings: list[str]) -> dict[str, bytes]:
    files = {}
    for name, path in paths.items():
        try:
            files[name] = read_bytes(path)
        except TrackerError as error:
            warnings.append(f"Left out: {error}")
    return files
