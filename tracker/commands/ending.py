"""The end of a fight."""

from msgspec.structs import replace

from tracker.commands.draft import Draft, command
from tracker.commands.roster import remove
from tracker.errors import TrackerError
from tracker.limits import MAX_NUMBER
from tracker.model.events import HpChanged, who
from tracker.rules.experience import xp_of
from tracker.rules.health import hp_change
from tracker.rules.party import rested
from tracker.rules.sides import outcome
from tracker.text.sums import in_a_row


@command
def end_combat(draft: Draft) -> str:
    """Wounds, HP and effects without a duration stay; all that belongs to this fight is reset."""
    if not draft.state.round:
        raise TrackerError("The fight has not started.")
    before = replace(draft.state, combatants=tuple(draft.combatants.values()))
    side, victors = outcome(before)
    draft.notice("ended", subject=side, detail=in_a_row([each.name for each in victors]))
    if xp := xp_of(before):
        for each in [c for c in before.combatants if c.side == "party" and not c.creature.event]:
            draft.notice(
                "xp", draft.update(each.id, xp=min(each.xp + xp, MAX_NUMBER)), detail=str(xp)
            )
    for each in list(draft.combatants.values()):
        draft.update(
            each.id,
            effects=tuple(active for active in each.effects if active.outlasts_the_fight),
            initiative=each.initiative if each.creature.event else None,
            used={},
            ready_in_round={},
            spent=(),
            waiting="no",
            trigger="",
            hostile_to=(),
            surprised=False,
            started_round=0,
            ended_round=0,
            mobbed_round=0,
            dying_round=0,
            off_balance=0,
            recharging=(),
        )
    draft.set(round=0, active=None, acted=(), unplaced=(), grabs=(), departed=(), finished=True)
    return "End combat"


@command
def rest(draft: Draft) -> str:
    party = [each for each in draft.combatants.values() if each.side == "party"]
    for before in party:
        after = draft.put(rested(before, draft.state.rules))
        if after.hp > before.hp:
            draft.log(
                HpChanged(
                    "healing", who(after), after.hp - before.hp, hp_change(before, after), "a rest"
                )
            )
    return "Rest the party"


@command
def clear_fallen(draft: Draft) -> str:
    fallen = [each.id for each in draft.combatants.values() if each.down and not each.is_known]
    if not fallen:
        raise TrackerError("No foe has fallen.")
    remove(fallen)(draft)
    return "Clear the fallen"
