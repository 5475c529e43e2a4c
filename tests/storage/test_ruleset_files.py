import json

import pytest
from msgspec.structs import replace

from tracker.errors import TrackerError
from tracker.model.ruleset import PRESETS, USUAL_RULES
from tracker.storage.formats.ruleset_file import RULESET, RulesetFile


def decoded(**rules):
    return RULESET.decode(json.dumps({"format": "ruleset", "version": 3, "rules": rules}).encode())


def read(**rules):
    found, warnings = decoded(**rules)
    assert warnings == ()
    return found.rules


def rows(*tops):
    return [{"up_to": top, "name": f"row {place}"} for place, top in enumerate(tops, 1)]


@pytest.mark.parametrize("preset", PRESETS)
def test_a_preset_comes_back_from_its_file_and_from_its_name(preset):
    assert RULESET.decode(RULESET.encode(RulesetFile(PRESETS[preset])))[0].rules == PRESETS[preset]
    assert read(preset=preset) == PRESETS[preset]


def test_what_is_left_out_comes_from_the_preset():
    d20 = PRESETS["d20"]
    rules = read(
        preset="d20",
        grab_penalty=-3,
        sheets={"dc": {"defence": {"armour": 2}}},
        rolls={"escape": {"dexterity": 1}},
        damage_tables={"boss": {"melee": ["2d6"] * 10}},
    )
    assert rules == replace(
        d20,
        grab_penalty=-3,
        sheets=d20.sheets | {"dc": d20.sheets["dc"] | {"defence": {"armour": 2}}},
        rolls=d20.rolls | {"escape": {"dexterity": 1}},
        damage_tables=d20.damage_tables
        | {"boss": d20.damage_tables["boss"] | {"melee": ("2d6",) * 10}},
    )


def test_one_number_of_the_rating_can_be_given_alone():
    usual = USUAL_RULES.rating
    assert read(rating={"strong_from": 12, "xp": {"boss": 5}}).rating == replace(
        usual, strong_from=12, xp=usual.xp | {"boss": 5}
    )


def test_what_a_gm_has_emptied_stays_empty():
    rules = replace(
        PRESETS["d20"],
        conditions=(),
        damage_types=(),
        name="",
        rolls=USUAL_RULES.rolls | {"weapon": {}},
    )
    assert RULESET.decode(RULESET.encode(RulesetFile(rules)))[0].rules == rules


def test_a_row_starts_where_the_last_ended_so_a_chart_has_no_gap():
    found, warnings = decoded(injury_chart=[*rows(10), {"from": 15, "up_to": 20, "name": "bad"}])
    assert [row.up_to for row in found.rules.injury_chart] == [10, 20]
    assert "from" in warnings[0]


@pytest.mark.parametrize(
    ("rules", "says"),
    [
        ({"injury_chart": rows(50, 50)}, "“row 2” ends at 50.*above 50"),
        ({"injury_chart": rows(50, 40, 100)}, "“row 2” ends at 40"),
        ({"injury_chart": rows(0)}, "up_to.*1 to 1,?000"),
        ({"injury_chart": rows(1001)}, "up_to.*1 to 1,?000"),
        ({"injury_chart": rows(*range(1, 202))}, "injury_chart.*200"),
        ({"injury_chart": []}, "injury_chart"),
        ({"injury_chart": [{"up_to": 6, "name": "x", "times": 101}]}, "times.*1 to 100"),
        ({"damage_tables": {"boss": {"melee": ["1d6"] * 9}}}, "melee.*10"),
        (
            {"damage_tables": {"boss": {"melee": ["1d6"] * 9 + ["2x6"]}}},
            "boss melee.*level 10.*2x6",
        ),
        ({"damage_tables": {"boss": {"melee": ["1001d6"] * 10}}}, "1,?000"),
        ({"damage_tables": {"bos": {}}}, "bos"),
        ({"rolls": {"weapon": "strength + speed"}}, "weapon"),
        ({"rolls": {"weapon": {"strength": 1.5}}}, "strength"),
        ({"grab_penalty": -1_000_001}, "grab_penalty"),
        ({"damage_types": [{"name": "ice"}, {"name": "cold", "other_words": ["Ice"]}]}, "“ice”"),
        ({"conditions": [{"name": "Ill"}, {"name": "ill"}]}, "both called"),
        ({"preset": "chess"}, "chess"),
    ],
)
def test_bad_rules_are_refused_by_name(rules, says):
    with pytest.raises(TrackerError, match=says):
        decoded(**rules)
