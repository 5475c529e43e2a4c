"""What restoring a backup would do here, and doing it.

It only adds, so one that a crash or a full disk cuts short is finished by restoring again.
"""

from collections import Counter
from collections.abc import Mapping, Sequence
from contextlib import suppress

from msgspec.structs import replace

from tracker.errors import TrackerError
from tracker.model.library import Campaign, Character, Entry, Party, Prepared
from tracker.model.settings import Settings, SettingsChanges
from tracker.storage.everything.merging import (
    Arrival,
    Fate,
    member_ids,
    merged_campaigns,
    merged_fights,
    merged_items,
    merged_rulesets,
    new_ids,
)
from tracker.storage.everything.user_data import (
    BACKUPS,
    FOLDERS,
    ORIGINALS,
    PICTURES,
    UserData,
    fights_here,
    plain_files,
)
from tracker.storage.folders import config_folder, data_folder
from tracker.storage.formats.packs import starter_bestiary
from tracker.storage.formats.settings_file import SETTINGS
from tracker.storage.library.files import sound_character, sound_party
from tracker.storage.library.parties import all_members
from tracker.storage.library.shelf import Patch, T
from tracker.storage.library.store import Library
from tracker.storage.recovery import backups
from tracker.storage.recovery.copies import Recovery, files_in
from tracker.storage.recovery.journal import Snapshot
from tracker.storage.writing import keep_copy, write_safely
from tracker.workers import reported

_FILES = {PICTURES: "Pictures", BACKUPS: "Earlier versions", ORIGINALS: "Originals of files"}


class Restoring:
    """Making one changes nothing. Make another for `run` if anything may have changed since."""

    def __init__(
        self,
        backup: UserData,
        library: Library,
        settings: Settings,
        current: Snapshot | None = None,
    ) -> None:
        self._backup, self._library = backup, library
        self._recovery = Recovery(data_folder())
        library.refresh()
        here = fights_here(settings, current)[0]
        taken = dict.fromkeys(path.stem for path in files_in(self._recovery.folder))
        self.fights, of_fights = merged_fights(taken | here, backup.fights)
        of_rulesets = merged_rulesets(settings.rulesets, backup.settings.rulesets)[1]
        self.arrivals: dict[str, list[Arrival]] = {"Fights": of_fights}
        """By kind, what becomes of each thing in the backup."""
        self._ids = new_ids((f.id for f in backup.fights), of_fights, (f.id for f in self.fights))
        self._their_parties = list(map(sound_party, backup.pack.parties))
        self._their_roster = list(map(sound_character, backup.characters))
        self._here = all_members(library)
        self._theirs = {each.id: each.state for each in self._their_roster} | {
            each.member: each for party in self._their_parties for each in party.members
        }
        self._members = member_ids(self._here, self._theirs.values())
        self.arrivals["Characters"] = list(map(self._arrival, self._theirs))
        self._parties(library.parties.items())
        self._creatures(library.creatures.items())
        self._encounters(library.encounters.items())
        self._campaigns(library.campaigns.items())
        for shelf in library.all_shelves:
            if shelf.problem:
                raise TrackerError(f"Your library must be put right first. {shelf.problem}")
        self.arrivals["Rulesets"] = of_rulesets
        self.files = {_FILES[folder]: self._file_arrivals(folder) for folder in FOLDERS}
        """The same for those whose names would tell the GM nothing."""
        self.is_fresh = not here and not any(shelf.path.exists() for shelf in library.all_shelves)
        """Whether the GM has nothing of their own here yet."""

    def run(self) -> None:
        """All but the settings, which are for whoever holds them: see `restored_settings`."""
        library = self._library
        for folder in FOLDERS:
            for each in self.files[_FILES[folder]]:
                if each.fate == "new":
                    data = self._backup.files[folder][each.name]
                    write_safely(data_folder() / folder / each.name, data)
        library.change(
            "",
            (library.creatures, self._creatures),
            (library.campaigns, self._campaigns),
            (library.characters, self._characters),
            (library.parties, self._parties),
            (library.encounters, self._encounters),
        )
        for fight in reported(self.fights):
            self._recovery.journal(fight.id).write(fight)

    def _creatures(self, held: Mapping[str, Entry]) -> Patch[Entry]:
        """A starter that is as it came is nobody's work, so it makes way for the GM's version."""
        edited = {each.id for each in self._backup.pack.creatures}
        is_untouched = not self._library.creatures.path.exists()
        leaving = edited.union(self._backup.deleted_starters if is_untouched else ())
        gone = {
            id for id, each in starter_bestiary().items() if id in leaving and held.get(id) == each
        }
        staying = {id: each for id, each in held.items() if id not in gone}
        patch, self.arrivals["Creatures"] = merged_items(staying, self._backup.pack.creatures)
        return {**dict.fromkeys(gone), **patch}

    def _arrival(self, id: str) -> Arrival:
        own = self._members[id]
        fate: Fate = "here" if own in self._here else "new" if own == id else "beside"
        return Arrival(self._theirs[id].name, fate)

    def _characters(self, held: Mapping[str, Character]) -> Patch[Character]:
        return {
            id: replace(each, id=id, state=replace(self._theirs[each.id], member=id))
            for each in self._their_roster
            if (id := self._members[each.id]) not in held
        }

    def _parties(self, held: Mapping[str, Party]) -> Patch[Party]:
        parties = [
            replace(p, members=tuple(replace(m, member=self._members[m.member]) for m in p.members))
            for p in self._their_parties
        ]
        return self._merged("Parties", held, parties)

    def _encounters(self, held: Mapping[str, Prepared]) -> Patch[Prepared]:
        return self._merged("Prepared encounters", held, self._backup.pack.encounters)

    def _merged(self, kind: str, held: Mapping[str, T], items: Sequence[T]) -> Patch[T]:
        patch, self.arrivals[kind] = merged_items(held, items)
        self._ids |= new_ids((each.id for each in items), self.arrivals[kind], patch)
        return patch

    def _campaigns(self, held: Mapping[str, Campaign]) -> Patch[Campaign]:
        patch, self.arrivals["Campaigns"] = merged_campaigns(
            held, self._backup.campaigns, self._ids
        )
        return patch

    def _file_arrivals(self, folder: str) -> list[Arrival]:
        here = {path.name for path in plain_files(folder)}
        files = self._backup.files[folder]
        new = {name: len(data) for name, data in files.items() if name not in here}
        fitting = _versions_that_fit(new) if folder == BACKUPS else new.keys()
        return [
            Arrival(name, "here" if name in here else "new" if name in fitting else "no_room")
            for name in files
        ]


def restored_settings(mine: Settings, theirs: Settings, preferences: bool) -> SettingsChanges:
    rulesets = merged_rulesets(mine.rulesets, theirs.rulesets)[0]
    if not preferences:
        return {"rulesets": rulesets}
    if mine.ruleset not in (None, theirs.ruleset):
        keep_copy(config_folder() / "settings.json", SETTINGS.encode(mine))
    # Recent files and the window's shape belong to the other computer.
    return {
        "rulesets": rulesets,
        "ruleset": theirs.ruleset or mine.ruleset,
        "party": theirs.party or mine.party,
        "recent_commands": mine.recent_commands or theirs.recent_commands,
        "theme": theirs.theme,
        "zoom": theirs.zoom,
        "dice_modes": theirs.dice_modes,
        "players_see_defence": theirs.players_see_defence,
        "post_flavour": theirs.post_flavour,
    }


def _versions_that_fit(sizes: Mapping[str, int]) -> set[str]:
    """The latest for which there is room: past a limit, those that are here would be dropped."""
    here, fitting = plain_files(BACKUPS), set()
    total, families = 0, Counter(map(backups.family_of, here))
    for path in here:
        with suppress(OSError):
            total += path.stat().st_size
    for name in sorted(sizes, reverse=True):
        family = backups.family_of(data_folder() / name)
        if (
            families.total() < backups.MAX_BACKUPS
            and families[family] < backups.MAX_OF_ONE_ENCOUNTER
            and total + sizes[name] <= backups.MAX_BYTES
        ):
            families[family] += 1
            total += sizes[name]
            fitting.add(name)
    return fitting
