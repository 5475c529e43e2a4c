import pytest
from msgspec.structs import replace

from tracker.model.attack import SimpleAttack
from tracker.model.creature import Creature, Defence, Part
from tracker.model.ruleset import PRESETS
from tracker.model.stats import Stats
from tracker.text.hints import sheet_hints


@pytest.mark.parametrize("preset", PRESETS)
@pytest.mark.parametrize("level", range(1, 11))
def test_a_new_creature_needs_no_hint(preset, level):
    assert sheet_hints(replace(PRESETS[preset].new_creature, level=level), PRESETS[preset]) == []


def test_never_hit_begins_where_a_20_only_ties():
    def hints(armour):
        return sheet_hints(Creature("Crab", stats=Stats(armour=armour, health=10)), rules)

    rules = PRESETS["death_world"]
    assert hints(16) == []
    assert hints(17) == ["An ordinary creature could never hit this one: d20 +7 against 27."]


def test_criticals_reach_any_defence():
    wall = Creature("Wall", max_hp=50, defence=Defence("fixed", physical=40))
    assert "only by a critical" in sheet_hints(wall, PRESETS["worlds_awakening"])[0]


def test_one_blow_begins_where_the_usual_hit_takes_all_hp():
    imp = Creature("Imp", level=5, max_hp=10, defence=Defence("fixed"))
    assert "usual hit deals 10, against 10 HP" in sheet_hints(imp, PRESETS["combined"])[0]
    assert sheet_hints(replace(imp, max_hp=11), PRESETS["combined"]) == []


@pytest.mark.parametrize(("value", "hints"), [(-5, 1), (-4, 0), (6, 0), (7, 1)])
def test_the_range_of_a_characteristic_holds_only_on_a_levelled_sheet(value, hints):
    imp = Creature("Imp", max_hp=20, stats=Stats(charisma=value), defence=Defence("levelled"))
    assert len(sheet_hints(imp, PRESETS["combined"])) == hints
    assert sheet_hints(replace(imp, defence=Defence("fixed")), PRESETS["combined"]) == []


def test_a_part_that_cannot_arm_its_attack_is_pointed_out():
    parts = (Part("Claw", damage_types={"slicing": 2}),)
    imp = Creature("Imp", max_hp=20, attacks=(SimpleAttack("Claw"),), parts=parts)
    assert "Claw is not a weapon" in sheet_hints(imp, PRESETS["combined"])[0]
