"""Keeping parties. Someone who is in two parties is one person, and changes in both."""

from collections.abc import Callable, Iterable, Mapping

from msgspec.structs import replace

from tracker.errors import TrackerError
from tracker.model.base import find_named
from tracker.model.encounter import Combatant
from tracker.model.library import Party
from tracker.rules.party import between_fights
from tracker.storage.ids import new_id
from tracker.storage.library.merging import Names
from tracker.storage.library.shelf import Patch
from tracker.storage.library.store import Change, Library


def all_members(library: Library) -> dict[str, Combatant]:
    parties = library.parties.items().values()
    return {each.member: each for party in parties for each in party.members}


def join(
    library: Library, id: str | None, combatants: Iterable[Combatant]
) -> tuple[Party, dict[int, str]]:
    """Put combatants in a party, or in a new one. Also gives each combatant's member id.

    One who has a member's name takes that member's place.
    """
    party_id, joining = id or new_id(), list(combatants)
    member_ids: dict[int, str] = {}
    if not joining:
        raise TrackerError("Put someone on the party's side of the encounter first.")

    def plan(held: Mapping[str, Party]) -> Patch[Party]:
        name = Names(each.name for each in held.values()).take("The party")
        party = held.get(party_id) or Party(party_id, name)
        members = {each.member: each for each in party.members}
        for each in joining:
            known = members.get(each.member) or find_named(party.members, each.name) or each
            member = member_ids[each.id] = known.member or new_id()
            members[member] = between_fights(replace(each, member=member))
        return {party_id: replace(party, members=tuple(members.values()))}

    library.change("Save the party", (library.parties, plan))
    return library.parties.items()[party_id], member_ids


def change_members(
    library: Library, name: str, ids: Iterable[str], changed: Callable[[Combatant], Combatant]
) -> Change | None:
    """Without a `name`, it is no undo step of the library's."""
    chosen = set(ids)

    def updated(party: Party) -> Party:
        members = (changed(each) if each.member in chosen else each for each in party.members)
        return replace(party, members=tuple(members))

    def plan(held: Mapping[str, Party]) -> Patch[Party]:
        return {id: updated(party) for id, party in held.items()}

    return library.change(name, (library.parties, plan))


def put_members(library: Library, name: str, members: Mapping[str, Combatant]) -> Change | None:
    """Those who are no longer in any party are left out."""
    return change_members(library, name, members, lambda old: members[old.member])


def dismiss(library: Library, party: Party, member: Combatant) -> None:
    def without(party: Party) -> Party:
        return replace(party, members=tuple(m for m in party.members if m.member != member.member))

    library.update(f"Remove {member.name} from {party.name}", library.parties, party.id, without)
