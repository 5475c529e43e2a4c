"""Several attacks as one action: a routine, and a mob."""

from collections.abc import Sequence

from msgspec.structs import replace

from tracker.commands.draft import Draft, command
from tracker.commands.striking import use
from tracker.errors import TrackerError
from tracker.model.attack import Routine
from tracker.model.events import Choice
from tracker.rules import offence
from tracker.rules.aiming import default_attack, next_enemy
from tracker.rules.profile import Profile


def _still_standing(draft: Draft, actor: int, target: int) -> int | None:
    """The target; or if it has fallen, the next enemy."""
    if not draft[target].down:
        return target
    other = next_enemy(draft[actor], draft.in_order(), target)
    return other.id if other else None


@command
def make_routine(
    draft: Draft,
    routine: Routine,
    actor: int,
    targets: Sequence[int],
    choice: Choice,
    stay: bool = False,
) -> str:
    """The nth step goes at the nth target, and the last target takes the rest.

    A step that cannot be used is passed over. `stay` keeps at a target that has fallen.
    """
    if not targets:
        raise TrackerError(f"Choose a target for {routine.name}.")
    draft.begin_action()
    if reason := _take_steps(draft, routine, actor, targets, choice, stay):
        raise TrackerError(reason)
    draft.spend(actor, "A")
    return f"{draft[actor].name} uses {routine.name}"


def _take_steps(
    draft: Draft,
    routine: Routine,
    actor: int,
    targets: Sequence[int],
    choice: Choice,
    stay: bool = False,
) -> str | None:
    """Returns why, if none of them could be used."""
    if choice.stated_total is not None or choice.grab:
        raise TrackerError(f"{routine.name} is several attacks. Grab, or state a total, with one.")
    if not routine.steps:
        raise TrackerError(f"{draft[actor].name}'s {routine.name} has no steps.")
    refusals = []
    for place, step in enumerate(routine.steps):
        user, each = draft.profile(actor), replace(choice, attack=step, ability=False)
        if reason := offence.why_unusable(user, offence.find_means(user, each), draft.state.round):
            refusals.append(reason)
            continue
        wanted = targets[min(place, len(targets) - 1)]
        target = wanted if stay or not place else _still_standing(draft, actor, wanted)
        if target is not None:
            use(draft, actor, [target], each, routine.name)
    return refusals[-1] if len(refusals) == len(routine.steps) else None


@command
def mob_attack(draft: Draft, actors: Sequence[int], targets: Sequence[int], choice: Choice) -> str:
    """They are dealt round the targets, and each rolls. It is their turn for this round."""
    aimed_at, state = [each.id for each in draft.several(targets)], draft.state
    if choice.stated_total is not None:
        raise TrackerError("Each of a mob makes its own roll, so it takes no stated total.")
    able = [
        each.id
        for each in draft.several(actors)
        if not offence.why_cannot_act(draft.profile(each.id))
    ]
    if not able:
        raise TrackerError(offence.why_cannot_act(draft.profile(actors[0])))
    draft.begin_action()
    for place, id in enumerate(able):
        target, user = (
            _still_standing(draft, id, aimed_at[place % len(aimed_at)]),
            draft.profile(id),
        )
        if target is None:
            if not place:
                raise TrackerError("No enemy of theirs is standing.")
            break
        routine = offence.find_routine(user, choice)
        if routine and not _take_steps(draft, routine, id, [target], choice):
            draft.spend(id, "A")
        else:
            own = replace(choice, attack=routine.steps[0]) if routine else choice
            draft.spend(id, use(draft, id, [target], _usable_instead(user, own, state.round)))
        if state.active in actors and id not in state.acted:
            draft.update(id, mobbed_round=state.round)
    return f"{len(able)} attack as a mob"


def _usable_instead(user: Profile, choice: Choice, round: int) -> Choice:
    """One of a mob whose attack is broken or spent makes its default one."""
    if not offence.why_unusable(user, offence.find_means(user, choice), round):
        return choice
    other = default_attack(user, None, Choice(grab=choice.grab))
    return replace(
        choice, attack=other.name if other else "", ability=False, damage_type="", buff=None
    )
