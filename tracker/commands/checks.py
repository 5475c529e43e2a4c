"""Rolls against a number: checks, saves and death saves."""

from collections.abc import Sequence
from typing import Literal

from tracker.commands.draft import Draft, command, listed
from tracker.dice.notation import D20
from tracker.errors import TrackerError
from tracker.model.base import Name, Number
from tracker.model.events import HpChanged, Rolled, who
from tracker.model.validation import validated
from tracker.rules.checks import check_luck, roll_against, roll_for
from tracker.rules.health import hp_change
from tracker.rules.initiative import is_dying
from tracker.rules.upkeep import after_death_save


@command
def check(
    draft: Draft,
    ids: Sequence[int],
    kind: Literal["check", "save"],
    stat: str,
    needed: int | None = None,
    advantage: bool = False,
    disadvantage: bool = False,
    modifier: int = 0,
) -> str:
    rollers, stat = draft.several(ids), validated(stat.strip(), Name)
    validated(needed, Number | None)
    validated(modifier, Number)
    for roller in (draft.profile(each.id) for each in rollers):
        luck = check_luck(roller, advantage, disadvantage)
        draft.log(roll_against(roller, kind, stat, needed, draft.dice, luck, modifier))
    return f"{stat.capitalize()} {kind} for {listed(rollers)}"


@command
def death_save(draft: Draft, id: int) -> str:
    before, rules = draft[id], draft.state.rules
    if not is_dying(before, rules):
        raise TrackerError(f"{before.name} has no death save to make.")
    roll = roll_for(who(before), D20, "death_save", draft.dice)
    after = draft.put(after_death_save(before, roll.total, rules))
    draft.update(id, dying_round=0)
    draft.log(Rolled("death_save", roll.total, who(before), roll, needed=rules.death_save_dc))
    if after.hp:
        draft.log(
            HpChanged("healing", who(after), after.hp, hp_change(before, after), "a death save")
        )
    elif not is_dying(after, rules):
        draft.notice("stable" if after.saves_made >= rules.death_saves_to_settle else "dead", after)
    return f"Death save for {before.name}"
