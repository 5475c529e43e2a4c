"""Fights of any size, made by playing the sample's creatures against each other."""

from itertools import cycle, islice

from msgspec.structs import replace

from tracker.commands import combat, roster, turns
from tracker.document import Document
from tracker.model.creature import Creature
from tracker.model.encounter import Combatant, DiceState, Encounter
from tracker.model.events import AttackChoice
from tracker.model.log import Fight
from tracker.rules.injury import working_attacks
from tracker.storage.formats.encounter_file import sample_fight

_ENDLESS_HP = 900_000


def _endless(sheet: Creature) -> Creature:
    counters = tuple(replace(each, value=9_999, maximum=None) for each in sheet.counters)
    return replace(sheet, max_hp=_ENDLESS_HP, counters=counters)


def long_fight(combatants: int, entries: int) -> Fight:
    """Nobody ever goes down, so it can be played for as long as a benchmark likes."""
    models = islice(cycle(sample_fight("combined").encounter.combatants), combatants)
    roll_call = [Combatant(_endless(c.creature), side=c.side) for c in models]
    document = Document(Fight(Encounter("Benchmark", dice=DiceState(1))))
    document.run(roster.add_combatants(roll_call))
    document.run(turns.start())
    while len(document.log) < entries:
        encounter = document.encounter
        actor = encounter[encounter.active or 0]
        foes = [each.id for each in encounter.combatants if each.side != actor.side]
        attack = next(iter(working_attacks(actor)), "Unarmed")
        document.run(combat.attack(actor.id, [foes[actor.id % len(foes)]], AttackChoice(attack)))
        document.run(turns.next_turn())
    return document.fight()
