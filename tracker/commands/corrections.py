"""Put right an earlier blow while keeping what has happened since."""

from collections.abc import Sequence

from msgspec.structs import replace

from tracker.commands.combat import attack
from tracker.commands.draft import Draft, command, listed
from tracker.commands.health import attack_among
from tracker.commands.striking import perform
from tracker.commands.taking_back import (
    Blow,
    restore_grabs,
    same_use,
    take_back_injury_effects,
    take_back_what_followed,
    with_hp_back,
    with_inherited_crippling,
    with_injuries_back,
)
from tracker.commands.volleys import mob_attack
from tracker.errors import TrackerError
from tracker.model.attack import UNARMED
from tracker.model.encounter import Grab
from tracker.model.events import Attacked, Choice, Event, Notice, who
from tracker.rules.consistency import fitted_to_sheet
from tracker.rules.history import reverted_entries, standing_attacks
from tracker.rules.injury import working_attacks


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
    """Revert the last attack and make it again, spending no further action or use."""
    blows = list(last_blows(draft.past, "reroll").values())
    actor, choice = blows[0].actor, _rolled_afresh(blows[0].choice)
    revert_attack()(draft)
    draft.dice.reseed()
    draft.begin_action()
    for use in _uses(blows):
        targets, first = [blow.target.id for blow in use], use[0]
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
    blamed = with_inherited_crippling(event, draft.past, index)
    target = with_hp_back(with_injuries_back(draft[event.target.id], blamed, since), event)
    actor, subject = None, ""
    if isinstance(event, Attacked):
        actor, subject = event.actor, event.choice.attack
        if event.grabbed:
            link = Grab(actor.id, target.id, subject or UNARMED.name)
            draft.set(grabs=tuple(grab for grab in draft.state.grabs if grab != link))
    draft.put(fitted_to_sheet(target, draft.state.rules))
    if not any(isinstance(later, Notice) and later.kind == "ended" for later in since):
        restore_grabs(draft, event.aftermath.lost_grabs)
    also = take_back_injury_effects(draft, event, index, reverted)
    if isinstance(event, Attacked):
        also += take_back_what_followed(draft, event, index, reverted)
        if event.reaction == "fumble":
            draft.update(target.id, off_balance=0)
    draft.log(Notice("reverted", actor, who(target), subject, entry=index, also=also))
    return f"Revert the {'attack on' if actor else 'injury to'} {target.name}"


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
    """Those of these entries that are blows and still stand."""
    reverted = reverted_entries(draft.past)
    blows = [at for at in places if isinstance(draft.past[at], Blow) and at not in reverted]
    names = [revert(place)(draft) for place in reversed(blows or places[:1])]
    return names[0] if len(names) == 1 else f"Revert {len(names)} blows"
