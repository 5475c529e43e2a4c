"""What could come next in a line, found by reading it and seeing what the cursor looks for."""

from contextlib import suppress

from msgspec import Struct

from tracker.command_bar.cursor import Offer
from tracker.command_bar.lines import Preview, cursor_on, preview_of, read_line
from tracker.command_bar.matching import index_of, short_for
from tracker.command_bar.reading import Context, UnclearName
from tracker.command_bar.verbs import BY_SPELLING
from tracker.errors import TrackerError
from tracker.model.base import fold

MOST_SUGGESTIONS = 60


class Suggestion(Struct, frozen=True):
    text: str
    detail: str
    line: str
    """The whole line, once this is taken."""


def _read_for_offers(line: str, context: Context) -> list[Offer]:
    cursor = cursor_on(line, context)
    with suppress(TrackerError):
        read_line(cursor)
    return cursor.offers


def _fitting(line: str, offer: Offer) -> list[str]:
    typed = line[offer.start :]
    if not typed:
        return list(offer.options) if line[-1:] in ("", " ", ",") else []
    begun = fold(typed.lstrip('"“')) + (" " if typed[-1].isspace() else "")
    first = index_of(offer.options).starting(begun)
    if typed[-1].isspace() or len(first) >= MOST_SUGGESTIONS:
        return first
    if line[: offer.start].strip():
        return first + short_for(typed, offer.options)
    verb = BY_SPELLING.get(begun)
    return [verb.name, *first] if verb else first


def glance(line: str, context: Context) -> tuple[Preview, list[Suggestion]]:
    """The preview, and ways to finish the word at the end of the line, the likeliest first."""
    cursor = cursor_on(line, context)
    return preview_of(cursor), _suggestions(line, cursor.offers)


def _suggestions(line: str, offers: list[Offer]) -> list[Suggestion]:
    found: dict[str, Suggestion] = {}
    for offer in offers:
        for name in _fitting(line, offer)[:MOST_SUGGESTIONS]:
            completed = f"{line[: offer.start]}{name} "
            found.setdefault(name, Suggestion(name, offer.options[name], completed))
    return list(found.values())[:MOST_SUGGESTIONS]


def answers(line: str, question: UnclearName, context: Context) -> list[Suggestion]:
    """The line with each candidate in place of the unclear name."""
    details = {
        name: detail
        for offer in _read_for_offers(line, context)
        if offer.start == question.start
        for name, detail in offer.options.items()
    }
    before, after = line[: question.start], line[question.end :]

    def written(name: str) -> str:
        """Quoted if a number after it could be taken for part of it."""
        runs_on = after.lstrip()[:1].isdigit() and not name[-1].isdigit()
        return f'"{name}"' if runs_on and before.strip() and '"' not in name else name

    return [
        Suggestion(name, details.get(name, ""), before + written(name) + after)
        for name in question.candidates
    ]
