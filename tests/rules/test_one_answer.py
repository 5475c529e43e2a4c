"""Questions that several parts of the program ask, and that have one answer."""

import pytest

from tests.command_bar.table import Table as Bar
from tests.fights import Table, creature, effect_with
from tracker.commands import health, roster
from tracker.exchange.importing import Source, read_source
from tracker.model.ability import Ability
from tracker.model.attack import CustomAttack, Weapon
from tracker.model.creature import Defence
from tracker.model.encounter import Combatant
from tracker.model.events import AttackChoice
from tracker.model.ruleset import USUAL_RULES
from tracker.notation.ratings import read_ratings
from tracker.notation.rolls import read_rolls
from tracker.rules.actions import action_of
from tracker.rules.aiming import default_target
from tracker.rules.experience import xp_of
from tracker.rules.profile import fresh_profile
from tracker.rules.sides import winner


@pytest.mark.parametrize(
    ("changes", "aimed_at"),
    [
        ({"damage": 4, "physical_defence": -1, "magical_defence": -1}, "ally"),
        ({"deflections": {"slicing": -3}}, "enemy"),
    ],
)
def test_an_effect_is_aimed_at_whom_it_suits(changes, aimed_at):
    ability = Ability("Cry", effect=effect_with("Cry", **changes))
    assert action_of(fresh_profile(creature("Ann"), USUAL_RULES), ability).aimed_at == aimed_at


def test_the_die_field_reads_as_the_command_bar_does():
    typed = read_rolls("=23 7 61", AttackChoice())
    assert (typed.choice, typed.dice) == (AttackChoice(stated_total=23, stated_damage=7), [61])
    assert Bar().run("attack Scout =23 7 61").harm.injuries[0].roll.total == 61
    choice = read_rolls("=25 8 ice magical", AttackChoice()).choice
    assert (choice.damage_type, choice.reach) == ("ice", "magical")


def test_import_reads_ratings_as_the_editor_does():
    text = "Name: Crab\nArmour: 2\nDeflections: crushing 2 slicing 1"
    (crab,) = read_source(Source(text.encode())).found
    assert (
        crab.combatant.creature.deflections
        == read_ratings("crushing 2 slicing 1")
        == {"crushing": 2, "slicing": 1}
    )


def test_slicing_meets_a_weakness_to_slashing():
    blade = CustomAttack("Bite", damage="4", damage_type="Slicing")
    fight = Table(
        creature("Ann", attacks=(blade,)), creature("Bob", weaknesses=("Slashing",)), injuries="off"
    )
    assert fight.attack("Ann", "Bob", 19).harm.damage == 4 + fight["Ann"].creature.level


def test_a_removed_boss_still_gives_its_xp():
    hero = Combatant(creature("Ann", player=True), side="party")
    foes = (
        creature(name, power=power, defence=Defence("levelled"))
        for name, power in (("King", "boss"), ("Imp", "standard"))
    )
    fight = Table(hero, *foes, preset="worlds_awakening").next()
    whole = xp_of(fight.encounter)
    fight.do(health.set_hp(fight.ids("King"), 0))
    fight.do(roster.remove(fight.ids("King")))
    assert xp_of(fight.encounter) == whole > 1


def test_nobody_has_won_while_a_neutral_attacks():
    sides = {"Ann": "party", "Bob": "foes", "Bear": "neutral"}
    fight = Table(*(Combatant(creature(name), side=side) for name, side in sides.items())).next()
    fight.do(health.set_hp(fight.ids("Bob"), 0))
    assert winner(fight.encounter) == "party"
    fight.attack("Bear", "Ann", 15, 1)
    assert winner(fight.encounter) is None


def test_the_held_creature_is_the_default_target():
    ann = creature("Ann", attacks=(Weapon("Bite"), Weapon("Kick")))
    fight = Table(Combatant(ann, side="party"), "Bob", "Cat").next()
    fight.attack("Ann", "Cat", 19, 1, grab=True)
    last = fight.attack("Ann", "Bob", 19, 1, using="Kick")
    assert default_target(fight.encounter, fight["Ann"], last).name == "Cat"
