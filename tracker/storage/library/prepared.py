"""Prepared fights. A run is a copy, so nothing that happens in it reaches the original."""

from collections.abc import Mapping, Sequence

from msgspec.structs import replace

from tracker.commands.draft import Command
from tracker.commands.library import bring_party, update_members
from tracker.commands.roster import remove
from tracker.document import Document
from tracker.errors import TrackerError
from tracker.model.base import find_named
from tracker.model.encounter import Combatant, DiceState
from tracker.model.library import Party, Prepared
from tracker.model.log import Fight
from tracker.rules.consistency import made_consistent
from tracker.rules.party import members_among
from tracker.rules.preparation import line_up, unplayed
from tracker.storage.ids import new_id
from tracker.storage.library.campaigns import Filing, by_hand, natural
from tracker.storage.library.merging import Names
from tracker.storage.library.parties import all_members
from tracker.storage.library.shelf import Patch
from tracker.storage.library.store import Library

_LONGEST_MADE_UP_NAME = 60


def prepare(library: Library, fight: Fight, over: Prepared | None = None) -> Prepared:
    """Keep a fight ready to run, in the place of `over` if given. A taken name gets a number."""
    encounter, id = unplayed(fight), over.id if over else new_id()
    if not encounter.combatants:
        raise TrackerError("The encounter is empty. Add some creatures first.")
    foes = [each for each in encounter.combatants if each.side != "party"]
    wanted = encounter.name or line_up(foes or encounter.combatants)[:_LONGEST_MADE_UP_NAME]

    def plan(held: Mapping[str, Prepared]) -> Patch[Prepared]:
        if old := held.get(id):
            notes = encounter.notes or old.encounter.notes
            return {id: replace(old, encounter=replace(encounter, name=old.name, notes=notes))}
        name = Names(each.name for each in held.values()).take(wanted)
        return {id: Prepared(id, encounter).called(name)}

    name = f"Update {over.name}" if over else f"Prepare {wanted}"
    library.change(name, (library.encounters, plan))
    return library.encounters.items()[id]


def namesake(library: Library, fight: Fight) -> Prepared | None:
    return find_named(library.encounters.items().values(), fight.encounter.name)


def fight_from(library: Library, prepared: Prepared, party: Party | None = None) -> Fight:
    """With its party members as they are now; or with `party` in the place of its own."""
    if party:
        return _fight(prepared, party.members)
    return _played(prepared, update_members(list(all_members(library).values())))


def fight_as_last_run(prepared: Prepared) -> Fight:
    """With the party as it went in last time."""
    return _fight(prepared, prepared.entered) if prepared.entered else _played(prepared)


def record_run(library: Library, prepared: Prepared, fight: Fight, party: Party | None) -> None:
    entered = tuple(members_among(fight.encounter.combatants).values())

    def counted(old: Prepared) -> Prepared:
        return replace(old, runs=old.runs + 1, entered=entered, party=party.id if party else "")

    library.update("", library.encounters, prepared.id, counted)


def _fight(prepared: Prepared, members: Sequence[Combatant]) -> Fight:
    """Allies stay, but player characters and members of other parties make way."""
    ids = {each.member for each in members}
    others = [
        each.id
        for each in made_consistent(prepared.encounter).combatants
        if each.side == "party" and (each.member or each.creature.player) and each.member not in ids
    ]
    leaving = [remove(others)] if others else []
    return _played(prepared, *leaving, bring_party("The party", members))


def _played(prepared: Prepared, *commands: Command) -> Fight:
    document = Document(Fight(made_consistent(prepared.encounter)))
    for each in commands:
        document.run(each)
    return Fight(replace(document.encounter, dice=DiceState()))


def next_to_run(library: Library, after: str = "") -> Prepared | None:
    """The first, as they are shown, that has not been run in the campaign of the fight `after`."""
    filing = Filing(library)
    campaign = filing.campaign_of(after)
    waiting = [
        each
        for id, each in library.encounters.items().items()
        if not each.runs and id not in filing.archived and filing.campaign_of(id) is campaign
    ]
    waiting.sort(key=lambda each: natural(each.name))
    return next(iter(by_hand(campaign, waiting) if campaign.order == "hand" else waiting), None)
