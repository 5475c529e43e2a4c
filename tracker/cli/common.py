"""What subcommands share."""

import json
import sys
from argparse import ArgumentParser, Namespace
from pathlib import Path

from tracker.errors import TrackerError
from tracker.model.base import find_named
from tracker.model.encounter import Combatant, Encounter
from tracker.model.events import AttackChoice
from tracker.model.log import Fight
from tracker.storage.formats.encounter_file import read_encounter, write_encounter


def add_file(parser: ArgumentParser, *, json: bool = True, save: bool = False) -> None:
    parser.add_argument("file", metavar="FILE", type=Path)
    if json:
        parser.add_argument("--json", action="store_true", help="print JSON for a program to read")
    if save:
        parser.add_argument("--save", action="store_true", help="write the result back to FILE")


def add_attack_choice(parser: ArgumentParser) -> None:
    parser.add_argument("--by", required=True, metavar="NAME", help="the attacker")
    parser.add_argument("--on", required=True, metavar="NAME", help="the target")
    parser.add_argument("--with", required=True, metavar="ATTACK", dest="attack")
    parser.add_argument("--as", default="", metavar="TYPE", dest="damage_type", help="damage type")
    parser.add_argument("--grab", action="store_true", help="make the attack as a grab")
    for luck, kept in (("advantage", "higher"), ("disadvantage", "lower")):
        parser.add_argument(
            f"--{luck}", action="store_true", help=f"roll two d20s and keep the {kept}"
        )


def attack_choice(arguments: Namespace, encounter: Encounter) -> tuple[int, int, AttackChoice]:
    """The attacker's id, the target's id, and how the attack is made."""
    by, on = (combatant_named(encounter, name).id for name in (arguments.by, arguments.on))
    return (
        by,
        on,
        AttackChoice(
            arguments.attack,
            grab=arguments.grab,
            damage_type=arguments.damage_type,
            advantage=arguments.advantage,
            disadvantage=arguments.disadvantage,
        ),
    )


def combatant_named(encounter: Encounter, name: str) -> Combatant:
    combatant = find_named(encounter.combatants, name)
    if combatant is None:
        names = ", ".join(each.name for each in encounter.combatants[:20]) or "nobody"
        raise TrackerError(f"Nobody is called “{name}”. The fight has: {names}.")
    return combatant


def warn(message: str) -> None:
    print(f"warning: {message}", file=sys.stderr)


def read_fight(path: Path) -> Fight:
    loaded = read_encounter(path)
    for warning in loaded.warnings:
        warn(warning)
    return loaded.fight


def save_fight(path: Path, fight: Fight) -> None:
    if original := write_encounter(path, fight):
        warn(f"The file as it was is kept at {original}.")


def print_json(value: object) -> None:
    print(json.dumps(value, indent=2, ensure_ascii=False))
