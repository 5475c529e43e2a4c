"""Applying and removing effects, and letting time pass for them."""

from collections.abc import Sequence
from typing import Literal

from tracker.commands.bearing import bestow
from tracker.commands.draft import Draft, command, listed
from tracker.errors import TrackerError
from tracker.model.base import find_named
from tracker.model.effect import Effect
from tracker.rules import effects as rules
from tracker.rules.offence import why_cannot_act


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
    bestow(draft, id, rules.posture(actions, draft.state.rules), id)
    draft.spend(id, actions)
    return f"{draft[id].name} takes a defensive posture"
