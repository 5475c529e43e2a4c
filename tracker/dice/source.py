"""Where rolls come from: a seed and a counter, or the dice on the table."""

import os
from collections.abc import Iterable, Mapping, Sequence
from typing import Literal, Protocol

from msgspec import Struct
from msgspec.structs import replace

from tracker.dice.notation import Dice
from tracker.errors import TrackerError

Purpose = Literal[
    "attack",
    "reaction",
    "damage",
    "injury",
    "extra_injury",
    "initiative",
    "escape",
    "healing",
    "free",
    "check",
    "save",
    "recharge",
    "death_save",
]
DiceMode = Literal["roll", "d20", "all", "total"]
"""Which dice a side types in: none, the d20 only, or every die; or it states its totals."""

STATED = "total"
"""In place of a roll's dice: this is a player's whole total, bonuses included."""
_STATABLE = ("reaction", "initiative", "escape", "check", "save")
TESTS = ("attack", "death_save", *_STATABLE)
SHARED_BY_AN_AREA = ("attack", "damage", "healing")
_MASK = 2**64 - 1


class Request(Struct, frozen=True):
    """A roll that the rules need, and whose it is."""

    dice: Dice
    purpose: Purpose
    roller: str = ""
    side: str = ""
    bands: tuple[int, ...] = ()
    """Of a roll on a chart: each row's highest face."""
    against: str = ""
    cause: str = ""
    """For asking the GM: whom it is rolled against, and the attack or effect that it is for."""
    as_total: bool = False
    damage_type: str = ""
    is_own: bool = False
    """Whether it is the damage or healing of its roller's own action."""
    stat: str = ""
    needed: int | None = None
    """Of a save or a check; or the defence that an attack must reach."""


class RollContext(Struct, frozen=True):
    """What the rules do not know of the rolls that they ask for."""

    slot: tuple[int, int, int] = (0, 0, 0)
    """The part of the entry that they are for."""
    against: str = ""
    cause: str = ""
    own_amounts: bool = False
    is_area: bool = False
    stat: str = ""
    needed: int | None = None

    def added_to(self, request: Request) -> Request:
        is_own = self.own_amounts and request.purpose in ("damage", "healing")
        return replace(
            request,
            against=self.against,
            cause=self.cause,
            is_own=is_own,
            stat=self.stat,
            needed=self.needed,
        )


NO_CONTEXT = RollContext()


class Roll(Struct, frozen=True, omit_defaults=True):
    dice: str
    total: int
    faces: tuple[int, ...] = ()
    """Each die's face, when there were several and they are known."""
    typed: bool = False


def is_stated(roll: Roll | None) -> bool:
    return roll is not None and roll.dice == STATED


class DiceSource(Protocol):
    def roll(self, request: Request) -> Roll: ...


class DieNeeded(Exception):
    """Resolving stopped for a physical die. Run it again with the answer in the hand."""

    def __init__(self, request: Request, index: int) -> None:
        super().__init__(request, index)
        self.request = request
        self.index = index


class Hand(Struct, frozen=True):
    """The physical dice given for one command. Whatever is not given, or asked for, is rolled."""

    faces: tuple[int, ...] = ()
    """Single dice, in the order they are needed."""
    sums: Mapping[int, int | None] = {}
    """The total of the nth roll; None has the program roll it."""
    modes: Mapping[str, DiceMode] = {}
    """By side: which missing rolls raise DieNeeded."""
    d20s: tuple[int | None, ...] = ()
    """For many attacks or saves at once: their d20s alone, whatever is rolled in between."""
    asks: bool | None = None
    """For a preview: whether every missing roll is asked for, or none, whatever the modes."""

    def answering(self, index: int, total: int | None) -> "Hand":
        return replace(self, sums={**self.sums, index: total})

    def states_total(self, request: Request) -> bool:
        """An attack's total is a part of its choice instead, since its damage is stated too."""
        is_statable = request.purpose in _STATABLE or request.is_own
        return is_statable and self.modes.get(request.side) == "total"

    def asks_for(self, request: Request) -> bool:
        if self.asks is not None:
            return self.asks
        mode = self.modes.get(request.side, "roll")
        is_d20 = request.purpose in TESTS
        return mode == "all" or (mode != "roll" and is_d20) or self.states_total(request)


NO_TYPED_DICE = Hand()


def fresh_seed() -> int:
    """Never 0, which means "no seed yet", and small enough for any JSON reader."""
    return int.from_bytes(os.urandom(6)) + 1


class ImpossibleRoll(TrackerError):
    def __init__(self, dice: Dice, total: int) -> None:
        shown = str(dice).removeprefix("1") if dice.groups[0][0] == 1 else str(dice)
        super().__init__(f"{shown} cannot show {total}: it gives {dice.lowest} to {dice.highest}.")
        self.dice = dice


def check_total(dice: Dice, total: int) -> None:
    if not dice.lowest <= total <= dice.highest:
        raise ImpossibleRoll(dice, total)


def stated_roll(request: Request, total: int) -> Roll:
    if total < 0 and request.purpose not in TESTS:
        raise TrackerError("An amount cannot be negative.")
    return Roll(STATED, total, typed=True)


class SeededDice:
    """Rolls from a seed and a counter, taking the hand's dice first.

    A typed die uses up its place in the sequence too, so it gives what that face rolled would.
    """

    def __init__(self, seed: int, counter: int = 0, hand: Hand = NO_TYPED_DICE) -> None:
        self.seed = seed
        self.counter = counter
        self._hand = hand
        self._faces = list(reversed(hand.faces))
        self._d20s = list(reversed(hand.d20s))
        self._rolls = 0
        self.about = NO_CONTEXT
        """What the next rolls are about."""

    def pick(self, choices: int) -> int:
        """A draw from range(choices), by SplitMix64."""
        self.counter += 1
        mixed = (self.seed + self.counter * 0x9E3779B97F4A7C15) & _MASK
        mixed = ((mixed ^ (mixed >> 30)) * 0xBF58476D1CE4E5B9) & _MASK
        mixed = ((mixed ^ (mixed >> 27)) * 0x94D049BB133111EB) & _MASK
        return (mixed ^ (mixed >> 31)) % choices

    def draw(self, names: Sequence[str]) -> str:
        return names[self.pick(len(names))]

    def reseed(self) -> None:
        """Leave this sequence for a new one, drawn from it so that a replay agrees."""
        self.seed, self.counter = self.pick(2**48) + 1, 0

    def roll(self, request: Request) -> Roll:
        request = self.about.added_to(request)
        dice, index = request.dice, self._rolls
        self._rolls += 1
        typed = bool(self._faces)
        given, total = index in self._hand.sums, self._hand.sums.get(index)
        if self._d20s and request.purpose in ("attack", "save", "check"):
            given, total = True, self._d20s.pop()
        if not typed and not given and self._hand.asks_for(request):
            raise DieNeeded(replace(request, as_total=self._hand.states_total(request)), index)
        faces = tuple(
            self._face(sides) * (1 if count > 0 else -1)
            for count, sides in dice.groups
            for _ in range(abs(count))
        )
        if total is not None and self._hand.states_total(request):
            return stated_roll(request, total)
        if total is not None:
            check_total(dice, total)
            return Roll(str(dice), total, typed=True)
        return Roll(str(dice), sum(faces), faces if len(faces) > 1 else (), typed)

    def _face(self, sides: int) -> int:
        face = self.pick(sides) + 1
        if self._faces:
            face = self._faces.pop()
            check_total(Dice(((1, sides),)), face)
        return face


class SharedDice:
    """For an area: every target meets the same attack and damage rolls."""

    def __init__(
        self, source: DiceSource, made: Iterable[tuple[tuple[Purpose, Dice], int]] = ()
    ) -> None:
        """`made` holds the totals of any that have been rolled already."""
        self._source = source
        self._made: dict[tuple[Purpose, Dice], list[Roll]] = {}
        for key, total in made:
            self._made.setdefault(key, []).append(Roll(str(key[1]), total))
        self.next_target()

    def next_target(self) -> None:
        self._left = {key: list(rolls) for key, rolls in self._made.items()}

    def roll(self, request: Request) -> Roll:
        key = (request.purpose, request.dice)
        if self._left.get(key):
            return self._left[key].pop(0)
        roll = self._source.roll(request)
        if request.purpose in SHARED_BY_AN_AREA:
            self._made.setdefault(key, []).append(roll)
        return roll
