"""Every fight as one card, whether it is a recovery copy, a prepared fight or a recent file."""

import os
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from pathlib import Path
from typing import Literal

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from tracker import __version__
from tracker.errors import TrackerError
from tracker.model.base import Side, unaccented
from tracker.model.creature import Portrait
from tracker.model.encounter import Combatant, Encounter
from tracker.model.library import Campaign, Order, Prepared
from tracker.model.log import LogEntry
from tracker.rules.history import last_ending
from tracker.rules.portraits import portrait_of
from tracker.rules.preparation import line_up, title_of
from tracker.rules.sides import faction_of
from tracker.storage.formats.encounter_file import read_encounter
from tracker.storage.ids import derived_id
from tracker.storage.library.campaigns import by_hand, natural
from tracker.storage.reading import read_bytes
from tracker.storage.recovery.copies import Recovery, files_in
from tracker.storage.recovery.journal import Journal, Snapshot
from tracker.storage.writing import write_safely

Stage = Literal["under_way", "prepared", "finished", "unreadable"]
_STAGES: tuple[Stage, ...] = ("under_way", "prepared", "finished", "unreadable")
Source = Literal["journal", "prepared", "file"]
FACES = 4


class Card(Struct, frozen=True):
    id: str
    source: Source
    name: str
    stage: Stage
    time: float = 0
    file: str = ""
    round: int = 0
    turn: str = ""
    notes: str = ""
    line_up: str = ""
    faces: tuple[tuple[Portrait, Side, bool], ...] = ()
    """Each with whether it is down."""
    members: tuple[str, ...] = ()
    words: str = ""
    """What a search looks in."""
    sort_key: str = ""
    won_by: tuple[str, tuple[str, ...]] = ("", ())
    """Of a finished fight: the side or faction, and the winners' names if they go by those."""


def card_of(
    id: str,
    source: Source,
    fight: Encounter,
    time: float = 0,
    file: str = "",
    log: Sequence[LogEntry] = (),
) -> Card:
    ending = last_ending(log) if fight.finished else None
    everyone, active = fight.combatants, fight.get(fight.active)
    camps: dict[str, list[Combatant]] = {"party": []}
    for each in everyone:
        camp = faction_of(each) if each.faction or each.side == "party" else "foes"
        camps.setdefault(camp, []).append(each)
    who = " against ".join(line_up(camp) for camp in camps.values() if camp)
    name = title_of(fight, Path(file).stem)
    # Each side leads with one, so that a large party does not crowd out its foes.
    leaders = {each.side: each for each in reversed(everyone)}.values()
    faces: dict[tuple[Portrait, Side], bool] = {}
    for each in (*leaders, *everyone):
        if len(faces) < FACES:
            faces.setdefault((portrait_of(each.creature), each.side), each.down)
    shown = sorted(faces.items(), key=lambda face: face[0][1] != "party")
    return Card(
        id,
        source,
        name,
        "finished" if fight.finished else "under_way" if fight.round else "prepared",
        time,
        file,
        fight.round,
        active.name if active else "",
        fight.notes,
        who,
        tuple((*face, is_down) for face, is_down in shown),
        tuple(each.member for each in everyone if each.member),
        unaccented(f"{name}\n{who}\n{fight.notes}\n{Path(file).name}"),
        natural(name),
        (ending.subject, ending.names) if ending else ("", ()),
    )


def _card_of(snapshot: Snapshot) -> Card | None:
    origin = snapshot.origin
    if not (origin.file or origin.unsaved):
        return None
    fight = snapshot.fight
    return card_of(snapshot.id, "journal", fight.encounter, snapshot.time, origin.file, fight.log)


def in_order(cards: Iterable[Card], order: Order, campaign: Campaign) -> list[Card]:
    def live_first(card: Card) -> tuple[int, float]:
        return _STAGES.index(card.stage), 0 if card.stage == "prepared" else -card.time

    named = sorted(cards, key=lambda each: each.sort_key)
    if order == "name":
        return named
    live = sorted(named, key=live_first)
    return by_hand(campaign, live) if order == "hand" else live


def under_way_with(cards: Iterable[Card]) -> dict[str, list[Card]]:
    """By character, the fights that it is in the middle of."""
    found: dict[str, list[Card]] = {}
    for card in cards:
        for member in card.members if card.stage == "under_way" else ():
            found.setdefault(member, []).append(card)
    return found


_Known = dict[str, tuple[tuple[int, int], Card | None]]
"""By path: its size and time when it was read, and its card unless it is blank."""


class Cards:
    """Reads a fight only when its file has changed. The cache can be deleted at any time."""

    def __init__(self, folder: Path) -> None:
        self._recovery, self._cache = Recovery(folder), folder / "fights.cache"
        self._known: _Known | None = None
        self._is_saved, self.unread = True, 0
        self._prepared: dict[str, tuple[Prepared, Card]] = {}

    def played(
        self, current: Snapshot, recent_files: Iterable[str] = (), at_most: int | None = None
    ) -> list[Card]:
        """With `at_most`, it reads only so many, the latest first, and counts the rest `unread`."""
        known = self._cached() if self._known is None else self._known
        now: _Known = {}
        self.unread, read = 0, 0

        def look(paths: Iterable[Path], is_journal: bool) -> Iterator[Card]:
            nonlocal read
            for path, status in _latest_first(paths):
                stamp, old = (status.st_size, status.st_mtime_ns), known.get(str(path))
                if old and old[0] == stamp:
                    card = old[1]
                elif at_most is not None and read >= at_most:
                    self.unread += 1
                    continue
                else:
                    card = _read(path, is_journal, status.st_mtime)
                    if card and card.stage == "unreadable":
                        yield card  # It is tried again each time, so it cannot count as progress.
                        continue
                    read, self._is_saved = read + 1, False
                now[str(path)] = (stamp, card)
                if card:
                    yield card

        paths = (path for path in files_in(self._recovery.folder) if path.stem != current.id)
        cards = list(filter(None, (_card_of(current), *look(paths, True))))
        files, ids = {each.file for each in cards}, {each.id for each in cards}
        rest = (f for f in dict.fromkeys(recent_files) if f not in files)
        cards += look((Path(f) for f in rest if derived_id(f) not in ids), False)
        if not (self._is_saved or self.unread):
            with suppress(TrackerError, ValueError):
                write_safely(self._cache, msgspec.msgpack.encode((__version__, now)))
            self._is_saved = True
        self._known = now
        return cards

    def prepared(self, held: Mapping[str, Prepared]) -> list[Card]:
        def kept(each: Prepared) -> tuple[Prepared, Card]:
            old = self._prepared.get(each.id)
            if old and old[0] is each:
                return old
            return each, replace(card_of(each.id, "prepared", each.encounter), stage="prepared")

        self._prepared = {id: kept(each) for id, each in held.items()}
        return [card for _, card in self._prepared.values()]

    def _cached(self) -> _Known:
        try:
            version, known = msgspec.msgpack.decode(
                read_bytes(self._cache), type=tuple[str, _Known]
            )
        except (TrackerError, ValueError):
            return {}
        return known if version == __version__ else {}


def _latest_first(paths: Iterable[Path]) -> list[tuple[Path, os.stat_result]]:
    found = []
    for path in paths:
        with suppress(OSError, ValueError):
            found.append((path, os.stat(path)))
    return sorted(found, key=lambda each: -each[1].st_mtime_ns)


def _read(path: Path, is_journal: bool, time: float) -> Card | None:
    id = path.stem if is_journal else derived_id(str(path))
    try:
        if is_journal:
            return _card_of(Journal(path).read(with_history=False))
        fight = read_encounter(path).fight
        return card_of(id, "file", fight.encounter, time, str(path), fight.log)
    except TrackerError as error:
        source: Source = "journal" if is_journal else "file"
        file = "" if is_journal else str(path)
        return Card(id, source, path.name, "unreadable", time, file, line_up=str(error))
