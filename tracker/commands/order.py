"""Initiative and the order of turns."""

from collections.abc import Iterable, Sequence

from msgspec.structs import replace

from tracker.commands.draft import Draft, command, listed
from tracker.dice.source import RollContext
from tracker.errors import TrackerError
from tracker.limits import MAX_NUMBER
from tracker.model.base import Number, fold
from tracker.model.changes import TakesPlace
from tracker.model.declarations import InitiativeRolled
from tracker.model.encounter import Combatant
from tracker.model.events import Check, Rolled, Term, total, who
from tracker.model.ruleset import Ruleset
from tracker.model.step_name import StepName, named
from tracker.model.validation import validated
from tracker.rules.checks import roll_check
from tracker.rules.initiative import initiative_terms, rank, with_placed
from tracker.rules.naming import split_number
from tracker.rules.sides import faction_of


def settle_order(draft: Draft) -> None:
    """Let the initiatives that changed during a round take effect."""
    state, everyone = draft.state, draft.combatants
    by_rank = replace(state, order=tuple(sorted(state.order, key=lambda id: rank(everyone[id]))))
    draft.set(order=with_placed(by_rank, everyone, state.unplaced), unplaced=())


def resolve_initiative(draft: Draft, declared: InitiativeRolled) -> None:
    """A group uses its first member's bonus, and a side its best."""
    rules, by_side = draft.state.rules, draft.state.rules.order == "by_side"
    ids = tuple(id for id in declared.ids if id in draft.combatants)
    groups: dict[object, list[Combatant]] = {}
    for each in map(draft.__getitem__, ids):
        groups.setdefault(None if declared.as_one else _group_of(each, rules), []).append(each)
    # Whoever comes late to a side or a kind that shares its initiative goes with them.
    others = (draft[id] for id in draft.combatants.keys() - set(ids))
    settled = {
        _group_of(each, rules): each.initiative
        for each in sorted(others, key=lambda each: -each.id)
        if each.initiative is not None and (by_side or declared.arriving)
    }
    with draft.entry(declared):
        for key, members in groups.items():
            leaders = members if by_side else members[:1]
            terms = max((initiative_terms(draft.profile(c.id)) for c in leaders), key=total)
            slot = (0, 0, members[0].id)
            if key in settled:
                check = Check(settled[key])
            elif rules.initiative == "static":
                terms = (Term("base", rules.static_initiative), *terms)
                check = Check(total(terms), terms)
            else:
                draft.dice.about = RollContext(slot)
                check = roll_check(who(members[0]), terms, "initiative", draft.dice)
            count = max(-MAX_NUMBER, min(check.total, MAX_NUMBER))
            for each in members:
                draft.apply(
                    Rolled("initiative", count, who(each), check.d20, check.terms, slot=slot)
                )
        if ids:
            draft.apply(TakesPlace(ids, at_once=declared.arriving))


def _group_of(one: Combatant, rules: Ruleset) -> object:
    """Equal for those who share one roll."""
    if rules.order == "by_side":
        return faction_of(one)
    return (one.side, fold(split_number(one.name)[0])) if rules.group_initiative else one.id


def roll_for_newcomers(draft: Draft, ids: Iterable[int]) -> None:
    """Reinforcements roll at once, and act this round if their place is to come."""
    if draft.state.round:
        unset = tuple(id for id in ids if draft[id].initiative is None)
        resolve_initiative(draft, InitiativeRolled(unset, arriving=True))


@command
def roll_initiative(
    draft: Draft, ids: Sequence[int] | None = None, as_one: bool = False
) -> StepName:
    """For these combatants, or for everyone."""
    if not draft.combatants:
        raise TrackerError("There is nobody to roll for. Add a combatant first.")
    chosen = draft.several(draft.combatants if ids is None else ids)
    resolve_initiative(draft, InitiativeRolled(tuple(each.id for each in chosen), as_one))
    return named("roll_initiative", who=listed(chosen))


@command
def set_initiative(draft: Draft, ids: Sequence[int], initiative: int | None) -> StepName:
    chosen = draft.several(ids)
    validated(initiative, Number | None)
    if changed := tuple(each.id for each in chosen if each.initiative != initiative):
        draft.update_all(changed, initiative=initiative)
        draft.apply(TakesPlace(changed))
    return named("set_initiative", who=listed(chosen))


def put_before(draft: Draft, ids: Sequence[int], before: int | None) -> None:
    """Move these in front of `before`, or to the end, with an initiative that keeps them there."""
    rest = [id for id in draft.state.order if id not in ids]
    at = len(rest) if before is None else rest.index(draft[before].id)
    settled = [(i, id) for i, id in enumerate(rest) if id not in draft.state.unplaced]
    above = next((draft[id] for i, id in reversed(settled) if i < at), None)
    below = next((draft[id] for i, id in settled if i >= at), None)
    for id in ids:
        if above and rank(draft[id]) < rank(above):
            draft.update(id, initiative=above.initiative)
        elif below and rank(draft[id]) > rank(below):
            draft.update(id, initiative=below.initiative)
        above = draft[id]
    unplaced = tuple(id for id in draft.state.unplaced if id not in ids)
    draft.set(order=(*rest[:at], *ids, *rest[at:]), unplaced=unplaced)


@command
def reorder(draft: Draft, ids: Sequence[int], before: int | None) -> StepName:
    """Takes effect at once, yet everyone still gets exactly one turn in this round."""
    moving = draft.several(ids)
    if before not in ids:
        put_before(draft, [id for id in draft.state.order if id in ids], before)
    count = draft[moving[0].id].initiative
    if count is not None and count != moving[0].initiative:
        return named("move_to", who=listed(moving), count=count)
    return named("move", who=listed(moving))
