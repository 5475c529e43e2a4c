import pytest
from msgspec.structs import replace

from tracker.model.ability import Ability
from tracker.model.attack import CustomAttack, SimpleAttack, Weapon
from tracker.model.creature import Creature, Part
from tracker.model.ruleset import USUAL_RULES
from tracker.model.stats import CHARACTERISTICS, Stats
from tracker.rules.relevance import fields_in_use


@pytest.mark.parametrize(
    ("sheet", "options", "expected"),
    [
        ({}, {}, set()),
        ({"stats": Stats(wisdom=-1)}, {}, {"wisdom"}),
        ({"attacks": (Weapon("Bow", ranged=True),)}, {}, set()),
        ({"attacks": (Weapon("Bow", ranged=True),)}, {"ranged_stats": "subtract"}, {"strength"}),
        ({"parts": (Part("Claw", modifier=1),)}, {"criticals": "max_dice"}, {"strength"}),
        ({"attacks": (SimpleAttack("Bolt", "magical"),)}, {}, {"intelligence"}),
        ({"attacks": (CustomAttack("Axe"),)}, {"criticals": "max_dice"}, {"charisma"}),
        ({"abilities": (Ability("Spit", test="ranged"),)}, {}, {"dexterity"}),
        ({}, {"reactions": True}, {"strength", "dexterity"}),
    ],
)
def test_a_characteristic_is_in_use_when_something_reads_it(sheet, options, expected):
    used = fields_in_use(replace(Creature("Crab"), **sheet), replace(USUAL_RULES, **options))
    assert used.intersection(CHARACTERISTICS) == expected
