"""A sheet's numbers with their sums, and its entries in a line each."""

from msgspec.structs import asdict, replace

from tracker.model.ability import Ability
from tracker.model.attack import Attack, Buff, SimpleAttack, Weapon
from tracker.model.creature import Creature, Part
from tracker.model.encounter import Combatant
from tracker.model.events import total
from tracker.model.options import Options
from tracker.rules.defence import defence_name, defence_terms
from tracker.rules.initiative import initiative_terms
from tracker.rules.offence import best_terms, uses_left
from tracker.rules.profile import Profile, fresh_profile
from tracker.rules.sheet import assembled, damage_dice, max_hp_terms
from tracker.text.labels import effect_summary, written_ratings
from tracker.text.sums import counted, number, signed, written_terms


def derived_numbers(profile: Profile) -> list[tuple[str, str]]:
    """Each result beside its working, such as ("DC 19", "= speed 4 + armour 5 + health 10")."""
    physical, magical = defence_terms(profile), defence_terms(profile, "magical")
    hp, initiative = max_hp_terms(profile.sheet), initiative_terms(profile)
    # The first term of HP is a product that already shows its numbers.
    hp_sum = hp[0].label + written_terms(hp).removeprefix(written_terms(hp[:1]))
    if total(hp) < 1:
        hp_sum += ", raised to 1"
    name = "DC" if defence_name(profile) == "DC" else "Defence"
    numbers = [
        (f"{name} {number(total(physical))}", written_terms(physical)),
        (f"Max HP {profile.max_hp}", hp_sum),
        (f"Initiative {signed(total(initiative))}", written_terms(initiative)),
    ]
    if magical != physical:
        numbers.insert(2, (f"Magical {number(total(magical))}", written_terms(magical)))
    return [(result, f"= {working}") for result, working in numbers]


def _joined(*parts: object) -> str:
    return " · ".join(str(part) for part in parts if part)


def attack_line(profile: Profile, attack: Attack) -> str:
    to_hit = f"{signed(total(best_terms(profile, attack)))} {attack.type}"
    if isinstance(attack, Weapon):
        ratings = written_ratings(attack.damage_types), written_ratings(attack.chemicals)
        return _joined(to_hit, *ratings)
    return _joined(to_hit, f"{damage_dice(profile.sheet, attack)} {attack.damage_type}".strip())


def attack_sum(profile: Profile, attack: Attack) -> str:
    terms = best_terms(profile, attack)
    line = f"To hit {signed(total(terms))}" + (f" = {written_terms(terms)}" if terms else "")
    return f"{line}. It deals what it beats the defence by." if isinstance(attack, Weapon) else line


def damage_mark(combatant: Combatant, attack: str) -> str:
    if attack in combatant.crippled:
        return "Crippled"
    return "Broken" if attack in combatant.broken else ""


def by_level(
    creature: Creature, attack: SimpleAttack, options: Options
) -> list[tuple[int, str, str]]:
    """The level, the bonus and the damage, at each level from 1 to 10."""
    profiles = (fresh_profile(replace(creature, level=level), options) for level in range(1, 11))
    return [
        (p.sheet.level, signed(total(best_terms(p, attack))), str(damage_dice(p.sheet, attack)))
        for p in profiles
    ]


def buff_line(buff: Buff) -> str:
    return f"{signed(buff.bonus)} to {', '.join(buff.applies_to) or 'every weapon'}"


def ability_line(profile: Profile, ability: Ability) -> str:
    has_passive = ability.passive if ability.mode != "active" else None
    always = has_passive and f"always {effect_summary(has_passive) or 'on'}"
    if ability.mode == "passive":
        return _joined("Passive", always or ability.description)
    dice = damage_dice(profile.sheet, ability)
    return _joined(
        ability.action,
        ability.test != "none" and f"{signed(total(best_terms(profile, ability)))} {ability.test}",
        dice and f"{dice} {ability.damage_type or 'damage'}",
        ability.healing and f"heals {ability.healing}",
        ability.effect and f"applies {ability.effect.name}",
        ability.uses and f"{uses_left(profile, ability)} of {counted(ability.uses, 'use')} left",
        ability.cooldown and f"cooldown {ability.cooldown}",
        always,
    )


def part_line(part: Part) -> str:
    numbers = asdict(part.stats) | {"modifier": part.modifier}
    numbers |= {f"{name} deflection": value for name, value in part.deflections.items()}
    numbers |= {f"{name} defence": value for name, value in part.chemical_defences.items()}
    return _joined(
        ", ".join(f"{name} {signed(value)}" for name, value in numbers.items() if value),
        written_ratings(part.damage_types),
        written_ratings(part.chemicals),
        part.weapon and f"adds to {part.weapon}",
    )


def added_by_parts(creature: Creature) -> str:
    parts = assembled(Creature(creature.name, parts=creature.parts))
    line = part_line(Part("All", parts.stats, parts.deflections, parts.chemical_defences))
    return f"On top of these, its body parts add {line}." if line else ""
