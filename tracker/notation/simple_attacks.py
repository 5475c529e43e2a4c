"""The written form of a simple attack: Short Bow (15 m) (Ranged) +1/-1."""

import re
from typing import cast

from tracker.dice.notation import PLAIN_SIGNS, parse_integer
from tracker.errors import TrackerError
from tracker.limits import MAX_NAME
from tracker.model.attack import SimpleAttack
from tracker.model.base import Reach
from tracker.model.validation import validated
from tracker.notation.french import in_english

_NOTATION = re.compile(
    r"(?P<name>.+?) ?(?:\( ?(?P<range>\d[^()]*?) ?\) ?)?"
    r"\( ?(?P<type>melee|ranged|magic(?:al)?|contact|distance|magie|magique) ?\) ?"
    r"(?P<test>[+-]? ?\d+) ?/ ?(?P<damage>[+-]? ?\d+)(?: (?P<damage_type>[^\W\d][^()/]*))?",
    re.IGNORECASE,
)


def write_simple_attack(attack: SimpleAttack) -> str:
    """The notation has no place for a damage type; the reader accepts one after it."""
    distance = f" ({attack.range})" if attack.range else ""
    bonuses = f"{attack.test_bonus:+}/{attack.damage_bonus:+}"
    return f"{attack.name}{distance} ({attack.type.title()}) {bonuses}"


def read_simple_attack(text: str) -> SimpleAttack:
    line = " ".join(text.split())[: 3 * MAX_NAME]
    match = _NOTATION.fullmatch(line.translate(PLAIN_SIGNS))
    if match is None:
        raise TrackerError(
            f"“{line[:80]}” is not a simple attack. Write it like Claw Strike (Melee) -2/+2."
        )
    reach = in_english(match["type"]).lower()
    return validated(
        SimpleAttack(
            line[: match.end("name")],
            cast(Reach, "magical" if reach == "magic" else reach),
            parse_integer(match["test"]),
            parse_integer(match["damage"]),
            match["range"] or "",
            match["damage_type"] or "",
        )
    )
