"""What the party's actions do. Each raises TrackerError if it cannot."""

from collections.abc import Callable, Sequence

from PySide6.QtWidgets import QWidget

from tracker.commands.library import bring_party, enlist
from tracker.errors import TrackerError
from tracker.model.encounter import Combatant
from tracker.model.library import Party
from tracker.model.ruleset import Ruleset
from tracker.storage.library.campaigns import Filing
from tracker.storage.library.parties import change_members, disband, join, party_among
from tracker.ui.session.library import SharedLibrary
from tracker.ui.widgets.naming import ask_name
from tracker.ui.widgets.text import shortened

Care = Callable[[Combatant, Ruleset], Combatant]


def _party_in_encounter(shared: SharedLibrary) -> Party | None:
    controller = shared.controller
    return party_among(shared.store, controller.encounter.combatants, controller.settings.party)


def current_party(shared: SharedLibrary) -> Party:
    """The one that the GM chose; else the one in the encounter; else the newest."""
    parties = shared.store.parties.items()
    if not parties:
        raise shared.store.parties.problem or TrackerError(
            "There is no saved party yet. Add the player characters, then use Save the party."
        )
    newest = next(reversed(list(parties.values())))
    return parties.get(shared.controller.settings.party) or _party_in_encounter(shared) or newest


def add_party(shared: SharedLibrary) -> None:
    party = current_party(shared)
    before = shared.controller.encounter
    shared.controller.run_or_raise(bring_party(party.name, party.members))
    if shared.controller.encounter is before and not shared.controller.prompt:
        shared.controller.say(f"{party.name} is here already.")


def save_party(shared: SharedLibrary, as_new: bool = False) -> None:
    """The party's side of the encounter becomes a party, or updates the one that it is."""
    shared.controller.about_to_leave.emit()
    side = [each for each in shared.controller.encounter.combatants if each.side == "party"]
    _join(shared, None if as_new else _party_in_encounter(shared), side)


def rename_party(shared: SharedLibrary, parent: QWidget, party: Party) -> None:
    def rename(name: str) -> None:
        change, store = f"Rename {party.name} to {name}", shared.store
        store.update(change, store.parties, party.id, lambda old: old.called(name))
        shared.announce()

    ask_name(parent, f"Rename {shortened(party.name)}", party.name, rename)


def delete_party(shared: SharedLibrary, party: Party) -> None:
    disband(shared.store, party)
    shared.announce(f"Deleted {party.name}. Its characters stay on the roster.")


def recruit(shared: SharedLibrary) -> None:
    _join(shared, current_party(shared), shared.controller.chosen())


def _join(shared: SharedLibrary, party: Party | None, combatants: Sequence[Combatant]) -> None:
    party, member_ids = join(shared.store, party.id if party else None, combatants)
    shared.controller.change_settings(party=party.id)
    shared.controller.apply(enlist(member_ids))
    shared.changed.emit()
    shared.announce(f"Saved {party.name}. It is kept up to date from now on.")


def tend(
    shared: SharedLibrary,
    verb: str,
    care: Care,
    member: Combatant | None = None,
) -> None:
    """Rest or treat one member, or the whole party."""
    party = current_party(shared)
    ids = {each.member for each in ([member] if member else party.members)}
    tend_these(shared, verb, (member or party).name, ids, care)


def require_out_of_combat(shared: SharedLibrary, name: str, ids: set[str]) -> None:
    encounter = shared.controller.encounter
    if encounter.round and any(each.member in ids for each in encounter.combatants):
        raise TrackerError(f"{name} is in a fight. End the combat first.")


def rules_of(shared: SharedLibrary, member: str) -> Ruleset:
    """Those of its campaign, or else of the open fight."""
    parties = shared.store.parties.items().values()
    within = {party.id for party in parties if any(m.member == member for m in party.members)}
    own = (each.rules for each in Filing(shared.store).campaigns if each.party in within)
    return next(filter(None, own), shared.controller.encounter.rules)


def tend_these(
    shared: SharedLibrary,
    verb: str,
    name: str,
    ids: set[str],
    care: Care,
) -> None:
    require_out_of_combat(shared, name, ids)
    rules = {id: rules_of(shared, id) for id in ids}
    if change_members(shared.store, f"{verb} {name}", ids, lambda m: care(m, rules[m.member])):
        shared.announce()
    else:
        shared.controller.say(f"{name} has no need of that.")
