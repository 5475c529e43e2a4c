"""Small fights to analyse."""

from msgspec.structs import replace

from tracker.analysis.simulation import Scenario, added, play_batches
from tracker.model.attack import CustomAttack
from tracker.model.creature import Creature, Defence
from tracker.model.encounter import Combatant, Encounter
from tracker.model.ruleset import USUAL_RULES
from tracker.rules.consistency import made_consistent


def sheet(name, hp=20, defence=10, bonus=0, damage="1d6", **more):
    fields = {"attacks": (CustomAttack("Hit", bonus=bonus, damage=damage),)} | more
    return Creature(name, max_hp=hp, defence=Defence("fixed", physical=defence), **fields)


def sure(name, hp=20, damage=3, **more):
    """Always hits, for the same damage."""
    return sheet(name, hp, bonus=30, damage=str(damage), **more)


def hero(creature, **state):
    return Combatant(creature, side="party", **state)


def foe(creature, **state):
    return Combatant(creature, **state)


def fight(*combatants, state=None, **options):
    """Ids count from 1. Unless asked: no injuries, and bare hands that nobody would choose."""
    rules = replace(USUAL_RULES, **{"injuries": "off", "unarmed_damage": 1} | options)
    return made_consistent(Encounter(rules=rules, combatants=combatants, **state or {}))


def simulated(encounter, fights=200, seed=1, **scenario):
    return added(play_batches(Scenario(encounter, **scenario), fights, seed))
