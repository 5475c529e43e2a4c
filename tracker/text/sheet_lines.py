"""A sheet's entries in a line each, for the editor and the stat block alike."""

from itertools import groupby

from msgspec.structs import asdict, replace

from tracker.model.ability import Ability
from tracker.model.attack import Buff, Routine, SimpleAttack, Weapon
from tracker.model.creature import Creature, Part
from tracker.model.encounter import Combatant
from tracker.model.events import total
from tracker.model.ruleset import Ruleset
from tracker.rules.offence import Means, best_terms, delivered_by, is_tested, reach_of, uses_left
from tracker.rules.profile import Profile, fresh_profile
from tracker.rules.sheet import assembled, damage_dice, passive_of
from tracker.text.labels import effect_summary, written_ratings
from tracker.text.sums import counted, dotted, signed, written_terms

_ACTIONS = {"A": "", "M": "move", "MA": "whole turn", "F": "free"}


def to_hit(profile: Profile, means: Means) -> str:
    """Empty for an ability without a test."""
    return (
        signed(total(best_terms(profile, means))) if is_tested(delivered_by(profile, means)) else ""
    )


def _deals(profile: Profile, means: Means) -> str:
    dice = damage_dice(profile.sheet, means, profile.rules)
    if isinstance(means, Weapon):
        return dotted(" or ".join(means.damage_types), " and ".join(means.chemicals))
    parts = [(str(dice), means.damage_type)] if dice else []
    parts += [(each.damage, each.damage_type) for each in means.extra_damage]
    return " + ".join(f"{amount} {kind or 'damage'}" for amount, kind in parts)


def means_line(profile: Profile, means: Means, counts_uses: bool = True) -> str:
    """An attack's or ability's numbers, as they stand now. Melee and the A go without saying."""
    bonus, reach = to_hit(profile, means), reach_of(delivered_by(profile, means))
    test, deals = bonus and f"{bonus} {reach}".removesuffix(" melee"), _deals(profile, means)
    if not isinstance(means, Ability):
        return dotted(test, deals, isinstance(means, SimpleAttack) and means.range)
    passive = passive_of(profile.sheet, means)
    always = passive and effect_summary(passive)
    if means.mode == "passive":
        return dotted("passive", always)
    does, save = effect_summary(means.effect) if means.effect else "", means.save
    is_halved = deals and save and save.on_success == "half"
    gives = "gains " * (means.effect_on == "user")
    return dotted(
        "after another's turn" if means.after_turn else _ACTIONS[means.action],
        means.area and f"about {counted(means.area, 'target')}",
        test,
        save and f"{save.stat} {save.dc} {'for half' if is_halved else 'to resist'}",
        " + ".join(filter(None, (means.adds_to, deals))),
        means.range,
        means.healing and f"heals {'itself ' * (means.heals == 'user')}{means.healing}",
        means.effect and f"{gives}{means.effect.name}{does and f' ({does})'}",
        means.summons and f"summons {means.summons.count} × {means.summons.wave}",
        means.cost and f"costs {means.cost.amount} {means.cost.counter}",
        counts_uses
        and means.uses
        and f"{uses_left(profile, means)} of {counted(means.uses, 'use')} left",
        means.cooldown and f"cooldown {means.cooldown}",
        means.recharge and f"recharge {means.recharge}{'–6' * (means.recharge < 6)}",
        always and f"always {always}",
    )


def routine_line(routine: Routine) -> str:
    runs = [(name, len(list(same))) for name, same in groupby(routine.steps)]
    return ", ".join(name + f" ×{count}" * (count > 1) for name, count in runs)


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
    creature: Creature, attack: SimpleAttack, rules: Ruleset
) -> list[tuple[int, str, str]]:
    """The level, the bonus and the damage, at each level from 1 to 10."""
    profiles = (fresh_profile(replace(creature, level=level), rules) for level in range(1, 11))
    return [
        (p.sheet.level, to_hit(p, attack), str(damage_dice(p.sheet, attack, p.rules)))
        for p in profiles
    ]


def buff_line(buff: Buff) -> str:
    return f"{signed(buff.bonus)} to {', '.join(buff.applies_to) or 'every weapon'}"


def part_line(part: Part) -> str:
    numbers = asdict(part.stats) | part.other_stats | {"modifier": part.modifier}
    numbers |= {f"{name} deflection": value for name, value in part.deflections.items()}
    numbers |= {f"{name} defence": value for name, value in part.chemical_defences.items()}
    return dotted(
        ", ".join(f"{name} {signed(value)}" for name, value in numbers.items() if value),
        written_ratings(part.damage_types),
        written_ratings(part.chemicals),
        part.weapon and f"adds to {part.weapon}",
    )


def added_by_parts(creature: Creature) -> str:
    parts = assembled(Creature(creature.name, parts=creature.parts))
    line = part_line(Part("All", parts.stats, parts.deflections, parts.chemical_defences))
    return f"On top of these, its body parts add {line}." if line else ""
