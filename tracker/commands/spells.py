"""Keeping a spell that was typed, and spending a pool by hand."""

from collections.abc import Sequence

from msgspec.structs import replace

from tracker.commands.draft import Draft, command
from tracker.commands.roster import edit_creature
from tracker.errors import TrackerError
from tracker.model.ability import Ability
from tracker.model.base import find_named
from tracker.model.changes import SetsCounter
from tracker.model.declarations import AttackMade
from tracker.model.encounter import Encounter
from tracker.model.log import LogEntry
from tracker.model.step_name import StepName, named


def last_spell(encounter: Encounter, log: Sequence[LogEntry]) -> tuple[int, Ability] | None:
    """Its caster and itself, if it is the last thing done and is not on the sheet yet."""
    declared = log[-1].declared if log and log[-1].stands else None
    if not (isinstance(declared, AttackMade) and (spell := declared.choice.spell)):
        return None
    caster = encounter.get(declared.actors[0])
    if caster is None or find_named(caster.creature.abilities, spell.name):
        return None
    return caster.id, replace(spell, area=len(declared.targets) * (len(declared.targets) > 1))


@command
def keep_spell(draft: Draft, id: int, spell: Ability) -> StepName:
    sheet = draft[id].creature
    return edit_creature(id, replace(sheet, abilities=(*sheet.abilities, spell)))(draft)


@command
def spend(draft: Draft, id: int, name: str, refills: bool = False) -> StepName:
    """One from a counter. One that is empty is filled again, if it has a maximum."""
    owner = draft[id]
    counter = find_named(owner.counters, name)
    if counter is None:
        raise TrackerError(f"{owner.name} has no pool called “{name}”.")
    by = 1 if refills else -1
    if counter.value <= 0 and not refills:
        if not counter.maximum:
            raise TrackerError(f"{owner.name} has no {counter.name} left.")
        by = counter.maximum - counter.value
    draft.apply(SetsCounter(id, counter, by))
    return named("spend" if by < 0 else "refill", who=owner.name, attack=counter.name)
