"""Put right an earlier blow while keeping what has happened since."""

from collections.abc import Sequence

from msgspec.structs import replace

from tracker.commands.combat import attack, perform
from tracker.commands.draft import Draft, command, listed
from tracker.commands.effects import clock_of
from tracker.commands.health import attack_among
from tracker.errors import TrackerError
from tracker.limits import MAX_NUMBER
from tracker.model.attack import UNARMED
from tracker.model.base import find_named, fold
from tracker.model.encounter import Combatant, Grab
from tracker.model.events import Attacked, Choice, Event, HpChanged, Injured, Notice, who
from tracker.rules.consistency import fitted_to_sheet
from tracker.rules.effects import without
from tracker.rules.grab import holding
from tracker.rules.history import fight_start, reverted_entries, run_around, standing_attacks
from tracker.rules.injury import working_attacks

Blow = Attacked | Injured


def last_blows(log: Sequence[Event], verb: str) -> dict[int, Attacked]:
    """The latest attack's blows that stand, one for each target, by their place in the log."""
    blows: dict[int, Attacked] = {}
    for place, blow in standing_attacks(log):
        if any(blow.action != later.action for later in blows.values()):
            break
        blows[place] = blow
    if not blows:
        raise TrackerError(f"There is no attack to {verb} yet.")
    return dict(reversed(blows.items()))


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
    perform(draft, actor.id, [blow.target.id for blow in blows], choice)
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
    """Give back all that a logged attack or injury roll did."""
    event = draft.past[index] if 0 <= index < len(draft.past) else None
    if not isinstance(event, Blow):
        raise TrackerError("Only an attack or an injury roll can be reverted.")
    reverted = reverted_entries([*draft.past, *draft.events])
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
        if event.grabbed:
            link = Grab(actor.id, target.id, subject or UNARMED.name)
            draft.set(grabs=tuple(grab for grab in draft.state.grabs if grab != link))
    draft.put(fitted_to_sheet(target))
    if not any(isinstance(later, Notice) and later.kind == "ended" for later in since):
        _restore_grabs(draft, event.aftermath.lost_grabs)
    also = (
        _take_back_what_followed(draft, event, index, reverted)
        if isinstance(event, Attacked)
        else ()
    )
    draft.log(Notice("reverted", actor, who(target), subject, entry=index, also=also))
    return f"Revert the {'attack on' if actor else 'injury to'} {target.name}"


def _take_back_what_followed(
    draft: Draft, blow: Attacked, index: int, reverted: set[int]
) -> tuple[int, ...]:
    """What the action gave this target; and what it gave its user, unless another hit stands."""
    log, gone = draft.past, reverted | {index}
    rest = {i: log[i] for i in run_around(log, index, "action") if i not in gone}
    still_hits = any(isinstance(each, Attacked) and each.hit for each in rest.values())
    losers = {blow.target.id, *([] if still_hits else [blow.actor.id])} & draft.combatants.keys()
    taken = []
    for place, event in rest.items():
        if isinstance(event, HpChanged) and event.hp and event.target.id in losers:
            hp = draft[event.target.id].hp - (event.hp.after - event.hp.before)
            draft.update(event.target.id, hp=max(0, hp))
            taken.append(place)
        elif (
            isinstance(event, Notice)
            and event.kind == "effect_applied"
            and event.actor
            and event.actor.id in losers
        ):
            _take_effect_back(draft, event.actor.id, event.subject, place, gone)
            taken.append(place)
    if (actor := draft.combatants.get(blow.actor.id)) and actor.hostile_to:
        blows = (log[i] for i in range(fight_start(log), len(log)) if i not in gone)
        sides = {e.target.side for e in blows if isinstance(e, Attacked) and e.actor.id == actor.id}
        draft.update(actor.id, hostile_to=tuple(s for s in actor.hostile_to if s in sides))
    return tuple(taken)


def _take_effect_back(draft: Draft, bearer: int, name: str, index: int, gone: set[int]) -> None:
    """A later application stays. An earlier one comes back, less the time that has passed."""
    applied = {
        place: event.displaced
        for place, event in enumerate(draft.past)
        if isinstance(event, Notice) and event.kind == "effect_applied"
        and event.actor and event.actor.id == bearer and fold(event.subject) == fold(name)
    }  # fmt: skip
    effects = draft[bearer].effects
    if not find_named(effects, name) or any(p > index and p not in gone for p in applied):
        return
    old = applied[index]
    for place in sorted((p for p in applied if p < index), reverse=True):
        if old is None or place not in gone:
            break
        old = applied[place]
    effects = without(effects, name)
    if old and old.effect.edge == "never":
        effects += (old.effect,)
    elif old and (old.effect.anchor is None or old.effect.anchor in draft.combatants):
        passed = clock_of(draft, old.effect) - old.clock
        if 0 <= passed < old.effect.turns:
            effects += (replace(old.effect, turns=old.effect.turns - passed),)
    draft.update(bearer, effects=effects)


def _restore_grabs(draft: Draft, grabs: Sequence[Grab]) -> None:
    draft.set(grabs=holding((*draft.state.grabs, *grabs), draft.combatants))


def _cripples(event: Blow) -> bool:
    return any(injury.breaks == "all" for injury in event.harm.injuries)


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
