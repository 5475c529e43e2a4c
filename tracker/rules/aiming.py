"""The attack and the target that are meant when the GM names none."""

from tracker.errors import Incomplete
from tracker.model.attack import UNARMED, Attack
from tracker.model.base import Reach
from tracker.model.encounter import Combatant, Encounter
from tracker.model.events import AttackChoice, Attacked
from tracker.rules.initiative import takes_turn
from tracker.rules.naming import split_number
from tracker.rules.offence import can_grab, damage_types, why_unusable
from tracker.rules.profile import Profile
from tracker.rules.sheet import max_hp
from tracker.rules.sides import are_allies, are_enemies


def default_attack(
    actor: Profile, last: Attacked | None, choice: AttackChoice, reach: Reach | None = None
) -> Attack | None:
    """The last attack used, or else the first, among the usable ones that suit the choice.
    A stated total that suits none stands for an attack that is on no sheet.
    """
    usable = [
        each
        for each in actor.attacks
        if not why_unusable(actor, each, 0) and (can_grab(each) or not choice.grab)
    ]
    if last:
        usable.sort(key=lambda each: each.name != last.choice.attack)
    type_key = actor.rules.types.key
    wanted = type_key(choice.damage_type)
    suited = [
        each
        for each in usable
        if reach in (None, each.type)
        and (not wanted or wanted in map(type_key, damage_types(each)))
    ]
    if choice.stated_total is not None:
        return next((each for each in suited if each is not UNARMED), None)
    if reach and not suited:
        raise Incomplete(f"{actor.name} has no such {reach} attack. State its total, like =23.")
    # With nothing usable, the command says why.
    return [*suited, *usable, *actor.attacks][0]


def last_target(encounter: Encounter, last: Attacked | None) -> Combatant | None:
    target = encounter.get(last.target.id) if last else None
    return target if target and not target.down else None


def default_target(
    encounter: Encounter, me: Combatant, last: Attacked | None, hostile: bool = True
) -> Combatant | None:
    """Whom it holds, its last target, its holder, the first enemy; or the ally most in need."""
    if not hostile:
        allies = [each for each in encounter.combatants if are_allies(me, each)]
        return min(
            allies or [me], key=lambda each: each.hp / max_hp(each.creature, encounter.rules)
        )
    likely = [
        *(encounter[grab.held] for grab in encounter.grabs if grab.holder == me.id),
        last_target(encounter, last),
        *(encounter[grab.holder] for grab in encounter.grabs if grab.held == me.id),
    ]
    others = (each for each in encounter.in_order() if each.id != me.id and not each.creature.event)
    return next(filter(None, likely), None) or min(
        (each for each in others if each.side != "party" or not are_allies(me, each)),
        key=lambda c: (are_allies(me, c), c.down, not are_enemies(me, c), c.hidden),
        default=None,
    )


def mob_of(encounter: Encounter, me: Combatant) -> tuple[int, ...]:
    """It, and those of its kind and faction that stand and have still to act in this round."""
    kind, acted = split_number(me.name)[0], set(encounter.acted)
    return (
        me.id,
        *(
            each.id
            for each in encounter.in_order()
            if each.name.startswith(kind)
            and each.id != me.id
            and each.id not in acted
            and split_number(each.name)[0] == kind
            and are_allies(me, each)
            and not each.down
            and encounter.round
            and takes_turn(each, encounter.round, encounter.rules)
        ),
    )
