"""sheet: every combatant's derived numbers."""

from argparse import ArgumentParser, Namespace
from typing import Any

from tracker.cli.common import add_file, print_json, read_fight
from tracker.model.attack import Attack, Weapon
from tracker.model.events import total
from tracker.rules.defence import defence_name, defence_terms
from tracker.rules.initiative import initiative_terms
from tracker.rules.offence import best_terms
from tracker.rules.profile import Profile
from tracker.rules.sheet import damage_dice
from tracker.text.labels import SIDES, power_in_words
from tracker.text.sums import signed, written_sum


def add_arguments(parser: ArgumentParser) -> None:
    add_file(parser)


def run(arguments: Namespace) -> None:
    encounter = read_fight(arguments.file).encounter
    profiles = [Profile(each, encounter.rules, encounter.grabs) for each in encounter.combatants]
    if arguments.json:
        print_json([_numbers(each) for each in profiles])
    else:
        print("\n\n".join(map(_written, profiles)) or "The encounter has no combatants.")


def _numbers(profile: Profile) -> dict[str, Any]:
    return {
        "name": profile.name,
        "max_hp": profile.max_hp,
        "initiative_bonus": total(initiative_terms(profile)),
        "defence": {
            "physical": total(defence_terms(profile, "melee")),
            "magical": total(defence_terms(profile, "magical")),
        },
        "attacks": [
            {
                "name": attack.name,
                "bonus": total(best_terms(profile, attack)),
                "damage": str(dice) if (dice := damage_dice(profile.sheet, attack)) else None,
            }
            for attack in profile.sheet.attacks
        ],
    }


def _written(profile: Profile) -> str:
    sheet, combatant = profile.sheet, profile.combatant
    power = "" if sheet.power == "standard" else f" {power_in_words(sheet.power)}"
    lines = [
        f"HP {combatant.hp} of {profile.max_hp}, "
        f"initiative {signed(total(initiative_terms(profile)))}"
    ]
    physical, magical = defence_terms(profile, "melee"), defence_terms(profile, "magical")
    if physical == magical:
        name = defence_name(profile)
        lines.append(f"{name[0].upper()}{name[1:]} {written_sum(physical)}")
    else:
        lines.append(f"Physical defence {written_sum(physical)}")
        lines.append(f"Magical defence {written_sum(magical)}")
    lines += [_written_attack(profile, attack) for attack in sheet.attacks]
    if sheet.abilities:
        lines.append(f"Abilities: {', '.join(each.name for each in sheet.abilities)}")
    heading = f"{sheet.name} ({SIDES[combatant.side].lower()}, level {sheet.level}{power})"
    return "\n  ".join([heading, *lines])


def _written_attack(profile: Profile, attack: Attack) -> str:
    if isinstance(attack, Weapon):
        damage = f"{' or '.join(attack.damage_types)} damage by margin".lstrip()
    else:
        damage = f"{damage_dice(profile.sheet, attack)} {attack.damage_type or 'damage'}"
    text = f"{attack.name} {signed(total(best_terms(profile, attack)))}, {attack.type}, {damage}"
    combatant = profile.combatant
    state = " (crippled)" * (attack.name in combatant.crippled)
    return text + state + " (broken)" * (attack.name in combatant.broken)
