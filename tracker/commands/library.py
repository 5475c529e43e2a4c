"""Combatants that are copies of the library's sheets."""

from collections.abc import Mapping

from msgspec.structs import replace

from tracker.commands.draft import Draft, command, listed
from tracker.commands.roster import edit_creature
from tracker.model.changes import EditsSheet
from tracker.model.creature import Creature
from tracker.model.step_name import StepName, named
from tracker.rules.rescale import rescaled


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
