"""Keeping parties. Someone who is in two parties is one person, and changes in both."""

from collections.abc import Callable, Iterable, Mapping

from msgspec.structs import replace

from tracker.errors import TrackerError
from tracker.model.base import find_named
from tracker.model.encounter import Combatant
from tracker.model.library import Character, Party
from tracker.model.validation import validated
from tracker.rules.party import between_fights
from tracker.storage.ids import new_id
from tracker.storage.library.merging import Names
from tracker.storage.library.shelf import Patch
from tracker.storage.library.store import Change, Library, Plan


def in_parties(library: Library) -> dict[str, Combatant]:
    parties = library.parties.items().values()
    return {each.member: each for party in parties for each in party.members}


def all_members(library: Library) -> dict[str, Combatant]:
    """Every character. Where a crash came between the two files' writes, the party's state wins."""
    on_roster = {id: each.state for id, each in library.characters.items().items()}
    return on_roster | in_parties(library)


def party_among(
    library: Library, present: Iterable[Combatant], preferred: str = ""
) -> Party | None:
    """That with the most members here."""
    ids = {each.member for each in present}

    def fit(party: Party) -> tuple[int, bool]:
        return sum(each.member in ids for each in party.members), party.id == preferred

    best = max(library.parties.items().values(), key=fit, default=None)
    return best if best and fit(best)[0] else None


def enrolling(library: Library, members: Iterable[Combatant]) -> Plan:
    """Put these states on the roster, where they outlast any party."""

    def plan(held: Mapping[str, Character]) -> Patch[Character]:
        return {
            each.member: replace(held.get(each.member) or Character(each.member, each), state=each)
            for each in members
        }

    return library.characters, plan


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

    def roster_plan(held: Mapping[str, Character]) -> Patch[Character]:
        known = in_parties(library)
        return {
            id: replace(held[id], state=known.get(id) or changed(held[id].state))
            for id in chosen & held.keys()
        }

    return library.change(name, (library.parties, plan), (library.characters, roster_plan))


def put_members(library: Library, name: str, members: Mapping[str, Combatant]) -> Change | None:
    """Those who have been deleted are left out."""
    return change_members(library, name, members, lambda old: members[old.member])


def select(library: Library, name: str, party: Party, ids: Iterable[str] | None) -> None:
    """Make a party of these characters, or delete it for None. Who leaves stays on the roster."""
    library.refresh()
    everyone, old = all_members(library), library.parties.items().get(party.id, party)
    members = tuple(everyone[id] for id in dict.fromkeys(ids or ()) if id in everyone)
    leaving = [each for each in old.members if each not in members]
    new = None if ids is None else validated(replace(old, members=members))
    library.change(name, enrolling(library, leaving), (library.parties, lambda _: {party.id: new}))


def dismiss(library: Library, party: Party, member: Combatant) -> None:
    held = library.parties.items().get(party.id, party)
    staying = [each.member for each in held.members if each.member != member.member]
    select(library, f"Remove {member.name} from {party.name}", party, staying)


def disband(library: Library, party: Party) -> None:
    select(library, f"Delete {party.name}", party, None)
