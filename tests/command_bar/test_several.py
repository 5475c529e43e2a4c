"""Lines that act on several at once."""

import pytest

from tests.command_bar.table import Table
from tracker.command_bar.reading import Context
from tracker.commands import roster
from tracker.document import Document
from tracker.errors import TrackerError
from tracker.model.ability import Ability
from tracker.model.attack import CustomAttack, Routine
from tracker.model.creature import Creature, Defence
from tracker.model.effect import Save
from tracker.model.encounter import Combatant, DiceState, Encounter
from tracker.model.log import Fight
from tracker.model.ruleset import PRESETS
from tracker.model.stats import Stats


def sheet(name, **fields):
    usual = {"attacks": (CustomAttack("Claw", damage="4"),), "defence": Defence("fixed")}
    return Creature(name, max_hp=50, **usual | fields)


DRAKE = sheet(
    "Drake",
    routines=(Routine("Maul", ("Claw", "Claw", "Claw")),),
    abilities=(Ability("Breath", damage="9", area=3, save=Save("dexterity", 13)),),
)
ANN = sheet("Ann", player=True, stats=Stats(dexterity=2), saves={"dexterity": 5, "fortitude": 3})
GOBLIN = sheet("Marsh Goblin", weaknesses=("ice", "holy water", "silver"))


@pytest.fixture
def table():
    """Drake is up, then Ann, Bob and Marsh Goblin 1 to 8, all with 50 HP and defence 10."""
    table = Table()
    table.document = Document(Fight(Encounter(rules=PRESETS["d20"], dice=DiceState(7))))
    table.context = Context(table.document, library=list, strict=False)
    members = [DRAKE, ANN, sheet("Bob", player=True), *[GOBLIN] * 8]
    everyone = [Combatant(c, side=c.usual_side, initiative=20 - n) for n, c in enumerate(members)]
    table.document.run(roster.add_combatants(everyone))
    table.run("start")
    return table


def party(table):
    return [table["Ann"].hp, table["Bob"].hp]


def goblins(table):
    return [each.hp for each in table.encounter.combatants if "Goblin" in each.name]


@pytest.mark.parametrize(
    ("line", "left"),
    [
        ("routine ann 10 9 10", [42, 50]),
        ("routine maul ann, bob 10 10 10", [46, 42]),
        ("routine ann adv 2 10 3 4 10 2", [42, 50]),
        ("routine ann +5 5 4 5", [42, 50]),
        ("mob goblins on party 10 10 10 2 10 2 10 2", [34, 46]),
        ("mob goblins on ann with claw 10 2 2 2 2 2 2 10", [42, 50]),
        ("use breath party 8 12", [46, 41]),
        ("a ann adv 3 15", [46, 50]),
        ("a ann dis 3 15", [50, 50]),
        ("a ann 15 3 dis", [50, 50]),
    ],
)
def test_attacks(table, line, left):
    table.run(line)
    assert party(table) == left
    table.document.undo()
    assert party(table) == [50, 50]


@pytest.mark.parametrize(("stay", "bob"), [("", 42), ("stay", 50)])
def test_a_routine_moves_on_unless_told_to_stay(table, stay, bob):
    table.run("hp ann 1", f"routine ann {stay} 10 10 10")
    assert party(table) == [0, bob]


@pytest.mark.parametrize(
    ("line", "rolled"),
    [
        ("check dex 12 ann 10", (12, True)),
        ("save dex 16 ann 10", (15, False)),
        ("save dex 16 ann adv 10 11", (16, True)),
        ("check dex ann 10", (12, False)),
        ("check dex 14 ann +2 10", (14, True)),
        ("save fortitude 13 ann 10", (13, True)),
        ("check str 5 marsh goblin 2 7", (7, True)),
    ],
)
def test_checks_and_saves(table, line, rolled):
    entry = table.run(line)
    assert (entry.total, entry.succeeded) == rolled


def test_a_check_does_not_drop_a_stated_total_in_silence(table):
    with pytest.raises(TrackerError, match="d20"):
        table.run("save dex 13 ann =17")


@pytest.mark.parametrize(
    ("line", "left"),
    [
        ("damage goblins 9", [41] * 8),
        ("damage goblins 9 ice", [32] * 8),
        ("damage goblins 9 cold half mg1, mg3", [42, 32, 42, 32, 32, 32, 32, 32]),
        ("damage Marsh Goblin 2 9 ice half Marsh Goblin 2", [50, 42, *[50] * 6]),
        ("damage goblins 9 half mg1", [46, *[41] * 7]),
        ("damage goblins 9 silver", [32] * 8),
        ("damage goblins 9 holy water half mg8", [*[32] * 7, 42]),
    ],
)
def test_typed_damage(table, line, left):
    table.run(line)
    assert (goblins(table), table["Drake"].hp) == (left, 50)


@pytest.mark.parametrize("line", ["damage mg1 9 ice half mg2", "damage mg1 9 icee"])
def test_typed_damage_that_makes_no_sense_is_refused(table, line):
    with pytest.raises(TrackerError):
        table.run(line)
    assert goblins(table) == [50] * 8


@pytest.mark.parametrize(
    "line",
    [
        "damage foes 4",
        "damage foes 4 fire",
        "hp foes 46",
        "a foes by ann =15 4",
        "mob ann, bob on foes 10 10",
    ],
)
def test_a_group_that_is_harmed_leaves_out_an_event(table, line):
    table.document.run(roster.add(Creature("Tide", event=True)))
    table.run("move tide first", line, "heal foes 1")
    assert table["Drake"].hp == 47


def test_a_death_save(table):
    table.run("hp ann 0", "next", "deathsave 20")
    assert table["Ann"].hp == 1


def test_holding_back_and_calling(table):
    table.run("hold goblins")
    assert goblins(table) == []
    table.run("call marsh goblin")
    assert goblins(table) == [50] * 8


def test_those_held_back_keep_their_faction_and_stay_hidden(table):
    table.run("faction goblins: Marsh", "hide goblins", "hold goblins", "call marsh goblin")
    assert (table["Marsh Goblin 8"].faction, table["Marsh Goblin 8"].hidden) == ("Marsh", True)


def test_holding_back_until_a_round(table):
    table.run("hold goblins until 2", "next", "next")
    assert goblins(table) == []
    table.run("next")
    assert goblins(table) == [50] * 8


def test_a_faction_is_a_group(table):
    table.run("faction mg1, mg2: Red Hand", "damage red hand 5", "faction mg1:", "d red hand 5")
    assert goblins(table) == [45, 40, *[50] * 6]


def test_each_of_several_added_rolls_its_own_hp(table):
    table.run("add 30 Gull 4d10+4")
    rolled = [each.hp for each in table.encounter.combatants if each.name.startswith("Gull ")]
    assert len(rolled) == 30
    assert 8 <= min(rolled) < max(rolled) <= 44


@pytest.fixture
def haunted(table):
    """Drake and the imps deal iron, to which Wraith is immune unless it is blessed."""
    iron = tuple(
        CustomAttack(name, damage="4", damage_type="iron") for name in ("Claw", "Brush aside")
    )
    wraith = sheet("Wraith", immunities=("iron",), damage_notes={"iron": "unless blessed"})
    table.document.run(roster.remove([table["Drake"].id]))
    drake = Combatant(sheet("Drake", attacks=iron, routines=DRAKE.routines), initiative=30)
    imps = [Combatant(sheet("Imp", attacks=iron), initiative=1)] * 2
    table.document.run(roster.add_combatants([drake, *imps, Combatant(wraith, side="party")]))
    while table.encounter.active != table["Drake"].id:
        table.run("next")
    return table


@pytest.mark.parametrize(
    ("line", "left"),
    [
        ("a wraith 15", 50),
        ("a wraith aside 15", 46),
        ("a wraith 15 aside", 46),
        ("a aside wraith with claw 15", 46),
        ("a wraith =15 7 iron aside", 43),
        ("a wraith brush aside 15", 50),
        ("a wraith with brush aside aside 15", 46),
        ("routine wraith 15 15 15", 50),
        ("routine wraith stay aside 15 15 15", 38),
        ("routine wraith +5 aside 5 5 4", 42),
        ("mob imps on wraith aside 15 15", 42),
        ("mob imps on wraith with claw 15 15 aside", 42),
    ],
)
def test_a_noted_immunity_is_set_aside(haunted, line, left):
    haunted.run(line)
    assert haunted["Wraith"].hp == left


def test_aside_is_short_for_an_attack_while_nobody_has_a_note(haunted):
    haunted.run("remove wraith")
    assert haunted.preview("a ann aside").text == "Drake attacks Ann with Brush aside"


def test_the_preview_says_what_is_set_aside(haunted):
    assert haunted.preview("a wraith aside").text == (
        "Drake attacks Wraith with Claw · sets aside iron (unless blessed)"
    )


@pytest.mark.parametrize("line", ["a ann aside", "routine ann aside", "mob goblins on ann aside"])
def test_aside_needs_a_note(table, line):
    with pytest.raises(TrackerError, match="No target has a resistance or immunity with a note"):
        table.run(line)


def test_the_preview_takes_totals_from_a_side_that_states_them(table):
    assert table.preview("save dex 13 ann 25").state == "refused"
    table.context = Context(table.document, dice_modes={"party": "total"})
    assert table.preview("save dex 13 ann, bob 25").state == "ready"
    assert table.preview("save dex 13 drake 25").state == "refused"
    table.run("grab ann =30 1")
    assert table.preview("escape ann 25 9").text.endswith("struggle total: 25 · struggle d20: 9")


def test_second_thoughts_about_a_routine_name_it_and_count_its_targets(table):
    table.run("routine ann")
    assert table.preview("repeat").text == "Repeat Drake's Maul on Ann"
