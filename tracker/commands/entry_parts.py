"""The parts of an entry that can each be given another target or amount."""

from msgspec import Struct
from msgspec.structs import replace

from tracker.model import declarations
from tracker.model.changes import Gains
from tracker.model.events import (
    Blow,
    Event,
    HpChanged,
    Injured,
    Rolled,
    Slot,
    StatedPart,
    is_notice,
    trigger_of,
)
from tracker.model.log import LogEntry


class EntryPart(Struct, frozen=True):
    """What is None cannot be changed."""

    slot: Slot
    told: Event
    target: int | None = None
    amount: int | None = None
    healing: int | None = None


def parts_of(entry: LogEntry) -> list[EntryPart]:
    declared, parts = entry.declared, dict[Slot, EntryPart]()
    for change, following in zip(entry.changes, (*entry.changes[1:], None), strict=False):
        if isinstance(change, Blow):
            amount = None if isinstance(change, Injured) else change.harm.damage
            parts[change.slot] = EntryPart(change.slot, change, change.target.id, amount)
        elif isinstance(change, HpChanged) and change.kind not in ("rest", "death_save"):
            part = parts.get(change.slot) or EntryPart(change.slot, change, change.target.id)
            field = "healing" if change.kind == "healing" else "amount"
            parts[change.slot] = replace(part, **{field: change.amount})
        elif isinstance(change, Gains) and isinstance(following, Event):
            if is_notice(following, "effect_applied"):
                parts.setdefault(change.slot, EntryPart(change.slot, following, change.id))
        elif isinstance(change, Rolled) and trigger_of(change.slot):
            parts.setdefault(change.slot, EntryPart(change.slot, change))
        elif isinstance(change, Rolled) and isinstance(declared, declarations.CheckMade):
            parts[change.slot] = EntryPart(
                change.slot, change, change.actor.id if change.actor else None
            )
        elif isinstance(change, Rolled) and isinstance(declared, declarations.InitiativeRolled):
            parts.setdefault(change.slot, EntryPart(change.slot, change))
    return [
        each if _is_aimed(entry, each) else replace(each, target=None) for each in parts.values()
    ]


def _is_aimed(entry: LogEntry, part: EntryPart) -> bool:
    """A tick or a trigger is not, nor is what an ability does for its user."""
    declared = entry.declared
    if trigger_of(part.slot):
        return False
    if not isinstance(declared, declarations.AttackMade):
        return not isinstance(declared, declarations.Triggered)
    is_one_at_a_time = declared.mob or any(each.routine for each in entry.attacks)
    return part.slot[2] < (1 if is_one_at_a_time else len(set(declared.targets)))


def stated_parts(entry: LogEntry) -> tuple[StatedPart, ...] | None:
    """An amount that has types or is shared. None where there was none, and could be none."""
    match entry.declared:
        case declarations.HpTyped(parts=parts, targets=ids) if parts[0].damage_type or ids[1:]:
            return parts
        case declarations.AttackMade(choice=choice) if choice.stated_damage is not None:
            return (StatedPart(str(choice.stated_damage), choice.damage_type), *choice.stated_extra)
        case declarations.AttackMade(choice=choice) if choice.stated_total is not None:
            return None if choice.roll_damage else ()
    return None
