"""What a fight is worth to each character."""

from tracker.model.encounter import Encounter
from tracker.rules.sides import outcome


def xp_of(encounter: Encounter) -> int:
    """For the foes that have earned none yet, removed ones too; 0 if none is built by level."""
    foes = [
        (c.creature.power, c.creature.defence.kind)
        for c in encounter.combatants
        if c.side == "foes" and not c.xp_given
    ]
    foes += [(d.power, d.kind) for d in encounter.departed if d.side == "foes" and not d.xp_given]
    if "levelled" not in (kind for _, kind in foes):
        return 0
    return max(encounter.rules.rating.xp[power] for power, _ in foes)


def is_lost(encounter: Encounter) -> bool:
    """A fight that is broken off with both sides standing is not."""
    party = [c for c in encounter.combatants if c.side == "party" and not c.creature.event]
    standing = [each for each in party if not each.down]
    winner = outcome(encounter)[0]
    return not standing or (bool(winner) and all(winner != (c.faction or c.side) for c in standing))
