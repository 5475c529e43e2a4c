"""Chances in a GM's words."""


def percent(chance: float) -> str:
    """0% and 100% are kept for what never and always happens."""
    if 0 < chance < 0.01:
        return "<1%"
    return ">99%" if 0.99 < chance < 1 else f"{chance:.0%}"
