"""Put right an earlier blow while keeping what has happened since."""

from collections.abc import Sequence

from msgspec.structs import replace

from tracker.commands.combat import attack, strike
from tracker.commands.draft import Draft, command, listed
from tracker.commands.health import attack_among
from tracker.errors import TrackerError
from tracker.limits import MAX_NUMBER
from tracker.model.attack import UNARMED
from tracker.model.encounter import Combatant, Grab
from tracker.model.events import Attacked, Choice, Event, Injured, Notice, who
from tracker.rules.consistency import fitted_to_sheet
from tracker.rules.effects import without
from tracker.rules.grab import holding
from tracker.rules.injury import working_attacks
from tracker.rules.outcome import reverted_entries

Blow = Attacked | Injured


def last_attack(
    log: Sequence[Event], actor: int | None = None, within: int | None = None
) -> int | None:
    """The place in the log of the latest attack that stands, looking `within` entries back."""
    reverted = set()
    for index in range(len(log) - 1, max(-1, len(log) - 1 - (within or len(log))), -1):
        event = log[index]
        if isinstance(event, Notice) and event.kind == "reverted":
            reverted.add(event.entry)
        elif (
            isinstance(event, Attacked)
            and index not in reverted
            and actor in (None, event.actor.id)
        ):
            return index
    return None


def habit(log: Sequence[Event], actor: int, within: int) -> Attacked | None:
    """The actor's latest attack, which it most likely wants again."""
    index = last_attack(log, actor, within)
    event = None if index is None else log[index]
    return event if isinstance(event, Attacked) else None


def last_blows(log: Sequence[Event], verb: str) -> dict[int, Attacked]:
    """The latest attack's blows that stand, one for each target, by their place in the log."""
    last = last_attack(log)
    if last is None:
        raise TrackerError(f"There is no attack to {verb} yet.")
    reverted, blows = reverted_entries(log[last:]), []
    for place in range(last, -1, -1):
        if isinstance(event := log[place], Attacked):
            blows.append((place, event))
            if not event.same_action:
                break
    return {place: blow for place, blow in reversed(blows) if place not in reverted}


def _rolled_afresh(choice: Choice) -> Choice:
    if not choice.attack:
        raise TrackerError("That attack is on no sheet, so state its new total, like =23.")
    return replace(choice, stated_total=None, stated_damage=None, stated_natural_20=False)


@command
def repeat_attack(draft: Draft) -> str:
    blows = list(last_blows(draft.past, "repeat").values())
    targets = [blow.target.id for blow in blows]
    present = [id for id in targets if id in draft.combatants]
    return attack(blows[0].actor.id, present or targets, _rolled_afresh(blows[0].choice))(draft)


@command
def reroll_attack(draft: Draft) -> str:
    """Revert the last attack and make it again, spending no further action or use."""
    blows = list(last_blows(draft.past, "reroll").values())
    actor, choice = blows[0].actor, _rolled_afresh(blows[0].choice)
    revert_attack()(draft)
    draft.dice.reseed()
    strike(draft, actor.id, draft.several(blow.target.id for blow in blows), choice)
    return f"Reroll {actor.name}'s {choice.attack}"


@command
def revert_attack(draft: Draft) -> str:
    """Revert the last attack, on every one of its targets."""
    blows = last_blows(draft.past, "revert")
    for place in reversed(blows):
        revert(place)(draft)
    return f"Revert the attack on {listed(draft.several(b.target.id for b in blows.values()))}"


@command
def revert(draft: Draft, index: int) -> str:
    """Give back the HP, injuries, grab and effect of a logged attack or injury roll."""
    event = draft.past[index] if 0 <= index < len(draft.past) else None
    if not isinstance(event, Blow):
        raise TrackerError("Only an attack or an injury roll can be reverted.")
    reverted = reverted_entries(draft.past[index:])
    if index in reverted:
        raise TrackerError("That has already been reverted.")
    if event.target.id not in draft.combatants:
        raise TrackerError(f"{event.target.name} is no longer in the fight.")
    since = [e for i, e in enumerate(draft.past[index + 1 :], index + 1) if i not in reverted]
    blamed = _with_inherited_crippling(event, draft.past, index)
    target = _with_hp_back(_with_injuries_back(draft[event.target.id], blamed, since), event)
    actor, subject = None, ""
    if isinstance(event, Attacked):
        actor, subject = event.actor, event.choice.attack
        if event.effect:
            target = replace(target, effects=without(target.effects, event.effect))
        if event.grabbed:
            link = Grab(actor.id, target.id, subject or UNARMED.name)
            draft.set(grabs=tuple(grab for grab in draft.state.grabs if grab != link))
    draft.put(fitted_to_sheet(target))
    if not any(isinstance(later, Notice) and later.kind == "ended" for later in since):
        _restore_grabs(draft, event.aftermath.lost_grabs)
    draft.log(Notice("reverted", actor, who(target), subject, entry=index))
    return f"Revert the {'attack on' if actor else 'injury to'} {target.name}"


def _restore_grabs(draft: Draft, grabs: Sequence[Grab]) -> None:
    draft.set(grabs=holding((*draft.state.grabs, *grabs), draft.combatants))


def _cripples(event: Blow) -> bool:
    return any(injury.kind == "crippling" for injury in event.harm.injuries)


def _with_inherited_crippling(event: Blow, log: Sequence[Event], index: int) -> Blow:
    """A second 100 changes nothing, until the first is reverted: then it holds what that did."""
    if not _cripples(event) or event.aftermath.newly_wounded:
        return event
    reverted = reverted_entries(log)
    for place in range(index - 1, -1, -1):
        earlier = log[place]
        if isinstance(earlier, Blow) and earlier.target.id == event.target.id:
            if _cripples(earlier) and place not in reverted:
                break
            if earlier.aftermath.crippled or earlier.aftermath.newly_wounded:
                crippled = earlier.aftermath.crippled + event.aftermath.crippled
                return replace(event, aftermath=replace(earlier.aftermath, crippled=crippled))
    return event


def _with_hp_back(target: Combatant, event: Blow) -> Combatant:
    change = event.aftermath.hp
    if change is None:
        return target
    temp_hp = target.temp_hp + max(0, change.temp_before - change.temp_after)
    hp = target.hp + max(0, change.before - change.after)
    return replace(target, hp=hp, temp_hp=min(temp_hp, MAX_NUMBER))


def _with_injuries_back(target: Combatant, event: Blow, since: Sequence[Event]) -> Combatant:
    counts, aftermath = dict(target.injuries), event.aftermath
    for injury in event.harm.injuries:
        counts[injury.kind] = counts.get(injury.kind, 0) - 1
    # Follow what this blow did through later events: only what is still its doing is undone.
    broke, cripples = set(aftermath.broke), bool(aftermath.crippled or aftermath.newly_wounded)
    for later in since:
        if isinstance(later, Blow) and later.target.id == target.id:
            cripples &= not _cripples(later)
        elif isinstance(later, Notice) and later.actor and later.actor.id == target.id:
            if later.kind == "treated":
                broke, cripples = set(), False
            elif later.kind == "repaired":
                broke.discard(later.subject)
            elif later.kind == "break_moved" and later.detail in broke:
                broke = broke - {later.detail} | {later.subject}
    target = replace(
        target,
        injuries={kind: count for kind, count in counts.items() if count > 0},
        broken=tuple(name for name in target.broken if name not in broke),
    )
    if not cripples:
        return target
    return replace(
        target,
        crippled=tuple(name for name in target.crippled if name not in aftermath.crippled),
        broken=target.broken + aftermath.was_broken,
        wounded=target.wounded and not aftermath.newly_wounded,
    )


@command
def move_break(draft: Draft, id: int, broken: str, instead: str) -> str:
    """Have an injury break another attack than the one that was drawn."""
    target = draft[id]
    old = attack_among(target.broken, broken, f"{target.name}'s {broken} is not broken.")
    reason = f"{target.name} has no working attack called “{instead}”."
    new = attack_among(working_attacks(target), instead, reason)
    draft.update(id, broken=tuple(new if name == old else name for name in target.broken))
    draft.notice("break_moved", target, new, old)
    draft.release(draft.failing_grabs())
    for event in reversed(draft.past):
        if isinstance(event, Blow) and event.target.id == id and old in event.aftermath.broke:
            lost = event.aftermath.lost_grabs
            _restore_grabs(
                draft, [grab for grab in lost if (grab.holder, grab.attack) == (id, old)]
            )
            break
    return f"Break {target.name}'s {new} instead"
