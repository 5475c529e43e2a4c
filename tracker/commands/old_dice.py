"""The dice with which an old entry is resolved again."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from zlib import crc32

from msgspec import Struct

from tracker.dice.source import (
    SHARED_BY_AN_AREA,
    STATED,
    Purpose,
    Request,
    Roll,
    SeededDice,
    check_total,
    is_stated,
    stated_roll,
)
from tracker.model.changes import Breaks
from tracker.model.events import (
    Attacked,
    Check,
    EscapeTried,
    Event,
    Harm,
    HpChanged,
    Injured,
    Notice,
    Rolled,
    Slot,
)
from tracker.model.log import LogEntry

DieKey = tuple[Slot, Purpose, int]
"""A roll is known by what it was for, and not by its turn, so a new one shifts no others."""
_Rolls = Iterator[tuple[Purpose, Sequence[Roll | None]]]


class UsedDie(Struct, frozen=True):
    key: DieKey
    request: Request
    roll: Roll
    was: Roll | None
    """None if the entry never needed it before."""
    is_shared: bool


def _shared(slot: Slot) -> Slot:
    return slot[0], slot[1], 0


def _of_check(check: Check | Rolled | None) -> list[Roll | None]:
    if check is None:
        return []
    if check.terms and check.terms[0].key == "stated_total":
        return [Roll(STATED, check.terms[0].value, typed=True)]
    return [check.d20 if isinstance(check, Check) else check.roll, check.dropped]


def _of_harm(harm: Harm) -> _Rolls:
    yield "damage", (harm.roll, *harm.extra_rolls)
    for each in harm.injuries:
        yield "extra_injury" if each.extra else "injury", (each.roll,)


def _rolls_in(event: Event) -> _Rolls:
    match event:
        case Attacked():
            yield "attack", (event.attack.d20, event.attack.dropped) if event.attack else ()
            yield "save" if event.against == "save" else "reaction", _of_check(event.defence)
            yield from _of_harm(event.harm)
        case Injured():
            yield from _of_harm(event.harm)
        case HpChanged():
            yield (
                "damage" if event.kind == "damage" else "healing",
                (event.roll, *event.extra_rolls),
            )
        case Rolled():
            yield event.kind, _of_check(event)
        case EscapeTried():
            yield "escape", (*_of_check(event.attempt), *_of_check(event.hold))


def _has_two_d20s(event: Event) -> bool:
    return bool(isinstance(event, Attacked) and event.attack and event.attack.dropped)


def dice_of(entry: LogEntry) -> dict[DieKey, Roll]:
    found: dict[tuple[Slot, Purpose], list[Roll]] = {}
    # Of an area's two d20s, the one that counted for a target without advantage came first.
    for event in sorted(entry.events, key=_has_two_d20s):
        if isinstance(event, Notice):
            continue
        for purpose, rolls in _rolls_in(event):
            is_area = isinstance(event, Attacked) and event.area and purpose in SHARED_BY_AN_AREA
            slot = _shared(event.slot) if is_area or isinstance(event, HpChanged) else event.slot
            known = found.setdefault((slot, purpose), [])
            unmatched = list(known)
            for roll in filter(None, rolls):
                if roll in unmatched:
                    unmatched.remove(roll)
                else:
                    known.append(roll)
    return {(*key, nth): roll for key, rolls in found.items() for nth, roll in enumerate(rolls)}


class OldDice(SeededDice):
    """Gives the corrected dice, else those that were rolled then, else new ones."""

    def __init__(
        self, entry: LogEntry, typed: Mapping[DieKey, int], seed: int, new: SeededDice | None = None
    ) -> None:
        super().__init__(seed)
        self._new = new
        self._old, self._typed, self._seed = dice_of(entry), typed, seed
        self._broke = [each for each in entry.changes if isinstance(each, Breaks)]
        self._count: Counter[tuple[Slot, Purpose]] = Counter()
        self.used: dict[DieKey, UsedDie] = {}

    def draw(self, names: Sequence[str]) -> str:
        """The attack that broke then breaks again, if it can."""
        same = (each.attack for each in self._broke if each.slot == self.about.slot)
        return next((name for name in same if name in names), None) or super().draw(names)

    def roll(self, request: Request) -> Roll:
        slot, purpose = self.about.slot, request.purpose
        if is_shared := self.about.is_area and purpose in SHARED_BY_AN_AREA:
            slot = _shared(slot)
        key = (slot, purpose, self._count[slot, purpose])
        self._count[slot, purpose] += 1
        old = self._old.get(key)
        if old and old.dice not in (str(request.dice), STATED):
            old = None
        roll = self._corrected(request, key, old) or old or self._twin(key)
        if roll is None and self._new:
            self._new.about = self.about
            roll = self._new.roll(request)
        elif roll is None:
            self.seed, self.counter = self._seed + crc32(repr(key).encode()), 0
            roll = super().roll(request)
        self.used[key] = UsedDie(key, self.about.added_to(request), roll, old, is_shared)
        return roll

    def _corrected(self, request: Request, key: DieKey, old: Roll | None) -> Roll | None:
        if (total := self._typed.get(key)) is None:
            return None
        if is_stated(old):
            return stated_roll(request, total)
        check_total(request.dice, total)
        return Roll(str(request.dice), total, typed=True)

    def _twin(self, key: DieKey) -> Roll | None:
        """With advantage, one typed d20 was the die that was kept, and stands for both."""
        first = self.used.get((key[0], key[1], 0))
        is_second_d20 = key[2] == 1 and key[1] in ("attack", "save", "check")
        return first.roll if first and is_second_d20 and first.was and first.was.typed else None
