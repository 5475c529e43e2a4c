"""Attacks, abilities and grabs."""

from collections.abc import Sequence

from msgspec.structs import replace

from tracker.commands.draft import Draft, command, listed
from tracker.commands.effects import Play
from tracker.commands.health import land
from tracker.errors import TrackerError
from tracker.limits import MAX_NUMBER
from tracker.model.ability import Ability
from tracker.model.attack import UNARMED
from tracker.model.encounter import Grab
from tracker.model.events import Attacked, Choice
from tracker.model.validation import validated
from tracker.rules import offence
from tracker.rules.deeds import carry_out, deed_of
from tracker.rules.grab import can_hold, grabs_kept, roll_escape
from tracker.rules.plan import plan_attack
from tracker.rules.strike import roll_harm, roll_to_hit


@command
def attack(draft: Draft, actor: int, targets: Sequence[int], choice: Choice) -> str:
    """Use an attack or an ability. Each target is rolled for separately."""
    _check_numbers(choice)
    profile = draft.profile(actor)
    means = offence.find_means(profile, choice)
    reason = (
        offence.why_unusable(profile, means, draft.state.round)
        if choice.attack
        else offence.why_cannot_act(profile)
    )
    if reason:
        raise TrackerError(reason)
    is_ability = isinstance(means, Ability)
    if not targets and deed_of(profile.sheet, means).aimed_at != "user":
        what = means.name if is_ability else f"{profile.name}'s attack"
        raise TrackerError(f"Choose a target for {what}.")
    if choice.grab and is_ability:
        raise TrackerError(f"Only a melee attack can grab, and {means.name} is an ability.")
    if choice.grab and len(set(targets)) > 1:
        raise TrackerError("An attack can grab only one creature at a time.")
    perform(
        draft,
        actor,
        targets,
        replace(choice, attack=choice.attack and means.name, ability=is_ability),
    )
    if not isinstance(means, Ability):
        draft.spend(actor, "A")
        verb = "grabs at" if choice.grab else "attacks"
        return f"{profile.name} {verb} {listed(draft.several(targets))}"
    user = draft[actor]
    draft.update(actor, used={**user.used, means.name: user.used.get(means.name, 0) + 1})
    if ready := offence.ready_round(means, draft.state.round):
        draft.update(actor, ready_in_round={**user.ready_in_round, means.name: ready})
    draft.spend(actor, means.action)
    return f"{profile.name} uses {means.name}"


def _check_numbers(choice: Choice) -> None:
    numbers = (choice.modifier, choice.stated_total or 0, choice.stated_damage or 0)
    if max(map(abs, numbers)) > MAX_NUMBER:
        raise TrackerError(f"Numbers run from −{MAX_NUMBER:,} to {MAX_NUMBER:,}.")
    if (choice.stated_damage or 0) < 0:
        raise TrackerError("Damage cannot be negative.")
    validated(choice)


def perform(draft: Draft, actor: int, targets: Sequence[int], choice: Choice) -> None:
    """Carry an action out and log it under one id. What it costs is left to the caller."""
    draft.begin_action()
    user, reached = draft.profile(actor), [draft[id] for id in dict.fromkeys(targets)]
    means = offence.find_means(user, choice)
    deed = deed_of(user.sheet, means)
    if isinstance(means, Ability) and not deed.strikes:
        only = reached[0] if len(reached) == 1 and reached[0].id != actor else None
        draft.notice("ability", user.combatant, means.name, means.description, target=only)
    if user.combatant.side == "neutral" and deed.aimed_at == "enemy":
        provoked = (*user.combatant.hostile_to, *(each.side for each in reached))
        draft.update(actor, hostile_to=tuple(dict.fromkeys(provoked)))
    ids = [each.id for each in reached]
    carry_out(Play(draft), deed, actor, ids, lambda target: _strike(draft, actor, target, choice))


def _strike(draft: Draft, actor: int, target: int, choice: Choice) -> bool:
    if actor == target:
        raise TrackerError(f"{draft[actor].name} cannot attack itself. Choose another target.")
    # An attack that is on no sheet holds with bare hands.
    holds_with = offence.find_means(draft.profile(actor), choice) if choice.attack else UNARMED
    kept = grabs_kept(draft.state.grabs, actor, target, holds_with)
    let_go = [grab for grab in draft.state.grabs if grab not in kept]
    draft.release(let_go)
    plan = plan_attack(draft.profile(actor), draft.profile(target), choice)
    to_hit = roll_to_hit(plan, draft.dice)
    harm = roll_harm(plan, to_hit.verdict, draft.dice)
    aftermath = land(draft, target, harm)
    hit, link = to_hit.verdict.hit, Grab(actor, target, holds_with.name)
    grabbed = (
        choice.grab and hit and link not in draft.state.grabs and can_hold(link, draft.combatants)
    )
    if grabbed:
        draft.set(grabs=(*draft.state.grabs, link))
    draft.log(
        Attacked(
            plan.actor,
            plan.target,
            choice,
            hit,
            to_hit.attack,
            to_hit.defence,
            plan.against if plan.tested else "",
            plan.damage_type,
            to_hit.critical,
            to_hit.fumble,
            harm,
            replace(aftermath, lost_grabs=(*let_go, *aftermath.lost_grabs)),
            grabbed,
        )
    )
    draft.release(aftermath.lost_grabs)

    return hit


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
