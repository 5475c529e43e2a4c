"""Who is whose enemy, and so who has won."""

from itertools import combinations

from tracker.model.base import Side, fold
from tracker.model.encounter import Combatant, Departed, Encounter

OPPOSED: tuple[Side, Side] = ("party", "foes")
Anyone = Combatant | Departed


def faction_of(one: Anyone) -> str:
    """The form in which factions are compared. Without one, its side is its faction."""
    return fold(one.faction) or one.side


def _is_event(one: Anyone) -> bool:
    return isinstance(one, Combatant) and one.creature.event


def are_allies(one: Combatant, other: Combatant) -> bool:
    return faction_of(one) == faction_of(other) and not _is_event(other)


def are_enemies(one: Anyone, other: Anyone) -> bool:
    """A neutral without a faction is nobody's enemy until it attacks. Nobody fights an event."""
    mine, theirs = faction_of(one), faction_of(other)
    if mine == theirs or _is_event(other):
        return False
    return "neutral" not in (mine, theirs) or mine in other.hostile_to or theirs in one.hostile_to


def winner(encounter: Encounter) -> str | None:
    """The side or named faction that has outlasted its enemies, once no two enemies stand."""
    coming = [c for wave in encounter.waves if wave.round for c in wave.combatants]
    fighters = (c for c in (*encounter.combatants, *coming) if not c.creature.event)
    kinds = {(faction_of(c), c.hostile_to, c.down): c for c in fighters}.values()
    standing = [each for each in kinds if not each.down]
    if any(are_enemies(*pair) for pair in combinations(standing, 2)):
        return None
    beaten: list[Anyone] = [*kinds, *encounter.departed]
    victors = [each for each in standing if any(are_enemies(each, b) for b in beaten)]
    best = min(victors, key=lambda each: faction_of(each) == "neutral", default=None)
    return (best.faction or best.side) if best else None
