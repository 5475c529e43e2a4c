"""Forgiving name matching. Numbers are never forgiven: Goblin 1 is not short for Goblin 12."""

import re
import sys
from bisect import bisect_left
from collections.abc import Callable, Collection, Sequence
from difflib import SequenceMatcher
from functools import cached_property, lru_cache
from typing import Literal

from tracker.dice.notation import PLAIN_SIGNS
from tracker.model.base import fold, unaccented

Closeness = Literal["exact", "short", "typo"]
Parts = Sequence[str]


_NOT_A_NAME = re.compile(r"(?:^|\s)[-+=?]")
_LEAST_TYPO_LENGTH = 4
_LEAST_LIKENESS = 0.75


@lru_cache(maxsize=16384)
def parts(name: str) -> tuple[str, ...]:
    """Runs of letters and of digits, without case, accents or punctuation."""
    return tuple(re.findall(r"[^\W\d_]+|\d+", unaccented(name)))


class Index:
    """What is worked out once for a list of names, since a library has thousands."""

    def __init__(self, names: tuple[str, ...]) -> None:
        self.names = names
        folded = [fold(name) for name in names]
        self.by_fold = dict(zip(folded, names, strict=True))
        self.longest = max(map(len, folded), default=0)
        self._sorted = sorted((each, place) for place, each in enumerate(folded))

    def starting(self, folded: str) -> list[str]:
        """The names that begin with this, in their own order."""
        ends = (folded, folded + chr(sys.maxunicode))
        first, last = (bisect_left(self._sorted, (each, 0)) for each in ends)
        return [self.names[at] for at in sorted(place for _, place in self._sorted[first:last])]

    @cached_property
    def _places(self) -> dict[str, list[int]]:
        """Each part, and where the names that have it are."""
        places: dict[str, list[int]] = {}
        for place, name in enumerate(self.names):
            for part in parts(name):
                places.setdefault(part, []).append(place)
        return places

    @cached_property
    def _words(self) -> list[str]:
        return [part for part in self._places if not part.isdigit()]

    @cached_property
    def _run_together(self) -> dict[str, list[int]]:
        places: dict[str, list[int]] = {}
        for place, name in enumerate(self.names):
            for spelling in _run_together(parts(name)):
                places.setdefault(spelling, []).append(place)
        return places

    def fitting(self, typed: Parts, fits: Callable[[str, str], bool]) -> set[int]:
        """The places of the names that have a part to fit each typed part, in order."""
        found: set[int] = set()
        for count, each in enumerate(typed):
            fitting = [each] if each.isdigit() else [w for w in self._words if fits(each, w)]
            places = {place for part in fitting for place in self._places.get(part, ())}
            if not (found := found & places if count else places):
                break
        if len(typed) == 1:
            return found
        return {place for place in found if _in_order(typed, parts(self.names[place]), fits)}

    def spelt_as(self, typed: str) -> set[int]:
        """The places of the names whose initials, or words run together, begin so."""
        spellings = self._run_together.items()
        return {place for each, places in spellings if each.startswith(typed) for place in places}


_index = lru_cache(maxsize=32)(Index)


def index_of(names: Collection[str]) -> Index:
    return _index(tuple(names))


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


def _run_together(name: Parts) -> tuple[str, ...]:
    words = [part for part in name if not part.isdigit()]
    if len(words) < 2:
        return ()
    return "".join(word[0] for word in words), "".join(words)


def _name_parts(typed: str) -> Parts:
    """Empty for what can only be a die or a modifier, such as `2` or `goblin -2`."""
    found = parts(typed)
    is_name = not all(map(str.isdigit, found))
    return found if is_name and not _NOT_A_NAME.search(typed.translate(PLAIN_SIGNS)) else ()


def short_for(typed: str, names: Collection[str]) -> list[str]:
    """Beginnings of words (mire st, stalker, g2), initials (ms) or words run together."""
    wanted = _name_parts(typed)
    if not wanted:
        return []
    index, rest = index_of(names), wanted[1:]
    begun = index.fitting(wanted, _begins)
    spelt = index.spelt_as(wanted[0]) if all(map(str.isdigit, rest)) else set()
    if spelt and rest:
        spelt &= index.fitting(rest, _begins)
    return [index.names[place] for place in sorted(begun | spelt)]


def loose_matches(typed: str, names: Collection[str]) -> tuple[Closeness, list[str]]:
    """The names that fit best, for text that is none of them letter for letter."""
    wanted = _name_parts(typed)
    if found := short_for(typed, names):
        same = [name for name in found if parts(name) == wanted]
        return ("exact", same) if same else ("short", found)
    if all(len(each) < _LEAST_TYPO_LENGTH for each in wanted):
        return "typo", []
    index = index_of(names)
    return "typo", [index.names[place] for place in sorted(index.fitting(wanted, _resembles))]


def similar(typed: str, names: Collection[str]) -> list[str]:
    """What to suggest when nothing fits: names that share a word, whatever their number."""
    words = [part for part in parts(typed) if not part.isdigit()][:8]
    for attempt in (" ".join(words), *words):
        if found := loose_matches(attempt, names)[1]:
            return found
    return []
