"""Dice expressions such as 2d6+1."""

import re
from functools import lru_cache

from msgspec import Struct

from tracker.errors import TrackerError
from tracker.limits import MAX_DICE, MAX_NAME, MAX_NUMBER, MAX_SIDES

_TERM = re.compile(r"\s*([+-]?)\s*(?:([0-9]*)\s*d\s*([0-9]+|%)|([0-9]+))\s*", re.IGNORECASE)
PLAIN_SIGNS = str.maketrans(
    dict.fromkeys("−–—‒‐‑", "-")
    | dict(zip("＋－＝！？０１２３４５６７８９", "+-=!?0123456789", strict=True))
)


class Dice(Struct, frozen=True):
    groups: tuple[tuple[int, int], ...] = ()
    """(count, sides); a negative count is subtracted."""
    modifier: int = 0

    def __str__(self) -> str:
        text = "".join(f"{count:+}d{sides}" for count, sides in self.groups)
        if self.modifier or not text:
            text += f"{self.modifier:+}"
        return text.removeprefix("+")

    def plus(self, amount: int) -> "Dice":
        return Dice(self.groups, self.modifier + amount)

    def doubled(self) -> "Dice":
        """Twice the dice, and the flat number once."""
        return Dice(tuple((2 * count, sides) for count, sides in self.groups), self.modifier)

    @property
    def unmodified(self) -> "Dice":
        return Dice(self.groups)

    @property
    def lowest(self) -> int:
        return self.modifier + sum(min(count, count * sides) for count, sides in self.groups)

    @property
    def highest(self) -> int:
        return self.modifier + sum(max(count, count * sides) for count, sides in self.groups)

    @property
    def mean(self) -> float:
        return (self.lowest + self.highest) / 2


D20 = Dice(((1, 20),))
D6 = Dice(((1, 6),))


@lru_cache(maxsize=1024)
def parse_dice(text: str) -> Dice:
    if len(text) > MAX_NAME:
        raise TrackerError(f"A dice expression can have at most {MAX_NAME} characters.")
    plain = text.translate(PLAIN_SIGNS)
    groups: list[tuple[int, int]] = []
    modifier = position = 0
    while position == 0 or position < len(plain):
        term = _TERM.match(plain, position)
        if term is None or (position and not term[1]):
            raise TrackerError(f"“{text}” is not dice. Write it like 2d6+1.")
        position = term.end()
        sign = -1 if term[1] == "-" else 1
        if term[4]:
            modifier += sign * int(term[4])
            continue
        count, sides = int(term[2] or 1), 100 if term[3] == "%" else int(term[3])
        if not 1 <= sides <= MAX_SIDES:
            raise TrackerError(f"A die has 1 to {MAX_SIDES:,} sides, unlike those in “{text}”.")
        if count:
            groups.append((sign * count, sides))
    if sum(abs(count) for count, _ in groups) > MAX_DICE:
        raise TrackerError(f"“{text}” has more than {MAX_DICE:,} dice.")
    if abs(modifier) > MAX_NUMBER:
        raise TrackerError(f"The number in “{text}” is over {MAX_NUMBER:,}.")
    return Dice(tuple(groups), modifier)


def parse_integer(text: str) -> int:
    """A whole number as people type it: +2, −3, with stray spaces."""
    plain = text.translate(PLAIN_SIGNS).strip()
    if not re.fullmatch(r"[+-]?\s*[0-9]+", plain):
        raise TrackerError(f"“{text.strip()[:40]}” is not a whole number.")
    if len(plain) > 20 or abs(number := int("".join(plain.split()))) > MAX_NUMBER:
        raise TrackerError(f"Numbers run from −{MAX_NUMBER:,} to {MAX_NUMBER:,}.")
    return number


def parse_face(text: str) -> int:
    """What a physical die shows; percentile dice show 100 as 00."""
    return 100 if text.strip() in ("00", "000") else parse_integer(text)
