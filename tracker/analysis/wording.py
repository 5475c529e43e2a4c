"""Chances in a GM's words."""

from collections.abc import Sequence


def percent(chance: float) -> str:
    """0% and 100% are kept for what never and always happens."""
    if 0 < chance < 0.01:
        return "<1%"
    return ">99%" if 0.99 < chance < 1 else f"{chance:.0%}"


def named(names: Sequence[str], last: str = "and") -> str:
    """Ann, Bo and Cy"""
    return f"{', '.join(names[:-1])} {last} {names[-1]}" if len(names) > 1 else names[0]
