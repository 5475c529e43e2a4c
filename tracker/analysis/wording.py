"""Chances in a GM's words."""

from collections.abc import Sequence

_MOST_NAMES = 4


def percent(chance: float) -> str:
    """0% and 100% are kept for what never and always happens."""
    if 0 < chance < 0.01:
        return "<1%"
    return ">99%" if 0.99 < chance < 1 else f"{chance:.0%}"


def named(names: Sequence[str], last: str = "and") -> str:
    """Ann, Bo and Cy; a long list ends in a count."""
    if len(names) > _MOST_NAMES:
        names = [*names[: _MOST_NAMES - 1], f"{len(names) - _MOST_NAMES + 1} more"]
    return f"{', '.join(names[:-1])} {last} {names[-1]}" if len(names) > 1 else names[0]
