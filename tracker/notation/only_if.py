"""The conditions of a trigger or a modifier: with Bite if bloodied and other has Prone."""

import re
from collections.abc import Iterator
from typing import Any, get_args

from msgspec.structs import replace

from tracker.model.base import Size, fold
from tracker.model.trigger import ALWAYS, OnlyIf
from tracker.notation.quoting import in_quotes, parts_of, quoted, shadow, split, unquoted

_REACHES = {"melee": "in melee", "ranged": "at range", "magical": "by magic"}
_OPENING = rf"(?i:if|with|{'|'.join(_REACHES.values())})\b"
_FIXED: dict[str, tuple[str, object]] = {
    "critical": ("critical", True),
    "not critical": ("critical", False),
    "bloodied": ("bloodied", True),
    "not bloodied": ("bloodied", False),
    "ally near": ("ally_near", True),
    "moved": ("moved", True),
    **{f"other is {size} or smaller": ("size_at_most", size) for size in get_args(Size)},
}
_LISTS = {"not_type": "damage is not", "type": "damage is", "stat": "save is"}
_NAMES = {"has": "has", "lacks": "lacks", "other_has": "other has", "ask": "ask"}


def quoted_among_phrases(name: str) -> str:
    """In quotes too if it holds a word that joins conditions, or ends like a sentence."""
    is_unclear = re.search(rf"(?i)\b(?:{_OPENING}|(?:and|or|not)\b)|\.$", name)
    return in_quotes(name) if is_unclear else quoted(name)


def write_only_if(needs: OnlyIf) -> str:
    """Empty if it always holds."""
    name = quoted_among_phrases
    clauses = [
        f"{words} {' or '.join(map(name, names))}"
        for field, words in _LISTS.items()
        if (names := getattr(needs, field))
    ]
    if needs.damage_at_most is not None:
        clauses.append(f"damage is at most {needs.damage_at_most}")
    clauses += [words for words, (field, meant) in _FIXED.items() if getattr(needs, field) == meant]
    clauses += [
        f"{words} {name(value)}"
        for field, words in _NAMES.items()
        if (value := getattr(needs, field))
    ]
    how = needs.with_ and _REACHES.get(needs.with_, f"with {name(needs.with_)}")
    return f"{how} if {' and '.join(clauses)}".lstrip() if clauses else how


def read_only_if(text: str, needs: OnlyIf = ALWAYS) -> OnlyIf | None:
    """With these conditions added; None unless all of them are understood."""
    clauses = split(text, "(?i:(?:^| )(?:and if|and|if) )")
    for clause in clauses:
        # A field holds one value, so a second "has" would silently replace the first.
        if not (found := _clause(clause)) or getattr(needs, found[0]) != getattr(ALWAYS, found[0]):
            return None
        needs = replace(needs, **{found[0]: found[1]})
    return needs if clauses else None


def conditions_after(text: str) -> Iterator[tuple[str, OnlyIf]]:
    """Each way to read it as some words and then conditions, the last being with none."""
    for opening in re.finditer(f" (?={_OPENING})", shadow(text[:2000])):
        if needs := read_only_if(text[opening.end() :]):
            yield text[: opening.start()], needs
    yield text, ALWAYS


def names_in(needs: OnlyIf) -> list[str]:
    """The user's own words."""
    listed = (name for field in _LISTS for name in getattr(needs, field))
    return list(filter(None, (needs.with_, *listed, *(getattr(needs, each) for each in _NAMES))))


def _clause(text: str) -> tuple[str, Any] | None:
    text = re.sub("(?i)^(?:it is|it|the|an) ", "", text)
    if fold(text) in _FIXED:
        return _FIXED[fold(text)]
    for reach, words in _REACHES.items():
        if fold(text) == words:
            return "with_", reach
    if found := parts_of(r"damage is at most (\d{1,9})", text):
        return "damage_at_most", int(found[0])
    for field, words in _LISTS.items():
        if found := parts_of(f"{words} (.+)", text):
            return field, tuple(map(unquoted, split(found[0], "(?i: or )")))
    for field, words in (_NAMES | {"with_": "with"}).items():
        if found := parts_of(f"{words} (.+)", text):
            return field, unquoted(found[0])
    return None
