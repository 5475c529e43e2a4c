"""What a character takes from one fight to the next."""

from msgspec.structs import replace

from tracker.model.base import find_named
from tracker.model.encounter import Combatant
from tracker.model.ruleset import Ruleset
from tracker.rules.sheet import max_hp

_CARRIED = (
    "creature",
    "hp",
    "temp_hp",
    "wounded",
    "broken",
    "crippled",
    "injuries",
    "saves_made",
    "saves_failed",
    "dead",
    "counters",
    "notes",
    "xp",
    "member",
    "secrets",
)


def in_state_of(combatant: Combatant, member: Combatant) -> Combatant:
    """The combatant, in its own place in its own fight, with all that `member` carries."""
    lasting = tuple(replace(e, anchor=None) for e in member.effects if e.outlasts_the_fight)
    timed = tuple(
        e for e in combatant.effects if not (e.outlasts_the_fight or find_named(lasting, e.name))
    )
    return replace(
        combatant, effects=lasting + timed, **{name: getattr(member, name) for name in _CARRIED}
    )


def between_fights(combatant: Combatant) -> Combatant:
    return in_state_of(Combatant(combatant.creature, side="party"), combatant)


def rested(
    member: Combatant, rules: Ruleset, hp: int | None = None, refills: bool = True
) -> Combatant:
    """Full HP, or `hp` more. Wounds and broken attacks are left to Treat. This reading is ours."""
    if member.dead:
        return member
    counters = tuple(
        replace(each, value=max(each.value, each.maximum))
        if refills and each.maximum is not None
        else each
        for each in member.counters
    )
    most = max_hp(member.creature, rules)
    healed = most if hp is None else min(most, member.hp + hp)
    return replace(member, hp=healed, temp_hp=0, counters=counters)
