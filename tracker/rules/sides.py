"""Who is whose enemy, and so who has won."""

from itertools import combinations

from tracker.model.base import Side
from tracker.model.encounter import Combatant, Departed, Encounter

OPPOSED: tuple[Side, Side] = ("party", "foes")


def are_enemies(one: Combatant | Departed, other: Combatant | Departed) -> bool:
    """A neutral is nobody's enemy until it attacks."""
    if one.side == other.side:
        return False
    provoked = one.side in other.hostile_to or other.side in one.hostile_to
    return provoked or (one.side in OPPOSED and other.side in OPPOSED)


def winner(encounter: Encounter) -> Side | None:
    """The side that has outlasted its enemies, once no two enemies stand."""
    kinds = {(c.side, c.hostile_to, c.down): c for c in encounter.combatants}.values()
    standing = [each for each in kinds if not each.down]
    if any(are_enemies(*pair) for pair in combinations(standing, 2)):
        return None
    beaten: list[Combatant | Departed] = [*kinds, *encounter.departed]
    victors = {each.side for each in standing if any(are_enemies(each, b) for b in beaten)}
    return min(victors, key=lambda side: side not in OPPOSED, default=None)
