"""The backup file: a zip of files in the program's usual formats, and a list of them."""

import re
import zlib
from io import BytesIO
from pathlib import Path
from typing import Annotated
from zipfile import ZIP_DEFLATED, BadZipFile, ZipFile, ZipInfo

from msgspec import Meta
from msgspec.structs import asdict

from tracker.errors import TrackerError
from tracker.limits import MAX_FILE_BYTES
from tracker.model.base import Name, Value
from tracker.storage.everything.user_data import FOLDERS, PORTABLE, UserData
from tracker.storage.formats.encounter_file import ENCOUNTER, EncounterFile, decode_encounter
from tracker.storage.formats.packs import PACK
from tracker.storage.formats.settings_file import SETTINGS
from tracker.storage.formats.versioned import FileFormat, NewerVersion
from tracker.storage.library.files import CAMPAIGNS, CHARACTERS, CampaignsFile, CharactersFile
from tracker.storage.reading import TOO_LARGE
from tracker.storage.recovery.journal import Snapshot
from tracker.storage.writing import write_safely
from tracker.workers import reported

EXTENSION = ".encounterbackup"
MAX_UNPACKED_BYTES = 1_000_000_000
_TOO_MUCH = f"holds more than the limit of {MAX_UNPACKED_BYTES // 1_000_000:,} MB"
_CONTENTS, _LIBRARY, _SETTINGS = "contents.json", "library.encounterpack", "settings.json"
_CHARACTERS, _CAMPAIGNS = "characters.json", "campaigns.json"
_UNFIT = re.compile(r'[\\/:*?"<>|\x00-\x1f\ud800-\udfff]|^\.|^$')
"""What some system refuses in a file's name, or would take for a path."""
_Milliseconds = Annotated[int, Meta(ge=0, le=10**13)]


class Contents(Value, frozen=True):
    made: _Milliseconds = 0
    fights: dict[Name, _Milliseconds] = {}
    """By id, when each was last played."""
    deleted_starters: tuple[Name, ...] = ()


CONTENTS = FileFormat("backup", Contents)


def _fight_name(id: str) -> str:
    return f"fights/{id}.encounter"


def _fit(name: str) -> str:
    return _UNFIT.sub("_", name)


def _stamp(seconds: float) -> int:
    return max(0, round(seconds * 1000))


def write_backup(path: Path, everything: UserData) -> None:
    write_safely(path, encode_backup(everything))


def encode_backup(everything: UserData) -> bytes:
    played = {_fit(each.id): _stamp(each.time) for each in everything.fights}
    contents = Contents(_stamp(everything.time), played, everything.deleted_starters)
    members = {
        _CONTENTS: CONTENTS.encode(contents),
        _LIBRARY: PACK.encode(everything.pack),
        _SETTINGS: SETTINGS.encode(everything.settings),
        _CHARACTERS: CHARACTERS.encode(CharactersFile(everything.characters)),
        _CAMPAIGNS: CAMPAIGNS.encode(CampaignsFile(everything.campaigns)),
    }
    for each in reported(everything.fights):
        fight = each.fight
        stored = EncounterFile(
            **asdict(fight.encounter), began_from=fight.began_from, log=fight.log
        )
        members[_fight_name(_fit(each.id))] = ENCOUNTER.encode(stored)
    for folder, files in everything.files.items():
        members |= {f"{folder}/{_fit(name)}": data for name, data in files.items()}
    if sum(map(len, members.values())) > MAX_UNPACKED_BYTES:
        raise TrackerError(f"The backup {_TOO_MUCH}. Move some files out of “originals”.")
    packed = BytesIO()
    with ZipFile(packed, "w") as archive:
        for name, data in members.items():
            # With no date of its own, since zip refuses that of a clock which has been reset.
            archive.writestr(ZipInfo(name), data, ZIP_DEFLATED, 1)
    return packed.getvalue()


def read_backup(path: Path) -> tuple[UserData, list[str]]:
    """All of it is read and checked here, so a damaged backup restores nothing."""
    try:
        return _decoded(_members(path))
    except NewerVersion as error:
        raise NewerVersion(f"{path.name}: {error}") from None
    except TrackerError as error:
        raise TrackerError(f"{path.name} cannot be restored. {error}") from None


def _members(path: Path) -> dict[str, bytes]:
    try:
        if not path.is_file():
            raise TrackerError("It does not exist, or is not a file.")
        with ZipFile(path) as archive:
            listed = [each for each in archive.infolist() if not each.is_dir()]
            if sum(each.file_size for each in listed) > MAX_UNPACKED_BYTES:
                raise TrackerError(f"It {_TOO_MUCH}.")
            if any(each.file_size > MAX_FILE_BYTES for each in listed):
                raise TrackerError(f"A file in it {TOO_LARGE}.")
            members = {}
            for each in listed:
                with archive.open(each) as member:
                    members[each.filename] = member.read(each.file_size + 1)
            return members
    except OSError as error:
        raise TrackerError(f"It cannot be read: {error.strerror or error}.") from None
    except (BadZipFile, zlib.error, EOFError, RuntimeError, ValueError):
        raise TrackerError("It is damaged or cut off, or is not a backup of everything.") from None


def _decoded(members: dict[str, bytes]) -> tuple[UserData, list[str]]:
    def take(name: str) -> bytes:
        if name not in members:
            raise TrackerError(f"It lacks {name}, so it is not a whole backup of everything.")
        return members.pop(name)

    contents, of_contents = CONTENTS.decode(take(_CONTENTS))
    pack, of_pack = PACK.decode(take(_LIBRARY))
    settings, of_settings = SETTINGS.decode(take(_SETTINGS))
    roster, of_roster = CHARACTERS.decode(take(_CHARACTERS))
    filed, of_filed = CAMPAIGNS.decode(take(_CAMPAIGNS))
    fights, warnings = [], [*of_contents, *of_pack, *of_settings, *of_roster, *of_filed]
    for id, played in reported(list(contents.fights.items())):
        loaded = decode_encounter(take(_fight_name(id)))
        fights.append(Snapshot(_fit(id), loaded.fight, PORTABLE, played / 1000))
        warnings += loaded.warnings
    files: dict[str, dict[str, bytes]] = {folder: {} for folder in FOLDERS}
    for whole, data in members.items():
        folder, _, name = whole.partition("/")
        if folder in files and name == _fit(name):
            files[folder][name] = data
        else:
            warnings.append(f"{whole} is no part of a backup, and is left out.")
    made, deleted = contents.made / 1000, contents.deleted_starters
    return UserData(
        made, tuple(fights), pack, deleted, settings, files, roster.characters, filed.campaigns
    ), warnings
