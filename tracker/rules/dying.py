"""Death saves."""

from msgspec.structs import replace

from tracker.model.encounter import Combatant, Encounter
from tracker.model.ruleset import Ruleset

REVIVING_FACE, REVIVED_HP = 20, 1


def is_dying(combatant: Combatant, rules: Ruleset) -> bool:
    """Whether its turn stops for a death save."""
    settled = max(combatant.saves_made, combatant.saves_failed) >= rules.death_saves_to_settle
    return rules.death_saves and combatant.down and combatant.creature.player and not settled


def owes_death_save(combatant: Combatant, encounter: Encounter) -> bool:
    """Whether its turn has stopped for one. Next rolls it if the GM has not."""
    return 0 < encounter.round == combatant.dying_round and is_dying(combatant, encounter.rules)


def after_death_save(dying: Combatant, face: int, rules: Ruleset) -> Combatant:
    """The reviving face counts for neither, and its HP are left to the caller."""
    if face == REVIVING_FACE:
        return dying
    if face >= rules.death_save_dc and face > 1:
        return replace(dying, saves_made=dying.saves_made + 1)
    return replace(dying, saves_failed=dying.saves_failed + 1 + (face == 1))


def saves_forgotten(raised: Combatant) -> Combatant:
    """For one who has HP again."""
    return replace(raised, saves_made=0, saves_failed=0)
