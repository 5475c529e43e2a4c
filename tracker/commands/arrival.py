"""Bringing combatants into the fight."""

from collections.abc import Sequence

from msgspec.structs import replace

from tracker.commands.draft import Draft
from tracker.commands.order import place, roll_counts
from tracker.errors import TrackerError
from tracker.limits import MAX_COMBATANTS
from tracker.model.creature import Creature
from tracker.model.encounter import Combatant
from tracker.model.validation import validated
from tracker.rules.consistency import fitted_to_sheet, renamed
from tracker.rules.naming import distinct_names, split_number


def require_room(draft: Draft, count: int) -> None:
    if not 1 <= count <= MAX_COMBATANTS - len(draft.combatants):
        raise TrackerError(f"Add at least one, and keep to at most {MAX_COMBATANTS:,} combatants.")


def tidily_named(creature: Creature) -> Creature:
    return replace(creature, name=" ".join(creature.name.split()))


def _numbered_kinds(draft: Draft, newcomers: Sequence[Combatant]) -> list[str]:
    """One more Goblin among Goblin 1 and Goblin 3 is numbered too, if its sheet is theirs."""
    first = {split_number(c.name)[0]: c.creature for c in reversed(draft.combatants.values())}
    return [
        each.name
        for each in newcomers
        if each.name in first and replace(first[each.name], name=each.name) == each.creature
    ]


def admit(draft: Draft, newcomers: Sequence[Combatant]) -> list[Combatant]:
    """Reinforcements roll initiative at once, and act this round if their place is to come."""
    require_room(draft, len(newcomers))
    newcomers = [
        validated(replace(each, creature=tidily_named(each.creature))) for each in newcomers
    ]
    taken = [each.name for each in draft.combatants.values()] + _numbered_kinds(draft, newcomers)
    names = distinct_names([each.name for each in newcomers], taken)
    added = [
        draft.put(fitted_to_sheet(replace(renamed(each, name), id=id), draft.state.rules))
        for id, (each, name) in enumerate(
            zip(newcomers, names, strict=True), draft.state.last_id + 1
        )
    ]
    ids = [each.id for each in added]
    draft.set(last_id=ids[-1], finished=False)
    if draft.state.round:
        for each in added:
            draft.notice("added", each)
        roll_counts(draft, [each.id for each in added if each.initiative is None])
    place(draft, ids)
    if draft.state.active is not None:
        order = draft.state.order
        missed = [id for id in order[: order.index(draft.state.active)] if id >= ids[0]]
        draft.set(acted=(*missed, *draft.state.acted))
    return added
