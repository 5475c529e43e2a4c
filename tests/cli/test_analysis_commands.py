import json

import pytest

from tests.analysis.cast import fight, foe, hero, sheet
from tracker.cli import main, simulate_command
from tracker.model.attack import CustomAttack, Routine
from tracker.model.log import Fight
from tracker.storage.formats.encounter_file import write_encounter

ANN_ON_ORC = ("--by", "Ann", "--on", "Orc", "--with")


@pytest.fixture
def call(tmp_path, capsys):
    attacks = (
        CustomAttack("Hit", damage="1d2"),
        CustomAttack("Bow", "ranged"),
        CustomAttack("Axe"),
    )
    path = tmp_path / "duel.encounter"
    encounter = fight(
        hero(sheet("Ann", 4, attacks=attacks), broken=("Axe",)), foe(sheet("Orc", 9, 11), hp=2)
    )
    write_encounter(path, Fight(encounter))
    saved = path.read_bytes()

    def run(command, *arguments):
        status = main([command, str(path), *arguments])
        assert path.read_bytes() == saved
        return status, *capsys.readouterr()

    return run


def test_the_odds_of_a_routine_say_what_they_leave_out(tmp_path, capsys, call):
    ann = sheet("Ann", routines=(Routine("Flurry", ("Hit", "Hit")),))
    write_encounter(
        path := tmp_path / "flurry.encounter", Fight(fight(hero(ann), foe(sheet("Orc"))))
    )
    assert main(["odds", str(path), *ANN_ON_ORC, "Flurry", "--json"]) == 0
    assert "leave out what one step of the routine does to the next" in capsys.readouterr().err
    assert call("odds", *ANN_ON_ORC, "Hit")[2] == ""


def test_odds_as_json(call):
    _, out, _ = call("odds", *ANN_ON_ORC, "Hit", "--json")
    damage = {"0": 0.5, "1": 0.25, "2": 0.25}
    assert json.loads(out) == {"hit": 0.5, "mean_damage": 0.75, "down": 0.25, "damage": damage}


def test_odds_for_people(call):
    _, out, _ = call("odds", *ANN_ON_ORC, "Hit", "--grab")
    assert out.startswith("30% to hit, 0.5 damage on average, 15% to put Orc down.")


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (("odds", *ANN_ON_ORC, "Axe"), "broken"),
        (("odds", *ANN_ON_ORC, "Bow", "--grab"), "melee"),
        (("odds", *ANN_ON_ORC, "Spoon"), "Spoon"),
        (("simulate", "--fights", "0"), "--fights"),
        (("simulate", "--party", "cunning"), "cunning"),
    ],
)
def test_bad_input_gets_one_plain_line(call, arguments, cause):
    status, out, err = call(*arguments)
    assert (status, out, err.count("\n")) == (2, "", 1) and cause in err


def test_simulate_gives_the_same_for_a_seed_with_or_without_workers(call, monkeypatch):
    arguments = ("simulate", "--fights", "350", "--seed", "0", "--json")
    alone = call(*arguments)
    monkeypatch.setattr(simulate_command, "_WORTH_WORKERS", 0)
    assert call(*arguments) == alone
    data = json.loads(alone[1])
    assert data["fights"] == 350 and data["mean_rounds"] > 1
    assert data["wins"].keys() == {"party", "foes", "draw"}
    assert sum(data["wins"].values()) == pytest.approx(1)
    afresh = json.loads(call(*arguments, "--from-start")[1])
    assert afresh["wins"]["party"] < data["wins"]["party"] - 0.2


def test_simulate_for_people(call):
    status, out, _ = call("simulate", "--fights", "50")
    assert status == 0 and "the party wins" in out and "Not modelled:" in out
