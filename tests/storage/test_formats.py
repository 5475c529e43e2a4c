"""Every field is stored, and the schemas describe what is written."""

import json
from pathlib import Path
from typing import get_type_hints

import jsonschema
import msgspec
import pytest

from scripts.schemas import FORMATS, schema_path, schema_text
from tracker.errors import TrackerError
from tracker.model.difference import CombatantFields, EncounterFields
from tracker.model.encounter import Combatant, Encounter
from tracker.model.log import Fight, LogEntry
from tracker.model.settings import Settings, SettingsChanges
from tracker.storage.formats.encounter_file import (
    ENCOUNTER,
    decode_encounter,
    encode_encounter,
    read_encounter,
)
from tracker.storage.formats.migrations import VERSION
from tracker.storage.formats.settings_file import SETTINGS, load_settings, save_settings
from tracker.storage.lenient.shapes import fields_of, shape_of

DATA = Path(__file__).parents[1] / "data"
EVERYTHING = DATA / "version-3" / "everything.encounter"
SAMPLES = [(ENCOUNTER, EVERYTHING), (SETTINGS, DATA / "version-3" / "settings.json")]


def holds(whole, part):
    if isinstance(part, dict):
        return all(key in whole and holds(whole[key], value) for key, value in part.items())
    if isinstance(part, list):
        return len(whole) == len(part) and all(map(holds, whole, part))
    return whole == part


def declared(annotation, but=None):
    shape = shape_of(annotation)
    if annotation is but:
        return
    if shape.origin is msgspec.Struct:
        for kind in shape.arguments:
            for field in fields_of(kind).values():
                yield kind, field.name
                yield from declared(field.type, but)
    elif shape.origin in (tuple, dict):
        for each in shape.arguments:
            yield from declared(each, but)


def used(value):
    if isinstance(value, msgspec.Struct):
        for field in msgspec.structs.fields(value):
            item = getattr(value, field.name)
            if item != field.default and item != {}:
                yield type(value), field.name
            yield from used(item)
    elif isinstance(value, tuple | dict):
        for item in value.values() if isinstance(value, dict) else value:
            yield from used(item)


@pytest.mark.parametrize(("stored", "path"), SAMPLES)
def test_a_sample_opens_whole(stored, path):
    value, warnings = stored.read(path)
    assert warnings == ()
    assert holds(json.loads(stored.encode(value)), json.loads(path.read_bytes()))


def test_the_samples_use_every_field():
    """What is only in a log is saved and loaded by tests/commands/test_replay.py."""
    wanted = {each for stored, _ in SAMPLES for each in declared(stored.kind, but=LogEntry)}
    found = {each for stored, path in SAMPLES for each in used(stored.read(path)[0])}
    assert wanted - found == set(), "Give the new field a value in tests/data/version-3."


def test_every_field_survives_saving_and_loading():
    loaded = read_encounter(EVERYTHING)
    assert loaded.warnings == ()
    assert decode_encounter(encode_encounter(loaded.fight)) == loaded
    assert holds(json.loads(encode_encounter(loaded.fight)), json.loads(EVERYTHING.read_bytes()))


def test_a_saved_file_has_one_log_entry_a_line():
    lines = encode_encounter(read_encounter(EVERYTHING).fight).decode().splitlines()
    assert lines[:3] == ["{", '  "format": "encounter",', '  "version": 3,']
    entries = len(read_encounter(EVERYTHING).fight.log)
    assert sum(line.startswith('    {"id":') for line in lines) == entries > 1


@pytest.mark.parametrize("stored", FORMATS, ids=lambda stored: stored.name)
def test_the_schema_is_current(stored):
    current = schema_path(stored).read_text(encoding="utf-8") == schema_text(stored)
    assert current, "Run: python scripts/dev.py python -m scripts.schemas"


@pytest.mark.parametrize(
    "path",
    [
        *(path for _, path in SAMPLES),
        DATA / "typed.encounter",
        DATA / "version-1" / "library" / "library.json",
        DATA / "version-1" / "library" / "everything.encounterpack",
    ],
    ids=lambda path: path.name,
)
def test_the_schemas_accept_the_samples_and_catch_a_mistake(path):
    document = json.loads(path.read_bytes())
    (stored,) = (each for each in FORMATS if each.name == document["format"])
    validator = jsonschema.Draft202012Validator(json.loads(schema_text(stored)))
    document["version"] = VERSION
    validator.validate(document)
    assert not validator.is_valid(document | {"colour": "red"})


@pytest.mark.parametrize("name", ["x" * 501, "\ud800"], ids=["long", "surrogate"])
def test_nothing_is_written_that_would_be_refused(name):
    with pytest.raises(TrackerError, match=r"limit is 500|cannot be saved"):
        encode_encounter(Fight(Encounter(name)))


def test_settings_come_back():
    assert load_settings() == (Settings(), ())
    save_settings(Settings(theme="dark"))
    assert load_settings() == (Settings(theme="dark"), ())


@pytest.mark.parametrize(
    "data",
    [b"", b"{", b"\xff\xfe\x00", b'{"format":"settings","version":9}', b"[" * 9000],
    ids=range(5),
)
def test_damaged_settings_never_stop_the_start_and_are_kept(home, data):
    home.mkdir()
    (home / "settings.json").write_bytes(data)
    settings, (warning,) = load_settings()
    (copy,) = (home / "versions").iterdir()
    assert (settings, copy.read_bytes()) == (Settings(), data)
    assert str(copy) in warning


def test_a_typed_change_of_settings_names_real_fields():
    assert get_type_hints(SettingsChanges).items() <= get_type_hints(Settings).items()


@pytest.mark.parametrize(
    ("fields", "kind", "but"),
    [(CombatantFields, Combatant, "id"), (EncounterFields, Encounter, "combatants")],
)
def test_a_difference_can_hold_every_field(fields, kind, but):
    wanted = get_type_hints(kind, include_extras=True)
    del wanted[but]
    assert get_type_hints(fields, include_extras=True) == wanted
