"""Some fights, or one campaign, as a backup of their own."""

from collections.abc import Set

from msgspec.structs import replace

from tracker.model.library import Campaign, Character, Pack
from tracker.model.settings import Settings
from tracker.storage.everything.user_data import FOLDERS, PICTURES, UserData
from tracker.storage.pictures import sheets_in


def part_of(everything: UserData, ids: Set[str], campaign: Campaign | None) -> UserData:
    """With their characters and pictures, and nothing else of the GM's."""
    fights = tuple(each for each in everything.fights if each.id in ids)
    prepared = tuple(each for each in everything.pack.encounters if each.id in ids)
    encounters = [*(each.fight.encounter for each in fights), *(p.encounter for p in prepared)]
    parties = tuple(p for p in everything.pack.parties if campaign and p.id == campaign.party)
    wanted = {c.member for each in encounters for c in each.combatants}
    wanted |= {each.member for party in parties for each in party.members}
    roster = {each.id: each for each in everything.characters}
    for each in (member for party in everything.pack.parties for member in party.members):
        roster[each.member] = replace(
            roster.get(each.member) or Character(each.member, each), state=each
        )
    characters = tuple(each for id, each in roster.items() if id in wanted)
    sheets = [
        *(s for e in encounters for s in sheets_in(e)),
        *(c.state.creature for c in characters),
    ]
    digests = {each.portrait.picture for each in sheets}
    files: dict[str, dict[str, bytes]] = {folder: {} for folder in FOLDERS}
    pictures = everything.files[PICTURES].items()
    files[PICTURES] = {name: data for name, data in pictures if name in digests}
    campaigns = (campaign,) if campaign else ()
    pack = Pack(parties, prepared)
    return UserData(everything.time, fights, pack, (), Settings(), files, characters, campaigns)
