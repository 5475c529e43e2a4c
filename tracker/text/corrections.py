"""What a revert or a correction is about to do, and what it will leave standing."""

from collections.abc import Sequence

from tracker.model.encounter import Encounter
from tracker.model.events import Attacked, Event, HpChanged, Injured, Notice, Rolled
from tracker.rules.consequences import Consequences
from tracker.text.narration import round_title, sentence
from tracker.text.sums import counted, dice_name

_MOST_LISTED = 4


def dated(event: Event) -> str:
    return f"{round_title(event.round)}: {sentence(event)}"


def listing(log: Sequence[Event], places: Sequence[int]) -> list[str]:
    more = len(places) - _MOST_LISTED
    return [dated(log[at]) for at in places[:_MOST_LISTED]] + [f"And {more} more."] * (more > 0)


def left_standing(log: Sequence[Event], left: Consequences) -> list[str]:
    """All but the ticks, which can be taken back too."""
    lines = [f"{each.name} does not get back turns lost while down." for each in left.felled]
    if left.swayed:
        lines.append(f"The effect stays counted in {counted(len(left.swayed), 'later roll')}:")
    return lines + listing(log, left.swayed)


def differences(before: Encounter, after: Encounter) -> list[str]:
    """How each combatant will stand, where that changes."""
    lines = []
    for old in before.combatants:
        new = after.get(old.id) or old
        had, has = ([each.name for each in one.effects] for one in (old, new))
        lost, loses = ((*one.broken, *one.crippled) for one in (old, new))
        changes = [
            *[f"HP {old.hp} → {new.hp}"] * (old.hp != new.hp),
            *[f"temporary HP {old.temp_hp} → {new.temp_hp}"] * (old.temp_hp != new.temp_hp),
            *(f"loses {name}" for name in had if name not in has),
            *(f"gains {name}" for name in has if name not in had),
            *(f"{name} works again" for name in lost if name not in loses),
            *(f"{name} stops working" for name in loses if name not in lost),
            *["wounded" if new.wounded else "no longer wounded"] * (old.wounded != new.wounded),
        ]
        lines += [f"{old.name}: {', '.join(changes)}."] if changes else []
    return lines


def part_label(event: Event, part: str) -> str:
    if part == "die" and isinstance(event, HpChanged | Rolled) and event.roll:
        return f"Roll of {dice_name(event.roll.dice)}"
    if part == "defence_die" and isinstance(event, Attacked):
        return f"{event.against.capitalize()} d20"
    if part == "amount" and isinstance(event, Attacked | Injured):
        return "Damage in all"
    if part == "target" and isinstance(event, Notice):
        return "Put it on"
    return {
        "die": "Attack d20",
        "total": "Attack total",
        "damage_dice": "Damage dice",
        "injury_die": "Injury roll",
        "amount": "Amount",
        "target": "Target",
    }[part]
