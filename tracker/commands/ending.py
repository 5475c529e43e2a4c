"""The end of a fight."""

from tracker.commands.draft import Draft, command
from tracker.errors import TrackerError


@command
def end_combat(draft: Draft) -> str:
    """Wounds, HP and effects without a duration stay; all that belongs to this fight is reset."""
    if not draft.state.round:
        raise TrackerError("The fight has not started.")
    draft.notice("ended")
    for each in list(draft.combatants.values()):
        draft.update(
            each.id,
            effects=tuple(active for active in each.effects if active.edge == "never"),
            initiative=None,
            used={},
            ready_in_round={},
            spent=(),
            waiting="no",
            trigger="",
            hostile_to=(),
            surprised=False,
            started_round=0,
            ended_round=0,
        )
    draft.set(round=0, active=None, acted=(), unplaced=(), grabs=(), departed=())
    return "End combat"
