"""Bringing a data folder from release 1 or 2 up to date. It can be cut off and run again."""

from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import Any

from msgspec.structs import replace

from tracker.errors import TrackerError
from tracker.model.library import Pack
from tracker.model.settings import Settings
from tracker.storage import versions
from tracker.storage.backup import old_data
from tracker.storage.backup.restoring import Restoring
from tracker.storage.fights.journal import Origin, Snapshot
from tracker.storage.fights.store import FightStore
from tracker.storage.folders import data_folder, files_in
from tracker.storage.formats.encounter_file import read_encounter
from tracker.storage.formats.settings_file import save_settings
from tracker.storage.formats.versioned import FileFormat
from tracker.storage.ids import derived_id
from tracker.storage.library.store import Library
from tracker.storage.pictures import unpack_pictures
from tracker.storage.reading import fingerprint, read_bytes
from tracker.storage.writing import remove, write_safely


def upgrade(settings: Settings) -> tuple[Settings, list[str]]:
    """The settings without what has moved out of them, and what the GM should be told."""
    library, warnings = Library(), list[str]()
    try:
        _keep_latest_copies(library)
        _move_records(library, settings, warnings)
        _list_recent_files(settings)
        _move_versions()
        moved = replace(settings, rulesets=(), party="", recent_files=())
        if settings.recent_files:
            moved = replace(moved, last_folder=str(Path(settings.recent_files[0]).parent))
        if moved != settings:
            save_settings(moved)
    except TrackerError as error:
        problem = "Some of your things could not be upgraded, and will be at the next start."
        return settings, [*warnings, f"{problem} {error}"]
    for name in ("library", "campaigns", "characters", "parties", "prepared"):
        remove(data_folder() / f".{name}.json.lock")
    remove(data_folder() / "fights.cache")
    return moved, warnings


def _keep_latest_copies(library: Library) -> None:
    for shelf in library.shelves:
        if (old := shelf.path.with_suffix(".backup")).exists():
            reason: versions.Reason = "replaced" if versions.latest_of(shelf.key) else "latest"
            versions.keep(shelf.key, read_bytes(old), reason, shelf.path.suffix, 0)
            remove(old)


def _read(format: FileFormat[Any], done: list[Path], warnings: list[str]) -> Any:
    """The file, or else its backup. If neither can be read, both stay where they are."""
    both = (data_folder() / f"{format.name}{suffix}" for suffix in (".json", ".backup"))
    paths = [path for path in both if path.exists()]
    for path in paths:
        try:
            stored, doubts = format.read(path)
        except TrackerError as error:
            warnings.append(str(error))
        else:
            done += paths
            warnings += [f"{path.name}: {each}" for each in doubts]
            warnings += ["Its backup was used instead."] if path != paths[0] else []
            return stored
    return format.kind()


def _move_records(library: Library, settings: Settings, warnings: list[str]) -> None:
    done: list[Path] = []
    formats: tuple[FileFormat[Any], ...] = (
        old_data.CHARACTERS,
        old_data.PARTIES,
        old_data.PREPARED,
    )
    roster, parties, prepared = map(partial(_read, done=done, warnings=warnings), formats)
    if not (done or settings.rulesets):
        return
    pack, campaigns = Pack(parties.parties, prepared.encounters), library.campaigns.items()
    old = old_data.from_old(pack, roster.characters, tuple(campaigns.values()), settings)
    if done:  # Campaigns have only gained, so they take the place of their old selves.
        library.change("", (library.campaigns, lambda _: {each.id: each for each in old.campaigns}))
    Restoring(replace(old, campaigns=()), library).run()
    for path in done:
        versions.keep_copy(path.with_suffix(".json"), read_bytes(path))
        remove(path)


def _list_recent_files(settings: Settings) -> None:
    """Release 1 kept no journal of a fight that was all in its own file."""
    store = FightStore()
    for file in map(Path, settings.recent_files):
        id = derived_id(str(file))
        if store.has(id) or store.with_file(file):
            continue
        try:
            fight, time = read_encounter(file).fight, file.stat().st_mtime
        except (TrackerError, OSError):
            continue
        unpack_pictures(fight.pictures)
        store.write(Snapshot(id, fight, Origin(str(file), fingerprint(file)), time))


def _move_versions() -> None:
    for folder in (data_folder() / "backups", data_folder() / "originals"):
        if not folder.is_dir():
            continue
        ids = {old_data.family_of(file): id for id, file in FightStore().files().items()}
        for path in files_in(folder):
            try:
                data = read_bytes(path)
            except TrackerError:
                continue
            name = old_data.version_name(folder.name, path.name, data, ids)
            write_safely(data_folder() / name, data)
            remove(path)
        with suppress(OSError):
            folder.rmdir()
