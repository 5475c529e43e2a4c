"""Undoing each thing that one logged blow did."""

from collections.abc import Sequence
from typing import Literal

from msgspec.structs import replace

from tracker.commands.draft import Draft
from tracker.commands.striking import action_of
from tracker.limits import MAX_NUMBER
from tracker.model.attack import UNARMED
from tracker.model.base import find_named, fold
from tracker.model.encounter import Combatant, Grab
from tracker.model.events import Attacked, Displaced, Event, HpChanged, Injured, Notice
from tracker.rules.effects import without
from tracker.rules.grab import holding
from tracker.rules.history import fight_start, reverted_entries, run_around
from tracker.rules.retelling import Retelling
from tracker.rules.sheet import max_hp
from tracker.rules.sides import faction_of

Blow = Attacked | Injured


def hold_of(blow: Attacked) -> Grab:
    return Grab(blow.actor.id, blow.target.id, blow.choice.attack or UNARMED.name)


def same_use(earlier: Attacked, later: Attacked) -> bool:
    """Whether two blows of one action are one attack on two targets, and not two of its steps."""
    return earlier.actor.id == later.actor.id and not later.routine


def take_back_injury_effects(
    draft: Draft, blow: Blow, index: int, reverted: set[int]
) -> tuple[int, ...]:
    """What its injuries put on the target goes, and what the target had kept up comes back."""
    taken, stop = [], run_around(draft.past, index, "action").stop
    for place in range(index + 1, stop):
        event = draft.past[place]
        if not isinstance(event, Notice):
            break
        if event.actor is None or event.actor.id not in draft.combatants:
            continue
        if place in reverted:
            continue
        if event.kind == "effect_applied" and event.entry == index:
            _take_effect_back(draft, event.actor.id, event.subject, place, reverted | {index})
            taken.append(place)
        elif (
            event.kind == "effect_ended"
            and event.displaced
            and event.displaced.effect.keeper == blow.target.id
        ):
            if not find_named(draft[event.actor.id].effects, event.subject):
                _restore_effect(draft, event.actor.id, event.displaced)
            taken.append(place)
    return tuple(taken)


def _use_around(log: Sequence[Event], blow: Attacked, index: int) -> range:
    """The entries of one step of a routine or one of a mob; otherwise of the whole action."""
    action = run_around(log, index, "action")
    others = [
        i
        for i in action
        if i != index and isinstance(e := log[i], Attacked) and not same_use(e, blow)
    ]
    start = index if any(i < index for i in others) else action.start
    return range(start, min((i for i in others if i > index), default=action.stop))


def take_back_what_followed(
    draft: Draft, blow: Attacked, index: int, reverted: set[int]
) -> tuple[int, ...]:
    """What the action gave this target; and what it gave its user, unless another hit stands."""
    log, gone = draft.past, reverted | {index}
    rest = {i: log[i] for i in _use_around(log, blow, index) if i not in gone}
    still_hits = any(isinstance(each, Attacked) and each.hit for each in rest.values())
    losers = {blow.target.id, *([] if still_hits else [blow.actor.id])} & draft.combatants.keys()
    taken = []
    for place, event in rest.items():
        if isinstance(event, HpChanged) and event.hp and event.target.id in losers:
            shift_hp(draft, event.target.id, event.hp.before - event.hp.after, 0)
            taken.append(place)
        elif (
            isinstance(event, Notice)
            and event.kind == "effect_applied"
            and event.entry is None
            and event.actor
            and event.actor.id in losers
        ):
            _take_effect_back(draft, event.actor.id, event.subject, place, gone)
            taken.append(place)
    if (actor := draft.combatants.get(blow.actor.id)) and actor.hostile_to:
        blows = (log[i] for i in range(fight_start(log), len(log)) if i not in gone)
        hit = (e.target for e in blows if isinstance(e, Attacked) and e.actor.id == actor.id)
        sides = {faction_of(draft[t.id]) if t.id in draft.combatants else t.side for t in hit}
        draft.update(actor.id, hostile_to=tuple(s for s in actor.hostile_to if s in sides))
    return tuple(taken)


def give_action_back(draft: Draft, blow: Attacked, index: int, gone: set[int]) -> None:
    """Once none of its blows stands, the action is unspent, and one of a mob has its turn again."""
    log, story, id = draft.past, Retelling(draft.past), blow.actor.id
    origin = story.origin(index)

    def any_stands(within: Literal["action", "round"]) -> bool:
        told = (log[at] for at in story.latest(run_around(log, origin, within)) if at not in gone)
        return any(isinstance(each, Attacked) and each.actor.id == id for each in told)

    if id not in draft.combatants or any_stands("action"):
        return
    if draft[id].mobbed_round == log[origin].round and not any_stands("round"):
        draft.update(id, mobbed_round=0)
    turns = (
        each.actor for each in log[origin:] if isinstance(each, Notice) and each.kind == "turn"
    )
    if any(each and each.id == id for each in turns):
        return
    is_ability = blow.choice.ability and not blow.routine
    ability = is_ability and find_named(draft.profile(id).sheet.abilities, blow.choice.attack)
    action, spent = action_of(ability) if ability else "A", list(draft[id].spent)
    if action in spent:
        spent.remove(action)
        draft.update(id, spent=tuple(spent))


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
    draft.update(bearer, effects=without(effects, name))
    if old:
        _restore_effect(draft, bearer, old)


def _restore_effect(draft: Draft, bearer: int, old: Displaced) -> None:
    effects = draft[bearer].effects
    if old.effect.edge == "never":
        effects += (old.effect,)
    elif old.effect.anchor is None or old.effect.anchor in draft.combatants:
        passed = draft.clock_of(old.effect) - old.clock
        if 0 <= passed < old.effect.turns:
            effects += (replace(old.effect, turns=old.effect.turns - passed),)
    draft.update(bearer, effects=effects)


def shift_hp(draft: Draft, id: int, by: int, temporary_by: int) -> None:
    """Temporary HP that have been spent since come out of the HP."""
    target = draft[id]
    temp_hp, most = target.temp_hp + temporary_by, max_hp(target.creature, draft.state.rules)
    hp = target.hp + by + min(0, temp_hp)
    draft.update(id, hp=max(0, min(hp, most)), temp_hp=max(0, min(temp_hp, MAX_NUMBER)))


def take_hp_change_back(draft: Draft, event: HpChanged) -> None:
    if change := event.hp:
        # Those that were given and are gone may have been replaced, so no HP are asked for them.
        temporary = max(change.temp_before - change.temp_after, -draft[event.target.id].temp_hp)
        shift_hp(draft, event.target.id, change.before - change.after, temporary)


def take_status_back(draft: Draft, event: Notice, id: int, index: int, gone: set[int]) -> None:
    if event.kind == "wounded":
        draft.update(id, wounded=False)
    elif event.kind == "broken":
        draft.update(id, broken=tuple(name for name in draft[id].broken if name != event.subject))
    else:
        _take_effect_back(draft, id, event.subject, index, gone | {index})


def restore_grabs(draft: Draft, grabs: Sequence[Grab]) -> None:
    draft.set(grabs=holding((*draft.state.grabs, *grabs), draft.combatants))


def _cripples(event: Blow) -> bool:
    return any(injury.breaks == "all" or injury.wounds for injury in event.harm.injuries)


def with_inherited_crippling(event: Blow, log: Sequence[Event], index: int) -> Blow:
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


def with_injuries_back(target: Combatant, event: Blow, since: Sequence[Event]) -> Combatant:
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
