"""The numbers typed for an attack, in the die field and in the command bar alike.

17 7 61          the d20, the damage dice as a sum, the d100; ? has one rolled
=23! 7 slicing   a stated total, a natural 20, and its damage
+2               a modifier
adv, dis         advantage, disadvantage
"""

import re
from collections.abc import Container
from typing import get_args

from msgspec import Struct, field
from msgspec.structs import replace

from tracker.dice.notation import PLAIN_SIGNS, parse_face, parse_integer
from tracker.dice.source import Hand
from tracker.errors import Incomplete, TrackerError
from tracker.model.base import Reach, fold
from tracker.model.events import Choice
from tracker.model.ruleset import USUAL_RULES, Ruleset

REACHES: dict[str, Reach] = {each: each for each in get_args(Reach)}
LUCK = {"adv": True, "advantage": True, "dis": False, "disadvantage": False}
_MOST_DICE = 60


class TypedRolls(Struct):
    choice: Choice = Choice()
    dice: list[int | None] = field(default_factory=list)
    reach: Reach | None = None
    """Only if it was typed."""

    @property
    def hand(self) -> Hand:
        return Hand(sums=dict(enumerate(self.dice)))

    @property
    def d20s(self) -> Hand:
        """For a routine, a mob or several saves, where each number is somebody's d20."""
        return Hand(d20s=tuple(self.dice))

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


def read_rolls(text: str, choice: Choice, rules: Ruleset = USUAL_RULES) -> TypedRolls:
    """The die field's text, in which any other words can only be a damage type."""
    typed, words = (
        TypedRolls(choice),
        text.translate(PLAIN_SIGNS).casefold().replace(",", " ").split(),
    )
    kind: list[str] = []
    while words:
        taken = typed.take(words)
        if not taken:
            is_first = not kind or f"{kind[-1]} {words[0]}" in fold(text)
            if not (is_first and words[0][0].isalpha() and not re.search(r"\d", words[0])):
                raise TrackerError(f"“{words[0][:40]}” is not a whole number or a damage type.")
            kind.append(words[0])
        del words[: taken or 1]
    if (
        kind
        and typed.choice.stated_damage is None
        and fold(" ".join(kind)) not in rules.types.words
    ):
        raise TrackerError(f"“{kind[0][:40]}” is not a whole number.")
    typed.choice = replace(typed.choice, damage_type=" ".join(kind) or choice.damage_type)
    return typed


def read_damage(text: str, types: Container[str]) -> tuple[str, str]:
    """An amount and its type, from 9 ice or 2d6+1. An unknown type stays in the amount."""
    words = fold(text.translate(PLAIN_SIGNS)).split()
    for cut in range(1, len(words)):
        if (kind := " ".join(words[cut:])) in types:
            return " ".join(words[:cut]), kind
    return text.strip(), ""
