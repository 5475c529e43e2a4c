"""Forgiving name matching. Numbers are never forgiven: Goblin 1 is not short for Goblin 12."""

import re
from collections.abc import Callable, Collection, Sequence
from difflib import SequenceMatcher
from functools import lru_cache
from typing import Literal

from tracker.dice.notation import PLAIN_SIGNS
from tracker.model.base import unaccented

Closeness = Literal["exact", "short", "typo"]
Parts = Sequence[str]


_NOT_A_NAME = re.compile(r"(?:^|\s)[-+=?]")
_LEAST_TYPO_LENGTH = 4
_LEAST_LIKENESS = 0.75


@lru_cache(maxsize=16384)
def parts(name: str) -> tuple[str, ...]:
    """Runs of letters and of digits, without case, accents or punctuation."""
    return tuple(re.findall(r"[^\W\d_]+|\d+", unaccented(name)))


@lru_cache(maxsize=16384)
def _spaced(name: str) -> str:
    return " " + " ".join(parts(name))


def _begins(typed: str, part: str) -> bool:
    return typed == part if typed.isdigit() else part.startswith(typed)


@lru_cache(maxsize=16384)
def _resembles(typed: str, part: str) -> bool:
    if _begins(typed, part):
        return True
    if typed.isdigit() or len(typed) < _LEAST_TYPO_LENGTH or abs(len(typed) - len(part)) > 2:
        return False
    matcher = SequenceMatcher(None, typed, part)
    return matcher.quick_ratio() >= _LEAST_LIKENESS and matcher.ratio() >= _LEAST_LIKENESS


def _in_order(typed: Parts, name: Parts, fits: Callable[[str, str], bool]) -> bool:
    remaining = iter(name)
    return all(any(fits(each, part) for part in remaining) for each in typed)


def _is_short_for(typed: Parts, name: Parts) -> bool:
    """Beginnings of words (mire st, stalker, g2), initials (ms) or words run together."""
    if _in_order(typed, name, _begins):
        return True
    first, words = typed[0], [part for part in name if not part.isdigit()]
    if len(words) < 2 or not first.startswith(words[0][0]):
        return False
    spellings = ("".join(word[0] for word in words), "".join(words))
    numbers = [part for part in name if part.isdigit()]
    return any(each.startswith(first) for each in spellings) and _in_order(
        typed[1:], numbers, _begins
    )


def _name_parts(typed: str) -> Parts:
    """Empty for what can only be a die or a modifier, such as `2` or `goblin -2`."""
    found = parts(typed)
    is_name = not all(map(str.isdigit, found))
    return found if is_name and not _NOT_A_NAME.search(typed.translate(PLAIN_SIGNS)) else ()


def short_for(typed: str, names: Collection[str]) -> list[str]:
    wanted = _name_parts(typed)
    if not wanted:
        return []
    # A text search rules out most of a large library before the slower test.
    initial, word = f" {wanted[0][0]}", f" {wanted[0]}"
    likely = [name for name in names if word in (text := _spaced(name)) or text.startswith(initial)]
    return [name for name in likely if _is_short_for(wanted, parts(name))]


def loose_matches(typed: str, names: Collection[str]) -> tuple[Closeness, list[str]]:
    """The names that fit best, for text that is none of them letter for letter."""
    if found := short_for(typed, names):
        same = [name for name in found if parts(name) == parts(typed)]
        return ("exact", same) if same else ("short", found)
    wanted = _name_parts(typed)
    if all(len(each) < _LEAST_TYPO_LENGTH for each in wanted):
        return "typo", []
    vocabulary = {part for name in names for part in parts(name)}
    close = {part for part in vocabulary if _resembles(wanted[0], part)}
    likely = [name for name in names if not close.isdisjoint(parts(name))]
    return "typo", [name for name in likely if _in_order(wanted, parts(name), _resembles)]


def similar(typed: str, names: Collection[str]) -> list[str]:
    """What to suggest when nothing fits: names that share a word, whatever their number."""
    words = [part for part in parts(typed) if not part.isdigit()][:8]
    for attempt in (" ".join(words), *words):
        if found := loose_matches(attempt, names)[1]:
            return found
    return []
