"""What a sheet uses, so that the window can leave out the rest."""

from msgspec.structs import asdict

from tracker.model.attack import CustomAttack, Weapon
from tracker.model.creature import Creature, DefenceKind
from tracker.model.ruleset import Formula, Ruleset
from tracker.model.stats import CHARACTERISTICS, stat_key
from tracker.rules.offence import AttackOrAbility, is_tested, test_formula
from tracker.rules.sheet import assembled

_BY_DEFENCE: dict[DefenceKind, tuple[str, ...]] = {
    "dc": ("deflections", "chemical_defences"),
    # All six count on a levelled sheet, if only towards the difficulty rating.
    "levelled": (*CHARACTERISTICS, "resistances", "weaknesses"),
    "fixed": ("max_hp", "initiative_bonus", "resistances", "weaknesses"),
}
_OPTIONAL = (
    "max_hp",
    "initiative_bonus",
    "deflections",
    "chemical_defences",
    "resistances",
    "weaknesses",
    "immunities",
    "damage_notes",
    "saves",
    "other_stats",
)


def fields_in_use(creature: Creature, rules: Ruleset) -> set[str]:
    """The stats and fields that its defence and attacks read, and any that has a value."""
    sheet = assembled(creature)
    used = set(_BY_DEFENCE[sheet.defence.kind])
    if "deflections" not in rules.shows:
        used -= set(_BY_DEFENCE["dc"])
    if rules.resistance == "half":
        used.update((*CHARACTERISTICS, "immunities", "saves"))
    used.update(name for name, value in asdict(creature.stats).items() if value)
    used.update(name for name in _OPTIONAL if getattr(creature, name))
    formulas: list[Formula] = [
        formula
        for name, formula in rules.sheets[sheet.defence.kind].items()
        if sheet.max_hp is None or not name.startswith("hp")
    ]
    if rules.reactions:
        formulas += [rules.rolls["dodge"], rules.rolls["parry"]]
    attacks_and_abilities: list[AttackOrAbility] = [*sheet.attacks, *sheet.abilities]
    for using in filter(is_tested, attacks_and_abilities):
        if isinstance(using, Weapon):
            if not using.ranged or rules.ranged_stats == "subtract":
                formulas.append(rules.rolls["weapon"])
            continue
        if not isinstance(using, CustomAttack):
            formulas.append(test_formula(using, rules))
        if rules.criticals != "off" and rules.critical_range == "charisma":
            used.add("charisma")
    named = {stat_key(name) for formula in formulas for name in formula}
    return used | named - {"base", "level", "base_hp"}
