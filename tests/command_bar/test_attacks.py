import pytest
from msgspec.structs import replace

from tests.command_bar.table import Table
from tracker.commands.table import set_rules
from tracker.errors import TrackerError
from tracker.model.events import AttackChoice
from tracker.model.ruleset import USUAL_RULES


@pytest.mark.parametrize(
    ("line", "choice"),
    [
        ("a g2", AttackChoice("Fangs")),
        ("attack Goblin 2 with Claw Strike", AttackChoice("Claw Strike")),
        ("a with claw on g2", AttackChoice("Claw Strike")),
        ("a g2 sl +2 -1", AttackChoice("Fangs", damage_type="slicing", modifier=1)),
        (
            "a g2 as piercing buff strong",
            AttackChoice("Fangs", damage_type="piercing", buff="Strong jaw"),
        ),
        ("a g2 buff none parry", AttackChoice("Fangs", buff="", reaction="parry")),
        ("g g2 unarmed", AttackChoice("Unarmed", grab=True)),
        ("a g2 by scout", AttackChoice("Bow")),
        ("g by scout g2", AttackChoice("Unarmed", grab=True)),
        ("u spit g2", AttackChoice("Spit", ability=True)),
        ("a g2 =23", AttackChoice("Fangs", stated_total=23)),
        ("a g2 by sc =23 ?", AttackChoice("Bow", stated_total=23, roll_damage=True)),
        (
            "a g2 by g1 =23! 7 psychic magical",
            AttackChoice(
                damage_type="psychic",
                reach="magical",
                stated_total=23,
                stated_natural_20=True,
                stated_damage=7,
            ),
        ),
    ],
)
def test_how_an_attack_is_made(line, choice):
    table = Table()
    table.document.run(set_rules(replace(USUAL_RULES, reactions=True)))
    event = table.run(line)
    assert (event.target.name, event.choice) == ("Goblin 2", choice)


def test_typed_dice_are_the_d20_the_damage_sum_and_the_d100s():
    table, line = Table(), "a g2 by scout 20 5 50 00 3"
    assert table.preview(line).text == (
        "Scout attacks Goblin 2 with Bow · attack d20: 20 · damage 2d4: 5 · injury d100: 50"
        " · natural 20 injury d100: 100 · 3 not needed"
    )
    assert table.run(line).harm.damage == (5 + 1 + 2) * 2


def test_a_stated_total_needs_no_attack_on_the_sheet():
    table = Table()
    event = table.run("a scout by g1 =23 7 slicing 61")
    assert (event.damage_type, table["Scout"].hp) == ("slicing", 21 - 7 - 2)


def test_the_last_attack_and_target_are_the_defaults_while_they_last():
    table = Table()
    table.run("a g2 claw 1")
    assert table.preview("a").text == "Mire Stalker attacks Goblin 2 with Claw Strike"
    table.run("break ms claw")
    assert table.preview("a").text == "Mire Stalker attacks Goblin 2 with Fangs"
    table.run("hp g2 0")
    assert table.preview("a").text == "Mire Stalker attacks Scout with Fangs"
    table.context = replace(table.context, strict=True)
    assert table.preview("a").text == "Name Mire Stalker's target."


def test_a_group_under_attack_leaves_out_the_attacker_and_the_fallen():
    table = Table()
    table.run("hp g1 0")
    assert table.preview("u spit foes").text == "Mire Stalker uses Spit on Goblin 2 and Goblin 3"


def test_grab_escape_and_release():
    table = Table()
    table.run("g g2 10 1")
    assert not table.run("escape g2 1 20").escaped
    assert table.run("escape g2 from ms 20 1").escaped
    table.run("g g1 10 1")
    assert table.preview("release").text == "Mire Stalker lets go of Goblin 1"
    table.run("release")
    assert not table.encounter.grabs


def test_repeat_reroll_and_revert():
    table = Table()
    table.run("a g2 2 1", ". 3 1")
    assert table["Goblin 2"].hp == 18 - 3 - 4
    table.run("reroll 5 1")
    assert table["Goblin 2"].hp == 18 - 3 - 6
    table.run("revert")
    assert table["Goblin 2"].hp == 18 - 3


@pytest.mark.parametrize(
    ("line", "reason"),
    [
        ("a g2 21", "d20 cannot show 21"),
        ("a ms", "cannot attack itself"),
        ("a g2 tail", "no attack called “tail”"),
        ("g g2 by scout bow", "Only a melee attack can grab"),
        ("a g2 as fire", "cannot deal fire"),
        ("a scout by g1 =23", "State the damage"),
        ("u sink", "no uses left"),
        ("u spit", "Name a target"),
    ],
)
def test_a_line_that_cannot_run_says_why_beforehand_and_changes_nothing(line, reason):
    table = Table()
    table.run("u sink")
    before, shown = table.document.fight(), table.preview(line)
    assert reason in shown.text and shown.state != "ready"
    with pytest.raises(TrackerError, match=reason):
        table.run(line)
    assert table.document.fight() == before
