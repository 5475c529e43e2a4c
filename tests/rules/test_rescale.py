import pytest
from msgspec.structs import replace

from tracker.errors import TrackerError
from tracker.model.ability import Ability, DamageStep
from tracker.model.attack import CustomAttack, Weapon
from tracker.model.creature import Creature, Defence, Part
from tracker.model.effect import Save
from tracker.model.ruleset import USUAL_RULES
from tracker.model.stats import Stats
from tracker.model.validation import validated
from tracker.rules.rescale import rescaled
from tracker.rules.sheet import assembled, damage_dice, max_hp
from tracker.storage.formats.packs import starter_bestiary
from tracker.text.labels import POWERS

CRAB = Creature("Crab", stats=Stats(speed=2, health=10), attacks=(Weapon("Claw", modifier=1),))
IMP = Creature("Imp", 2, stats=Stats(constitution=1), defence=Defence("levelled", base_hp=4))
ORC = Creature(
    "Orc",
    2,
    max_hp=15,
    defence=Defence("fixed", physical=13, magical=11),
    attacks=(CustomAttack("Axe", bonus=5, damage="1d12+3"),),
)


@pytest.mark.parametrize(
    ("power", "hps"),
    [
        ("standard", (40, 17, 30)),
        ("mini_boss", (40, 17, 30)),
        ("mini_boss_hp", (120, 49, 90)),
        ("boss", (120, 49, 90)),
    ],
)
def test_hp_follows_level_and_boss_hit_points_on_every_kind_of_sheet(power, hps):
    assert (
        tuple(
            max_hp(rescaled(each, 4, power, USUAL_RULES), USUAL_RULES) for each in (CRAB, IMP, ORC)
        )
        == hps
    )


def test_a_dc_sheet_keeps_its_dc_and_its_weapons_keep_pace_with_the_melee_table():
    assert rescaled(CRAB, 5, "standard", USUAL_RULES) == replace(
        CRAB, level=5, attacks=(Weapon("Claw", modifier=10),)
    )
    boss = rescaled(CRAB, 5, "boss", USUAL_RULES)
    assert (boss.stats, boss.attacks[0].modifier) == (CRAB.stats, 12)


def test_typed_defences_bonuses_and_damage_move_with_the_level():
    orc = rescaled(ORC, 5, "standard", USUAL_RULES)
    assert orc.defence == Defence("fixed", physical=16, magical=14)
    assert orc.attacks == (CustomAttack("Axe", bonus=8, damage="1d12+10"),)


def test_a_weapon_of_two_parts_moves_once():
    parts = (Part("Jaw", damage_types={"crushing": 1}), Part("Fang", modifier=1, weapon="jaw"))
    grown = rescaled(Creature("Thing", parts=(Part("Leg"), *parts)), 2, "standard", USUAL_RULES)
    assert [(each.name, each.modifier) for each in assembled(grown).attacks] == [("Jaw", 3)]


def test_going_down_never_makes_a_bonus_negative():
    assert rescaled(replace(CRAB, level=10), 1, "standard", USUAL_RULES).attacks[0].modifier == 0


@pytest.mark.parametrize("creature", [CRAB, IMP, ORC, replace(IMP, max_hp=20)])
def test_up_and_back_gives_the_same_sheet(creature):
    assert (
        rescaled(
            rescaled(creature, 9, "boss", USUAL_RULES), creature.level, creature.power, USUAL_RULES
        )
        == creature
    )


def test_every_starter_is_valid_and_never_weaker_at_a_higher_level():
    for entry in starter_bestiary().values():
        for power in POWERS:
            hps = [
                max_hp(validated(rescaled(entry.creature, n, power, USUAL_RULES)), USUAL_RULES)
                for n in range(1, 11)
            ]
            assert hps == sorted(hps)


def test_the_largest_numbers_stay_within_the_limits_and_a_bad_level_is_refused():
    assert validated(rescaled(replace(ORC, max_hp=10**6), 10, "boss", USUAL_RULES)).max_hp == 10**6
    with pytest.raises(TrackerError, match="1 to 10"):
        rescaled(ORC, 11, "boss", USUAL_RULES)


def test_a_trigger_keeps_its_dc_and_follows_its_steps_as_an_ability_does():
    spit = Ability(
        "Spit", damage="1d4", damage_steps=(DamageStep(5, "2d6"),), save=Save("health", 12)
    )
    spines, burst = (
        replace(spit, name="Spines", when="is_hit"),
        replace(spit, name="Burst", when="drops"),
    )
    crab = replace(CRAB, abilities=(spit, spines), parts=(Part("Sac", modifier=1, trigger=burst),))
    sheet = assembled(rescaled(crab, 6, "standard", USUAL_RULES))
    numbers = [(str(damage_dice(sheet, e, USUAL_RULES)), e.save.dc) for e in sheet.abilities]
    assert numbers == [("2d6", 12)] * 3
