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
from tracker.rules.posting import as_note, told_at
from tracker.rules.retelling import Retelling
from tracker.text.narration import arithmetic, round_title, score, sentence, verdict
from tracker.text.sums import counted

LogFormat = Literal["text", "markdown", "html", "bbcode"]
_WRITERS = {"text": as_text, "markdown": as_markdown, "html": as_html, "bbcode": as_bbcode}
_Entries = list[tuple[int, Event]]
"""Each with its place in the log, and with the round in which it is told."""


def export_log(
    fight: Fight,
    format: LogFormat,
    *,
    players: bool = False,
    entries: Sequence[int] | None = None,
    shows_defence: bool = True,
) -> str:
    """`entries` are places in `fight.log`. Only the whole log gets the encounter's name."""
    places: Sequence[int] = range(len(fight.log)) if entries is None else entries
    story = Retelling(fight.log)
    places = sorted({*places, *story.latest(places)})
    if players:
        public = PlayerFilter(fight.encounter, fight.log, shows_defence)
        title, shown = public.title, _seen(fight, places, public)
        sections = _corrections(fight, places, public) + _rounds(fight, shown)
    else:
        title = fight.encounter.name
        sections = _rounds(fight, _in_order(fight, places))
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
    sections = [
        replace(each, lines=[_compact(line) for line in each.lines])
        for each in corrections + _rounds(fight, story)
    ]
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


def _compact(line: Line) -> Line:
    """A single sum goes beside its sentence, which the rolls would only repeat."""
    if len(line.arithmetic) == 1 and not line.score:
        return replace(line, score=line.arithmetic[0], arithmetic=[])
    return line


def _result(ending: Notice) -> Section:
    told = f"{verdict(ending.subject, ending.detail)} after {counted(ending.round, 'round')}."
    return Section("Result", [Line(told)])


def _in_order(fight: Fight, places: Sequence[int]) -> _Entries:
    """Notes in their latest wording, and corrected entries where they first stood."""
    log, story = fight.log, Retelling(fight.log, places)
    anchors = {
        place: story.origin(anchor) if anchor in story.corrected else anchor
        for place, anchor in told_at(log, places).items()
        if not (place in story.moved and _is(log[place], "reverted"))
    }
    return [
        (place, replace(log[place], round=log[anchors[place]].round))
        for place in sorted(anchors, key=lambda at: (anchors[at], bool(as_note(log[at]))))
    ]


def _seen(fight: Fight, places: Sequence[int], public: PlayerFilter) -> _Entries:
    """Players are spared a blow that was reverted before they heard of it."""
    log, story, here = fight.log, Retelling(fight.log, places), set(places)
    undone, anchors = reverted_entries(log[place] for place in places), told_at(log, places)
    return [
        (place, seen)
        for place, event in _in_order(fight, places)
        if place not in undone
        and story.latest([anchors[place]])[0] not in undone
        and (place not in story.corrected or story.origin(place) in here)
        and (seen := public.event(event))
        and not _is(seen, "reverted", "corrected")
    ]


def _corrections(fight: Fight, places: Sequence[int], public: PlayerFilter) -> list[Section]:
    """Older entries that these put right. They come first, so none is taken for a new one."""
    log, story, whole = fight.log, Retelling(fight.log, places), Retelling(fight.log)
    notices = [log[place] for place in places]
    undone, lines = reverted_entries(notices), []
    older = {e.entry for e in notices if isinstance(e, Notice) and e.kind == "reverted"}
    for place in sorted(at for at in older.difference(places) if at is not None and at < len(log)):
        round = _round_named(log[whole.origin(place)].round)
        if seen := public.event(log[place]):
            lines.append(Line(f"Taken back from {round}: {sentence(seen)}"))
        lines += [
            Line(f"Corrected in {round}: {sentence(new)}", score(new), arithmetic(new))
            for at in story.latest([place])
            if at not in undone and (new := public.event(log[at]))
        ]
    return [Section("Corrections", lines)] if lines else []


def _round_named(round: int) -> str:
    return f"round {round}" if round else "outside the fight"


def _rounds(fight: Fight, shown: _Entries) -> list[Section]:
    reverted, corrected = reverted_entries(fight.log), Retelling(fight.log).corrected
    ending = next((at for at, event in enumerate(fight.log) if _is(event, "ended")), len(fight.log))

    def title(entry: tuple[int, Event]) -> str:
        place, event = entry
        return round_title(event.round, is_after=place > ending)

    return [
        Section(name, [_line(event, at in reverted, at in corrected) for at, event in group])
        for name, group in groupby(shown, key=title)
    ]


def _line(event: Event, reverted: bool, corrected: bool) -> Line:
    is_turn, is_prose = is_turn_marker(event), _is(event, "public_note")
    told = sentence(event) + " (corrected)" * corrected
    return Line(told, score(event), arithmetic(event), reverted, is_turn, is_prose)
