"""Applying and removing effects."""

from collections.abc import Sequence
from typing import Literal

from tracker.commands.draft import Draft, command, listed
from tracker.commands.play import gain_effect
from tracker.errors import TrackerError
from tracker.model.base import find_named
from tracker.model.changes import Acts, Loses
from tracker.model.declarations import EffectApplied
from tracker.model.effect import Effect
from tracker.model.step_name import StepName, named
from tracker.rules.conditions import is_immune_to
from tracker.rules.effects import posture
from tracker.rules.offence import why_cannot_act
from tracker.text.step_names import written_who


@command
def apply_effect(
    draft: Draft, ids: Sequence[int], effect: Effect, anchor: int | None = None
) -> StepName:
    """`anchor` names whose turn ends the effect, in place of the effect's own `turn_of`."""
    targets = draft.several(ids)
    resolve_effect(draft, EffectApplied(tuple(each.id for each in targets), effect, anchor))
    return named("effect", effect=effect.name, who=listed(targets))


def resolve_effect(draft: Draft, declared: EffectApplied) -> None:
    anchor = None if declared.anchor is None else draft[declared.anchor].id
    with draft.entry(declared):
        for id, slot in draft.aimed_at(declared.targets).items():
            if is_immune_to(draft[id].creature, declared.effect.name):
                draft.warnings.append(f"{draft[id].name} is immune to {declared.effect.name}.")
            gain_effect(draft, id, declared.effect, draft.state.active, slot, anchor)


@command
def remove_effect(draft: Draft, ids: Sequence[int], name: str) -> StepName:
    chosen = draft.several(ids)
    bearers = []
    for each in chosen:
        if found := find_named(each.effects, name):
            bearers.append(each)
            name = found.name
            draft.apply(Loses(each.id, name))
    if not bearers:
        raise TrackerError(f"There is no status called “{name}” on {written_who(listed(chosen))}.")
    return named("clear_effect", effect=name, who=listed(bearers))


@command
def take_posture(draft: Draft, id: int, actions: Literal["A", "MA"] = "A") -> StepName:
    if not draft.state.rules.reactions:
        raise TrackerError("Defensive posture is switched off in the rules.")
    if reason := why_cannot_act(draft.profile(id)):
        raise TrackerError(reason)
    draft.apply(Acts(id, takes=actions))
    gain_effect(draft, id, posture(actions, draft.state.rules), id)
    return named("posture", who=draft[id].name)
