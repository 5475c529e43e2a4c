"""One use of an attack or an ability, resolved and logged."""

from collections.abc import Sequence

from msgspec.structs import replace

from tracker.commands.draft import Draft
from tracker.commands.health import after_landing, land
from tracker.commands.play import Play
from tracker.dice.source import DiceSource, SharedDice
from tracker.errors import TrackerError
from tracker.limits import MAX_NUMBER
from tracker.model.ability import Ability, Action
from tracker.model.attack import UNARMED
from tracker.model.base import find_named
from tracker.model.encounter import Grab
from tracker.model.events import Attacked, Choice
from tracker.model.validation import validated
from tracker.rules import offence
from tracker.rules.deeds import carry_out, deed_of
from tracker.rules.grab import grabs_kept
from tracker.rules.plan import plan_attack
from tracker.rules.sides import faction_of
from tracker.rules.strike import Verdict, roll_harm, roll_to_hit
from tracker.rules.upkeep import after_using


def use(
    draft: Draft, actor: int, targets: Sequence[int], choice: Choice, routine: str = ""
) -> Action:
    """Check it, carry it out and pay for it. Returns the action that it takes."""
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
    if not targets and deed_of(profile, means).aimed_at != "user":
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
        routine,
    )
    if not isinstance(means, Ability):
        return "A"
    user = draft.put(after_using(draft[actor], means, draft.state.round))
    if means.cost and (purse := find_named(user.counters, means.cost.counter)):
        draft.notice("counter", user, purse.name, f"{means.cost.amount} spent, {purse.value} left")
    return action_of(means)


def action_of(ability: Ability) -> Action:
    return "F" if ability.after_turn else ability.action


def _check_numbers(choice: Choice) -> None:
    numbers = (choice.modifier, choice.stated_total or 0, choice.stated_damage or 0)
    if max(map(abs, numbers)) > MAX_NUMBER:
        raise TrackerError(f"Numbers run from −{MAX_NUMBER:,} to {MAX_NUMBER:,}.")
    if (choice.stated_damage or 0) < 0:
        raise TrackerError("Damage cannot be negative.")
    validated(choice)


def perform(
    draft: Draft, actor: int, targets: Sequence[int], choice: Choice, routine: str = ""
) -> None:
    """Carry it out and log it. What it costs is left to the caller."""
    user, reached = draft.profile(actor), [draft[id] for id in dict.fromkeys(targets)]
    means = offence.find_means(user, choice)
    deed = deed_of(user, means)
    if isinstance(means, Ability) and not deed.strikes:
        only = reached[0] if len(reached) == 1 and reached[0].id != actor else None
        draft.notice("ability", user.combatant, means.name, means.description, target=only)
    if faction_of(user.combatant) == "neutral" and deed.aimed_at == "enemy":
        provoked = (*user.combatant.hostile_to, *map(faction_of, reached))
        draft.update(actor, hostile_to=tuple(dict.fromkeys(provoked)))
    ids = [each.id for each in reached]
    is_area = isinstance(means, Ability) and bool(means.area or means.save)
    shared = SharedDice(draft.dice)

    def strike(target: int) -> bool:
        shared.next_target()
        return _strike(draft, actor, target, choice, shared if is_area else draft.dice, routine)

    if offence.save_of(user, means) and ids:
        # The damage is rolled first, as it is at the table.
        draft.dice.cause = means.name
        roll_harm(plan_attack(user, draft.profile(ids[0]), choice), Verdict(hit=True), shared)
    carry_out(Play(draft), deed, actor, ids, strike)


def _strike(
    draft: Draft, actor: int, target: int, choice: Choice, dice: DiceSource, routine: str
) -> bool:
    if actor == target:
        raise TrackerError(f"{draft[actor].name} cannot attack itself. Choose another target.")
    # An attack that is on no sheet holds with bare hands.
    holds_with = offence.find_means(draft.profile(actor), choice) if choice.attack else UNARMED
    kept = grabs_kept(draft.state.grabs, actor, target, holds_with)
    let_go = [grab for grab in draft.state.grabs if grab not in kept]
    draft.release(let_go)
    plan = plan_attack(draft.profile(actor), draft.profile(target), choice)
    draft.dice.against, draft.dice.cause = plan.target.name, choice.attack
    to_hit = roll_to_hit(plan, dice)
    harm = roll_harm(plan, to_hit.verdict, dice)
    aftermath = land(draft, target, harm)
    hit, link = to_hit.verdict.hit, Grab(actor, target, holds_with.name)
    grabbed = choice.grab and hit and draft.take_hold(link)
    draft.log(
        Attacked(
            plan.actor,
            plan.target,
            choice,
            hit,
            to_hit.attack,
            to_hit.defence,
            plan.against if to_hit.defence else "",
            plan.damage_type,
            to_hit.critical,
            to_hit.fumble,
            harm,
            replace(aftermath, lost_grabs=(*let_go, *aftermath.lost_grabs)),
            grabbed,
            to_hit.reaction,
            routine,
        )
    )
    after_landing(draft, target, harm, actor)
    if to_hit.reaction == "fumble":
        draft.update(target, off_balance=2)

    return hit
