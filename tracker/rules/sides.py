"""Who is whose enemy, and so who has won."""

from itertools import combinations

from tracker.model.base import fold
from tracker.model.encounter import Combatant, Departed, Encounter

Anyone = Combatant | Departed
_MOST_NAMED = 3


def faction_of(one: Anyone) -> str:
    """The form in which factions are compared. Without one, its side is its faction."""
    return fold(one.faction) or one.side


def belligerents(encounter: Encounter) -> list[Combatant]:
    """Those who fight unprovoked, and so in a simulation."""
    return [c for c in encounter.combatants if faction_of(c) != "neutral" and not c.creature.event]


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


def outcome(encounter: Encounter) -> tuple[str, list[Combatant]]:
    """The winning side or faction, if any, and those to name where a side would say too little.

    Creatures that were all left on one side can only have been fighting each other.
    """
    everyone: list[Anyone] = [*encounter.combatants, *encounter.departed]
    standing = [c for c in encounter.combatants if not (c.down or c.creature.event)]
    side = winner(encounter)
    if side is None:
        is_last = len(standing) == 1 < len(everyone) and not encounter.waves
        if not is_last or any(map(_is_event, everyone)) or len(set(map(faction_of, everyone))) > 1:
            return "", []
        return standing[0].faction or standing[0].side, [] if standing[0].hidden else standing
    victors = [c for c in standing if c.side == side and not (c.faction or c.hidden)]
    is_alone = sum(faction_of(each) == side and not _is_event(each) for each in everyone) == 1
    is_duel = bool(encounter.last_post and encounter.last_post.duel)
    is_named = is_alone or is_duel or all(each.side != "party" for each in everyone)
    return side, victors if is_named and len(victors) <= _MOST_NAMED else []
