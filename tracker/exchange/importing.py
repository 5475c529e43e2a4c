"""Tell what a file or a paste holds, and read it with the right importer."""

import re
from collections.abc import Iterator, Mapping
from pathlib import Path, PurePath

from msgspec import Struct
from msgspec.structs import replace

from tracker.errors import TrackerError
from tracker.exchange.builder import combatant_of
from tracker.exchange.improved_initiative import read_improved_initiative
from tracker.exchange.pasted import read_pasted
from tracker.exchange.result import Imported
from tracker.exchange.table import read_tables
from tracker.exchange.table_files import best_separator, expanded_size, text_rows, workbook_sheets
from tracker.limits import MAX_FILE_BYTES
from tracker.model.encounter import Combatant
from tracker.notation.spellings import spelt
from tracker.storage.formats.encounter_file import decode_encounter
from tracker.storage.formats.packs import PACK
from tracker.storage.lenient.parsing import parse_json
from tracker.storage.reading import TOO_LARGE, decode_text, read_bytes

_ZIP, _OLD_EXCEL = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"
_WRAPPING = re.compile(r"\A\s*```\w*$|^```\s{0,20}\Z|\x1b\[[0-9;]*m", re.MULTILINE)
"""What a chat or a terminal puts around copied text."""


class Source(Struct, frozen=True):
    data: bytes
    name: str = ""
    """The file's name; empty for a paste."""

    @property
    def size(self) -> int:
        return expanded_size(self.data) if self.data.startswith(_ZIP) else len(self.data)


def import_file(path: Path) -> Imported:
    """Finding nothing is an error."""
    source = Source(read_bytes(path), path.name)
    try:
        result = read_source(source)
        result.require_creatures()
    except TrackerError as error:
        raise TrackerError(f"{path.name}: {error}") from None
    return result


def read_source(source: Source, mapping: Mapping[str, str] | None = None) -> Imported:
    """It may find nothing, since a table's columns can still be mapped by hand."""
    if len(source.data) > MAX_FILE_BYTES:
        raise TrackerError(f"The text {TOO_LARGE}.")
    if source.data.startswith(_OLD_EXCEL):
        raise TrackerError("This is an old or locked workbook. Save it as xlsx or CSV.")
    if source.data.startswith(_ZIP):
        return read_tables(workbook_sheets(source.data), mapping or {})
    text = re.sub("\r+\n|\r", "\n", decode_text(source.data)).lstrip("\ufeff").rstrip("\0\x1a")
    text = _WRAPPING.sub("", text)
    if "\0" in text:
        raise TrackerError("This is not text, a table or JSON.")
    if not text.strip():
        raise TrackerError("It is empty.")
    file = PurePath(source.name)
    if file.suffix.lower() == ".json" or re.match(r'\s*(\{|\[\s*[{"\]])', text):
        return _read_json(text.encode(), file.stem or "Unnamed creature")
    if file.suffix.lower() in (".csv", ".tsv") or _looks_like_table(text):
        return read_tables({"": text_rows(text)}, mapping or {})
    return read_pasted(text)


def _looks_like_table(text: str) -> bool:
    is_block = re.search(r"(?im)^\W{0,4}(name|level|power|base hp|attacks)\W{0,2}:", text[:5000])
    return not is_block and best_separator(text)[1] >= 2


def _read_json(data: bytes, name: str) -> Imported:
    document, repeats = parse_json(data)
    keys = list(document) if isinstance(document, dict) else []
    format = next((spelt(document[key]) for key in keys if spelt(key) == "format"), None)
    if format is None:
        result = read_improved_initiative(document, name)
        if repeats:
            result.warnings.append("The file gives a field twice. The last one was read.")
        return result
    del document
    if format == spelt(PACK.name):
        return _read_pack(data)
    loaded = decode_encounter(data)
    result = Imported(warnings=list(loaded.warnings), advice="It has no combatants.")
    for each in loaded.fight.encounter.combatants:
        result.add(_newcomer(each))
    result.record("Creatures, sides, HP, initiative, counters and notes", "mapped")
    result.record("House rules, turns, injuries, effects and the log", "dropped")
    return result


def _read_pack(data: bytes) -> Imported:
    pack, warnings = PACK.decode(data)
    result = Imported(warnings=list(warnings), advice="The pack is empty.")
    for entry in pack.creatures:
        result.add(combatant_of(entry.creature))
    groups = [(party.name, party.members) for party in pack.parties]
    groups += [(each.name or "Encounter", each.encounter.combatants) for each in pack.encounters]
    for name, combatants in groups:
        for each in combatants:
            result.add(_newcomer(each), name)
    result.record("Creatures", "mapped")
    if groups:
        result.record("Parties and encounters", "dropped")
        result.warnings.append(
            "Only the creatures of its parties and encounters are read here. "
            "File ▸ Library ▸ Import a pack keeps them whole."
        )
    return result


def _newcomer(each: Combatant) -> Combatant:
    """Without what only made sense in the fight and the library that it came from."""
    return Combatant(
        replace(each.creature, source=""),
        side=each.side,
        hp=each.hp,
        initiative=each.initiative,
        hidden=each.hidden,
        counters=each.counters,
        notes=each.notes,
    )


def import_job(source: Source, mapping: Mapping[str, str]) -> Iterator[Imported]:
    yield read_source(source, mapping)
