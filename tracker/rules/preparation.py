"""An encounter as it stands before anyone has rolled."""

import re
from collections import Counter
from collections.abc import Iterable

from msgspec.structs import replace

from tracker.model.encounter import Combatant, DiceState, Encounter
from tracker.model.log import Fight
from tracker.rules.consistency import made_consistent
from tracker.rules.history import has_notice
from tracker.rules.naming import split_number

UNTITLED = "Untitled"


def _has_begun(fight: Fight) -> bool:
    """True after the combat has ended, too."""
    return fight.encounter.round > 0 or any(has_notice(each, "started") for each in fight.log)


def unscathed(each: Combatant) -> Combatant:
    """The same sheet, set up in the same way, with nothing that a fight did to it."""
    return Combatant(
        each.creature,
        side=each.side,
        faction=each.faction,
        alias=each.alias,
        hidden=each.hidden,
        reveal_on_turn=each.reveal_on_turn,
        counters=each.counters,
    )


def unplayed(fight: Fight) -> Encounter:
    """Set-up, such as a foe that starts hurt, is kept unless the fight has been started."""
    encounter = fight.encounter
    if not _has_begun(fight):
        return replace(encounter, dice=DiceState())
    combatants = tuple(
        replace(unscathed(each), notes=each.notes, member=each.member)
        for each in encounter.combatants
    )
    return made_consistent(
        Encounter(
            encounter.name, encounter.notes, encounter.rules, combatants, waves=encounter.waves
        )
    )


def is_line_up(encounter: Encounter) -> bool:
    """Whether its name was made up from who is in it."""
    first = re.split(r", | \(\d+\)$", encounter.name)[0]
    return " × " in encounter.name or first in (
        split_number(c.name)[0] for c in encounter.combatants
    )


def line_up(combatants: Iterable[Combatant]) -> str:
    """Such as "Ogre, 3 × Goblin"."""
    kinds = Counter(split_number(each.name)[0] for each in combatants)
    return ", ".join(name if n == 1 else f"{n} × {name}" for name, n in kinds.items())


def title_of(encounter: Encounter, file_stem: str = "") -> str:
    """Its name, or its file's; else who is in it, foes first."""
    everyone = encounter.combatants
    return (
        encounter.name
        or file_stem
        or line_up(each for each in everyone if each.side != "party")
        or line_up(everyone)
        or UNTITLED
    )
