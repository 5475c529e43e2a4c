"""Starting and ending the fight, and passing the turn."""

from collections.abc import Sequence

from tracker.commands.checks import death_save
from tracker.commands.draft import Draft, command
from tracker.commands.order import put_before, resolve_initiative, settle_order
from tracker.commands.play import Play
from tracker.commands.waves import admit_due_waves
from tracker.errors import TrackerError
from tracker.model.ability import ActionKind
from tracker.model.base import Label
from tracker.model.changes import RoundStarts, TimePasses, TurnStarts
from tracker.model.declarations import InitiativeRolled
from tracker.model.step_name import StepName, named
from tracker.model.validation import validated
from tracker.rules.dying import owes_death_save
from tracker.rules.initiative import takes_turn
from tracker.rules.steps import close_turn, open_turn


class NothingToDo(TrackerError):
    """There is nothing to go back or forward to: worth a word, but no mistake."""


def anyone_up(draft: Draft) -> bool:
    return any(not each.down for each in draft.combatants.values())


def _require_anyone_up(draft: Draft) -> None:
    if not draft.combatants:
        raise TrackerError("There is nobody to take a turn. Add a combatant first.")
    if not anyone_up(draft):
        raise TrackerError("Everyone is down. Heal someone, or end the fight.")


def _begin_turn(draft: Draft, id: int, skipped: bool = False) -> None:
    """Nothing ticks twice, if the marker was moved back over this turn."""
    is_new = draft[id].started_round < draft.state.round
    draft.apply(TurnStarts(id, skipped))
    if is_new:
        open_turn(Play(draft), id)


def end_turn(draft: Draft, id: int) -> None:
    if draft[id].ended_round < draft.state.round:
        close_turn(Play(draft), id)


def _begin_round(draft: Draft) -> None:
    round = draft.state.round + 1
    is_new = all(each.started_round < round for each in draft.combatants.values())
    draft.close_entry()  # An entry belongs to one round.
    draft.apply(RoundStarts(round))
    if is_new and round > 1 and draft.state.rules.order == "each_round":
        rolling = tuple(c.id for c in draft.combatants.values() if not c.creature.event)
        resolve_initiative(draft, InitiativeRolled(rolling))
    settle_order(draft)
    admit_due_waves(draft)
    if is_new:
        draft.apply(TimePasses())


def advance(draft: Draft) -> None:
    """Give the turn to the first in the order who has not had one. Someone must be up."""
    while True:
        acted = set(draft.state.acted)
        for id in [id for id in draft.state.order if id not in acted]:
            plays = takes_turn(draft[id], draft.state.round, draft.state.rules)
            _begin_turn(draft, id, skipped=not plays)
            if plays:
                return
            end_turn(draft, id)
        if not anyone_up(draft):
            draft.set(active=None)
            return
        _begin_round(draft)


@command
def start(draft: Draft) -> StepName:
    """Roll the initiatives that are not set, and begin round 1."""
    if draft.state.round:
        raise TrackerError(f"The fight has already started: this is round {draft.state.round}.")
    _require_anyone_up(draft)
    with draft.entry():
        draft.set(finished=False, departed=())
        draft.notice("started")
    unset = tuple(each.id for each in draft.combatants.values() if each.initiative is None)
    resolve_initiative(draft, InitiativeRolled(unset))
    _begin_round(draft)
    for id in draft.state.order:
        Play(draft).reaches(id, "fight_starts")
    advance(draft)
    return named("start")


@command
def next_turn(draft: Draft) -> StepName:
    if not draft.state.round:
        return start()(draft)
    _require_anyone_up(draft)
    if (active := draft.state.active) is not None:
        if owes_death_save(draft[active], draft.state):
            death_save(active)(draft)
        end_turn(draft, active)
    advance(draft)
    return named("next")


@command
def move_marker_back(draft: Draft) -> StepName:
    """Previous, when it cannot simply take a Next back: nothing but the marker moves."""
    state = draft.state
    this_round = tuple(id for id in state.acted if id != state.active)
    for round, acted in ((state.round, this_round), (state.round - 1, state.order)):
        for count in range(len(acted) if round >= 1 else 0, 0, -1):
            if takes_turn(draft[acted[count - 1]], round, state.rules):
                draft.set(round=round, active=acted[count - 1], acted=acted[:count])
                return named("previous")
    raise NothingToDo("There is no earlier turn to go back to.")


def _active(draft: Draft) -> int:
    if draft.state.active is None:
        raise TrackerError("It is nobody's turn. Start the fight first.")
    return draft.state.active


@command
def delay(draft: Draft) -> StepName:
    """Pass the turn on. It is lost if it has not been taken when its place comes round again."""
    waiter = draft.update(_active(draft), waiting="delay")
    draft.notice("delayed", waiter)
    next_turn()(draft)
    return named("delay", who=waiter.name)


@command
def ready(draft: Draft, trigger: str = "") -> StepName:
    waiter = draft.update(_active(draft), waiting="ready", trigger=validated(trigger, Label))
    draft.notice("readied", waiter, detail=trigger)
    next_turn()(draft)
    return named("ready", who=waiter.name)


@command
def act_now(draft: Draft, id: int) -> StepName:
    """A delayed turn cuts in before the active one and keeps that place; a readied one does not."""
    waiter, interrupted = draft[id], draft.state.active
    if waiter.waiting == "no":
        raise TrackerError(f"{waiter.name} is not delaying and has no action ready.")
    if waiter.down:
        raise TrackerError(f"{waiter.name} is down.")
    draft.notice("acts_now", draft.update(id, waiting="no", trigger=""), detail=waiter.trigger)
    if waiter.waiting == "delay" and interrupted not in (None, id):
        put_before(draft, [id], interrupted)
        acted = tuple(each for each in draft.state.acted if each not in (id, interrupted))
        draft.set(active=id, acted=(*acted, id))
        _begin_turn(draft, id)
    return named("act_now", who=waiter.name)


@command
def set_surprised(draft: Draft, ids: Sequence[int], surprised: bool = True) -> StepName:
    if surprised and draft.state.round > 1:
        raise TrackerError("Surprise costs the first round, which is over.")
    return named(
        "surprise" if surprised else "alert", who=draft.update_all(ids, surprised=surprised)
    )


@command
def set_spent(draft: Draft, id: int, spent: tuple[ActionKind, ...]) -> StepName:
    return named("mark_actions", who=draft.update(id, spent=spent).name)
