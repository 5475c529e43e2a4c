"""Bringing parties and library sheets into the fight."""

from collections.abc import Mapping, Sequence

from msgspec.structs import replace

from tracker.commands.draft import Draft, command, listed
from tracker.commands.roster import add_combatants, edit_creature
from tracker.errors import TrackerError
from tracker.model.base import find_named
from tracker.model.changes import EditsSheet, Sets, SetsWave
from tracker.model.creature import Creature
from tracker.model.difference import own_fields
from tracker.model.encounter import Combatant, Wave
from tracker.model.step_name import StepName, named
from tracker.rules.consistency import renamed
from tracker.rules.party import in_state_of
from tracker.rules.rescale import rescaled


@command
def bring_party(draft: Draft, name: str, members: Sequence[Combatant]) -> StepName:
    """Nobody joins twice: one who is here, by id or by name, is brought up to date instead."""
    if not members:
        raise TrackerError(f"{name} has no members.")
    ids, missing = {each.member for each in members}, []
    waiting = {each.member for wave in draft.state.waves for each in wave.combatants}
    for member in members:
        here = list(draft.combatants.values())
        present = next((each for each in here if each.member == member.member), None)
        allies = [each for each in here if each.side == "party" and each.member not in ids]
        if present := present or find_named(allies, member.name):
            draft.update(present.id, member=member.member)
        elif member.member not in waiting:
            missing.append(member)
    if not draft.state.round:  # Once it has started, what the fight holds is the newer.
        update_members(members)(draft)
    if missing:
        add_combatants(missing)(draft)
    return named("add", who=name)


@command
def update_members(draft: Draft, members: Sequence[Combatant]) -> StepName:
    by_id = {each.member: each for each in members}
    for present in list(draft.combatants.values()):
        if member := by_id.get(present.member):
            others = (each for each in draft.combatants.values() if each is not present)
            name = present.name if find_named(others, member.name) else member.name
            if fields := own_fields(renamed(in_state_of(present, member), name), present):
                draft.apply(Sets(combatants={present.id: fields}))
    for wave in draft.state.waves:
        if any(each.member in by_id for each in wave.combatants):
            draft.apply(SetsWave(wave.name, _with_members(wave, by_id)))
    draft.catches_up = True
    return named("catch_up")


def _with_members(wave: Wave, by_id: Mapping[str, Combatant]) -> Wave:
    waiting = (in_state_of(c, by_id[c.member]) if c.member in by_id else c for c in wave.combatants)
    return replace(wave, combatants=tuple(waiting))


@command
def enlist(draft: Draft, members: Mapping[int, str]) -> StepName:
    """Mark combatants as the party members with these ids."""
    chosen = [draft.update(each.id, member=members[each.id]) for each in draft.several(members)]
    return named("enlist", who=listed(chosen))


@command
def link_copies(draft: Draft, sources: Mapping[int, str]) -> StepName:
    """Mark combatants as copies of the library entries with these ids."""
    chosen = draft.several(sources)
    for each in chosen:
        draft.apply(EditsSheet(each.id, replace(each.creature, source=sources[each.id])))
    return named("link", who=listed(chosen))


@command
def refresh_copies(draft: Draft, sources: Mapping[int, Creature]) -> StepName:
    """Each copy takes its source's sheet, and keeps its own name, level, power and injuries."""
    chosen = draft.several(sources)
    for each in chosen:
        sheet = rescaled(
            sources[each.id], each.creature.level, each.creature.power, draft.state.rules
        )
        edit_creature(each.id, replace(sheet, name=each.name))(draft)
    return named("refresh", who=listed(chosen))
