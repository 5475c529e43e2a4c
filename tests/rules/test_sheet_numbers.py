import pytest

from tests.fights import creature
from tracker.dice.notation import parse_dice
from tracker.errors import TrackerError
from tracker.model.ability import Ability
from tracker.model.attack import SimpleAttack, Weapon
from tracker.model.creature import Defence, Part
from tracker.model.ruleset import USUAL_RULES
from tracker.model.stats import Stats
from tracker.notation.simple_attacks import read_simple_attack, write_simple_attack
from tracker.rules.sheet import assembled, damage_dice, max_hp

# By column, from level 1 to 10, where the source has them by row.
COLUMNS = {
    ("ranged", False): "1d8-3 1d8-1 1d8+1 1d8+3 1d8+5 2d8+3 2d8+5 2d8+8 2d8+11 3d8+10",
    ("melee", False): "1d6-2 1d6 1d6+2 2d6+1 2d6+3 2d6+5 3d6+4 3d6+7 3d6+10 3d6+13",
    ("magical", False): "1d4-1 1d4+1 2d4+1 2d4+3 2d4+5 3d4+4 3d4+7 3d4+10 4d4+10 4d4+13",
    ("ranged", True): "1d8-2 1d8 1d8+2 1d8+5 1d8+7 2d8+6 2d8+8 2d8+11 2d8+14 3d8+12",
    ("melee", True): "1d6-1 1d6+1 1d6+3 2d6+3 2d6+5 2d6+8 3d6+7 3d6+10 3d6+13 3d6+15",
    ("magical", True): "1d4 1d4+2 2d4+2 2d4+5 2d4+7 3d4+7 3d4+10 3d4+13 4d4+13 4d4+15",
}


@pytest.mark.parametrize(("reach", "boss"), COLUMNS)
def test_every_table_cell(reach, boss):
    for power in ("boss", "mini_boss") if boss else ("standard", "mini_boss_hp"):
        sheets = [creature("A", level=level, power=power) for level in range(1, 11)]
        cells = [str(damage_dice(each, SimpleAttack("Hit", reach), USUAL_RULES)) for each in sheets]
        assert cells == COLUMNS[reach, boss].split()


@pytest.mark.parametrize(
    ("text", "attack"),
    [
        ("Claw Strike (Melee) -2/+2", SimpleAttack("Claw Strike", "melee", -2, 2)),
        ("Short Bow (15 m) (Ranged) +1/-1", SimpleAttack("Short Bow", "ranged", 1, -1, "15 m")),
        ("Hex (old) (Magical) +0/+5", SimpleAttack("Hex (old)", "magical", 0, 5)),
    ],
)
def test_simple_attack_notation_both_ways(text, attack):
    assert (read_simple_attack(text), write_simple_attack(attack)) == (attack, text)


@pytest.mark.parametrize("text", ["Claw", "Claw (Melee) +6/+0", "Claw (Melee) +0/-6", ""])
def test_bad_simple_attacks_are_refused(text):
    with pytest.raises(TrackerError):
        read_simple_attack(text)


def test_dice_notation():
    typed = ["d20", " 2 D6 − 1", "d%", "1d6-1d4+2+1", "7"]
    assert [str(parse_dice(x)) for x in typed] == ["1d20", "2d6-1", "1d100", "1d6-1d4+3", "7"]
    for bad in ("", "d", "1d0", "2d6+", "1001d6", "1d6 2", "fire"):
        with pytest.raises(TrackerError):
            parse_dice(bad)


def test_maximum_hp():
    levelled = {"max_hp": None, "defence": Defence("levelled", base_hp=4), "constitution": -2}
    assert max_hp(creature("A", level=5, **levelled), USUAL_RULES) == 18
    assert (
        max_hp(creature("A", level=3, max_hp=None, defence=Defence(), health=10), USUAL_RULES) == 30
    )
    assert max_hp(creature("A", max_hp=None, defence=Defence()), USUAL_RULES) == 1


def test_only_a_player_character_or_a_typed_sheet_has_a_fifth_ability():
    five = tuple(map(Ability, "abcde"))
    assert len(creature("A", abilities=five, player=True).abilities) == 5
    with pytest.raises(TrackerError, match="at most four"):
        creature("A", abilities=five, defence=Defence("dc"))
    assert len(creature("A", abilities=five).abilities) == 5


def test_parts_add_to_stats_deflections_and_weapons():
    parts = (
        Part("Shell", Stats(armour=2), {"Crushing": 1}),
        Part("Pincers", damage_types={"crushing": 2}),
        Part("Gland", chemicals={"venom": 1}, weapon="bite"),
    )
    sheet = assembled(creature("A", armour=1, deflections={"crushing": 1}, parts=parts))
    assert (sheet.stats.armour, sheet.deflections) == (3, {"crushing": 2})
    assert sheet.attacks == (
        Weapon("Bite", chemicals={"venom": 1}),
        Weapon("Pincers", damage_types={"crushing": 2}),
    )
