"""Initiative and the order of turns."""

from collections.abc import Iterable, Sequence

from tracker.commands.draft import Draft, command, listed
from tracker.errors import TrackerError
from tracker.limits import MAX_NUMBER
from tracker.model.base import Number, fold
from tracker.model.encounter import Combatant
from tracker.model.events import Check, Rolled, Term, total, who
from tracker.model.validation import validated
from tracker.rules.checks import roll_check
from tracker.rules.initiative import initiative_terms, placed, rank
from tracker.rules.naming import split_number
from tracker.rules.sides import faction_of


def place(draft: Draft, ids: Iterable[int]) -> None:
    """Move these to where their initiative puts them, now."""
    state, moving = draft.state, set(ids)
    # One whose new initiative is still to take effect is no guide to where others belong.
    waiting = set(state.unplaced) - moving
    settled = [id for id in state.order if id not in waiting]
    order = list(placed(settled, moving, draft.combatants, state.rules, state.grabs))
    for before, id in zip((None, *state.order), state.order, strict=False):
        if id in waiting:
            order.insert(0 if before is None else order.index(before) + 1, id)
    draft.set(order=tuple(order))


def settle_order(draft: Draft) -> None:
    """Let the initiatives that changed during a round take effect."""
    by_rank = sorted(draft.state.order, key=lambda id: rank(draft.combatants[id]))
    draft.set(order=tuple(by_rank))
    place(draft, draft.state.unplaced)
    draft.set(unplaced=())


def _initiative_changed(draft: Draft, ids: Sequence[int]) -> None:
    if draft.state.round:
        draft.set(unplaced=tuple(dict.fromkeys((*draft.state.unplaced, *ids))))
    else:
        place(draft, ids)


def roll_counts(draft: Draft, ids: Sequence[int], as_one: bool = False) -> None:
    """Leaves the order alone. A group uses its first member's bonus, and a side its best."""
    rules, by_side = draft.state.rules, draft.state.rules.order == "by_side"
    groups: dict[object, list[Combatant]] = {}
    for each in (draft[id] for id in ids):
        alike = (each.side, fold(split_number(each.name)[0]))
        key: object = faction_of(each) if by_side else alike if rules.group_initiative else each.id
        groups.setdefault(None if as_one else key, []).append(each)
    for key, members in groups.items():
        bonuses = [
            initiative_terms(draft.profile(c.id)) for c in (members if by_side else members[:1])
        ]
        terms = max(bonuses, key=total)
        others = (c for c in draft.combatants.values() if c.id not in ids and faction_of(c) == key)
        joined = (
            next((c.initiative for c in others if c.initiative is not None), None)
            if by_side
            else None
        )
        if joined is not None:
            check = Check(joined)
        elif rules.initiative == "static":
            terms = (Term("base", rules.static_initiative), *terms)
            check = Check(total(terms), terms)
        else:
            check = roll_check(who(members[0]), terms, "initiative", draft.dice)
        count = max(-MAX_NUMBER, min(check.total, MAX_NUMBER))
        for member in members:
            draft.update(member.id, initiative=count)
            draft.log(Rolled("initiative", count, who(member), check.d20, check.terms))


@command
def roll_initiative(draft: Draft, ids: Sequence[int] | None = None, as_one: bool = False) -> str:
    """For these combatants, or for everyone."""
    if not draft.combatants:
        raise TrackerError("There is nobody to roll for. Add a combatant first.")
    chosen = draft.several(draft.combatants if ids is None else ids)
    roll_counts(draft, [each.id for each in chosen], as_one)
    _initiative_changed(draft, [each.id for each in chosen])
    return f"Roll initiative for {listed(chosen)}"


@command
def set_initiative(draft: Draft, ids: Sequence[int], initiative: int | None) -> str:
    chosen = draft.several(ids)
    validated(initiative, Number | None)
    changed = [each.id for each in chosen if each.initiative != initiative]
    for id in changed:
        draft.update(id, initiative=initiative)
    _initiative_changed(draft, changed)
    return f"Set the initiative of {listed(chosen)}"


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
def reorder(draft: Draft, ids: Sequence[int], before: int | None) -> str:
    """Takes effect at once, yet everyone still gets exactly one turn in this round."""
    moving = draft.several(ids)
    if before not in ids:
        put_before(draft, [id for id in draft.state.order if id in ids], before)
    count = draft[moving[0].id].initiative
    changed = count is not None and count != moving[0].initiative
    return f"Move {listed(moving)}" + f" to initiative {count}" * changed
