"""Take back or repeat an earlier entry while keeping what has happened since."""

from collections.abc import Sequence
from itertools import chain
from typing import Literal

from msgspec.structs import replace

from tracker.commands.combat import attack
from tracker.commands.draft import Command, Draft, command, listed
from tracker.commands.health import attack_among
from tracker.commands.striking import perform
from tracker.commands.taking_back import (
    Blow,
    give_action_back,
    hold_of,
    restore_grabs,
    same_use,
    shift_hp,
    take_back_injury_effects,
    take_back_what_followed,
    take_hp_change_back,
    take_status_back,
    with_inherited_crippling,
    with_injuries_back,
)
from tracker.commands.volleys import mob_attack, still_standing
from tracker.errors import TrackerError
from tracker.model.events import (
    Attacked,
    Choice,
    Event,
    HpChanged,
    Notice,
    NoticeKind,
    Rolled,
    Who,
    who,
)
from tracker.rules.consistency import fitted_to_sheet
from tracker.rules.history import reverted_entries, standing_attacks
from tracker.rules.injury import working_attacks
from tracker.rules.retelling import Retelling

_NOT_REVERTIBLE = "Only an attack, an injury roll, damage, healing or a status can be reverted."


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
    choice, actors = _rolled_afresh(blows[0].choice), list(dict.fromkeys(b.actor.id for b in blows))
    if blows[0].routine:
        choice = replace(choice, attack=blows[0].routine, ability=False)
    if len(actors) > 1:
        actors = [id for id in actors if id in draft.combatants] or actors
        return mob_attack(actors, present or targets, choice)(draft)
    return attack(actors[0], present or targets, choice)(draft)


@command
def reroll_attack(draft: Draft) -> str:
    """Take the last attack back and make it again, spending no further action or use."""
    places = last_blows(draft.past, "reroll")
    blows = list(places.values())
    actor, choice = blows[0].actor, _rolled_afresh(blows[0].choice)
    for at in reversed(places):
        require_standing(draft, at)
        take_blow_back(draft, at)
    draft.dice.reseed()
    draft.begin_action()
    for place, use in enumerate(_uses(blows)):
        targets, first = [blow.target.id for blow in use], use[0]
        struck_the_fallen = first.aftermath.hp and first.aftermath.hp.before <= 0
        if place and len(targets) == 1 and not struck_the_fallen:
            if (target := still_standing(draft, first.actor.id, targets[0])) is None:
                continue
            targets = [target]
        perform(draft, first.actor.id, targets, _rolled_afresh(first.choice), first.routine)
    return f"Reroll {actor.name}'s {blows[0].routine or choice.attack}"


def _uses(blows: Sequence[Attacked]) -> list[list[Attacked]]:
    uses = [[blows[0]]]
    for blow in blows[1:]:
        if same_use(uses[-1][-1], blow):
            uses[-1].append(blow)
        else:
            uses.append([blow])
    return uses


@command
def revert_attack(draft: Draft) -> str:
    """Revert the last attack, on every one of its targets."""
    blows = last_blows(draft.past, "revert")
    for place in reversed(blows):
        revert(place)(draft)
    return f"Revert the attack on {listed(draft.several(b.target.id for b in blows.values()))}"


def _subject_of(event: Event) -> Who | None:
    """Whom reverting it would change; None if it cannot be reverted."""
    if isinstance(event, Blow | HpChanged):
        return event.target
    is_status = isinstance(event, Notice) and event.kind in ("effect_applied", "wounded", "broken")
    return event.actor if is_status else None


def can_revert(event: Event) -> bool:
    return _subject_of(event) is not None


def revertible(log: Sequence[Event], places: Sequence[int]) -> dict[int, Event]:
    """Those that stand. If there are blows, only they: what followed one goes with it."""
    gone = reverted_entries(log)
    found = {at: log[at] for at in places if at not in gone and can_revert(log[at])}
    return {at: each for at, each in found.items() if isinstance(each, Blow)} or found


def _reverted(draft: Draft) -> set[int]:
    return reverted_entries(chain(draft.past, draft.events))


def require_standing(draft: Draft, index: int) -> Event:
    if not 0 <= index < len(draft.past):
        raise TrackerError(_NOT_REVERTIBLE)
    if index in _reverted(draft):
        raise TrackerError("That has already been reverted.")
    event = draft.past[index]
    if (subject := _subject_of(event)) and subject.id not in draft.combatants:
        raise TrackerError(f"{subject.name} is no longer in the fight.")
    return event


def notice_about(draft: Draft, kind: NoticeKind, index: int, also: tuple[int, ...] = ()) -> Notice:
    """That the entry at `index` is reverted, or corrected."""
    event, round = draft.past[index], draft.past[Retelling(draft.past).origin(index)].round
    subject = _subject_of(event)
    notice = Notice(kind, target=subject and who(draft[subject.id]), entry=index, also=also)
    notice = replace(notice, of_round=0 if round == draft.state.round else round)
    match event:
        case Attacked():
            return replace(notice, actor=event.actor, subject=event.choice.attack)
        case HpChanged():
            return replace(notice, about=event.kind, subject=event.cause)
        case Rolled():
            return replace(notice, about="roll", actor=event.actor)
        case Notice():
            name = f"broken {event.subject}" if event.kind == "broken" else event.subject
            return replace(notice, about="status", subject=name)
    return notice


@command
def revert(draft: Draft, index: int) -> str:
    """Give back all that a logged attack, injury roll, change of HP or status did."""
    event = require_standing(draft, index)
    if (subject := _subject_of(event)) is None:
        raise TrackerError(_NOT_REVERTIBLE)
    name = draft[subject.id].name
    if isinstance(event, Blow):
        take_blow_back(draft, index)
        if isinstance(event, Attacked):
            give_action_back(draft, event, index, _reverted(draft))
        return f"Revert the {'attack on' if isinstance(event, Attacked) else 'injury to'} {name}"
    if isinstance(event, HpChanged):
        take_hp_change_back(draft, event)
    elif isinstance(event, Notice):
        take_status_back(draft, event, subject.id, index, _reverted(draft))
    draft.log(notice_about(draft, "reverted", index))
    return f"Revert a change to {name}"


def take_blow_back(
    draft: Draft, index: int, *, hp: bool = True, injuries: bool = True, outcome: bool = True
) -> None:
    """A correction leaves those parts that its new blow would only bring again."""
    log, reverted, also = draft.past, _reverted(draft), list[int]()
    # So what an earlier version of this blow brought may still stand.
    versions = {at: e for at in Retelling(log).versions(index) if isinstance(e := log[at], Blow)}
    event = versions[index]
    id = event.target.id
    if hp and (change := event.aftermath.hp):
        shift_hp(draft, id, change.before - change.after, change.temp_before - change.temp_after)
    if injuries:
        skipped = reverted | {index}
        first = min(at for at, e in versions.items() if e.aftermath.broke == event.aftermath.broke)
        since = [log[at] for at in range(first + 1, len(log)) if at not in skipped]
        blamed = with_inherited_crippling(event, log, index)
        draft.put(fitted_to_sheet(with_injuries_back(draft[id], blamed, since), draft.state.rules))
    if outcome and isinstance(event, Attacked) and event.grabbed:
        draft.set(grabs=tuple(grab for grab in draft.state.grabs if grab != hold_of(event)))
    has_ended = any(isinstance(each, Notice) and each.kind == "ended" for each in log[index:])
    if (injuries or outcome) and not has_ended:
        restore_grabs(draft, event.aftermath.lost_grabs)
    for at, blow in versions.items():
        if injuries:
            also += take_back_injury_effects(draft, blow, at, {*reverted, *also})
        if outcome and isinstance(blow, Attacked):
            also += take_back_what_followed(draft, blow, at, {*reverted, *also, index})
    if outcome and isinstance(event, Attacked) and event.reaction == "fumble":
        draft.update(id, off_balance=off_balance_without(draft, id, index))
    draft.log(notice_about(draft, "reverted", index, tuple(also)))


def off_balance_from(draft: Draft, index: int) -> Literal[0, 1, 2]:
    """What is left by now of a fumbled reaction's cost."""
    passed = draft.state.round - draft.past[Retelling(draft.past).origin(index)].round
    return 2 if passed == 0 else 1 if passed == 1 else 0


def off_balance_without(draft: Draft, id: int, index: int) -> Literal[0, 1, 2]:
    """Another fumble of theirs may still stand."""
    gone, left = _reverted(draft) | {index}, draft[id].off_balance
    costs = (
        min(left, off_balance_from(draft, place))
        for place, blow in standing_attacks(draft.past)
        if blow.target.id == id and blow.reaction == "fumble" and place not in gone
    )
    return max(costs, default=0)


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
            restore_grabs(draft, [grab for grab in lost if (grab.holder, grab.attack) == (id, old)])
            break
    return f"Break {target.name}'s {new} instead"


@command
def revert_all(draft: Draft, places: Sequence[int]) -> str:
    """Those of these entries that can be reverted and still stand."""
    chosen = list(revertible(draft.past, places)) or places[:1]
    names = [revert(place)(draft) for place in reversed(chosen)]
    what = "blows" if isinstance(draft.past[chosen[0]], Blow) else "changes"
    return names[0] if len(names) == 1 else f"Revert {len(names)} {what}"


@command
def with_ticks(draft: Draft, correction: Command, ticks: Sequence[int]) -> str:
    """A revert or a correction, and the ticks that came of what it takes back, as one step."""
    for place in reversed(ticks):
        revert(place)(draft)
    draft.begin_action()
    return correction(draft)
