"""Who is in the fight, and what their sheets say."""

from collections.abc import Sequence
from typing import Any

from msgspec.structs import replace

from tracker.commands.arrival import admit, require_room, tidily_named
from tracker.commands.draft import Draft, command, listed
from tracker.commands.turns import advance, anyone_up, end_turn
from tracker.commands.waves import set_wave
from tracker.errors import TrackerError
from tracker.limits import MAX_NUMBER
from tracker.model.base import Label, Side, find_named, fold, require_distinct
from tracker.model.creature import Counter, Creature
from tracker.model.encounter import Combatant, Departed, Wave
from tracker.model.validation import validated
from tracker.rules.consistency import fitted_to_sheet
from tracker.rules.naming import distinct_names, split_number, unnumbered
from tracker.rules.party import in_state_of
from tracker.rules.preparation import unscathed
from tracker.rules.sheet import assembled, max_hp


@command
def add_combatants(draft: Draft, newcomers: Sequence[Combatant]) -> str:
    return f"Add {listed(admit(draft, newcomers))}"


@command
def add(
    draft: Draft, creature: Creature, count: int = 1, side: Side | None = None, hidden: bool = False
) -> str:
    require_room(draft, count)
    side = side or creature.usual_side
    return add_combatants([Combatant(creature, side=side, hidden=hidden)] * count)(draft)


@command
def duplicate(draft: Draft, ids: Sequence[int]) -> str:
    """A copy is unhurt, and is no party member."""
    originals = draft.several(ids)
    add_combatants([unscathed(each) for each in originals])(draft)
    return f"Duplicate {listed(originals)}"


@command
def remove(draft: Draft, ids: Sequence[int]) -> str:
    leaving = draft.several(ids)
    gone, was_active = {each.id for each in leaving}, draft.state.active
    draft.release([g for g in draft.state.grabs if g.holder in gone or g.held in gone])
    if was_active is not None and was_active in gone:
        end_turn(draft, was_active)
    _reanchor_effects(draft, gone)
    for each in leaving:
        del draft.combatants[each.id]
        if draft.state.round or draft.past:
            draft.notice("removed", each)
    state = draft.state
    order, acted, unplaced = (
        tuple(id for id in ids if id not in gone)
        for ids in (state.order, state.acted, state.unplaced)
    )
    left = [
        Departed(c.side, c.hostile_to, c.creature.power, c.creature.defence.kind, c.faction)
        for c in leaving
    ]
    departed = tuple(dict.fromkeys((*state.departed, *left))) if state.round else ()
    draft.set(order=order, acted=acted, unplaced=unplaced, departed=departed)
    if was_active in gone:
        draft.set(active=None)
        if anyone_up(draft):
            advance(draft)
    return f"Remove {listed(leaving)}"


def _reanchor_effects(draft: Draft, gone: set[int]) -> None:
    """An effect tied to someone who leaves still ends where their turn would have come."""
    order, acted = draft.state.order, set(draft.state.acted)
    for bearer in [each for each in draft.combatants.values() if each.effects]:
        effects = list(bearer.effects)
        for index, active in enumerate(effects):
            if active.anchor is None or active.anchor not in gone:
                continue
            later = order[order.index(active.anchor) :]
            successor = next((id for id in later if id not in gone), None)
            # The successor's turn, or the top of the round, may come before a full round is up.
            is_early = active.anchor in acted and successor not in acted
            is_early |= successor is None and not draft.state.round
            turns = min(active.turns + is_early, MAX_NUMBER)
            effects[index] = replace(active, anchor=successor, edge="start", turns=turns)
        draft.update(bearer.id, effects=tuple(effects))


def _renames(old: Sequence[Any], new: Sequence[Any]) -> dict[str, str]:
    """Attacks or abilities that kept their place under a new name."""
    if len(old) != len(new):
        return {}
    kept = {each.name for each in old} & {each.name for each in new}
    pairs = ((before.name, after.name) for before, after in zip(old, new, strict=True))
    return {before: after for before, after in pairs if not {before, after} & kept}


@command
def edit_creature(draft: Draft, id: int, creature: Creature) -> str:
    """An unhurt combatant stays unhurt; a hurt one keeps its HP, up to the new maximum."""
    before, creature = draft[id], validated(tidily_named(creature))
    namesake = find_named((c for c in draft.combatants.values() if c.id != id), creature.name)
    if namesake:
        raise TrackerError(f"Another combatant is already called {namesake.name}.")
    attacks = _renames(assembled(before.creature).attacks, assembled(creature).attacks)
    abilities = _renames(before.creature.abilities, creature.abilities)
    after = replace(
        before,
        creature=creature,
        hp=max_hp(creature, draft.state.rules)
        if before.hp == max_hp(before.creature, draft.state.rules)
        else before.hp,
        broken=tuple(attacks.get(name, name) for name in before.broken),
        crippled=tuple(attacks.get(name, name) for name in before.crippled),
        recharging=tuple(abilities.get(name, name) for name in before.recharging),
        used={abilities.get(name, name): n for name, n in before.used.items()},
        ready_in_round={abilities.get(name, name): n for name, n in before.ready_in_round.items()},
    )
    draft.put(fitted_to_sheet(after, draft.state.rules))
    grabs = (
        replace(grab, attack=attacks.get(grab.attack, grab.attack)) if grab.holder == id else grab
        for grab in draft.state.grabs
    )
    draft.set(grabs=tuple(grabs))
    if creature.name == before.name:
        return f"Edit {creature.name}"
    if draft.state.round or draft.past:
        draft.notice("renamed", after, before.name)
    return f"Rename {before.name} to {creature.name}"


@command
def rename(draft: Draft, id: int, name: str) -> str:
    return edit_creature(id, replace(draft[id].creature, name=name))(draft)


@command
def set_side(draft: Draft, ids: Sequence[int], side: Side) -> str:
    moved = draft.update_all(ids, side=side, hostile_to=())
    return f"Move {moved} to the {side}" + (" side" if side == "neutral" else "")


@command
def hide(draft: Draft, ids: Sequence[int], reveal_on_turn: bool = False) -> str:
    return f"Hide {draft.update_all(ids, hidden=True, reveal_on_turn=reveal_on_turn)}"


@command
def reveal(draft: Draft, ids: Sequence[int]) -> str:
    chosen = draft.several(ids)
    for each in chosen:
        shown = draft.update(each.id, hidden=False, reveal_on_turn=False)
        if each.hidden and draft.state.round:
            draft.notice("revealed", shown)
    return f"Reveal {listed(chosen)}"


@command
def set_notes(draft: Draft, id: int, notes: str) -> str:
    return f"Edit the notes on {validated(draft.update(id, notes=notes)).name}"


@command
def set_counter(draft: Draft, id: int, counter: Counter) -> str:
    """Add a counter, or replace the one of the same name."""
    owner = draft[id]
    old = find_named(owner.counters, counter.name)
    counters = tuple(counter if each is old else each for each in owner.counters)
    validated(draft.update(id, counters=counters if old else (*counters, counter)))
    if old and old.value != counter.value:
        draft.notice("counter", owner, counter.name, f"{old.value} → {counter.value}")
    return f"Set {owner.name}'s {counter.name}"


@command
def remove_counter(draft: Draft, id: int, name: str) -> str:
    owner = draft[id]
    if not find_named(owner.counters, name):
        raise TrackerError(f"{owner.name} has no counter called “{name}”.")
    draft.update(id, counters=tuple(c for c in owner.counters if fold(c.name) != fold(name)))
    return f"Remove {owner.name}'s {name}"


@command
def set_counters(draft: Draft, id: int, counters: tuple[Counter, ...]) -> str:
    owner = draft[id]
    require_distinct((each.name for each in counters), "counters")
    if [each.name for each in counters] == [each.name for each in owner.counters]:
        for old, new in zip(owner.counters, counters, strict=True):
            if new != old:
                return set_counter(id, new)(draft)
    draft.update(id, counters=counters)
    return f"Edit {owner.name}'s counters"


@command
def set_alias(draft: Draft, ids: Sequence[int], alias: str) -> str:
    alias = validated(" ".join(alias.split()), Label)
    return f"{'Disguise' if alias else 'Unmask'} {draft.update_all(ids, alias=alias)}"


@command
def set_faction(draft: Draft, ids: Sequence[int], faction: str) -> str:
    faction = validated(" ".join(faction.split()), Label)
    return f"Set the faction of {draft.update_all(ids, faction=faction)}"


@command
def hold_back(draft: Draft, ids: Sequence[int], round: int = 0) -> str:
    """Take these out of the fight, to wait as a wave."""
    waiting = draft.several(ids)
    (name,) = distinct_names(
        [split_number(waiting[0].name)[0]], [each.name for each in draft.state.waves]
    )
    members = tuple(
        replace(
            in_state_of(unscathed(c), c),
            creature=c.creature if c.member else unnumbered(c.creature),
        )
        for c in waiting
    )
    departed = draft.state.departed
    remove(ids)(draft)
    draft.set(departed=departed)
    return set_wave(Wave(name, members, round))(draft)
