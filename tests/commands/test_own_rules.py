"""Worked cases under rules that a GM has changed."""

import pytest

from tests.fights import Table, creature, effect_with
from tracker.commands import combat, corrections, health
from tracker.model.attack import SimpleAttack, Weapon
from tracker.model.creature import Defence, Part
from tracker.model.damage_types import DamageType
from tracker.model.ruleset import USUAL_RULES, InjuryRow

BLINDED = effect_with("Blinded", attack=-4)
CHART = (
    InjuryRow(2, "graze"),
    InjuryRow(4, "blinded eye", damage=1, effect=BLINDED),
    InjuryRow(5, "snapped", damage=4, breaks="one"),
    InjuryRow(6, "mauled", damage=2, times=3, breaks="all", wounds=True),
)


def charted(hp=200):
    return Table("Ant", creature("Bug", max_hp=hp), injury_chart=CHART)


@pytest.mark.parametrize(
    ("dice", "damage", "injuries"),
    [
        ((15, 2), 5, ["graze"]),
        ((15, 3), 6, ["blinded_eye"]),
        ((15, 6), 21, ["mauled"]),
        ((20, 6, 5), 48, ["mauled", "snapped"]),
        ((20, 6, 6), 126, ["mauled", "mauled"]),
    ],
)
def test_every_bonus_of_a_chart_comes_before_any_multiplier(dice, damage, injuries):
    harm = charted().attack("Ant", "Bug", *dice).harm
    assert (harm.damage, [each.kind for each in harm.injuries]) == (damage, injuries)
    assert harm.injuries[0].roll.dice == "1d6"


@pytest.mark.parametrize(("hp", "effects"), [(7, ["Blinded"]), (6, [])])
def test_a_rows_effect_lands_unless_the_target_goes_down(hp, effects):
    table = charted(hp)
    table.attack("Ant", "Bug", 15, 4)
    assert table.effects("Bug") == effects


def test_a_rows_effect_goes_with_a_reroll_a_revert_and_an_undo():
    table = charted()
    table.attack("Ant", "Bug", 15, 4)
    table.do(corrections.reroll_attack(), 12, 1)
    assert (table["Bug"].hp, table.effects("Bug"), table["Bug"].injuries) == (198, [], {"graze": 1})
    table.undo()
    assert table.effects("Bug") == ["Blinded"]
    table.do(corrections.revert_attack())
    assert (table["Bug"].hp, table.effects("Bug"), table["Bug"].injuries) == (200, [], {})


def test_reverting_a_second_blinding_leaves_the_first():
    table = charted()
    table.do(health.injure([2]), 3)
    table.attack("Ant", "Bug", 15, 4)
    table.do(corrections.revert_attack())
    assert (table["Bug"].hp, table.effects("Bug")) == (199, ["Blinded"])


def test_the_grab_penalty_what_being_held_does_and_the_escape():
    table = Table(
        creature("Ant", strength=1),
        creature("Bug", other_stats={"slime": 3}),
        injuries="off",
        grab_penalty=-3,
        status_effects={"grabbed": effect_with("Pinned", physical_defence=-2)},
        rolls=USUAL_RULES.rolls | {"escape": {"slime": 2, "base": 1}},
    )
    assert table.attack("Ant", "Bug", 15, grab=True).harm.damage == 3
    assert table.attack("Ant", "Bug", 15).harm.damage == 8
    tried = table.do(combat.escape(2), 5, 10).events[0]
    assert (tried.attempt.total, tried.hold.total, tried.escaped) == (12, 11, True)


def test_formulas_for_a_sheet_and_for_a_weapon():
    own = {
        "defence": {"base": 1, "armour": 2, "silence": 1, "level": 3},
        "hp": {"base": 5, "armour": 1},
        "hp_per_level": {"health": 2},
        "initiative": {"sensing": 2},
    }
    eyes = (Part("Eyes", other_stats={"sensing": 3}),)
    table = Table(
        creature("Ant", strength=2, speed=9, parts=eyes),
        creature("Bug", max_hp=None, defence=Defence(), level=2, armour=3, health=4),
        injuries="off",
        sheets=USUAL_RULES.sheets | {"dc": own},
        rolls=USUAL_RULES.rolls | {"weapon": {"strength": 2, "sensing": 1}},
    )
    blow = table.attack("Ant", "Bug", 10)
    assert (blow.attack.total, blow.defence.total, table["Bug"].hp) == (17, 13, 24 - 4)


def test_a_changed_damage_table():
    tables = USUAL_RULES.damage_tables
    boss = tables["boss"] | {"melee": ("1", "3d4+7", *["1"] * 8)}
    ogre = creature("Ogre", level=2, power="boss", attacks=(SimpleAttack("Club", damage_bonus=1),))
    table = Table(ogre, "Bug", injuries="off", damage_tables=tables | {"boss": boss})
    assert table.attack("Ogre", "Bug", 10, 1, 2, 3, using="Club").harm.damage == 14


def test_a_damage_type_of_ones_own_has_other_words_and_can_be_a_chemical():
    ant = creature("Ant", attacks=(Weapon("Bite", damage_types={"decay": 2}),))
    bug = creature("Bug", deflections={"rot": 1}, chemical_defences={"Rot": 3})
    table = Table(ant, bug, damage_types=(DamageType("rot", ("decay",), chemical=True),))
    assert table.attack("Ant", "Bug", 15).defence.total == 14
