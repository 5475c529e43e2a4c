"""The library's files. They are apart so that ending a fight never reads the creatures."""

from collections.abc import Mapping
from pathlib import Path

from msgspec.structs import replace

from tracker.model.base import Name, Value
from tracker.model.encounter import UNHURT, Combatant
from tracker.model.library import Campaign, Character, Entry, Party, Prepared
from tracker.model.ruleset import USUAL_RULES
from tracker.rules.consistency import fitted_to_sheet
from tracker.rules.party import between_fights
from tracker.storage.formats.packs import starter_bestiary
from tracker.storage.formats.versioned import FileFormat
from tracker.storage.library.shelf import Shelf


class LibraryFile(Value, frozen=True):
    """What differs from the starter bestiary, so that a later release can add to that."""

    deleted_starters: tuple[Name, ...] = ()
    creatures: tuple[Entry, ...] = ()


class PartiesFile(Value, frozen=True):
    parties: tuple[Party, ...] = ()


class PreparedFile(Value, frozen=True):
    encounters: tuple[Prepared, ...] = ()


class CharactersFile(Value, frozen=True):
    characters: tuple[Character, ...] = ()


class CampaignsFile(Value, frozen=True):
    campaigns: tuple[Campaign, ...] = ()


LIBRARY = FileFormat("library", LibraryFile, lined="creatures")
PARTIES = FileFormat("parties", PartiesFile)
PREPARED = FileFormat("prepared", PreparedFile)
CHARACTERS = FileFormat("characters", CharactersFile)
CAMPAIGNS = FileFormat("campaigns", CampaignsFile)


def _with_starters(stored: LibraryFile) -> list[Entry]:
    gone = {*stored.deleted_starters, *(entry.id for entry in stored.creatures)}
    return [*stored.creatures, *(e for e in starter_bestiary().values() if e.id not in gone)]


def _without_starters(entries: Mapping[str, Entry]) -> LibraryFile:
    starters = starter_bestiary()
    return LibraryFile(
        tuple(id for id in starters if id not in entries),
        tuple(entry for entry in entries.values() if entry != starters.get(entry.id)),
    )


def sound_party(party: Party) -> Party:
    """A typed file may give its members no ids and no HP."""
    members: dict[str, Combatant] = {}
    for place, each in enumerate(party.members):
        is_usable = each.member and each.member not in members
        id = each.member if is_usable else f"{party.id[:100]}-{place}"
        members[id] = between_fights(_fitted(replace(each, member=id)))
    return replace(party, members=tuple(members.values()))


def creature_shelf(folder: Path) -> Shelf[Entry]:
    return Shelf(folder / "library.json", LIBRARY, _with_starters, _without_starters)


def party_shelf(folder: Path) -> Shelf[Party]:
    return Shelf(folder / "parties.json", PARTIES, lambda stored: map(sound_party, stored.parties))


def encounter_shelf(folder: Path) -> Shelf[Prepared]:
    return Shelf(folder / "prepared.json", PREPARED, lambda stored: stored.encounters)


def sound_character(character: Character) -> Character:
    state = between_fights(_fitted(replace(character.state, member=character.id)))
    return replace(character, state=state)


def character_shelf(folder: Path) -> Shelf[Character]:
    path = folder / "characters.json"
    return Shelf(path, CHARACTERS, lambda stored: map(sound_character, stored.characters))


def campaign_shelf(folder: Path) -> Shelf[Campaign]:
    return Shelf(folder / "campaigns.json", CAMPAIGNS, lambda stored: stored.campaigns)


def _fitted(member: Combatant) -> Combatant:
    """HP that is given stands until a fight's rules say what the maximum is."""
    fitted = fitted_to_sheet(member, USUAL_RULES)
    return fitted if member.hp == UNHURT else replace(fitted, hp=member.hp)
