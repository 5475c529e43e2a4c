import json
from pathlib import Path

import pytest

from tracker.commands.combat import attack
from tracker.dice.source import Hand
from tracker.document import Document
from tracker.model.base import find_named
from tracker.model.events import Choice
from tracker.rules.profile import statuses
from tracker.storage.encounter_file import decode_encounter

CASES = json.loads((Path(__file__).parents[1] / "data" / "cases.json").read_text("utf-8"))


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["title"])
def test_worked_case(case):
    document = Document(decode_encounter(json.dumps(case["encounter"]).encode()).fight)
    call = case["attack"]
    by, on = (find_named(document.encounter.combatants, call[key]).id for key in ("by", "on"))
    choice = Choice(call["with"], grab=call.get("grab", False), damage_type=call.get("as", ""))
    event = document.run(attack(by, [on], choice), Hand(tuple(call["dice"]))).added[0]

    def standing(id):
        each = document.encounter[id]
        return {
            "hp": each.hp,
            "statuses": statuses(each, document.encounter.grabs),
            "broken": list(each.broken),
            "crippled": list(each.crippled),
        }

    assert case["result"] == {
        "total": event.attack.total,
        "defence": event.defence.total,
        "hit": event.hit,
        "damage": event.harm.damage,
        "injuries": [injury.kind for injury in event.harm.injuries],
        "attacker": standing(by),
        "target": standing(on),
    }
