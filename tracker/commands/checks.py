"""Rolls against a number: checks, saves and death saves."""

from collections.abc import Sequence
from typing import Literal

from msgspec.structs import replace

from tracker.commands.draft import Draft, command, listed
from tracker.commands.play import Play
from tracker.dice.notation import D20
from tracker.dice.source import RollContext
from tracker.errors import TrackerError
from tracker.model.base import Name, Number
from tracker.model.declarations import CheckMade, DeathSaveMade
from tracker.model.effect import Save
from tracker.model.events import AttackChoice, HpChanged, Rolled, who
from tracker.model.step_name import StepName, named
from tracker.model.validation import validated
from tracker.rules.checks import roll_against, roll_for
from tracker.rules.dying import REVIVED_HP, REVIVING_FACE, is_dying

_PLAIN = AttackChoice()


@command
def check(
    draft: Draft,
    ids: Sequence[int],
    kind: Literal["check", "save"],
    stat: str,
    needed: int | None = None,
    how: AttackChoice = _PLAIN,
) -> StepName:
    """Of `how`, only the modifier, advantage and disadvantage count."""
    if how.stated_total is not None:
        raise TrackerError(
            "Leave out the =. A number is a d20, or a total where its side states those."
        )
    rollers, stat = draft.several(ids), validated(stat.strip(), Name)
    validated(needed, Number | None)
    resolve_check(draft, CheckMade(kind, tuple(each.id for each in rollers), stat, needed, how))
    return named(kind, stat=stat.capitalize(), who=listed(rollers))


def resolve_check(draft: Draft, declared: CheckMade) -> None:
    how, stat, needed = declared.choice, declared.stat, declared.needed
    validated(how.modifier, Number)
    triggers = Play(draft).triggers
    with draft.entry(declared):
        for id, slot in draft.aimed_at(declared.targets).items():
            if declared.roll == "save" and needed is not None:
                chain = triggers.chains.begin(slot)
                draft.apply(triggers.save(id, Save(stat, needed), "", slot, chain, how))
                continue
            draft.dice.about = RollContext(slot, stat=stat, needed=needed)
            rolled = roll_against(draft.profile(id), declared.roll, stat, needed, draft.dice, how)
            draft.apply(replace(rolled, slot=slot))
        triggers.chains.settle()


@command
def death_save(draft: Draft, id: int) -> StepName:
    resolve_death_save(draft, DeathSaveMade(id))
    return named("death_save", who=draft[id].name)


def why_no_death_save(draft: Draft, id: int) -> str | None:
    if is_dying(draft[id], draft.state.rules):
        return None
    return f"{draft[id].name} has no death save to make."


def resolve_death_save(draft: Draft, declared: DeathSaveMade) -> None:
    if reason := why_no_death_save(draft, declared.id):
        raise TrackerError(reason)
    dying, needed = who(draft[declared.id]), draft.state.rules.death_save_dc
    with draft.entry(declared):
        draft.dice.about = RollContext(needed=needed)
        roll = roll_for(dying, D20, "death_save", draft.dice)
        draft.apply(Rolled("death_save", roll.total, dying, roll, needed=needed))
        if roll.total == REVIVING_FACE:
            draft.apply(HpChanged("death_save", dying, REVIVED_HP))
