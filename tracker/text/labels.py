"""What the model's choices are called in front of a GM, and one-line descriptions of its values."""

from collections.abc import Mapping

from msgspec.structs import asdict

from tracker.model.base import Reach, Side
from tracker.model.creature import DefenceKind, Power
from tracker.model.effect import ActiveEffect, Duration, Effect
from tracker.model.encounter import Combatant, Encounter
from tracker.model.options import Preset
from tracker.rules.injury import BANDS
from tracker.text.sums import counted, signed

SIDES: dict[Side, str] = {"party": "Party", "foes": "Foes", "neutral": "Neutral"}
POWERS: dict[Power, str] = {
    "standard": "Standard",
    "mini_boss": "Mini-boss",
    "boss": "Boss",
    "mini_boss_hp": "Mini-boss (HP only)",
}
LEVELS = {level: f"Level {level}" for level in range(1, 11)}
REACHES: dict[Reach, str] = {"melee": "Melee", "ranged": "Ranged", "magical": "Magical"}
DEFENCE_KINDS: dict[DefenceKind, str] = {
    "dc": "DC (Death World)",
    "levelled": "By level (Worlds Awakening)",
    "fixed": "Typed (players, other games)",
}
PRESET_NAMES: dict[Preset, str] = {
    "combined": "DC, injuries and levels (both games)",
    "death_world": "DC and injuries (Death World)",
    "worlds_awakening": "Levels and criticals (Worlds Awakening)",
}
DURATIONS: dict[Duration, str] = {
    "until_removed": "Until removed",
    "rounds": "A number of rounds",
    "turn_start": "Until a turn starts",
    "turn_end": "Until a turn ends",
    "next_turn_end": "Until a next turn ends",
}


def written_ratings(ratings: Mapping[str, int]) -> str:
    return ", ".join(f"{name} {value}" for name, value in ratings.items())


def effect_summary(effect: Effect) -> str:
    """What it does, such as "attack −2, 1d4 damage a round"."""
    numbers = {"attack": effect.attack, "damage": effect.damage}
    if effect.physical_defence == effect.magical_defence:
        numbers["defences"] = effect.physical_defence
    else:
        numbers["physical defence"] = effect.physical_defence
        numbers["magical defence"] = effect.magical_defence
    numbers |= asdict(effect.stats)
    numbers |= {f"{name} deflection": value for name, value in effect.deflections.items()}
    parts = [f"{name} {signed(value)}" for name, value in numbers.items() if value]
    parts += [f"resists {name}" for name in effect.resistances]
    if effect.damage_each_round:
        parts.append(f"{effect.damage_each_round} damage a round")
    if effect.healing_each_round:
        parts.append(f"heals {effect.healing_each_round} a round")
    if effect.no_actions:
        parts.append("takes no actions")
    return ", ".join(parts)


def rounds_left(active: ActiveEffect) -> int | None:
    if active.effect.duration != "rounds":
        return None
    return min(active.turns, active.effect.rounds)


def time_left(active: ActiveEffect, encounter: Encounter) -> str:
    if active.edge == "never":
        return "until removed"
    if (rounds := rounds_left(active)) is not None:
        return f"{counted(rounds, 'round')} left"
    anchor = encounter.get(active.anchor)
    if anchor is None:
        return "until the end of the round"
    return f"until the {active.edge} of {anchor.name}'s {'next ' * (active.turns > 1)}turn"


def written_injuries(combatant: Combatant) -> str:
    return ", ".join(
        BANDS[kind].name + (f" ×{count}" if count > 1 else "")
        for kind, count in combatant.injuries.items()
    )


def power_in_words(power: Power) -> str:
    """For the middle of a sentence."""
    return POWERS[power][0].lower() + POWERS[power][1:]
