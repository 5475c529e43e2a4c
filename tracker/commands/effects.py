"""Applying and removing effects, and letting time pass for them."""

from collections.abc import Sequence
from typing import Literal

from tracker.commands.draft import Draft, command, listed
from tracker.commands.health import change_hp
from tracker.errors import TrackerError
from tracker.model.base import find_named
from tracker.model.effect import ActiveEffect, Effect
from tracker.model.events import Displaced, Notice, who
from tracker.model.validation import validated
from tracker.rules import effects as rules
from tracker.rules.deeds import HpRoll, Stage
from tracker.rules.effects import Edge
from tracker.rules.offence import why_cannot_act


class Play(Stage[int]):
    """The rules' steps, carried out on a draft and logged."""

    def __init__(self, draft: Draft) -> None:
        self._draft = draft

    def is_up(self, who: int) -> bool:
        return not self._draft[who].down

    def change_hp(self, whom: Sequence[int], roll: HpRoll, user: int | None) -> None:
        draft = self._draft
        actor = None if user is None else draft[user]
        change_hp(
            draft, draft.several(whom), roll.dice, healing=roll.heals, cause=roll.cause, actor=actor
        )

    def bestow(
        self, bearer: int, effect: Effect, user: int | None, anchor: int | None = None
    ) -> None:
        draft = self._draft
        anchor = rules.anchor_for(effect, bearer, user) if anchor is None else draft[anchor].id
        active = validated(rules.activate(effect, anchor, draft.state.active))
        old = find_named(draft[bearer].effects, effect.name)
        after = draft.update(bearer, effects=rules.refreshed(draft[bearer].effects, active))
        displaced = Displaced(old, clock_of(draft, old)) if old else None
        draft.log(Notice("effect_applied", who(after), subject=effect.name, displaced=displaced))

    def count_down(self, anchor: int | None, edge: Edge) -> None:
        for bearer in [each for each in self._draft.combatants.values() if each.effects]:
            remaining, ended = rules.count_down(bearer.effects, anchor, edge)
            if remaining != bearer.effects:
                self._draft.update(bearer.id, effects=remaining)
            for each in ended:
                self._draft.notice("effect_ended", bearer, each.name)


def clock_of(draft: Draft, active: ActiveEffect) -> int:
    """It goes up by one each time that the effect is counted down."""
    anchor = draft.combatants.get(active.anchor or 0)
    if anchor is None:
        return draft.state.round
    return anchor.ended_round if active.edge == "end" else anchor.started_round


@command
def apply_effect(
    draft: Draft, ids: Sequence[int], effect: Effect, anchor: int | None = None
) -> str:
    """`anchor` names whose turn ends the effect, in place of the effect's own `turn_of`."""
    targets = draft.several(ids)
    for target in targets:
        Play(draft).bestow(target.id, effect, draft.state.active, anchor)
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
    Play(draft).bestow(id, rules.posture(actions), id)
    draft.spend(id, actions)
    return f"{draft[id].name} takes a defensive posture"
