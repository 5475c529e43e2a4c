"""The starter list of conditions. Neither game defines these; their numbers are ours."""

from collections.abc import Iterable

from tracker.model.base import fold
from tracker.model.effect import Duration, Effect
from tracker.model.modifiers import Modifier, to_defences


def _condition(
    name: str, *changes: Modifier, until: Duration = "until_removed", rounds: int = 0
) -> Effect:
    return Effect(name, "", changes, "rounds" if rounds else until, rounds or 1)


STARTER_CONDITIONS = (
    _condition("Bleeding", Modifier("damage_each_round", dice="1")),
    _condition("Blessed", Modifier("attack", 2), rounds=3),
    _condition("Blinded", Modifier("attack", -4), Modifier("physical_defence", -2), rounds=2),
    _condition("Burning", Modifier("damage_each_round", dice="1d4"), rounds=3),
    _condition("Enraged", Modifier("damage", 2), Modifier("physical_defence", -2), rounds=3),
    _condition("Frightened", Modifier("attack", -2), until="next_turn_end"),
    _condition("In cover", Modifier("physical_defence", 2)),
    _condition(
        "Poisoned", Modifier("attack", -1), Modifier("damage_each_round", dice="1"), rounds=3
    ),
    _condition("Prone", Modifier("attack", -2), Modifier("physical_defence", -2)),
    _condition("Regenerating", Modifier("healing_each_round", dice="2")),
    _condition("Shielded", *to_defences(2), until="turn_start"),
    _condition("Slowed", Modifier("dexterity", -2), Modifier("speed", -2), rounds=2),
    _condition("Stunned", Modifier("no_actions"), until="next_turn_end"),
    _condition("Weakened", Modifier("damage", -2), rounds=2),
)


def all_conditions(own: Iterable[Effect] = ()) -> list[Effect]:
    """The starter list and the GM's own, which replace any of the same name."""
    by_name = {fold(effect.name): effect for effect in (*STARTER_CONDITIONS, *own)}
    return [by_name[name] for name in sorted(by_name)]
