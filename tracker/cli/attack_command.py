"""attack: resolve one attack."""

from argparse import ArgumentParser, Namespace

from tracker.cli.common import (
    add_attack_choice,
    add_file,
    attack_choice,
    print_json,
    read_fight,
    save_fight,
)
from tracker.commands.combat import attack
from tracker.dice.notation import parse_face
from tracker.dice.source import Hand
from tracker.document import Document
from tracker.model.encounter import Encounter
from tracker.model.events import Attacked, Harm
from tracker.rules.profile import statuses
from tracker.text.narration import arithmetic, sentence


def add_arguments(parser: ArgumentParser) -> None:
    add_file(parser, save=True)
    add_attack_choice(parser)
    parser.add_argument(
        "--dice",
        default="",
        metavar="15,42",
        help="physical dice: the d20, each damage die, the d100, the extra d100",
    )


def run(arguments: Namespace) -> None:
    document = Document(read_fight(arguments.file))
    by, on, choice = attack_choice(arguments, document.encounter)
    faces = tuple(map(parse_face, arguments.dice.replace(",", " ").split()))
    events = document.run(attack(by, [on], choice), Hand(faces)).added
    # Saved first, so that a result is never printed and then lost.
    if arguments.save:
        save_fight(arguments.file, document.fight())
    if not arguments.json:
        for event in events:
            print("\n  ".join([sentence(event), *arithmetic(event)]))
        return
    blow = next((event for event in events if isinstance(event, Attacked)), None)
    harm = blow.harm if blow else Harm()
    print_json(
        {
            "total": blow.attack.total if blow and blow.attack else None,
            "defence": blow.defence.total if blow and blow.defence else None,
            "hit": blow is None or blow.hit,
            "damage": harm.damage,
            "injuries": [injury.kind for injury in harm.injuries],
            "attacker": _standing(document.encounter, by),
            "target": _standing(document.encounter, on),
        }
    )


def _standing(encounter: Encounter, id: int) -> dict[str, object]:
    combatant = encounter[id]
    return {
        "hp": combatant.hp,
        "statuses": statuses(combatant, encounter.grabs),
        "broken": combatant.broken,
        "crippled": combatant.crippled,
    }
