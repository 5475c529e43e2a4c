"""What an attack must beat."""

from collections.abc import Iterable

from tracker.errors import TrackerError
from tracker.model.base import Reach
from tracker.model.damage_types import rating
from tracker.model.events import Against, Reaction, Term, total
from tracker.rules.profile import Profile


def defence_key(target: Profile) -> Against:
    return "dc" if target.sheet.defence.kind == "dc" else "defence"


def tie_hits(target: Profile) -> bool:
    return target.sheet.defence.kind != "dc"


def defence_terms(target: Profile, reach: Reach = "melee") -> list[Term]:
    """The defence itself, before what depends on the attack's damage type."""
    defence, magical = target.sheet.defence, reach == "magical"
    if defence.kind == "dc":
        terms = [*target.stat("speed"), *target.stat("armour"), *_health(target)]
    elif defence.kind == "levelled":
        stat = target.stat("wisdom" if magical else "constitution", times=2)
        terms = [Term("base", 10), *stat, Term("level", target.sheet.level)]
    elif magical and defence.magical is not None:
        terms = [Term("magical_defence", defence.magical)]
    else:
        terms = [Term("physical_defence", defence.physical)]
    return terms + target.modifiers("magical_defence" if magical else "physical_defence")


def _health(target: Profile) -> list[Term]:
    health = target.stat("health")
    if target.options.dc_health == "maximum":
        return health
    return [Term("current_health", -(-total(health) * target.combatant.hp // target.max_hp))]


def protection_terms(target: Profile, damage_type: str, chemicals: Iterable[str]) -> list[Term]:
    """The deflection and chemical defences that this attack meets."""
    terms = []
    if damage_type:
        own = rating(target.sheet.deflections, damage_type)
        terms.append(Term("deflection", own, damage_type))
        terms += target.modifiers("deflection", damage_type)
    for chemical in chemicals:
        own = rating(target.sheet.chemical_defences, chemical)
        terms.append(Term("chemical_defence", own, chemical))
    return [term for term in terms if term.value]


def why_no_reaction(target: Profile, reach: Reach) -> str | None:
    """Why the target cannot dodge or parry this attack, if it cannot."""
    if not target.options.reactions:
        return "Dodge and parry are switched off in the house rules."
    if reach == "magical":
        return "A magical attack cannot be dodged or parried."
    if target.combatant.down:
        return f"{target.name} is down and cannot dodge or parry."
    if "grabbed" in target.statuses:
        return f"{target.name} is grabbed and cannot dodge or parry."
    if target.changes("no_actions"):
        return f"{target.name} takes no actions, so it cannot dodge or parry."
    return None


def reaction_terms(target: Profile, reach: Reach, reaction: Reaction) -> list[Term]:
    """What a dodge or parry adds to its d20."""
    if reason := why_no_reaction(target, reach):
        raise TrackerError(reason)
    stat = target.stat("dexterity" if reaction == "dodge" else "strength")
    return [Term("level", target.sheet.level), *stat]
