"""The encounter file."""

import os
from pathlib import Path

import msgspec

from tracker.errors import TrackerError
from tracker.model.encounter import Encounter
from tracker.model.events import Event, Fight
from tracker.model.options import PRESETS
from tracker.rules.consistency import made_consistent

FORMAT = "encounter"
VERSION = 1
EXTENSION = ".encounter"


class Loaded(msgspec.Struct, frozen=True):
    fight: Fight
    warnings: tuple[str, ...] = ()


def decode_encounter(data: bytes) -> Loaded:
    try:
        fields = msgspec.json.decode(data, type=dict)
        if (fields.pop("format", None), fields.pop("version", None)) != (FORMAT, VERSION):
            raise TrackerError("This is not an encounter file.")
        log = msgspec.convert(fields.pop("log", ()), tuple[Event, ...])
        rules = fields.get("rules", {})
        fields["rules"] = msgspec.to_builtins(PRESETS[rules.get("preset", "combined")]) | rules
        return Loaded(Fight(made_consistent(msgspec.convert(fields, Encounter)), log))
    except msgspec.MsgspecError as error:
        raise TrackerError(str(error)) from None


def encode_encounter(fight: Fight) -> bytes:
    fields = {"format": FORMAT, "version": VERSION, **msgspec.to_builtins(fight.encounter)}
    return msgspec.json.format(msgspec.json.encode(fields | {"log": fight.log}))


def read_encounter(path: Path) -> Loaded:
    try:
        return decode_encounter(path.read_bytes())
    except OSError as error:
        raise TrackerError(f"{path} cannot be opened: {error.strerror}.") from None


def write_encounter(path: Path, fight: Fight) -> None:
    temporary = path.with_name(f".{path.name}.tmp")
    temporary.write_bytes(encode_encounter(fight))
    os.replace(temporary, path)
