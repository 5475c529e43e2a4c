"""What a fight is worth to each character."""

from tracker.model.encounter import Encounter


def xp_of(encounter: Encounter) -> int:
    """Counting foes that have been removed; 0 if none is built by level."""
    foes = [
        (c.creature.power, c.creature.defence.kind)
        for c in encounter.combatants
        if c.side == "foes"
    ]
    foes += [(each.power, each.kind) for each in encounter.departed if each.side == "foes"]
    if "levelled" not in (kind for _, kind in foes):
        return 0
    return max(encounter.rules.rating.xp[power] for power, _ in foes)
