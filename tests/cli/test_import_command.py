import json
from pathlib import Path

from tracker.cli import main
from tracker.storage.formats.encounter_file import decode_encounter
from tracker.storage.library.store import Library

DATA = Path(__file__).parents[1] / "data" / "import"


def test_json_spells_out_defaults_and_fits_an_encounter_file(capsys):
    assert main(["import", str(DATA / "blocks.txt"), "--json"]) == 0
    printed = json.loads(capsys.readouterr().out)
    imp, crab = printed["creatures"]
    assert (imp["level"], imp["stats"]["charisma"], imp["attacks"][0]["type"]) == (1, 0, "melee")
    assert (crab["power"], crab["defence"], crab["stats"]["health"]) == (
        "standard",
        {"kind": "dc"},
        5,
    )
    assert [part["name"] for part in printed["parts"][1]] == ["Shell", "Legs", "Pincers"]
    file = {
        "format": "encounter",
        "version": 1,
        "combatants": [{"creature": imp}, {"creature": crab}],
    }
    assert decode_encounter(json.dumps(file).encode()).warnings == ()
    assert Library().find("Bog Imp") is None


def test_save_adds_to_the_library_once(capsys):
    for _ in range(2):
        assert main(["import", str(DATA / "table.csv"), "--save"]) == 0
    assert Library().find("Gobelin rusé").creature.level == 5
    assert "Skipped 3 creatures" in capsys.readouterr().err


def test_a_file_that_is_cut_off_changes_nothing(tmp_path, home, capsys):
    (tmp_path / "cut.json").write_bytes((DATA / "improved-initiative.json").read_bytes()[:-40])
    assert main(["import", str(tmp_path / "cut.json"), "--save"]) == 2
    assert "cut off" in capsys.readouterr().err
    assert not (home / "library.json").exists()


def test_the_gms_choices_are_flags(capsys):
    def imported(file, *flags):
        assert main(["import", str(DATA / "cases" / file), "--json", *flags]) == 0
        return json.loads(capsys.readouterr().out)["creatures"][0]

    assert imported("windows-1251.csv", "--encoding", "windows-1251")["name"] == "Гоблин"
    assert imported("scores.csv", "--stats", "modifiers")["stats"]["strength"] == 16
    assert imported("death-world-list.txt", "--only-ticked")["stats"]["health"] == 0
    belch = imported("immunity-breath-multiattack.json")["abilities"][0]
    assert belch["save"] == {"stat": "dexterity", "dc": 12, "on_success": "half"}
