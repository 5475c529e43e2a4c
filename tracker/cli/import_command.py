"""import: read creatures from a stat block, a table or JSON."""

from argparse import ArgumentParser, Namespace
from typing import Any, get_args

import msgspec
from msgspec.structs import asdict

from tracker.cli.common import add_file, print_json, warn
from tracker.exchange.importing import import_file
from tracker.exchange.result import creatures_of
from tracker.exchange.sheet_export import written_sheets
from tracker.model.creature import Creature
from tracker.rules.sheet import assembled
from tracker.storage.lenient.shorthand import flattened
from tracker.storage.library.merging import Duplicates
from tracker.storage.library.store import Library
from tracker.text.sums import counted

_DEFENCE_NUMBERS = {"dc": (), "levelled": ("base_hp",), "fixed": ("physical",)}
_ALWAYS = ("name", "level", "power", "player", "initiative_bonus", "notes")
_COLLECTIONS = ("deflections", "chemical_defences", "resistances", "weaknesses")


def add_arguments(parser: ArgumentParser) -> None:
    add_file(parser)
    parser.add_argument("--save", action="store_true", help="add the creatures to the library")
    parser.add_argument(
        "--duplicates",
        choices=get_args(Duplicates),
        default="skip",
        help="what --save does with a name that the library has (default: skip)",
    )


def run(arguments: Namespace) -> None:
    result = import_file(arguments.file)
    creatures = creatures_of(result.found)
    warnings = [*result.bad_rows, *result.warnings]
    tally = Library().add_all(creatures, arguments.duplicates) if arguments.save else None
    if tally and tally.skipped:
        warnings.append(
            f"Skipped {counted(tally.skipped, 'creature')} whose name the library already has. "
            "Use --duplicates to replace or to keep both."
        )
    for warning in warnings:
        warn(warning)
    if arguments.json:
        print_json(
            {
                "creatures": [_spelled_out(assembled(each)) for each in creatures],
                "parts": [msgspec.to_builtins(each.parts) for each in creatures],
                "warnings": warnings,
            }
        )
    else:
        print(written_sheets(creatures))
        saved = f"Library: {tally}." if tally else "Use --save to add to the library."
        print(f"Read {counted(len(creatures), 'creature')}. {saved}")


def _spelled_out(creature: Creature) -> dict[str, Any]:
    """As in an encounter file, but with the defaults that a script would look for."""
    defence = creature.defence
    numbers = {name: getattr(defence, name) for name in _DEFENCE_NUMBERS[defence.kind]}
    return (
        {name: getattr(creature, name) for name in (*_ALWAYS, *_COLLECTIONS)}
        | dict(msgspec.to_builtins(creature))
        | {
            "stats": asdict(creature.stats),
            "defence": {"kind": defence.kind} | numbers | msgspec.to_builtins(defence),
            "attacks": [msgspec.to_builtins(each) | asdict(each) for each in creature.attacks],
            "abilities": [
                {name: value for name, value in asdict(each).items() if value is not None}
                | msgspec.to_builtins(each)
                | {key: flattened(e) for key in ("effect", "passive") if (e := getattr(each, key))}
                for each in creature.abilities
            ],
        }
    )
