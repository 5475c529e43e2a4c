"""import: read creatures from a stat block, a table, a folder of notes or another tool's file."""

from argparse import ArgumentParser, Namespace
from typing import Any, get_args

import msgspec
from msgspec.structs import asdict

from tracker.cli.common import add_file, print_json, warn
from tracker.exchange.importing import import_file, keep_pictures
from tracker.exchange.result import Choices, creatures_of
from tracker.exchange.sheet_export import written_sheets
from tracker.model.creature import Creature
from tracker.rules.sheet import assembled
from tracker.storage.lenient.shorthand import flattened
from tracker.storage.library.merging import Duplicates
from tracker.storage.library.store import Library
from tracker.text.sums import counted

_DEFENCE_NUMBERS = {"dc": (), "levelled": ("base_hp",), "fixed": ("physical",)}
_ALWAYS = ("name", "level", "power", "player", "initiative_bonus", "notes")
_COLLECTIONS = (
    *("deflections", "chemical_defences", "resistances", "weaknesses", "immunities"),
    *("damage_notes", "saves", "other_stats"),
)


def add_arguments(parser: ArgumentParser) -> None:
    add_file(parser)
    parser.add_argument("--save", action="store_true", help="add the creatures to the library")
    parser.add_argument(
        "--duplicates",
        choices=get_args(Duplicates),
        default="skip",
        help="what --save does with a name that the library has (default: skip)",
    )
    parser.add_argument(
        "--encoding", default="", metavar="NAME", help="the file's text encoding, such as cp1251"
    )
    parser.add_argument(
        "--stats",
        choices=("scores", "modifiers"),
        help="what STR to CHA are on a sheet with HP and AC (default: by their look)",
    )
    parser.add_argument(
        "--only-ticked", action="store_true", help="leave out a vote list's unticked lines"
    )


def run(arguments: Namespace) -> None:
    scores = None if arguments.stats is None else arguments.stats == "scores"
    choices = Choices({}, arguments.encoding, scores, arguments.only_ticked)
    result = import_file(arguments.file, choices)
    creatures = creatures_of(result.found)
    warnings = result.problems
    if arguments.save:
        keep_pictures(result, result.found)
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
        | {"routines": [], "counters": []}
        | dict(msgspec.to_builtins(creature))
        | {
            "stats": asdict(creature.stats),
            "defence": {"kind": defence.kind} | numbers | msgspec.to_builtins(defence),
            "attacks": [asdict(each) | msgspec.to_builtins(each) for each in creature.attacks],
            "abilities": [
                {
                    name: value
                    for name, value in asdict(each).items()
                    if value is not None and name != "only_if"
                }
                | msgspec.to_builtins(each)
                | (
                    {"save": {"on_success": "half"} | msgspec.to_builtins(each.save)}
                    if each.save
                    else {}
                )
                | {key: flattened(e) for key in ("effect", "passive") if (e := getattr(each, key))}
                for each in creature.abilities
            ],
        }
    )
