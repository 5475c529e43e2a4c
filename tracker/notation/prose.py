"""Find the numbers in sentences that were written for people."""

import re

from tracker.dice.notation import PLAIN_SIGNS, parse_dice
from tracker.errors import TrackerError
from tracker.notation.quoting import DICE, tidy

_DAMAGE = re.compile(
    rf"(?<![\w+-])({DICE})\)? (?:points? of )?(?:(?!more|extra|less)([^\W\d]+) )?damage"
)
_ROLL = rf"(?=\d{{0,9}}d\d)({DICE})"
_HEALING = re.compile(rf"\b(?:heal|regain|restore|recover)s?\b[^.\d]{{0,40}}?\b{_ROLL}")


def plain(text: str) -> str:
    return tidy(re.sub("[*_]", "", text)).translate(PLAIN_SIGNS).lower()


def usual_dice(text: str) -> str:
    try:
        return str(parse_dice(text))
    except TrackerError:
        return ""


def damage_in(text: str) -> tuple[str, str]:
    """The dice and damage type in "deals 1d6 fire damage"; empty if it rolls none."""
    found = next((each for each in _DAMAGE.finditer(plain(text)) if "d" in each[1]), None)
    return (usual_dice(found[1]), found[2] or "") if found else ("", "")


def healing_in(text: str) -> str:
    found = _HEALING.search(plain(text))
    return usual_dice(found[1]) if found else ""


def roll_in(text: str) -> str:
    found = re.search(rf"\b{_ROLL}", plain(text))
    return usual_dice(found[1]) if found else ""
