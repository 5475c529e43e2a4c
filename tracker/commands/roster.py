"""Who is in the fight, and what their sheets say."""

from collections.abc import Sequence

from msgspec.structs import replace

from tracker.commands.draft import Draft, command, listed
from tracker.commands.order import roll_for_newcomers
from tracker.commands.turns import advance, anyone_up, end_turn
from tracker.commands.waves import check_wave, require_room
from tracker.errors import TrackerError
from tracker.model import changes
from tracker.model.base import Label, Number, Side, find_named, require_distinct
from tracker.model.creature import Counter, Creature
from tracker.model.encounter import Combatant, Wave
from tracker.model.step_name import StepName, named
from tracker.model.validation import validated
from tracker.rules.naming import distinct_names, split_number
from tracker.rules.preparation import unscathed


def _tidily_named(creature: Creature) -> Creature:
    return replace(creature, name=" ".join(creature.name.split()))


@command
def add_combatants(draft: Draft, newcomers: Sequence[Combatant]) -> StepName:
    require_room(draft, len(newcomers))
    ids = draft.new_ids(len(newcomers))
    joining = (
        validated(replace(each, id=id, creature=_tidily_named(each.creature)))
        for id, each in zip(ids, newcomers, strict=True)
    )
    with draft.entry():
        draft.apply(changes.Joins(tuple(joining)))
    roll_for_newcomers(draft, ids)
    return named("add", who=listed(draft.several(ids)))


@command
def add(
    draft: Draft, creature: Creature, count: int = 1, side: Side | None = None, hidden: bool = False
) -> StepName:
    require_room(draft, count)
    side = side or creature.usual_side
    return add_combatants([Combatant(creature, side=side, hidden=hidden)] * count)(draft)


@command
def duplicate(draft: Draft, ids: Sequence[int]) -> StepName:
    """A copy is unhurt, and is not the same character."""
    originals = draft.several(ids)
    add_combatants([unscathed(each) for each in originals])(draft)
    return named("duplicate", who=listed(originals))


@command
def remove(draft: Draft, ids: Sequence[int]) -> StepName:
    leaving = draft.several(ids)
    _leave(draft, changes.Leaves(tuple(each.id for each in leaving)))
    return named("remove", who=listed(leaving))


def _leave(draft: Draft, leaves: changes.Leaves) -> None:
    active = draft.state.active
    if active is not None and active in leaves.ids:
        end_turn(draft, active)
    with draft.entry():
        draft.apply(leaves)
    if active in leaves.ids and anyone_up(draft):
        advance(draft)


@command
def edit_creature(draft: Draft, id: int, creature: Creature) -> StepName:
    before, creature = draft[id], validated(_tidily_named(creature))
    namesake = find_named((c for c in draft.combatants.values() if c.id != id), creature.name)
    if namesake:
        raise TrackerError(f"Another combatant is already called {namesake.name}.")
    draft.apply(changes.EditsSheet(id, creature))
    if creature.name == before.name:
        return named("edit", who=creature.name)
    return named("rename", who=before.name, name=creature.name)


@command
def rename(draft: Draft, id: int, name: str) -> StepName:
    return edit_creature(id, replace(draft[id].creature, name=name))(draft)


@command
def set_side(draft: Draft, ids: Sequence[int], side: Side) -> StepName:
    return named(f"to_{side}", who=draft.update_all(ids, side=side, hostile_to=()))


@command
def hide(draft: Draft, ids: Sequence[int], reveal_on_turn: bool = False) -> StepName:
    return named("hide", who=draft.update_all(ids, hidden=True, reveal_on_turn=reveal_on_turn))


@command
def reveal(draft: Draft, ids: Sequence[int]) -> StepName:
    chosen = draft.several(ids)
    for each in chosen:
        shown = draft.update(each.id, hidden=False, reveal_on_turn=False)
        if each.hidden and draft.state.round:
            draft.notice("revealed", shown)
    return named("reveal", who=listed(chosen))


@command
def set_notes(draft: Draft, id: int, notes: str) -> StepName:
    return named("edit_notes", who=validated(draft.update(id, notes=notes)).name)


@command
def set_counter(draft: Draft, id: int, counter: Counter, by: int | None = None) -> StepName:
    """Add a counter, or replace the one of the same name. `by` is how many more it has."""
    draft.apply(changes.SetsCounter(id, validated(counter), validated(by, Number | None)))
    return named("set_counter", who=validated(draft[id]).name, counter=counter.name)


@command
def remove_counter(draft: Draft, id: int, name: str) -> StepName:
    owner = draft[id]
    if not find_named(owner.counters, name):
        raise TrackerError(f"{owner.name} has no pool called “{name}”.")
    draft.apply(changes.DropsCounter(id, name))
    return named("remove_counter", who=owner.name, counter=name)


@command
def set_counters(draft: Draft, id: int, counters: tuple[Counter, ...]) -> StepName:
    owner = draft[id]
    require_distinct((each.name for each in counters), "counters")
    if [each.name for each in counters] == [each.name for each in owner.counters]:
        for old, new in zip(owner.counters, counters, strict=True):
            if new != old:
                return set_counter(id, new)(draft)
    for old in owner.counters:
        if not find_named(counters, old.name):
            draft.apply(changes.DropsCounter(id, old.name))
    for new in counters:
        if new not in owner.counters:
            set_counter(id, new)(draft)
    if draft[id].counters != counters:  # They were put in another order.
        draft.apply(changes.Sets(combatants={id: {"counters": counters}}))
    return named("edit_counters", who=owner.name)


@command
def set_alias(draft: Draft, ids: Sequence[int], alias: str) -> StepName:
    alias = validated(" ".join(alias.split()), Label)
    return named("disguise" if alias else "unmask", who=draft.update_all(ids, alias=alias))


@command
def set_faction(draft: Draft, ids: Sequence[int], faction: str) -> StepName:
    faction = validated(" ".join(faction.split()), Label)
    return named("set_faction", who=draft.update_all(ids, faction=faction))


@command
def hold_back(draft: Draft, ids: Sequence[int], round: int = 0) -> StepName:
    """Take these out of the fight, to wait as a wave."""
    waiting = draft.several(ids)
    (name,) = distinct_names(
        [split_number(waiting[0].name)[0]], [each.name for each in draft.state.waves]
    )
    check_wave(draft, Wave(name, tuple(waiting), round))
    _leave(draft, changes.Leaves(tuple(each.id for each in waiting), name, round))
    return named("hold_back", wave=name)
