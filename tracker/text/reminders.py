"""What happened by itself as a turn passed, which the GM could otherwise miss."""

from collections.abc import Sequence

from tracker.model.events import Event, HpChanged, Notice, Rolled, is_turn_marker
from tracker.text.narration import sentence


def _is_automatic(event: Event) -> bool:
    if isinstance(event, HpChanged):
        return bool(event.cause) and event.actor is None
    if isinstance(event, Rolled):
        return event.kind in ("recharge", "death_save") or bool(event.subject)
    told = ("effect_ended", "revealed", "surprised", "lies_down", "added")
    return isinstance(event, Notice) and event.kind in told


def reminders(events: Sequence[Event]) -> str:
    if not any(map(is_turn_marker, events)):
        return ""
    return " ".join(sentence(event) for event in events if _is_automatic(event))


def is_news(event: Event) -> bool:
    if isinstance(event, Notice):
        return event.kind not in ("turn", "started", "added", "removed", "renamed", "note")
    return not (isinstance(event, Rolled) and event.kind == "initiative")
