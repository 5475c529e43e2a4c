"""What an attack must beat."""

from collections.abc import Iterable

from tracker.model.base import Reach
from tracker.model.events import Against, Term, total
from tracker.model.ruleset import Formula, SheetNumber
from tracker.model.stats import stat_key
from tracker.rules.profile import Profile


def defence_key(target: Profile) -> Against:
    return "dc" if target.sheet.defence.kind == "dc" else "defence"


def tie_hits(target: Profile) -> bool:
    return target.sheet.defence.kind != "dc"


def defence_formula(target: Profile, reach: Reach) -> Formula:
    magical, player = reach == "magical", target.sheet.player
    fitting: dict[SheetNumber, bool] = {
        "player_magical_defence": player and magical,
        "magical_defence": magical,
        "player_defence": player,
        "defence": True,
    }
    return target.formula(*(name for name, fits in fitting.items() if fits))


def defence_terms(target: Profile, reach: Reach = "melee") -> list[Term]:
    """The defence itself, before what depends on the attack's damage type."""
    defence, magical = target.sheet.defence, reach == "magical"
    terms = []
    if defence.kind == "fixed" and magical and defence.magical is not None:
        terms.append(Term("magical_defence", defence.magical))
    elif defence.kind == "fixed":
        terms.append(Term("physical_defence", defence.physical))
    wanes = defence.kind == "dc" and target.rules.dc_health == "current"
    for name, factor in defence_formula(target, reach).items():
        if wanes and stat_key(name) == "health":
            left = -(-total(target.stat(name)) * target.combatant.hp // target.max_hp)
            terms.append(Term("current_health", left * factor, times=abs(factor)))
        else:
            terms += target.stat(name, factor)
    return terms + target.modifiers("magical_defence" if magical else "physical_defence")


def protection_terms(target: Profile, damage_type: str, chemicals: Iterable[str]) -> list[Term]:
    """The deflection and chemical defences that this attack meets."""
    terms = []
    if damage_type:
        own = target.rules.types.rating(target.sheet.deflections, damage_type)
        terms.append(Term("deflection", own, damage_type))
        terms += target.modifiers("deflection", damage_type)
    for chemical in chemicals:
        own = target.rules.types.rating(target.sheet.chemical_defences, chemical)
        terms.append(Term("chemical_defence", own, chemical))
    return [term for term in terms if term.value]


def why_no_reaction(target: Profile, reach: Reach, is_area: bool = False) -> str | None:
    """Why the target cannot dodge or parry this attack, if it cannot."""
    if not target.rules.reactions:
        return "Dodge and parry are switched off in the rules."
    if reach == "magical":
        return "A magical attack cannot be dodged or parried."
    if is_area:
        return "An area cannot be dodged or parried."
    if target.combatant.off_balance == 1:
        return f"{target.name} fumbled in the last round, and cannot dodge or parry in this one."
    if target.combatant.down:
        return f"{target.name} is down and cannot dodge or parry."
    if "grabbed" in target.statuses:
        return f"{target.name} is grabbed and cannot dodge or parry."
    if target.changes("no_actions"):
        return f"{target.name} takes no actions, so it cannot dodge or parry."
    return None


def save_terms(roller: Profile, stat: str) -> list[Term]:
    """What a save adds to its d20: the sheet's own bonus if it has one, or else the stat."""
    key, (own, *effects) = stat_key(stat), roller.stat(stat)
    bonus = next((by for name, by in roller.sheet.saves.items() if stat_key(name) == key), None)
    return [
        own if bonus is None else Term("save", bonus, key),
        *effects,
        *roller.modifiers("saves"),
    ]
