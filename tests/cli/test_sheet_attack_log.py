import json
import subprocess
import sys
from pathlib import Path

import pytest

from tracker.cli import main

ROOT = Path(__file__).parents[2]
CASES = json.loads((ROOT / "tests/data/cases.json").read_text("utf-8"))
FANGS = {"kind": "weapon", "name": "Fangs", "modifier": 1, "chemicals": {"venom": 1}}
STALKER = {
    "name": "Stalker",
    "level": 3,
    "power": "boss",
    "stats": {"strength": 3, "speed": 4, "armour": 5, "health": 10},
    "buffs": [{"name": "Jaw", "bonus": 2, "applies_to": ["piercing"]}],
    "attacks": [
        FANGS | {"damage_types": {"slicing": 4, "piercing": 3}},
        {"kind": "simple", "name": "Spit", "type": "ranged", "test_bonus": -2, "damage_bonus": -2},
    ],
    "abilities": [{"name": "Sink", "uses": 1}],
}
SCOUT = {"name": "Éowyn", "max_hp": 90, "defence": {"kind": "fixed", "physical": 15, "magical": 12}}
BITE = ["--by", "stalker", "--on", "Éowyn", "--with", "fangs"]


@pytest.fixture
def file(tmp_path):
    combatants = [{"creature": STALKER, "hidden": True}, {"creature": SCOUT, "side": "party"}]
    path = tmp_path / "fight.json"
    path.write_text(json.dumps({"format": "encounter", "version": 1, "combatants": combatants}))
    return path


@pytest.fixture
def run(capsys):
    return lambda *arguments: (main(list(map(str, arguments))), *capsys.readouterr())


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["title"])
def test_worked_case(case, run, tmp_path):
    path, call = tmp_path / "case.json", case["attack"]
    path.write_text(json.dumps(case["encounter"]))
    flags = [f"--{key}={call[key]}" for key in ("by", "on", "with", "as") if key in call]
    flags += ["--grab"] * call.get("grab", False) + ["--dice", ",".join(map(str, call["dice"]))]
    status, out, err = run("attack", path, *flags, "--json")
    assert (status, json.loads(out), err) == (0, case["result"], "")


def test_sheet(run, file):
    stalker, scout = json.loads(run("sheet", file, "--json")[1])
    assert stalker == {
        "name": "Stalker",
        "max_hp": 30,
        "initiative_bonus": 4,
        "defence": {"physical": 19, "magical": 19},
        "attacks": [
            {"name": "Fangs", "bonus": 14, "damage": None},
            {"name": "Spit", "bonus": 1, "damage": "1d8"},
        ],
    }
    assert scout["defence"] == {"physical": 15, "magical": 12}
    assert "DC 19 = speed 4 + armour 5 + health 10" in run("sheet", file)[1]


def test_only_save_changes_the_file_and_the_log_then_tells_of_it(run, file):
    before = file.read_bytes()
    assert "Stalker hits Éowyn with Fangs for 18" in run("attack", file, *BITE, "--dice=10,00")[1]
    assert file.read_bytes() == before
    run("attack", file, *BITE, "--dice=10,1,5,5", "--save")
    assert "HP 90 → 81" in run("log", file)[1]
    post = run("log", file, "--players", "--format", "bbcode")[1]
    assert "[spoiler]" in post
    assert "Stalker" not in post


def test_an_ability_without_a_test_has_no_total(run, file):
    result = json.loads(run("attack", file, *BITE, "--with=Sink", "--json")[1])
    assert (result["total"], result["hit"], result["damage"]) == (None, True, 0)


@pytest.mark.parametrize(
    ("flags", "cause"),
    [
        (["--by=Nobody"], "Nobody"),
        (["--with=Tail"], "Tail"),
        (["--with=Spit", "--grab"], "ranged"),
        (["--as=ice"], "ice"),
        (["--dice=21"], "21"),
        (["--dice=10,101"], "101"),
        (["--dice=ten"], "ten"),
        (["--on=Stalker"], "itself"),
        (["--frobnicate"], "frobnicate"),
    ],
)
def test_bad_input_gets_one_plain_message_and_changes_nothing(run, file, flags, cause):
    before = file.read_bytes()
    status, out, err = run("attack", file, *BITE, *flags, "--save")
    assert (status, out, err.count("\n"), file.read_bytes()) == (2, "", 1, before)
    assert cause in err


@pytest.mark.parametrize("subcommand", ["sheet", "log"])
def test_a_missing_file_is_named(run, tmp_path, subcommand):
    status, _, err = run(subcommand, tmp_path / "gone.json")
    assert status == 2
    assert "gone.json" in err


@pytest.mark.parametrize("arguments", [["sheet"], ["log"], ["attack", *BITE]])
def test_the_real_program_never_imports_qt(file, arguments):
    command = [sys.executable, "-X", "importtime", "-m", "tracker", *arguments, str(file)]
    done = subprocess.run(command, cwd=ROOT, capture_output=True, check=True)
    assert b"tracker.cli.common" in done.stderr
    assert b"PySide6" not in done.stderr


def test_saving_over_a_loosely_typed_file_says_where_it_is_kept(run, file):
    file.write_text(file.read_text().replace('"level": 3', '"level": "3"'))
    assert "The file as it was is kept at" in run("attack", file, *BITE, "--save")[2]


def test_a_sheet_keeps_the_capitals_of_hp(run, file):
    file.write_text(file.read_text().replace('"boss"', '"mini_boss_hp"'))
    assert "mini-boss (HP only)" in run("sheet", file)[1]


@pytest.mark.skipif(not Path("/dev/full").exists(), reason="needs a full disk")
def test_a_full_disk_gets_a_message():
    sample = Path(__file__).parents[1] / "data" / "typed.encounter"
    with Path("/dev/full").open("w") as full:
        done = subprocess.run(
            [sys.executable, "-m", "tracker", "sheet", sample],
            stdout=full,
            stderr=subprocess.PIPE,
            text=True,
            check=False,
        )
    assert (done.returncode, "Traceback" in done.stderr) == (2, False)
    assert "No space left" in done.stderr
