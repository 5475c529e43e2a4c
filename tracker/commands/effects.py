"""Applying and removing effects, and letting time pass for them."""

from collections.abc import Sequence
from typing import Literal

from tracker.commands.draft import Draft, command, listed
from tracker.commands.health import change_hp
from tracker.errors import TrackerError
from tracker.model.base import find_named
from tracker.model.effect import Effect
from tracker.model.validation import validated
from tracker.rules import effects as rules
from tracker.rules.effects import Edge
from tracker.rules.offence import why_cannot_act


def bestow(
    draft: Draft, bearer: int, effect: Effect, user: int | None, anchor: int | None = None
) -> None:
    anchor = rules.anchor_for(effect, bearer, user) if anchor is None else draft[anchor].id
    active = validated(rules.activate(effect, anchor, draft.state.active))
    after = draft.update(bearer, effects=rules.refreshed(draft[bearer].effects, active))
    draft.notice("effect_applied", after, effect.name)


def count_down(draft: Draft, anchor: int | None, edge: Edge) -> None:
    for bearer in [each for each in draft.combatants.values() if each.effects]:
        remaining, ended = rules.count_down(bearer.effects, anchor, edge)
        if remaining != bearer.effects:
            draft.update(bearer.id, effects=remaining)
        for each in ended:
            draft.notice("effect_ended", bearer, each.name)


def tick(draft: Draft, id: int) -> None:
    """Each round's damage and healing, at the start of the bearer's turn, while it is up."""
    for effect in draft.profile(id).effects:
        for amount, healing in (
            (effect.damage_each_round, False),
            (effect.healing_each_round, True),
        ):
            if amount and not draft[id].down:
                change_hp(draft, [draft[id]], amount, healing=healing, cause=effect.name)


@command
def apply_effect(
    draft: Draft, ids: Sequence[int], effect: Effect, anchor: int | None = None
) -> str:
    """`anchor` names whose turn ends the effect, in place of the effect's own `turn_of`."""
    targets = draft.several(ids)
    for target in targets:
        bestow(draft, target.id, effect, draft.state.active, anchor)
    return f"{effect.name} on {listed(targets)}"


@command
def remove_effect(draft: Draft, ids: Sequence[int], name: str) -> str:
    chosen = draft.several(ids)
    bearers = []
    for each in chosen:
        if found := find_named(each.effects, name):
            bearers.append(draft.update(each.id, effects=rules.without(each.effects, name)))
            name = found.name
            draft.notice("effect_ended", each, name)
    if not bearers:
        raise TrackerError(f"There is no effect called “{name}” on {listed(chosen)}.")
    return f"Clear {name} from {listed(bearers)}"


@command
def take_posture(draft: Draft, id: int, actions: Literal["A", "MA"] = "A") -> str:
    if not draft.state.rules.reactions:
        raise TrackerError("Defensive posture is switched off in the house rules.")
    if reason := why_cannot_act(draft.profile(id)):
        raise TrackerError(reason)
    bestow(draft, id, rules.posture(actions), id)
    draft.spend(id, actions)
    return f"{draft[id].name} takes a defensive posture"
