import pytest

from tests.command_bar.table import Table
from tests.fights import creature
from tracker.commands import roster
from tracker.errors import TrackerError
from tracker.model.ability import Ability
from tracker.rules.history import tallies


@pytest.fixture
def table():
    table = Table()
    mend = Ability("Mend", healing="2d6+4", uses=1)
    table.document.run(roster.add(creature("Wren", abilities=(mend,), immunities=("fire",))))
    return table


def test_a_stated_heal_is_the_result_and_is_paid_for(table):
    table.run("damage scout 20", "u mend scout =19 by wren")
    assert (table["Scout"].hp, table["Wren"].used) == (20, {"Mend": 1})


def test_one_line_takes_several_damage_types(table):
    table.run("damage wren, scout 8 piercing 6 fire")
    assert (table["Wren"].hp, table["Scout"].hp) == (50 - 8, 21 - 14)


def test_a_group_leaves_out_its_fallen_and_nobody_is_credited_for_them(table):
    table.run("damage goblin 1 18", "damage goblins 10 ice")
    assert [each.target.name for each in table.document.log[-1].events] == ["Goblin 2", "Goblin 3"]
    table.run("damage goblin 1 7")
    assert sum(each.taken for each in tallies(table.document.log).values()) == 18 + 10 + 10
    table.run("heal goblins 1")
    assert table["Goblin 1"].hp == 1


@pytest.mark.parametrize("verb", ["damage", "heal"])
def test_dice_that_can_only_be_negative_are_refused(table, verb):
    with pytest.raises(TrackerError, match="must be from 0"):
        table.run(f"{verb} scout -1d4")
