"""Short lists as a GM types them into one field: "fire, ice" and "crushing 2, slicing 1"."""

import re

from tracker.dice.notation import PLAIN_SIGNS, parse_integer
from tracker.errors import TrackerError
from tracker.limits import MAX_NAME
from tracker.model.base import fold

_NAME_FIRST = re.compile(r"(?P<name>.*?[^\d :=+.-]|.+?(?=[ :=]))[ :=]*(?P<value>[+-]? ?\d+)")
_NUMBER_FIRST = re.compile(r"(?P<value>[+-]?\d+) (?P<name>\D+)")
_MISSING_COMMA = re.compile(r"(?<=[^\W\d] \d) (?=[^\W\d]+ [+-]?\d)")


def tidy(text: str) -> str:
    return " ".join(text.split())


def _entries(text: str) -> list[str]:
    entries = [entry for each in re.split("[,;\n]", text) if (entry := tidy(each))]
    if any(len(entry) > MAX_NAME for entry in entries):
        raise TrackerError(f"An entry can have at most {MAX_NAME} characters.")
    return entries


def read_names(text: str) -> tuple[str, ...]:
    found: dict[str, str] = {}
    for name in _entries(text):
        found.setdefault(fold(name), name)
    return tuple(found.values())


def read_ratings(text: str) -> dict[str, int]:
    ratings: dict[str, int] = {}
    for entry in _entries(_MISSING_COMMA.sub(",", text.translate(PLAIN_SIGNS))):
        match = _NAME_FIRST.fullmatch(entry) or _NUMBER_FIRST.fullmatch(entry)
        if match is None:
            raise TrackerError(f"“{entry[:40]}” needs a name and a number, like crushing 2.")
        if fold(match["name"]) in map(fold, ratings):
            raise TrackerError(f"“{match['name'][:40]}” is listed twice.")
        ratings[match["name"]] = parse_integer(match["value"])
    return ratings
