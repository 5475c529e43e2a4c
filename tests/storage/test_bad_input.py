"""Whatever a file holds, the answer is a result or a plain error."""

import json
import os
import random
from pathlib import Path

import pytest

from tracker import limits
from tracker.dice.notation import parse_dice
from tracker.errors import TrackerError
from tracker.rules.profile import Profile
from tracker.storage.formats.encounter_file import (
    decode_encounter,
    encode_encounter,
    read_encounter,
)

DATA = Path(__file__).parents[1] / "data"
SAMPLES = [DATA / "typed.encounter", DATA / "version-1" / "everything.encounter"]
HEAD = b'{"format":"encounter","version":1,'
ODD_VALUES = [
    *(None, True, 0, -1, 1, 2, 2.5, 1e300, 10**6, 10**30, "", " ", "+2", "x" * 600, "a\nb", "1d0"),
    *("9999d9999", "weapon", "Bite (Melee) +1/+1", [], [[]], [None], ["a", 1], {}, {"name": "a"}),
]


def opens(data):
    """Whatever opens can be played, saved and opened again."""
    try:
        fight = decode_encounter(data).fight
    except TrackerError as error:
        assert 0 < len(str(error)) < 1200
        assert "Expected `" not in str(error)
        return False
    encounter = fight.encounter
    for each in encounter.combatants:
        assert each.hp <= Profile(each, encounter.rules, encounter.grabs).max_hp
    again = decode_encounter(encode_encounter(fight))
    assert (again.fight, again.warnings) == (fight, ())
    return True


def slots(value):
    if isinstance(value, dict | list):
        for key in value if isinstance(value, dict) else range(len(value)):
            yield value, key
            yield from slots(value[key])


@pytest.mark.parametrize("sample", SAMPLES, ids=lambda path: path.name)
def test_files_with_mutated_values(sample):
    rng, outcomes = random.Random(1), set()
    for _ in range(500):
        document = json.loads(sample.read_bytes())
        places = list(slots(document))
        parent, key = rng.choice(places)
        other, other_key = rng.choice(places)
        if rng.random() < 0.2:
            del parent[key]
        else:
            parent[key] = json.loads(json.dumps(rng.choice([*ODD_VALUES, *[other[other_key]] * 5])))
        outcomes.add(opens(json.dumps(document).encode()))
    assert outcomes == {True, False}


@pytest.mark.parametrize("sample", SAMPLES, ids=lambda path: path.name)
def test_files_with_mutated_bytes(sample):
    rng, outcomes = random.Random(2), set()
    pieces = [
        b"",
        b"\0",
        b"\xff",
        b"\\",
        b"\\ud800",
        b"9" * 5000,
        *(bytes([c]) for c in b'"{}[],:+e'),
    ]
    for _ in range(500):
        data = bytearray(sample.read_bytes())
        for _ in range(rng.randint(1, 2)):
            at = rng.randrange(len(data) + 1)
            data[at : at + rng.choice([0, 0, 1, 1, 8, 9999])] = rng.choice(pieces)
        outcomes.add(opens(bytes(data)))
    assert outcomes == {True, False}


def test_mutated_dice_expressions():
    rng, accepted = random.Random(3), 0
    pieces = [*"0126dD+-−% .x(²٣\n", "d6", "2d", "1000", "9" * 30]
    for _ in range(5000):
        try:
            dice = parse_dice("".join(rng.choices(pieces, k=rng.randint(0, 6))))
        except TrackerError:
            continue
        accepted += 1
        assert parse_dice(str(dice)) == dice
        assert sum(abs(count) for count, _ in dice.groups) <= limits.MAX_DICE
    assert accepted > 200


def crowd(count):
    return HEAD + b'"combatants":[' + b",".join([b'{"creature":{"name":"Rat"}}'] * count) + b"]}"


PAST_A_LIMIT = {
    "1,000,000 objects": lambda: HEAD + b'"x":[' + b"{}," * limits.MAX_OBJECTS + b"0]}",
    "6,000,000 values": lambda: HEAD + b'"x":[' + b"0," * limits.MAX_VALUES + b"0]}",
    "more than 32 deep": lambda: HEAD + b'"x":' + b"[" * 32 + b"]" * 32 + b"}",
    "1,000 fields": lambda: HEAD + b"".join(b'"%d":0,' % n for n in range(1000)) + b'"x":0}',
    "Unknown .* 100,000": lambda: HEAD + b'"x":[' + b"0," * limits.MAX_IGNORED + b"0]}",
    "repeats .* 100,000": lambda: HEAD + b'"round":0,' * (limits.MAX_IGNORED + 1) + b'"round":0}',
    "32 deep": lambda: b"[" * 200_000,
    "limit is 5,000": lambda: crowd(limits.MAX_COMBATANTS + 1),
    "limit is 100,000": lambda: HEAD + b'"notes":"' + b"x" * (limits.MAX_TEXT + 1) + b'"}',
    "far too large": lambda: HEAD + b'"round":' + b"9" * 100_000 + b"}",
}


@pytest.mark.parametrize("message", PAST_A_LIMIT)
def test_past_a_limit_the_refusal_names_it(message):
    with pytest.raises(TrackerError, match=message):
        decode_encounter(PAST_A_LIMIT[message]())


def test_the_most_combatants_open_with_distinct_names():
    combatants = decode_encounter(crowd(limits.MAX_COMBATANTS)).fight.encounter.combatants
    assert len({each.name for each in combatants}) == limits.MAX_COMBATANTS


def test_what_is_too_large_or_no_file_is_refused_unread(tmp_path):
    with open(tmp_path / "big", "wb") as file:
        file.truncate(limits.MAX_FILE_BYTES + 1)
    for name, message in [("big", "50 MB"), (".", "a folder"), ("gone", "does not exist")]:
        with pytest.raises(TrackerError, match=message):
            read_encounter(tmp_path / name)


@pytest.mark.skipif(os.name == "nt", reason="needs a named pipe")
def test_a_pipe_is_refused_without_waiting(tmp_path):
    os.mkfifo(tmp_path / "pipe")
    with pytest.raises(TrackerError, match="not a file"):
        read_encounter(tmp_path / "pipe")
