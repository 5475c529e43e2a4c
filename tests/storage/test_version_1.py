"""What the first release wrote and printed. Nothing in tests/data/version-1 is ever regenerated."""

import io
import json
import shutil
import sys
from pathlib import Path

import msgspec
import pytest

from scripts import schemas
from tests.storage.test_formats import declared, holds
from tracker.cli import main
from tracker.model.creature import Creature
from tracker.model.effect import Effect
from tracker.model.events import Attacked
from tracker.model.log import events_of
from tracker.model.ruleset import PRESETS
from tracker.storage.backup.old_data import PARTIES, PREPARED
from tracker.storage.fights.journal import Journal
from tracker.storage.formats.encounter_file import ENCOUNTER, decode_encounter, read_encounter
from tracker.storage.formats.migrations import VERSION, upgraded
from tracker.storage.formats.old_logs import events as old_events
from tracker.storage.lenient.shorthand import FlatEffect, flattened

FORMATS = (*schemas.FORMATS, PARTIES, PREPARED)
FIRST = Path(__file__).parents[1] / "data" / "version-1"
FROZEN = json.loads((FIRST / "defaults.json").read_bytes())
MIGRATED = {
    "Attacked": {"defence_name", "effect", "same_action"},
    "Settings": {"conditions", "preset"},
    "EncounterFile": {"rules"},
    "Encounter": {"rules"},
}


def test_a_field_left_out_means_what_it_meant():
    kinds = {kind.__name__: kind for stored in FORMATS for kind, _ in declared(stored.kind)}
    kinds |= {"Effect": FlatEffect, "Choice": kinds["AttackChoice"]}
    kinds |= {name[3:]: kind for name, kind in vars(old_events).items() if name[:3] == "Old"}
    kinds |= {"Party": kinds["PackedParty"], "Prepared": kinds["PackedFight"]}
    kinds |= {"PartiesFile": PARTIES.kind, "PreparedFile": PREPARED.kind}
    kinds["Displaced"] = old_events.Displaced
    typed = decode_encounter(b'{"format": "encounter", "version": 1}').fight.encounter.rules
    assert holds(msgspec.to_builtins(typed), FROZEN["defaults"]["Options"])
    for name, frozen in FROZEN["defaults"].items():
        if name == "Options":
            continue
        now = {
            field.name: field.default_factory()
            if field.default is msgspec.NODEFAULT
            else field.default
            for field in msgspec.structs.fields(kinds[name])
            if not field.required
        }
        kept = {key: value for key, value in frozen.items() if key not in MIGRATED.get(name, ())}
        assert holds(json.loads(msgspec.json.encode(now)), kept), name


@pytest.mark.parametrize("name", FROZEN["presets"])
def test_a_preset_means_what_it_meant(name):
    assert holds(json.loads(msgspec.json.encode(PRESETS[name])), FROZEN["presets"][name])


@pytest.mark.parametrize("preset", FROZEN["presets"])
def test_a_sample_fight_plays_and_prints_as_it_did(preset, tmp_path, monkeypatch, capsys):
    then = json.loads((FIRST / "played" / f"{preset}.json").read_bytes())
    file = shutil.copy(FIRST / "played" / f"{preset}.encounter", tmp_path)
    monkeypatch.setattr(
        sys, "stdin", io.TextIOWrapper(io.BytesIO("\n".join(then["lines"]).encode()))
    )
    for command, *flags in (["sheet"], ["import"], ["run", "--save"]):
        assert main([command, file, "--json", *flags]) == 0
        assert holds(json.loads(capsys.readouterr().out), then[command]), command
    blows = [
        each
        for each in events_of(read_encounter(Path(file)).fight.log)
        if isinstance(each, Attacked)
    ]
    totals = [
        [e.attack and e.attack.total, e.defence and e.defence.total, e.harm.damage] for e in blows
    ]
    assert totals == then["blows"]


def flat(value):
    """As version 1 would write it, but for the log."""
    if isinstance(value, dict) and "modifiers" in value:
        return flattened(msgspec.convert(value, Effect))
    if isinstance(value, dict):
        return {key: flat(item) for key, item in value.items()}
    return [flat(item) for item in value] if isinstance(value, list) else value


@pytest.mark.parametrize(
    "path",
    [FIRST / "everything.encounter", FIRST / "settings.json", *(FIRST / "library").iterdir()],
    ids=lambda path: path.name,
)
def test_a_file_opens_whole_and_is_copied_before_it_is_upgraded(path, tmp_path):
    old = json.loads(path.read_bytes())
    (stored,) = (each for each in FORMATS if each.name == old["format"])
    file = Path(shutil.copy(path, tmp_path))
    value, warnings = stored.read(file)
    assert stored.write(file, value).read_bytes() == path.read_bytes()
    new = json.loads(file.read_bytes())
    assert (warnings, new["version"]) == ((), VERSION)
    told = [each for entry in new.get("log", ()) for each in entry.get("changes", ())]
    for kind in ("attack", "hp", "roll", "injury", "escape"):
        assert [each["event"] for each in told].count(kind) == sum(
            each["event"] == kind for each in old.get("log", ())
        )
    old.pop("log", None)
    if "conditions" in old:
        assert flat(new["ruleset"]["conditions"])[-len(own := old.pop("conditions")) :] == own
        assert new["ruleset"]["preset"] == old.pop("preset")
    assert holds(flat(new), old | {"version": VERSION})


def test_a_recovery_copy_opens():
    snapshot = Journal(FIRST / "recovery.journal").read()
    assert snapshot.fight.encounter.round == 3
    assert snapshot.fight.log == read_encounter(FIRST / "everything.encounter").fight.log
    assert [each.hp for each in snapshot.fight.encounter.combatants] == [9, 14, 0]
    assert snapshot.origin.file == "River crossing.encounter"


def test_a_migration_finds_its_type_wherever_it_stands():
    old = json.loads((FIRST / "everything.encounter").read_bytes())
    new = upgraded(old, ENCOUNTER.kind, {Creature: lambda sheet: sheet | {"name": "Found"}})
    assert {each["creature"]["name"] for each in new["combatants"]} == {"Found"}
