"""A sheet's entries in a line each, for the editor and the stat block alike."""

from msgspec.structs import asdict, replace

from tracker.model.ability import Ability
from tracker.model.attack import Buff, SimpleAttack, Weapon
from tracker.model.creature import Creature, Part
from tracker.model.encounter import Combatant
from tracker.model.events import total
from tracker.model.options import Options
from tracker.rules.offence import Means, best_terms, reach_of, uses_left
from tracker.rules.profile import Profile, fresh_profile
from tracker.rules.sheet import assembled, damage_dice
from tracker.text.labels import effect_summary, written_ratings
from tracker.text.sums import counted, signed, written_terms


def _joined(*parts: object) -> str:
    return " · ".join(str(part) for part in parts if part)


def to_hit(profile: Profile, means: Means) -> str:
    """Empty for an ability without a test."""
    untested = isinstance(means, Ability) and means.test == "none"
    return "" if untested else signed(total(best_terms(profile, means)))


def means_line(profile: Profile, means: Means) -> str:
    """An attack's or ability's numbers, as they stand now."""
    bonus, dice = to_hit(profile, means), damage_dice(profile.sheet, means)
    test = bonus and f"{bonus} {reach_of(means)}"
    if isinstance(means, Weapon):
        return _joined(test, written_ratings(means.damage_types), written_ratings(means.chemicals))
    deals = dice and f"{dice} {means.damage_type or 'damage'}"
    if not isinstance(means, Ability):
        return _joined(test, deals, isinstance(means, SimpleAttack) and means.range)
    passive = means.passive if means.mode != "active" else None
    always = passive and f"always {effect_summary(passive) or 'on'}"
    if means.mode == "passive":
        return _joined("Passive", always)
    does = effect_summary(means.effect) if means.effect else ""
    gives = "gains" if means.effect_on == "user" else "applies"
    return _joined(
        means.action,
        test,
        deals,
        means.range,
        means.healing and f"heals {'itself ' * (means.heals == 'user')}{means.healing}",
        means.effect and f"{gives} {means.effect.name}{does and f' ({does})'}",
        means.uses and f"{uses_left(profile, means)} of {counted(means.uses, 'use')} left",
        means.cooldown and f"cooldown {means.cooldown}",
        always,
    )


def means_sum(profile: Profile, means: Means) -> str:
    if not to_hit(profile, means):
        return ""
    terms = best_terms(profile, means)
    line = f"To hit {signed(total(terms))}" + (f" = {written_terms(terms)}" if terms else "")
    return f"{line}. It deals what it beats the defence by." if isinstance(means, Weapon) else line


def damage_mark(combatant: Combatant, attack: str) -> str:
    if attack in combatant.crippled:
        return "Crippled"
    return "Broken" if attack in combatant.broken else ""


def by_level(
    creature: Creature, attack: SimpleAttack, options: Options
) -> list[tuple[int, str, str]]:
    """The level, the bonus and the damage, at each level from 1 to 10."""
    profiles = (fresh_profile(replace(creature, level=level), options) for level in range(1, 11))
    return [(p.sheet.level, to_hit(p, attack), str(damage_dice(p.sheet, attack))) for p in profiles]


def buff_line(buff: Buff) -> str:
    return f"{signed(buff.bonus)} to {', '.join(buff.applies_to) or 'every weapon'}"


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
