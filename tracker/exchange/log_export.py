"""The combat log as text, Markdown, HTML or a forum post."""

from collections.abc import Collection, Iterator, Sequence
from itertools import groupby
from typing import Literal

from msgspec.structs import replace

from tracker.exchange.log_formats import Line, Section, as_html, as_markdown, as_text
from tracker.exchange.log_posts import MARKUPS, as_bbcode, as_post
from tracker.model.events import Event, Notice, is_notice
from tracker.model.log import Fight, LogEntry, OldVersion
from tracker.model.posting import Flavour
from tracker.model.ruleset import Ruleset
from tracker.players.player_view import PlayerFilter
from tracker.players.standings import as_a_duel, standings
from tracker.rules.history import has_notice
from tracker.rules.posting import note_in
from tracker.text.corrections import correction_lines, fate_line
from tracker.text.narration import arithmetic, round_title, score, sentence, verdict
from tracker.text.sums import counted

LogFormat = Literal["text", "markdown", "html", "bbcode"]
_WRITERS = {"text": as_text, "markdown": as_markdown, "html": as_html, "bbcode": as_bbcode}


def export_log(
    fight: Fight,
    format: LogFormat,
    *,
    players: bool = False,
    entries: Collection[int] | None = None,
) -> str:
    """`entries` are ids. Only the whole log gets the encounter's name."""
    ids = {each.id for each in fight.log} if entries is None else set(entries)
    if players:
        public = PlayerFilter(fight.encounter, fight.log)
        title = public.title
        sections = _corrections(fight, ids, public) + _rounds(fight, _seen(fight, ids, public))
    else:
        title, sections = fight.encounter.name, _rounds(fight, _in_order(fight, ids))
    return _WRITERS[format](title if entries is None else "", sections)


def forum_post(
    fight: Fight, start: int, flavour: Flavour = "xenforo", *, duel: bool = False
) -> str:
    """For players: the entries with ids over `start`, then how all stand. It may be empty."""
    fight = as_a_duel(fight) if duel else fight
    public = PlayerFilter(fight.encounter, fight.log)
    ids = {each.id for each in fight.log if each.id > start}
    seen, corrections = _seen(fight, ids, public), _corrections(fight, ids, public)
    if not seen and not corrections:
        return ""
    # Headings and standings tell of the start, the end and whose turn it is.
    story = [
        replace(entry, changes=told)
        for entry in seen
        if (told := tuple(e for e in entry.events if not is_notice(e, "started", "ended", "turn")))
    ]
    sections = [
        replace(each, lines=[_compact(line) for line in each.lines])
        for each in corrections + _rounds(fight, story)
    ]
    sections += [
        _result(event, entry.round)
        for entry in seen
        for event in entry.events
        if isinstance(event, Notice) and event.kind == "ended"
    ]
    round = fight.encounter.round
    if (round or fight.encounter.finished) and (rows := standings(fight, public)):
        is_untold = round and (not story or story[-1].round != round)
        title = f"As it stands in round {round}" if is_untold else "As it stands"
        sections.append(Section(title, [Line(row) for row in rows]))
    names = [name for each in fight.encounter.combatants for name in (each.name, each.alias)]
    return as_post("", sections, MARKUPS[flavour], names)


def _compact(line: Line) -> Line:
    """A single sum goes beside its sentence, which the rolls would only repeat."""
    if len(line.arithmetic) == 1 and not line.score:
        return replace(line, score=line.arithmetic[0], arithmetic=[])
    return line


def _result(ending: Notice, rounds: int) -> Section:
    told = f"{verdict(ending.subject, ending.names)} after {counted(rounds, 'round')}."
    return Section("Result", [Line(told)])


def _in_order(fight: Fight, ids: Collection[int]) -> list[LogEntry]:
    """Narration comes straight after its attack, if that is among them."""
    chosen = [each for each in fight.log if each.id in ids]
    places = {each.id: place for place, each in enumerate(chosen)}

    def told_at(entry: LogEntry) -> int:
        note = note_in(entry)
        return places.get(note.entry or 0, places[entry.id]) if note else places[entry.id]

    return [
        replace(each, round=chosen[told_at(each)].round) for each in sorted(chosen, key=told_at)
    ]


def _public(events: Sequence[Event], public: PlayerFilter) -> list[Event]:
    return [seen for each in events if (seen := public.event(each))]


def _seen(fight: Fight, ids: Collection[int], public: PlayerFilter) -> list[LogEntry]:
    """Players are spared what was taken back before they heard of it."""
    return [
        LogEntry(entry.id, entry.round, tuple(seen), mark=entry.mark)
        for entry in _in_order(fight, ids)
        if entry.stands and (seen := _public(entry.events, public))
    ]


def _corrections(fight: Fight, ids: Collection[int], public: PlayerFilter) -> list[Section]:
    """Older entries that these put right. They come first, so none is taken for a new one."""
    versions: dict[int, list[OldVersion]] = {}
    for entry in (each for each in fight.log if each.id in ids):
        for each in entry.old_versions:
            versions.setdefault(each.entry, []).append(each)
    lines = [
        line
        for entry in fight.log
        if entry.id in versions and entry.id not in ids
        for line in _put_right(entry, versions[entry.id], public, fight.encounter.rules)
    ]
    return [Section("Corrections", lines)] if lines else []


def _put_right(
    entry: LogEntry, versions: list[OldVersion], public: PlayerFilter, rules: Ruleset
) -> Iterator[Line]:
    """Only what reads differently from the first of `versions`, which is what players were told."""
    was = _public(versions[0].events, public)
    now = _public(entry.events, public) if entry.stands else []
    is_retold = all(each.fate == "retold" for each in versions)
    for each in was:
        # The new telling of a blow says enough, but a notice that is gone has none.
        if (
            each not in now
            and (not is_retold or isinstance(each, Notice))
            and not is_notice(each, "turn")
        ):
            yield Line(fate_line("taken_back", entry.round, [each]))
    for each in now:
        if each not in was and not is_notice(each, "turn"):
            told = fate_line("retold" if is_retold else "corrected", entry.round, [each])
            yield Line(
                told,
                score(each, rules),
                arithmetic(each, rules),
                is_prose=is_notice(each, "public_note"),
            )


def _rounds(fight: Fight, shown: Sequence[LogEntry]) -> list[Section]:
    ended = next((each.id for each in fight.log if has_notice(each, "ended")), None)

    def title(entry: LogEntry) -> str:
        return round_title(entry.round, is_after=ended is not None and entry.id > ended)

    return [
        Section(name, [line for entry in group for line in _lines(entry, fight.encounter.rules)])
        for name, group in groupby((each for each in shown if each.is_told), key=title)
    ]


def _lines(entry: LogEntry, rules: Ruleset) -> Iterator[Line]:
    yield from map(Line, correction_lines(entry))
    for event in entry.events:
        is_turn, is_prose = is_notice(event, "turn"), is_notice(event, "public_note")
        is_marked = entry.mark == "corrected" and not isinstance(event, Notice)
        told = f"{sentence(event)} (corrected)" if is_marked else sentence(event)
        yield Line(
            told, score(event, rules), arithmetic(event, rules), not entry.stands, is_turn, is_prose
        )
