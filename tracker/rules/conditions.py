"""The starter list of conditions. Neither game defines these; their numbers are ours."""

from collections.abc import Iterable

from tracker.model.base import fold
from tracker.model.effect import Effect
from tracker.model.stats import Stats

STARTER_CONDITIONS = (
    Effect("Bleeding", damage_each_round="1"),
    Effect("Blessed", attack=2, duration="rounds", rounds=3),
    Effect("Blinded", attack=-4, physical_defence=-2, duration="rounds", rounds=2),
    Effect("Burning", damage_each_round="1d4", duration="rounds", rounds=3),
    Effect("Enraged", damage=2, physical_defence=-2, duration="rounds", rounds=3),
    Effect("Frightened", attack=-2, duration="next_turn_end"),
    Effect("In cover", physical_defence=2),
    Effect("Poisoned", attack=-1, damage_each_round="1", duration="rounds", rounds=3),
    Effect("Prone", attack=-2, physical_defence=-2),
    Effect("Regenerating", healing_each_round="2"),
    Effect("Shielded", physical_defence=2, magical_defence=2, duration="turn_start"),
    Effect("Slowed", stats=Stats(speed=-2, dexterity=-2), duration="rounds", rounds=2),
    Effect("Stunned", no_actions=True, duration="next_turn_end"),
    Effect("Weakened", damage=-2, duration="rounds", rounds=2),
)


def all_conditions(own: Iterable[Effect] = ()) -> list[Effect]:
    """The starter list and the GM's own, which replace any of the same name."""
    by_name = {fold(effect.name): effect for effect in (*STARTER_CONDITIONS, *own)}
    return [by_name[name] for name in sorted(by_name)]
