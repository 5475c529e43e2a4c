"""Bringing characters into a fight, and making new ones of those who join it."""

from collections.abc import Callable, Sequence

from tracker.commands.draft import Command, Draft, command, listed
from tracker.commands.roster import add_combatants
from tracker.errors import TrackerError
from tracker.limits import MAX_ITEMS
from tracker.model.base import find_named, fold
from tracker.model.changes import CatchesUp, Enlists, Sets
from tracker.model.character import Character
from tracker.model.difference import own_fields
from tracker.model.encounter import Combatant, Encounter
from tracker.model.step_name import StepName, named
from tracker.players.secret_names import own_secrets, secrets_carried
from tracker.rules.character_changes import changes_between
from tracker.rules.character_history import hp_formulas_of, state_under
from tracker.rules.consistency import renamed
from tracker.rules.history import summoned_in
from tracker.rules.naming import split_number
from tracker.rules.party import between_fights, in_state_of
from tracker.stamps import new_stamp


def everyone_in(encounter: Encounter) -> list[Combatant]:
    """With those who wait."""
    return [*encounter.combatants, *(c for wave in encounter.waves for c in wave.combatants)]


@command
def bring(draft: Draft, name: str, characters: Sequence[Character]) -> StepName:
    """Nobody joins twice: an ally with a character's name is taken to be that character."""
    if not characters:
        raise TrackerError(f"{name} has no members.")
    here, missing = {each.member for each in everyone_in(draft.whole())}, []
    for each in (each for each in characters if each.id not in here):
        allies = (c for c in draft.combatants.values() if c.side == "party" and not c.member)
        if ally := find_named(allies, each.name):
            _enlist(draft, ally.id, each.id)
        else:
            missing.append(state_under(each, draft.state.rules))
    if missing:
        add_combatants(missing)(draft)
    return named("add", who=name)


def _enlist(draft: Draft, id: int, member: str = "") -> None:
    with draft.entry():
        draft.apply(Enlists(id, member or f"{new_stamp():x}", is_new=not member))


@command
def keep_as_characters(draft: Draft, ids: Sequence[int]) -> StepName:
    chosen = draft.several(ids)
    if not (new := [each for each in chosen if not each.member]):
        raise TrackerError(f"{chosen[0].name} is a character already.")
    for each in new:
        _enlist(draft, each.id)
    return named("enlist", who=listed(new))


@command
def be_someone_else(draft: Draft, id: int, state: Combatant) -> StepName:
    """For one who was taken for the character of its name. `state` is how it came."""
    with draft.entry():
        draft.apply(Sets(combatants={id: own_fields(in_state_of(draft[id], state), draft[id])}))
        _enlist(draft, id)
    return named("enlist", who=draft[id].name)


def twin_of(encounter: Encounter, one: Combatant) -> Combatant | None:
    """The character that it is numbered after, as Wren 2 is after Wren."""
    name = fold(split_number(one.name)[0])
    return next((c for c in everyone_in(encounter) if c.member and fold(c.name) == name), None)


def with_new_characters(change: Command, namesake: Callable[[str], Character | None]) -> Command:
    """Then each player's creature that has joined is a character: the one of its name, if any."""

    def run(draft: Draft) -> StepName:
        known = {id for id, each in draft.combatants.items() if each.creature.player}
        name = change(draft)
        everyone = draft.combatants.values()
        if new := [c for c in everyone if c.creature.player and not c.member and c.id not in known]:
            draft.close_entry()
            before, summoned = draft.whole(), summoned_in(draft.entries)
            for each in new:
                if each.id not in summoned and not twin_of(before, each):
                    old = namesake(each.name)
                    is_free = old and all(c.member != old.id for c in everyone_in(before))
                    _enlist(draft, each.id, old.id if old and is_free else "")
        return name

    return run


def with_secrets_carried(change: Command) -> Command:
    """Then "Mark of Vorlag" stays secret in a character's other fights, until he is revealed."""

    def run(draft: Draft) -> StepName:
        before = draft.whole()
        name = change(draft)
        everyone = draft.combatants.values()
        if bearers := [c for c in everyone if c.member and (c.effects or c.counters or c.secrets)]:
            was, now = own_secrets(before), own_secrets(draft.whole())
            for each in bearers:
                carried = secrets_carried(each, now.union(set(each.secrets) - was))[:MAX_ITEMS]
                if carried != each.secrets:
                    draft.update(each.id, secrets=carried)
        return name

    return run


def catching_up(encounter: Encounter, one: Combatant, character: Character) -> CatchesUp | None:
    """None if it equals its history. It keeps its name here while another has its own."""
    here, rules = between_fights(one), encounter.rules
    if here == character.state and character.hp_formulas == hp_formulas_of(rules):
        return None
    state = state_under(character, rules)
    if find_named((each for each in encounter.combatants if each is not one), state.name):
        state = renamed(state, one.name)
    made = changes_between(here, state, rules)
    return CatchesUp(one.id, made) if made else None


@command
def catch_up(draft: Draft, arrivals: Sequence[CatchesUp]) -> StepName:
    for each in arrivals:
        with draft.entry():
            draft.apply(each)
    return named("catch_up")
