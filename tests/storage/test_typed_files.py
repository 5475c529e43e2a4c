"""Files as people save and type them."""

import json
import re
from pathlib import Path

import pytest

from tracker.errors import TrackerError
from tracker.model.ruleset import PRESETS
from tracker.storage.formats.encounter_file import decode_encounter, read_encounter, write_encounter
from tracker.storage.formats.versioned import NewerVersion

TEXT = (Path(__file__).parents[1] / "data" / "typed.encounter").read_text(encoding="utf-8")
CLEAN = decode_encounter(TEXT.encode())
FOAM = '{"kind": "simple", "name": "Foam", "type": "magical", "test_bonus": 1, "damage_bonus": -1}'


def edited(old, new):
    assert old in TEXT
    return TEXT.replace(old, new, 1).encode()


def test_what_is_left_out_is_filled_in_without_a_warning():
    crab, zoe = CLEAN.fight.encounter.combatants
    assert (crab.id, crab.hp, zoe.id, zoe.hp, zoe.name) == (1, 7, 2, 21, "Zoé")
    assert CLEAN.warnings == ()


def test_an_option_left_out_comes_from_the_preset():
    rules = CLEAN.fight.encounter.rules
    assert rules.criticals == PRESETS["worlds_awakening"].criticals == "max_dice"
    assert rules.initiative == "d20"


@pytest.mark.parametrize("ends", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize(
    "encoding", ["utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252"]
)
def test_encodings_and_line_ends(encoding, ends):
    assert decode_encounter(TEXT.replace("\n", ends).encode(encoding)) == CLEAN


@pytest.mark.parametrize("recase", [str.upper, str.title, lambda key: key.replace("_", " ")])
def test_keys_in_any_case(recase):
    keys = r'"(?!crushing|venom)\w+":'
    assert decode_encounter(re.sub(keys, lambda key: recase(key[0]), TEXT).encode()) == CLEAN


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ('"armour"', '"armor"'),
        ('"defence"', '"Defense"'),
        ('"chemical_defences"', '"chemicalDefenses"'),
        ('"strength": 2', '"STR": "+2"'),
        ('"strength": 2', '"strength": +2'),
        ('"speed": -1', '"speed": " −1 "'),
        ('"level": 3', '"level": 3.0'),
        ('"level": 3', '\xa0"level":\xa0+3'),
        ('"level": 3', '"level": 3, "Level": "3", "level": 3'),
        ('"level": 3', '"level": 3, "size": null, "notes": null, "max_hp": ""'),
        ('"version": 1', '"version": "1", "$schema": "encounter.schema.json"'),
        ('"encounter"', '"Encounter"'),
        ('"mini_boss"', '"Mini-Boss"'),
        ('"magical"', '"magic"'),
        ('"worlds_awakening"', '"Worlds Awakening"'),
        ('"foes"', '"FOE"'),
        ('"hidden": true', '"hidden": "Yes"'),
        ('"crushing": 2', '"crushing": "2"'),
        ('["fire", "acid"]', '"fire, acid"'),
        ('{"kind": "dc"}', '"DC"'),
        ('"kind": "weapon", ', ""),
        ('"kind": "simple", ', ""),
        ('"kind": "custom", ', ""),
        ('"kind": "custom"', '"Kind": "Custom"'),
        (FOAM, '"Foam (Magic) +1/-1"'),
    ],
)
def test_a_loose_spelling_reads_like_the_clean_one(old, new):
    assert decode_encounter(edited(old, new)) == CLEAN


def test_a_plus_sign_inside_text_is_left_alone():
    data = edited("Café by the weir", 'a \\" +2').replace(b'"bonus": 5', b'"bonus": +5')
    assert decode_encounter(data).fight.encounter.name == 'a " +2'


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ('"level": 3', '"level": 11', "Weir Crab › level: “11” must be from 1 to 10"),
        ('"level": 3', '"level": 2.5', "Weir Crab › level: “2.5” is not a whole number"),
        ('"level": 3', '"level": "1.000"', "Weir Crab › level: “1.000” is not a whole number"),
        ('"level": 3', '"level": true', "Weir Crab › level: true is not a whole number"),
        ('"level": 3', '"level": 3, "level": 4', "Weir Crab: “level” is given twice"),
        ('"armour": 5', '"armour": 5, "armor": 4', "Weir Crab › stats: “armour” is given twice"),
        ('"venom": 3', '"venom": 3, "venom": 1', "chemical_defences: “venom” is given twice"),
        ('"mini_boss"', '"epic"', "Weir Crab › power: “epic” is not one of standard, mini_boss"),
        ('"hp": 7', '"hp": [7]', "Weir Crab › hp: a list is not a whole number"),
        ("1d4+1", "1dx", "Zoé › attacks › Dagger › damage: “1dx” is not dice"),
        ('"name": "Zoé"', '"nmae": "Zoé"', r"entry 2: “name” is missing \(found “nmae”\)"),
        ('"Foam"', '"Pincers"', "attacks are both called “Pincers”"),
        ('"weapon"', '"sword"', "Pincers: kind: “sword” is not one of weapon, simple, custom"),
        (FOAM, '{"name": "Foam"}', "Foam: “kind” is missing. Give one of weapon, simple, custom"),
        (FOAM, '"Foam"', "Weir Crab › attacks › entry 2: “Foam” is not a simple attack"),
        ('"level": 3,', '"level": 3', "Line 9, .*a comma or a closing bracket is missing"),
        ('"health": 10', '"health": 10,', "Line 10, .*a comma too many"),
        ('"level": 3,', '"level": 3, // tough', "Line 9, .*JSON has no comments"),
        ('"level"', "“level”", "Line 9, .*straight double quotes"),
        ('"format": "encounter",', "", "does not give its format"),
        ('"encounter"', '"pack"', "format is “pack”, not “encounter”"),
        ('"version": 1,', "", "version is missing"),
    ],
)
def test_a_real_mistake_names_its_place(old, new, message):
    with pytest.raises(TrackerError, match=message):
        decode_encounter(edited(old, new))


@pytest.mark.parametrize(
    ("data", "message"),
    [(b"", "empty"), (bytes(900), "empty"), (TEXT.encode()[:300], "cut off at line 9")],
)
def test_an_empty_or_cut_off_file_says_so(data, message):
    with pytest.raises(TrackerError, match=message):
        decode_encounter(data)


def test_a_newer_file_is_refused_with_advice():
    with pytest.raises(NewerVersion, match="Update the program"):
        decode_encounter(edited('"version": 1', '"version": 4, "combatants": 5'))


def test_an_unknown_key_is_named_with_its_near_match():
    (warning,) = decode_encounter(edited('"armour"', '"armuor"')).warnings
    assert re.match("Weir Crab › stats: “armuor” .*not be saved. Did you mean “armour”", warning)


def test_a_flood_of_unknown_keys_is_counted():
    keys = "".join(f'"x{number}": 0, ' for number in range(500))
    warnings = decode_encounter(edited('"level"', keys + '"level"')).warnings
    assert len(warnings) == 51
    assert warnings[-1] == "450 more unknown fields are ignored."


def test_saving_over_unknown_keys_keeps_the_original(tmp_path):
    file, typed = tmp_path / "a.encounter", edited('"level"', '"colour": "red", "level"')
    file.write_bytes(typed)
    fight = read_encounter(file).fight
    assert write_encounter(file, fight).read_bytes() == typed
    assert write_encounter(file, fight) is None


@pytest.mark.parametrize(
    ("old", "new", "warning"),
    [
        ('"Zoé"', '"Weir Crab"', "so one is now “Weir Crab 2”"),
        ('"hp": 7', '"hp": 700', "Weir Crab: hp 700 is over the maximum"),
        ('"hp": 7', '"broken": ["Tail"]', "Weir Crab has no attack “Tail”"),
        ('"hp": 7', '"used": {"Dive": 1}', "Weir Crab has no ability “Dive”"),
        ('"hp": 7', '"effects": [{"effect": {"name": "Slow"}, "anchor": 9}]', "“Slow” was tied"),
        ('"version": 1', '"version": 1, "order": [9]', "order: no combatant has the id 9"),
        ('"version": 1', '"version": 1, "active": 9', "active: 9 is not"),
        ('"version": 1', '"version": 1, "grabs": [{"holder":1,"held":9,"attack":"a"}]', "grabs:"),
    ],
)
def test_what_is_put_right_is_said(old, new, warning):
    assert any(warning in each for each in decode_encounter(edited(old, new)).warnings)


def test_only_the_loose_part_of_a_large_file_is_walked(monkeypatch):
    from tracker.storage.lenient import tolerance

    document = json.loads(edited('"armour"', '"Armor"'))
    turn = {"event": "notice", "kind": "turn"}
    document |= {"version": 3, "log": [{"id": n, "changes": [turn]} for n in range(1, 2001)]}
    visits, read = [], tolerance._Forgiver.read
    monkeypatch.setattr(tolerance._Forgiver, "read", lambda *a: visits.append(1) or read(*a))
    assert len(decode_encounter(json.dumps(document).encode()).fight.log) == 2000
    assert len(visits) < 2000 + 50
