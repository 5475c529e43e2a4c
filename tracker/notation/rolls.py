"""The numbers typed for an attack, in the die field and in the command bar alike.

17 7 61          the d20, the damage dice as a sum, the d100; ? has one rolled
=23! 7 slicing   a stated total, a natural 20, and its damage, which may go on: 4 fire
=12              the damage or healing of an ability that has no attack roll
+2               a modifier
adv, dis         advantage, disadvantage
"""

import re
from collections.abc import Container, Sequence
from itertools import takewhile
from typing import get_args

from msgspec import Struct, field
from msgspec.structs import replace

from tracker.dice.notation import DICE_OR_NUMBER, PLAIN_SIGNS, parse_face, parse_integer
from tracker.dice.source import Hand
from tracker.errors import Incomplete, TrackerError
from tracker.model.base import Reach, fold
from tracker.model.events import AttackChoice, StatedPart
from tracker.model.ruleset import USUAL_RULES

REACHES: dict[str, Reach] = {each: each for each in get_args(Reach)}
LUCK = {"adv": True, "advantage": True, "dis": False, "disadvantage": False}
_MOST_DICE = 60
_LONGEST_TYPE, _LONGEST_AMOUNT = 4, 21
"""In words."""


class TypedRolls(Struct):
    choice: AttackChoice = AttackChoice()
    dice: list[int | None] = field(default_factory=list)
    reach: Reach | None = None
    """Only if it was typed."""
    types: Container[str] = ()
    """The words for damage types."""

    @property
    def hand(self) -> Hand:
        return Hand(sums=dict(enumerate(self.dice)))

    @property
    def d20s(self) -> Hand:
        """For a routine, a mob or several saves, where each number is somebody's d20."""
        return Hand(d20s=tuple(self.dice))

    def as_totals(self) -> None:
        """For a side that states them, 23 7 is =23 7."""
        if self.choice.stated_total is None and self.dice and self.dice[0] is not None:
            total, *damage = self.dice[:2]
            del self.dice[:2]
            self.choice = replace(
                self.choice,
                stated_total=total,
                stated_damage=damage[0] if damage else None,
                roll_damage=damage == [None],
            )

    def without_an_attack_roll(self) -> None:
        """For an ability that makes none, the stated number is its amount, and the next a die."""
        choice = self.choice
        if choice.stated_total is not None:
            if choice.stated_damage is not None or choice.roll_damage:
                self.dice.insert(0, choice.stated_damage)
            self.choice = replace(
                choice, stated_total=None, stated_damage=choice.stated_total, roll_damage=False
            )

    def as_extra_parts(self, types: Sequence[str]) -> None:
        """After a stated damage, plain numbers are the further parts, which have these types."""
        choice, amounts = (
            self.choice,
            list(takewhile(lambda each: each is not None, self.dice[: len(types)])),
        )
        if choice.stated_damage is not None and amounts and not choice.stated_extra:
            parts = tuple(StatedPart(str(n), kind) for n, kind in zip(amounts, types, strict=False))
            # In 9 5 fire, the type belongs to the 5.
            kind = "" if choice.damage_type == parts[-1].damage_type else choice.damage_type
            self.choice = replace(choice, stated_extra=parts, damage_type=kind)
            del self.dice[: len(parts)]

    def take_die(self, word: str) -> bool:
        if not re.fullmatch(r"[0-9]+|\?", word):
            return False
        self.dice.append(None if word == "?" else parse_face(word))
        if len(self.dice) > _MOST_DICE:
            raise TrackerError(f"A line can give at most {_MOST_DICE} dice.")
        return True

    def take(self, words: list[str]) -> int:
        """Read what these words begin with, and say how many that took: 0 if it is no roll."""
        if words[0] in REACHES:
            self.reach = REACHES[words[0]]
            self.choice = replace(self.choice, reach=self.reach)
            return 1
        if words[0] in LUCK:
            better = LUCK[words[0]]
            self.choice = replace(
                self.choice,
                advantage=self.choice.advantage or better,
                disadvantage=self.choice.disadvantage or not better,
            )
            return 1
        if re.fullmatch(r"[+-][0-9]+", words[0]):
            self.choice = replace(
                self.choice, modifier=self.choice.modifier + parse_integer(words[0])
            )
            return 1
        is_stated = self.choice.stated_total is not None and self.choice.damage_type
        if is_stated and words[0].isdecimal() and (length := _type_at(words[1:], self.types)):
            part = StatedPart(str(parse_integer(words[0])), " ".join(words[1 : 1 + length]))
            self.choice = replace(self.choice, stated_extra=(*self.choice.stated_extra, part))
            return 1 + length
        if not words[0].startswith("="):
            return int(self.take_die(words[0]))
        stated = re.match(r"= ?([^\s!]+)( ?!+)?(?: ([0-9]+|\?)(?= |$))?(?= |$)", " ".join(words))
        if stated is None:
            raise Incomplete("State the total, like =23, or =23! for a natural 20.")
        self.choice = replace(
            self.choice,
            stated_total=parse_integer(stated[1]),
            stated_natural_20=bool(stated[2]),
            stated_damage=parse_integer(stated[3]) if stated[3] not in (None, "?") else None,
            roll_damage=stated[3] == "?",
        )
        return len(stated[0].split())


def _type_at(words: Sequence[str], types: Container[str]) -> int:
    """How many of these words, from the first, name a damage type."""
    lengths = range(min(len(words), _LONGEST_TYPE), 0, -1)
    return next((each for each in lengths if " ".join(words[:each]) in types), 0)


def _words(text: str) -> list[str]:
    return text.translate(PLAIN_SIGNS).casefold().replace(",", " ").split()


def read_rolls(
    text: str, choice: AttackChoice, types: Container[str] = USUAL_RULES.types.words
) -> TypedRolls:
    """The die field's text, in which any other words can only be a damage type."""
    typed, words = TypedRolls(replace(choice, damage_type=""), types=types), _words(text)
    kind: list[str] = []
    while words:
        taken = typed.take(words)
        if not taken:
            is_first = not kind or f"{kind[-1]} {words[0]}" in fold(text)
            if not (is_first and words[0][0].isalpha() and not re.search(r"\d", words[0])):
                raise TrackerError(f"“{words[0][:40]}” is not a whole number or a damage type.")
            kind.append(words[0])
            typed.choice = replace(typed.choice, damage_type=" ".join(kind))
        del words[: taken or 1]
    if kind and typed.choice.stated_damage is None and " ".join(kind) not in types:
        raise TrackerError(f"“{kind[0][:40]}” is not a whole number.")
    typed.choice = replace(typed.choice, damage_type=" ".join(kind) or choice.damage_type)
    return typed


def damage_parts(words: Sequence[str], types: Container[str]) -> list[StatedPart]:
    """From 9 ice, or 8 piercing 2d6 + 1 fire. Empty unless each amount has its type."""
    parts, start = [], 0
    while start < len(words):
        cuts = range(start + 1, min(len(words), start + _LONGEST_AMOUNT + 1))
        cut = next((at for at in cuts if _type_at(words[at:], types)), None)
        if cut is None or not re.fullmatch(DICE_OR_NUMBER, amount := " ".join(words[start:cut])):
            return []
        start = cut + _type_at(words[cut:], types)
        parts.append(StatedPart(amount, " ".join(words[cut:start])))
    return parts


def read_damage(text: str, types: Container[str]) -> list[StatedPart]:
    """An amount with no type, or with one that is unknown, is left whole."""
    return damage_parts(_words(text), types) or [StatedPart(text.strip())]
