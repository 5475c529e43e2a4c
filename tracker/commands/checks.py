"""Rolls against a number: checks, saves and death saves."""

from collections.abc import Sequence
from typing import Literal

from tracker.commands.draft import Draft, command, listed
from tracker.dice.notation import D20
from tracker.errors import TrackerError
from tracker.model.base import Name, Number
from tracker.model.events import Choice, HpChanged, Rolled, who
from tracker.model.validation import validated
from tracker.rules.checks import check_luck, roll_against, roll_for
from tracker.rules.health import hp_change
from tracker.rules.initiative import is_dying
from tracker.rules.upkeep import after_death_save

_PLAIN = Choice()


@command
def check(
    draft: Draft,
    ids: Sequence[int],
    kind: Literal["check", "save"],
    stat: str,
    needed: int | None = None,
    how: Choice = _PLAIN,
) -> str:
    """Of `how`, only the modifier, advantage and disadvantage count."""
    if how.stated_total is not None:
        raise TrackerError(
            "Leave out the =. A number is a d20, or a total where its side states those."
        )
    rollers, stat = draft.several(ids), validated(stat.strip(), Name)
    validated(needed, Number | None)
    validated(how.modifier, Number)
    for roller in (draft.profile(each.id) for each in rollers):
        luck = check_luck(roller, how.advantage, how.disadvantage)
        draft.log(roll_against(roller, kind, stat, needed, draft.dice, luck, how.modifier))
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
