"""The word that sets a resistance or immunity with a note aside, for one action."""

from collections.abc import Sequence

from tracker.command_bar.cursor import Cursor
from tracker.errors import TrackerError
from tracker.model.encounter import Combatant
from tracker.rules.profile import profile_of
from tracker.rules.susceptibility import notes_on
from tracker.text.sums import in_a_row

ASIDE = "aside"


def _noted(cursor: Cursor, targets: Sequence[Combatant]) -> list[str]:
    profiles = (profile_of(cursor.encounter, each.id) for each in targets)
    notes = (note for on in profiles for note in notes_on(on, list(on.sheet.damage_notes)))
    return [f"{kind} ({note})" for kind, note in dict.fromkeys(notes)]


def aside_offer(cursor: Cursor, targets: Sequence[Combatant]) -> dict[str, str]:
    return {ASIDE: "set a resistance with a note aside"} if _noted(cursor, targets) else {}


def set_aside_words(cursor: Cursor, targets: Sequence[Combatant]) -> str:
    """For the preview. Raises TrackerError if there is nothing to set aside."""
    if noted := _noted(cursor, targets):
        return f" · sets aside {in_a_row(noted)}"
    raise TrackerError("No target has a resistance or immunity with a note to set aside.")
