"""The combat log as text, Markdown, HTML or a forum post."""

from collections.abc import Sequence
from itertools import groupby
from typing import Literal

from tracker.exchange.escaping import bbcode_text
from tracker.exchange.log_formats import Line, Section, as_bbcode, as_html, as_markdown, as_text
from tracker.model.events import Event, Fight, is_turn_marker
from tracker.players.player_view import PlayerFilter, PlayerRow
from tracker.rules.history import reverted_entries
from tracker.text.narration import arithmetic, round_title, score, sentence

LogFormat = Literal["text", "markdown", "html", "bbcode"]
_WRITERS = {"text": as_text, "markdown": as_markdown, "html": as_html, "bbcode": as_bbcode}


def export_log(
    fight: Fight, format: LogFormat, *, players: bool = False, entries: Sequence[int] | None = None
) -> str:
    """`entries` are places in `fight.log`. Only the whole log gets the encounter's name."""
    places = range(len(fight.log)) if entries is None else sorted(set(entries))
    shown = [(place, fight.log[place]) for place in places]
    title = fight.encounter.name
    if players:
        public = PlayerFilter(fight.encounter, fight.log)
        shown = [(place, seen) for place, event in _tidied(shown) if (seen := public.event(event))]
        title = public.title
    reverted = reverted_entries(fight.log)
    sections = [
        Section(round_title(round), [_line(event, place in reverted) for place, event in group])
        for round, group in groupby(shown, key=lambda pair: pair[1].round)
    ]
    return _WRITERS[format](title if entries is None else "", sections)


def forum_post(fight: Fight, entries: Sequence[int]) -> str:
    """For the players. A post that reaches the present ends with how everyone stands."""
    post = export_log(fight, "bbcode", players=True, entries=entries)
    later = fight.log[max(entries, default=0) + 1 :]
    if not fight.encounter.round or not all(map(is_turn_marker, later)):
        return post
    view = PlayerFilter(fight.encounter, fight.log).view()
    rows = [
        f"{row.name}: {', '.join([_health(row), *row.statuses])}"
        + " (to act)" * (row.id == view.up)
        for row in view.rows
    ]
    return f"{post}\n[b]As it stands[/b]\n" + "".join(f"{bbcode_text(row)}\n" for row in rows)


def _tidied(entries: list[tuple[int, Event]]) -> list[tuple[int, Event]]:
    """Without the blows that were reverted among these entries. An older one's revert is news."""
    undone = reverted_entries(event for _, event in entries) & {place for place, _ in entries}
    return [
        (place, event)
        for place, event in entries
        if place not in undone and not undone & reverted_entries([event])
    ]


def _health(row: PlayerRow) -> str:
    return f"{row.hp[0]}/{row.hp[1]} HP" if row.hp else row.health.lower()


def _line(event: Event, reverted: bool) -> Line:
    return Line(sentence(event), score(event), arithmetic(event), reverted, is_turn_marker(event))
