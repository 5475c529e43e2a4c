"""Revert, Reroll and undo take back all that an action did, and no more."""

from tests.fights import Table, creature, effect_with
from tracker.commands import corrections, health, table
from tracker.model.ability import Ability

STING = Ability("Sting", test="melee", effect=effect_with("Poisoned", attack=-1))
DRAIN = Ability("Drain", test="melee", damage="3", healing="5", heals="user")


def duel(**options):
    return Table(creature("Ann", abilities=(STING, DRAIN)), "Bob", injuries="off", **options).next()


def test_revert_removes_the_effect_unless_an_earlier_attack_gave_it():
    fight = duel()
    for _ in range(2):
        fight.attack("Ann", "Bob", 19, using="Sting", ability=True)
    fight.do(corrections.revert_attack())
    assert fight.effects("Bob") == ["Poisoned"]
    fight.do(corrections.revert_attack())
    assert fight.effects("Bob") == []


def test_a_drains_healing_follows_its_reroll():
    fight = duel()
    fight.do(health.damage(fight.ids("Ann"), 20))
    fight.attack("Ann", "Bob", 19, using="Drain", ability=True)
    seen = [fight["Ann"].hp]
    for die in (2, 19):
        fight.do(corrections.reroll_attack(), die)
        seen.append(fight["Ann"].hp)
    assert seen == [35, 30, 35]


def test_acting_again_after_an_undo_takes_fresh_dice():
    fight = duel()
    first = fight.run(table.roll_dice("20d100")).events[0].roll
    fight.undo()
    assert fight.run(table.roll_dice("20d100")).events[0].roll != first
