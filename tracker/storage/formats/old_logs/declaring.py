"""What an old entry's events show to have been asked for."""

from collections.abc import Sequence

from msgspec.structs import replace

from tracker.dice.notation import parse_dice
from tracker.errors import TrackerError
from tracker.model import declarations as asked
from tracker.model.base import find_named
from tracker.model.changes import Change, Gains
from tracker.model.encounter import Encounter
from tracker.model.events import (
    AttackChoice,
    Attacked,
    EscapeTried,
    Event,
    HpChanged,
    Injured,
    Notice,
    Rolled,
    Slot,
    StatedPart,
    total,
)
from tracker.model.log import Override
from tracker.rules.offence import area_of


def _ids(*ids: int) -> tuple[int, ...]:
    return tuple(dict.fromkeys(ids))


def with_slots(events: Sequence[Event], fight: Encounter) -> list[Event]:
    blows = [each for each in events if isinstance(each, Attacked)]
    actors = _ids(*(each.actor.id for each in blows))
    slots: dict[int, Slot] = {}
    steps = dict.fromkeys(actors, 0)
    placed: list[Event] = []
    for event in events:
        if isinstance(event, Attacked):
            member, id = actors.index(event.actor.id), event.actor.id
            is_alone = bool(event.routine) or len(actors) > 1
            slot = slots[event.target.id] = (member, steps[id], 0 if is_alone else len(slots))
            steps[id] += bool(event.routine)
            event = replace(event, slot=slot, area=_is_area(event, fight))
        elif isinstance(event, HpChanged | Injured):
            event = replace(event, slot=slots.setdefault(event.target.id, (0, 0, len(slots))))
        elif isinstance(event, Rolled) and event.actor and event.kind == "initiative":
            event = replace(event, slot=(0, 0, event.actor.id))
        elif isinstance(event, Rolled) and event.actor:
            event = replace(event, slot=slots.setdefault(event.actor.id, (0, 0, len(slots))))
        placed.append(event)
    return placed


def _is_area(blow: Attacked, fight: Encounter) -> bool:
    user = fight.get(blow.actor.id) if blow.choice.ability else None
    ability = user and find_named(user.creature.abilities, blow.choice.attack)
    return blow.against == "save" or bool(ability and area_of(ability))


def overrides_of(events: Sequence[Event]) -> tuple[Override, ...]:
    """A mob keeps its targets, and an amount that was corrected stays so."""
    blows = [each for each in events if isinstance(each, Attacked)]
    is_mob = len({each.actor.id for each in blows}) > 1
    found = []
    for each in blows:
        amount = each.harm.damage if any(t.key == "correction" for t in each.harm.steps) else None
        if is_mob or amount is not None:
            found.append(Override(each.slot, each.target.id if is_mob else None, amount))
    return tuple(found)


def declaration_of(events: Sequence[Event], changes: Sequence[Change]) -> asked.Declaration | None:
    if blows := [each for each in events if isinstance(each, Attacked)]:
        actors, choice = _ids(*(each.actor.id for each in blows)), blows[0].choice
        if routine := blows[0].routine:
            choice = replace(choice, attack=routine, ability=False)
        targets = tuple(each.target.id for each in blows)
        return asked.AttackMade(actors, targets, choice, mob=len(actors) > 1)
    hurt = _ids(*(each.target.id for each in events if isinstance(each, HpChanged | Injured)))
    gains = [each for each in changes if isinstance(each, Gains)]
    rollers = _ids(*(e.actor.id for e in events if isinstance(e, Rolled) and e.actor))
    match first := events[0]:
        case Notice(kind="ability") if first.actor:
            named = [first.target.id] if first.target else [*hurt, *(each.id for each in gains)]
            return asked.AttackMade(
                (first.actor.id,), _ids(*named), AttackChoice(first.subject, True)
            )
        case Notice(kind="effect_applied") if gains:
            return asked.EffectApplied(tuple(each.id for each in gains), gains[0].effect.effect)
        case Injured():
            return asked.InjuryRolled(hurt)
        case HpChanged():
            return _of_hp([each for each in events if isinstance(each, HpChanged)])
        case EscapeTried():
            return asked.EscapeMade(first.actor.id, first.target.id)
        case Rolled():
            return _of_roll(first, rollers)
    return None


def written_amount(event: HpChanged) -> str:
    """As it was typed, before anyone resisted it."""
    flat = total([each for each in event.steps if each.key in ("base", "bonus")])
    if event.roll:
        try:
            return str(parse_dice(event.roll.dice).plus(flat))
        except TrackerError:
            return str(event.amount)
    return str(flat if event.steps else event.amount)


def _of_hp(changes: Sequence[HpChanged]) -> asked.Declaration | None:
    first = changes[0]
    if first.kind == "rest" or first.kind == "death_save":
        return None
    if first.cause and not first.actor:
        return asked.Triggered(first.target.id, "turn_starts", first.cause)
    halved = (each.target.id for each in changes if any(t.key == "saved" for t in each.steps))
    return asked.HpTyped(
        first.kind,
        _ids(*(each.target.id for each in changes)),
        (StatedPart(written_amount(first), first.damage_type),),
        tuple(halved),
        first.actor.id if first.actor else None,
    )


def _of_roll(first: Rolled, rollers: tuple[int, ...]) -> asked.Declaration | None:
    if first.kind == "free" or not rollers:
        flat = f"{total(first.terms):+}" if first.terms else ""
        return asked.DiceRolled(first.roll.dice + flat, first.label) if first.roll else None
    if first.kind == "initiative":
        return asked.InitiativeRolled(rollers) if len(rollers) == 1 or first.roll else None
    if first.kind == "death_save":
        return asked.DeathSaveMade(rollers[0])
    if first.kind == "recharge":
        return asked.Triggered(rollers[0], "turn_starts", first.label, of_ability=True)
    if first.subject:
        return asked.Triggered(rollers[0], "turn_ends", first.subject)
    modifier = total([each for each in first.terms if each.key == "modifier"])
    return asked.CheckMade(
        first.kind, rollers, first.label, first.needed, AttackChoice(modifier=modifier)
    )
