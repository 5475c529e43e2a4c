import pytest

from tests.command_bar.table import Table, suggestions
from tracker.command_bar.completion import answers
from tracker.command_bar.reading import UnclearName
from tracker.errors import TrackerError


def hurt(table):
    return {each.name for each in table.encounter.combatants if each.hp in (13, 16, 25)}


@pytest.mark.parametrize("strict", [False, True])
@pytest.mark.parametrize(
    ("typed", "name"),
    [
        ("Goblin 2", "Goblin 2"),
        ("GOBLIN   2", "Goblin 2"),
        ('"Goblin 2"', "Goblin 2"),
        ("'goblin 2'", "Goblin 2"),
        ("“Goblin 2”", "Goblin 2"),
        ("g2", "Goblin 2"),
        ("gob 1", "Goblin 1"),
        ("Goblin 12", "Goblin 12"),
        ("Goblin", "Goblin"),
        ("ms", "Mire Stalker"),
        ("stalker", "Mire Stalker"),
        ("mirest", "Mire Stalker"),
        ("eloise", "Éloïse"),
        ("Bob, the Bold", "Bob, the Bold"),
        ('Al "Fist" O\'Hara', 'Al "Fist" O\'Hara'),
        ("party", "Party"),
        ("7", "7"),
        ("R2 D2", "R2 D2"),
        ("🐉", "🐉"),
    ],
)
def test_a_name_finds_its_one_combatant(typed, name, strict):
    others = ["Goblin 12", "Éloïse", "Bob, the Bold", 'Al "Fist" O\'Hara', "Party", "7", "R2 D2"]
    table = Table(*others, "🐉", "Goblin", strict=strict)
    table.run(f"damage {typed} 5")
    assert hurt(table) == {name}


@pytest.mark.parametrize(
    ("typed", "names"),
    [
        ("g1, g3,scout", {"Goblin 1", "Goblin 3", "Scout"}),
        ("goblins", {"Goblin 1", "Goblin 2", "Goblin 3"}),
        ("wolves, party", {"Wolf 1", "Wolf 2", "Scout"}),
        ("foes", {"Goblin 1", "Goblin 2", "Goblin 3", "Wolf 1", "Wolf 2", "Mire Stalker"}),
    ],
)
def test_several_targets(typed, names):
    table = Table("Wolf 1", "Wolf 2")
    table.run(f"d {typed} 5")
    assert hurt(table) == names


@pytest.mark.parametrize(
    ("line", "candidates"),
    [
        ("damage goblin 5", ["Goblin 1", "Goblin 2", "Goblin 3"]),
        ("damage all 5", ["everyone", "Alligator"]),
        ("attack gob 17", ["Goblin 1", "Goblin 2", "Goblin 3"]),
        ("a g2 s", ["Claw Strike", "Sink", "Spit", "slicing"]),
        ("remove scuot", ["Scout"]),
        ("add bog", ["Bog Imp", "Bog Hag"]),
        ("atack g2", ["attack"]),
    ],
)
def test_an_unclear_name_is_asked_about_and_each_answer_settles_it(line, candidates):
    table = Table("Alligator")
    with pytest.raises(UnclearName) as caught:
        table.run(line)
    assert caught.value.candidates == candidates
    for answer in answers(line, caught.value, table.context):
        assert table.preview(answer.line).state == "ready"


def test_a_typo_is_forgiven_only_where_there_is_a_preview():
    assert Table().preview("d gobiln 2 5").text == "Deal 5 damage to Goblin 2"
    with pytest.raises(UnclearName, match=r"Did you mean Goblin 2\?"):
        Table(strict=True).run("d gobiln 2 5")


@pytest.mark.parametrize("strict", [False, True])
@pytest.mark.parametrize(
    "line",
    ["damage Goblin 4 5", "remove Goblin 4", "attack Goblin 4", "injure gob 4", "d goblin -1 5"],
)
def test_a_number_is_never_forgiven(line, strict):
    table = Table(strict=strict)
    table.run("remove g2, g3")
    with pytest.raises(TrackerError, match="Goblin 1"):
        table.run(line)


@pytest.mark.parametrize("line", ["damage Goblin 1", "init Goblin 1", "heal gob 1"])
def test_the_number_of_a_name_is_not_taken_for_a_missing_amount(line):
    table = Table()
    table.run("remove g2, g3")
    with pytest.raises(TrackerError, match="End the line with"):
        table.run(line)


@pytest.mark.parametrize(
    ("line", "first"),
    [
        ("da", "damage "),
        ("r", "roll "),
        ("damage ", "damage Mire Stalker "),
        ("damage g2", "damage Goblin 2 "),
        ("damage Goblin ", "damage Goblin 1 "),
        ("d g1, sc", "d g1, Scout "),
        ("a g2 cl", "a g2 Claw Strike "),
        ("a g2 by sc", "a g2 by Scout "),
        ("a g2 by scout ", "a g2 by scout Bow "),
        ("u sp", "u Spit "),
        ("e g2 bur", "e g2 Burning "),
        ("add 3 imp", "add 3 Bog Imp "),
    ],
)
def test_completion(line, first):
    assert suggestions(line, Table().context)[0].line == first


@pytest.mark.parametrize("name", ["Rat", "Wolf"])
def test_a_script_does_not_pass_a_removed_name_on_to_a_longer_one(name):
    table = Table("Rat", "Rat King", "Wolf", "Wolf 2", strict=True)
    table.run(f"remove {name}")
    with pytest.raises(UnclearName, match=f"Nobody is called “{name}”"):
        table.run(f"damage {name} 5")
