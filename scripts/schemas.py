"""Write the JSON Schema of each stored file to docs/schema.

python scripts/dev.py python -m scripts.schemas
"""

import json
from pathlib import Path
from typing import Any

import msgspec

from tracker.storage.formats.encounter_file import ENCOUNTER
from tracker.storage.formats.migrations import VERSION
from tracker.storage.formats.packs import PACK
from tracker.storage.formats.ruleset_file import RULESET
from tracker.storage.formats.settings_file import SETTINGS
from tracker.storage.formats.versioned import FileFormat
from tracker.storage.lenient.shorthand import FlatEffect
from tracker.storage.library.files import CAMPAIGNS, CHARACTER, LIBRARY, RULESETS

FOLDER = Path(__file__).resolve().parent.parent / "docs" / "schema"
FORMATS: tuple[FileFormat[Any], ...] = (
    ENCOUNTER,
    SETTINGS,
    LIBRARY,
    CHARACTER,
    RULESETS,
    CAMPAIGNS,
    PACK,
    RULESET,
)


def schema_path(stored: FileFormat[Any]) -> Path:
    return FOLDER / f"{stored.name}.schema.json"


def schema_text(stored: FileFormat[Any]) -> str:
    """One line for each type, so that a change to the model is a small change here."""
    types = msgspec.json.schema(stored.whole_file)["$defs"]
    top = types.pop(stored.whole_file.__name__)
    top["properties"]["$schema"] = {"type": "string"}
    top["title"] = f"Encounter Tracker {stored.name} file, version {VERSION}"
    if "Ruleset" in types:
        # What is left out comes from the preset.
        del types["Ruleset"]["required"]
    if "Effect" in types:
        # A typed file may give an effect's modifiers as keys of their own.
        flat = msgspec.json.schema(FlatEffect)["$defs"]
        types["Effect"]["properties"] = flat.pop("FlatEffect")["properties"]
        types |= flat
    whole = {"$schema": "https://json-schema.org/draft/2020-12/schema", **top}
    definitions = ",\n".join(
        f"  {json.dumps(name)}: {json.dumps(types[name], ensure_ascii=False)}"
        for name in sorted(types)
    )
    head = "".join(f" {json.dumps(key)}: {json.dumps(value)},\n" for key, value in whole.items())
    return f'{{\n{head} "$defs": {{\n{definitions}\n }}\n}}\n'


if __name__ == "__main__":
    for each in FORMATS:
        schema_path(each).write_text(schema_text(each), encoding="utf-8", newline="\n")
