from tracker.analysis.caveats import unarmed_warning
from tracker.model.encounter import Combatant, Encounter
from tracker.model.ruleset import PRESETS
from tracker.rules.templates import quick_creature


def test_a_quick_added_player_is_pointed_out():
    armed = Combatant(PRESETS["combined"].new_creature)
    assert unarmed_warning(Encounter(combatants=(armed,))) == ""
    scout = Combatant(quick_creature("Scout", 20), side="party")
    warning = unarmed_warning(Encounter(combatants=(armed, scout)))
    assert warning.startswith("No attack is on the sheet of Scout.")
