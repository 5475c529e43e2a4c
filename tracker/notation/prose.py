"""Find the numbers in sentences that were written for people."""

import re

from tracker.dice.notation import PLAIN_SIGNS, parse_dice, parse_integer
from tracker.errors import TrackerError
from tracker.model.attack import CustomAttack
from tracker.model.base import Reach
from tracker.notation.quoting import DICE, tidy

_TO_HIT = re.compile(r"([+-] ?\d{1,4}) to hit|attack roll:? ([+-] ?\d{1,4})")
_DAMAGE = re.compile(
    rf"(?<![\w+-])({DICE})\)? (?:points? of )?(?:(?!more|extra|less)([^\W\d]+) )?damage"
)
_ROLL = rf"(?=\d{{0,9}}d\d)({DICE})"
_HEALING = re.compile(rf"\b(?:heal|regain|restore|recover)s?\b[^.\d]{{0,40}}?\b{_ROLL}")


def _plain(text: str) -> str:
    return tidy(re.sub("[*_]", "", text)).translate(PLAIN_SIGNS).lower()


def _dice(text: str) -> str:
    try:
        return str(parse_dice(text))
    except TrackerError:
        return ""


def attack_in(name: str, text: str) -> CustomAttack | None:
    """From prose such as "+4 to hit … 5 (1d6 + 2) slashing damage"."""
    plain = _plain(text)
    bonus = _TO_HIT.search(plain)
    damage = _DAMAGE.search(plain, bonus.end()) if bonus else None
    if bonus is None or damage is None or not _dice(damage[1]):
        return None
    opening = plain[: bonus.start()]
    reach: Reach = "ranged" if "ranged" in opening and "melee" not in opening else "melee"
    if "spell" in opening:
        reach = "magical"
    to_hit = parse_integer(bonus[1] or bonus[2])
    return CustomAttack(name, reach, to_hit, _dice(damage[1]), damage[2] or "")


def damage_in(text: str) -> tuple[str, str]:
    """The dice and damage type in "deals 1d6 fire damage"; empty if it rolls none."""
    found = next((each for each in _DAMAGE.finditer(_plain(text)) if "d" in each[1]), None)
    return (_dice(found[1]), found[2] or "") if found else ("", "")


def healing_in(text: str) -> str:
    found = _HEALING.search(_plain(text))
    return _dice(found[1]) if found else ""


def roll_in(text: str) -> str:
    found = re.search(rf"\b{_ROLL}", _plain(text))
    return _dice(found[1]) if found else ""
