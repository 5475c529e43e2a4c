"""Find the numbers in sentences that were written for people."""

import re

from tracker.dice.notation import DICE, DICE_IN_PROSE, PLAIN_SIGNS, parse_dice
from tracker.errors import TrackerError
from tracker.notation.quoting import tidy

_DAMAGE = re.compile(
    rf"(?<![\w+-])({DICE})\)? (?:points? of )?(?:(?!more|extra|less)([^\W\d]+) )?damage"
)
_HEALING = re.compile(rf"\b(?:heal|regain|restore|recover)s?\b[^.\d]{{0,40}}?({DICE_IN_PROSE})")


def plain(text: str) -> str:
    return tidy(re.sub("[*_]", "", text)).translate(PLAIN_SIGNS).lower()


def usual_dice(text: str) -> str:
    try:
        return str(parse_dice(text))
    except TrackerError:
        return ""


def damage_in(text: str) -> tuple[str, str]:
    """The dice and damage type in "deals 1d6 fire damage"; empty if it rolls none."""
    found = _DAMAGE.search(plain(text))
    return (usual_dice(found[1]), found[2] or "") if found else ("", "")


def healing_in(text: str) -> str:
    found = _HEALING.search(plain(text))
    return usual_dice(found[1]) if found else ""


def roll_in(text: str) -> str:
    found = re.search(DICE_IN_PROSE, plain(text))
    return usual_dice(found[0]) if found else ""
