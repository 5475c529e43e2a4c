"""Putting an effect on a combatant, and what a wound means for those that it keeps up."""

from msgspec.structs import replace

from tracker.commands.draft import Draft
from tracker.model.base import find_named
from tracker.model.effect import Effect
from tracker.model.events import Displaced, Notice, who
from tracker.model.validation import validated
from tracker.rules.effects import activate, anchor_for, refreshed


def bestow(
    draft: Draft,
    bearer: int,
    effect: Effect,
    user: int | None,
    anchor: int | None = None,
    entry: int | None = None,
) -> None:
    anchor = anchor_for(effect, bearer, user) if anchor is None else draft[anchor].id
    active = validated(activate(effect, anchor, draft.state.active))
    if effect.kept_up:
        active = replace(active, keeper=bearer if user is None else user)
    old = find_named(draft[bearer].effects, effect.name)
    after = draft.update(bearer, effects=refreshed(draft[bearer].effects, active))
    displaced = Displaced(old, draft.clock_of(old)) if old else None
    draft.log(
        Notice("effect_applied", who(after), subject=effect.name, entry=entry, displaced=displaced)
    )


def after_hurt(draft: Draft, id: int) -> None:
    """What it keeps up ends if it is down, and is otherwise brought to the GM's mind."""
    kept = [e.name for c in draft.combatants.values() for e in c.effects if e.keeper == id]
    if kept and draft[id].down:
        draft.end_lapsed_effects()
    elif kept:
        for name in dict.fromkeys(kept):
            draft.notice("keeping_up", draft[id], name)
