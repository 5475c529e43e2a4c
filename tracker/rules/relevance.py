"""Which numbers on a sheet count for that creature."""

from msgspec.structs import asdict

from tracker.model.attack import CustomAttack, Weapon
from tracker.model.creature import Creature, DefenceKind
from tracker.model.options import Options
from tracker.model.stats import CHARACTERISTICS
from tracker.rules.offence import CHARACTERISTIC, Means, reach_of
from tracker.rules.sheet import assembled

_BY_DEFENCE: dict[DefenceKind, tuple[str, ...]] = {
    "dc": ("speed", "armour", "health", "deflections", "chemical_defences"),
    # All six count on a levelled sheet, if only towards the difficulty rating.
    "levelled": (*CHARACTERISTICS, "resistances", "weaknesses"),
    "fixed": ("max_hp", "dexterity", "initiative_bonus", "resistances", "weaknesses"),
}
_OPTIONAL = (
    "max_hp",
    "initiative_bonus",
    "deflections",
    "chemical_defences",
    "resistances",
    "weaknesses",
)


def fields_in_use(creature: Creature, options: Options) -> set[str]:
    """The stats and fields that its defence and attacks read, and any that has a value."""
    sheet = assembled(creature)
    used = set(_BY_DEFENCE[sheet.defence.kind])
    used.update(name for name, value in asdict(creature.stats).items() if value)
    used.update(name for name in _OPTIONAL if getattr(creature, name))
    if sheet.defence.kind == "fixed" and sheet.max_hp is None:
        used.add("health")
    if options.reactions:
        used.update(("strength", "dexterity"))
    tested = [each for each in sheet.abilities if each.test != "none"]
    all_means: list[Means] = [*sheet.attacks, *tested]
    for means in all_means:
        if isinstance(means, Weapon):
            if not means.ranged or options.ranged_stats == "subtract":
                used.update(("strength", "speed"))
            continue
        if not isinstance(means, CustomAttack):
            used.add(CHARACTERISTIC[reach_of(means)])
        if options.criticals != "off":
            used.add("charisma")
    return used
