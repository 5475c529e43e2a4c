"""What someone may do out of turn just now."""

from collections.abc import Sequence

from tracker.model.ability import Ability
from tracker.model.encounter import Combatant, Encounter
from tracker.model.events import Attacked, Notice, is_notice
from tracker.model.log import LogEntry
from tracker.rules.initiative import next_up
from tracker.rules.offence import why_unusable
from tracker.rules.profile import profile_of


def after_turn_offers(
    encounter: Encounter, log: Sequence[LogEntry]
) -> list[tuple[Combatant, Ability]]:
    """What others may use as a turn has just ended: one ability each, before the next acts.

    Whoever is up next is offered its own now, since Next would refill what they cost.
    """
    marked = [c for c in encounter.combatants if any(a.after_turn for a in c.creature.abilities)]
    if not marked or not encounter.round:
        return []
    latest_first: list[int] = []
    turns: list[int] = []
    for event in (each for entry in reversed(log) if entry.stands for each in entry.events[::-1]):
        if is_notice(event, "started") or len(turns) == 2:
            break
        if isinstance(event, Attacked | Notice) and event.actor:
            if is_notice(event, "turn"):
                turns.append(event.actor.id)
            elif not turns and (isinstance(event, Attacked) or event.kind == "ability"):
                latest_first.append(event.actor.id)
    is_between = len(turns) == 2 and encounter.active not in latest_first
    following = [each.id for each in next_up(encounter)[:1]]

    def may(id: int) -> bool:
        if id in following:
            return id not in latest_first[:1]
        return is_between and id != turns[1] and id not in latest_first

    return [
        (each, ability)
        for each in marked
        if each.id != encounter.active and may(each.id)
        for ability in each.creature.abilities
        if ability.after_turn
        and not why_unusable(profile_of(encounter, each.id), ability, encounter.round)
    ]


def counterattacks(log: Sequence[LogEntry]) -> list[Attacked]:
    """The blows of the latest action whose dodge or parry has earned a counterattack."""
    latest = next((each for each in reversed(log) if each.events), None)
    blows = latest.attacks if latest and latest.stands else []
    return [each for each in blows if each.reaction == "critical"]
