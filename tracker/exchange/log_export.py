"""The combat log as text, Markdown, HTML or a forum post."""

from collections.abc import Sequence
from itertools import groupby
from typing import Literal

from msgspec.structs import replace

from tracker.exchange.log_formats import Line, Section, as_html, as_markdown, as_text
from tracker.exchange.log_posts import MARKUPS, as_bbcode, as_post
from tracker.model.events import Event, Fight, Notice, is_turn_marker
from tracker.model.posting import Flavour
from tracker.players.player_view import PlayerFilter
from tracker.players.standings import as_a_duel, standings
from tracker.rules.history import reverted_entries
from tracker.rules.posting import told_at
from tracker.text.narration import arithmetic, round_title, score, sentence, verdict
from tracker.text.sums import counted

LogFormat = Literal["text", "markdown", "html", "bbcode"]
_WRITERS = {"text": as_text, "markdown": as_markdown, "html": as_html, "bbcode": as_bbcode}
_Entries = list[tuple[int, Event]]


def export_log(
    fight: Fight,
    format: LogFormat,
    *,
    players: bool = False,
    entries: Sequence[int] | None = None,
    shows_defence: bool = True,
) -> str:
    """`entries` are places in `fight.log`. Only the whole log gets the encounter's name."""
    places = range(len(fight.log)) if entries is None else sorted(set(entries))
    if players:
        public = PlayerFilter(fight.encounter, fight.log, shows_defence)
        title, shown = public.title, _seen(fight, places, public)
        sections = _corrections(fight, places, public) + _rounds(fight, shown)
    else:
        title = fight.encounter.name
        sections = _rounds(fight, [(place, fight.log[place]) for place in places])
    return _WRITERS[format](title if entries is None else "", sections)


def forum_post(
    fight: Fight,
    start: int,
    flavour: Flavour = "xenforo",
    *,
    duel: bool = False,
    shows_defence: bool = True,
) -> str:
    """For the players: the log from `start` on, then how all stand. Empty if they see nothing."""
    fight = as_a_duel(fight) if duel else fight
    public = PlayerFilter(fight.encounter, fight.log, shows_defence)
    places = range(start, len(fight.log))
    seen, corrections = _seen(fight, places, public), _corrections(fight, places, public)
    if not seen and not corrections:
        return ""
    # Headings and standings tell of the start, the end and whose turn it is.
    story = [(at, e) for at, e in seen if not _is(e, "started", "ended", "turn")]
    sections = corrections + _rounds(fight, story)
    sections += [
        _result(event) for _, event in seen if isinstance(event, Notice) and _is(event, "ended")
    ]
    round = fight.encounter.round
    if (round or fight.encounter.finished) and (rows := standings(fight, public)):
        is_untold = round and (not story or story[-1][1].round != round)
        title = "As it stands" + f" in round {round}" * bool(is_untold)
        sections.append(Section(title, [Line(row) for row in rows]))
    names = [name for each in fight.encounter.combatants for name in (each.name, each.alias)]
    return as_post("", sections, MARKUPS[flavour], names)


def _is(event: Event, *kinds: str) -> bool:
    return isinstance(event, Notice) and event.kind in kinds


def _result(ending: Notice) -> Section:
    told = f"{verdict(ending.subject)} after {counted(ending.round, 'round')}."
    return Section("Result", [Line(told)])


def _seen(fight: Fight, places: Sequence[int], public: PlayerFilter) -> _Entries:
    """Players are spared a blow that was reverted before they heard of it."""
    undone = reverted_entries(fight.log[place] for place in places)
    anchors = told_at(fight.log, places)
    return [
        (anchors[place], replace(seen, round=fight.log[anchors[place]].round))
        for place in sorted(anchors, key=anchors.__getitem__)
        if anchors[place] not in undone
        and (seen := public.event(fight.log[place]))
        and not _is(seen, "reverted")
    ]


def _corrections(fight: Fight, places: Sequence[int], public: PlayerFilter) -> list[Section]:
    """Older blows that these entries revert. They come first, so none is taken for a new one."""
    notices = (fight.log[place] for place in places)
    older = {e.entry for e in notices if isinstance(e, Notice) and e.kind == "reverted"}
    lines = [
        Line(f"Taken back from {_round_named(seen.round)}: {sentence(seen)}")
        for place in sorted(at for at in older.difference(places) if at is not None)
        if place < len(fight.log) and (seen := public.event(fight.log[place]))
    ]
    return [Section("Corrections", lines)] if lines else []


def _round_named(round: int) -> str:
    return f"round {round}" if round else "outside the fight"


def _rounds(fight: Fight, shown: _Entries) -> list[Section]:
    reverted = reverted_entries(fight.log)
    ending = next((at for at, event in enumerate(fight.log) if _is(event, "ended")), len(fight.log))

    def title(entry: tuple[int, Event]) -> str:
        place, event = entry
        return "After the fight" if place > ending and not event.round else round_title(event.round)

    return [
        Section(name, [_line(event, place in reverted) for place, event in group])
        for name, group in groupby(shown, key=title)
    ]


def _line(event: Event, reverted: bool) -> Line:
    is_turn, is_prose = is_turn_marker(event), _is(event, "public_note")
    return Line(sentence(event), score(event), arithmetic(event), reverted, is_turn, is_prose)
