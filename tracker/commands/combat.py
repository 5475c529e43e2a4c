"""Attacks, abilities and grabs."""

from collections.abc import Sequence

from tracker.commands.draft import Draft, command, listed
from tracker.commands.striking import use
from tracker.commands.volleys import make_routine
from tracker.errors import TrackerError
from tracker.model.ability import Ability
from tracker.model.attack import UNARMED
from tracker.model.encounter import Grab
from tracker.model.events import Choice
from tracker.rules import offence
from tracker.rules.grab import roll_escape
from tracker.rules.injury import working_attacks


@command
def attack(draft: Draft, actor: int, targets: Sequence[int], choice: Choice) -> str:
    """Use an attack, an ability or a routine. Only an area's targets share their rolls."""
    profile = draft.profile(actor)
    if routine := offence.find_routine(profile, choice):
        return make_routine(routine, actor, targets, choice)(draft)
    draft.begin_action()
    draft.spend(actor, use(draft, actor, targets, choice))
    means = offence.find_means(profile, choice)
    if isinstance(means, Ability):
        return f"{profile.name} uses {means.name}"
    verb = "grabs at" if choice.grab else "attacks"
    return f"{profile.name} {verb} {listed(draft.several(targets))}"


@command
def take_hold(draft: Draft, holder_id: int, held_ids: Sequence[int]) -> str:
    """A grab with no roll. Each takes the holder's first free melee attack, or else Unarmed."""
    holder, targets = draft.profile(holder_id), draft.several(held_ids)
    working = working_attacks(holder.combatant)
    melee = [a.name for a in holder.attacks if offence.can_grab(a) and a.name in working]
    for target in targets:
        holds = {grab.attack: grab.held for grab in draft.state.grabs if grab.holder == holder_id}
        if target.id in holds.values():
            raise TrackerError(f"{holder.name} is already holding {target.name}.")
        free = [name for name in (*melee, UNARMED.name) if name not in holds]
        if not free:
            raise TrackerError(f"{holder.name} has no attack free to hold {target.name}.")
        if not draft.take_hold(Grab(holder_id, target.id, free[0])):
            raise TrackerError("A grab needs two combatants, neither of them down.")
    return f"{holder.name} grabs {listed(targets)}"


@command
def escape(draft: Draft, id: int, holder: int | None = None) -> str:
    """Try to break free of one holder: the one named, or else the first to take hold."""
    held = draft.profile(id)
    holders = [grab.holder for grab in draft.state.grabs if grab.held == id]
    if not holders:
        raise TrackerError(f"{held.name} is not grabbed.")
    if holder is not None and holder not in holders:
        raise TrackerError(f"{draft[holder].name} is not holding {held.name}.")
    if reason := offence.why_cannot_act(held):
        raise TrackerError(reason)
    captor = draft.profile(holders[0] if holder is None else holder)
    tried = roll_escape(held, captor, draft.dice)
    if tried.escaped:
        ends = (tried.target.id, id)
        draft.set(grabs=tuple(g for g in draft.state.grabs if (g.holder, g.held) != ends))
    draft.log(tried)
    draft.spend(id, "A")
    return f"{held.name} tries to escape"


@command
def release(draft: Draft, id: int, other: int | None = None) -> str:
    """End the grabs between two combatants; with one, those it holds, or else those on it."""
    name, grabs = draft[id].name, draft.state.grabs
    if other is None:
        links = [g for g in grabs if g.holder == id] or [g for g in grabs if g.held == id]
    else:
        links = [g for g in grabs if (g.holder, g.held) == (id, other)]
    if not links:
        held = "anyone" if other is None else draft[other].name
        raise TrackerError(f"{name} is not holding {held}.")
    draft.release(links)
    return f"Release {draft[links[0].held].name}"
