"""The conditions that a GM can apply in a fight."""

from tracker.model.base import fold
from tracker.model.effect import Effect
from tracker.model.ruleset import PRESETS, Ruleset


def all_conditions(rules: Ruleset, default: Ruleset) -> list[Effect]:
    """By name. `default` is the GM's ruleset for new fights, from which an old fight borrows."""
    theirs = default.conditions if rules.borrows_conditions else ()
    own = [each for each in theirs if each not in PRESETS[default.preset].conditions]
    by_name = {fold(effect.name): effect for effect in (*rules.conditions, *own)}
    return [by_name[name] for name in sorted(by_name)]
