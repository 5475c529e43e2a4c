"""Named numbers: crushing 2, deflection (piercing) 1. Also buffs."""

from collections.abc import Mapping

from msgspec.structs import asdict

from tracker.dice.notation import parse_integer
from tracker.errors import TrackerError
from tracker.model.attack import Buff
from tracker.model.stats import CHARACTERISTICS, STAT_NAMES, Stats
from tracker.notation.quoting import (
    NUMBER,
    parts_of,
    quoted,
    read_names,
    split,
    unquoted,
    write_names,
)

STAT_WORDS = (
    {name: name for name in STAT_NAMES}
    | {name[:3]: name for name in CHARACTERISTICS}
    | {"spd": "speed", "arm": "armour", "armor": "armour", "hlt": "health", "hlth": "health"}
)


def write_ratings(ratings: Mapping[str, int], kind: str = "") -> list[str]:
    names = (f"{kind} ({quoted(name)})" if kind else quoted(name) for name in ratings)
    return [f"{name} {value}" for name, value in zip(names, ratings.values(), strict=True)]


def write_stats(stats: Stats, form: str = "") -> list[str]:
    return [f"{name} {value:{form}}" for name, value in asdict(stats).items() if value]


def named_number(text: str) -> tuple[str, int] | None:
    """From "armour 2", "armour: +2" or "+2 armour". The name is still quoted."""
    if found := parts_of(rf"(.*?[^\s:=+-])(?: ?[:=] ?| |(?=[+-]))({NUMBER})\.?", text):
        return found[0], parse_integer(found[1])
    if found := parts_of(rf"({NUMBER}) (\D+)", text):
        return found[1].removesuffix("."), parse_integer(found[0])
    return None


def kind_of(name: str, kind: str) -> str | None:
    """What "deflection (crushing)" or "crushing deflection" is of, where `kind` is a pattern."""
    found = parts_of(
        rf"(?:{kind})s? ?\((.+)\)|(.+) (?:{kind})s?|(?:{kind})s? (?:vs\.? )?(.+)", name
    )
    return None if found is None else unquoted("".join(found))


def read_ratings(text: str) -> dict[str, int]:
    ratings = {}
    for item in split(text):
        found = parts_of(r"(.+[^\s:=+-]) ?\(([+-]?\d{1,30})\)", item)
        pair = (found[0], parse_integer(found[1])) if found else named_number(item)
        if pair is None:
            raise TrackerError(f"“{item[:60]}” needs a name and a number, like crushing 2.")
        ratings[unquoted(pair[0])] = pair[1]
    return ratings


def write_buff(buff: Buff) -> str:
    uses = f" ({write_names(buff.applies_to)})" if buff.applies_to else ""
    return f"{quoted(buff.name)} {buff.bonus:+}{uses}"


def read_buff(text: str) -> Buff:
    found = parts_of(r"([^()]+?):? ([+-]?\d{1,30})(?: ?\((.*)\)| (?:to|on) (\D+))?", text)
    if found is None:
        raise TrackerError(f"“{text[:60]}” is not a buff. Write it like Strong jaw +2 (piercing).")
    return Buff(unquoted(found[0]), parse_integer(found[1]), read_names(found[2] + found[3]))
