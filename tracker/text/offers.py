"""An offer in words."""

from tracker.model.base import find_named
from tracker.model.encounter import Encounter
from tracker.rules.offers import Offer
from tracker.rules.only_if import NEAR
from tracker.rules.pools import uses_left
from tracker.rules.profile import profile_of
from tracker.text.sheet_lines import action_line
from tracker.text.triggers import switch_label


def offer_words(offer: Offer, encounter: Encounter) -> str:
    """What follows its name, such as ": Warden may succeed on that save after all"."""
    owner = profile_of(encounter, offer.owner)
    other = "" if offer.other is None else encounter[offer.other].name
    ability = find_named(owner.sheet.abilities, offer.name)
    if offer.kind == "counterattack" or ability is None:
        return f": {owner.name} may strike back at {other}."
    left = uses_left(owner.combatant, ability)
    lead = ":" if left is None else f" ({left} left):"
    does = action_line(owner, ability, counts_uses=False) or ability.description
    if offer.told is None:
        return f"{lead} {owner.name} may use it now{f' on {other}' if other else ''}."
    doubt = offer.told.terms[0].name if offer.told.terms else ""
    if offer.candidates:
        return f"{lead} {does}. Who is near {owner.name}?"
    if doubt == NEAR:
        return f"{lead} is {other} near {owner.name}? Then {does}."
    if doubt:
        return f"{lead} {owner.name}: {switch_label(doubt).rstrip('?')}? Then {does}."
    if ability.succeeds:
        return f"{lead} {owner.name} may succeed on that save after all."
    if ability.defence and offer.told.occasion:
        blow = next(iter(offer.told.occasion.facts.made_with), "blow")
        return f"{lead} {owner.name} may add {ability.defence} to its defence against that {blow}."
    if ability.stays_at:
        return f"{lead} {owner.name} may stay up, at {ability.stays_at} HP."
    return f"{lead} {owner.name} may use it: {does}."
