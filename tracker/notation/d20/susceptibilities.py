"""Resistances and their like: cold; bludgeoning, piercing, and slashing from mundane arms."""

import re
from typing import NamedTuple

from tracker.model.base import fold
from tracker.model.ruleset import PRESETS
from tracker.notation.d20.saves import CONDITIONS
from tracker.notation.quoting import is_blank, split

_TYPES = PRESETS["d20"].types.words
_PHYSICAL = ("bludgeoning", "piercing", "slashing")
_QUALIFIER = re.compile(r"\b(?:from|that|while|when|except|unless|if|in|by)\b|\(", re.IGNORECASE)


class Listed(NamedTuple):
    types: dict[str, str]
    """Each damage type, and when it holds if that is not always."""
    conditions: list[str]
    unread: list[str]


def types_in(text: str) -> Listed:
    listed = Listed({}, [], [])
    for group in split(text, "[;\n]"):
        cut = found.start() if (found := _QUALIFIER.search(group)) else len(group)
        note = re.sub(r"^\((.*)\)$", r"\1", group[cut:].rstrip(". "))
        items = re.split(r"(?i),|\band\b", re.sub(r"(?i)\bdamage\b", "", group[:cut]))
        names = []
        for item in (each.strip(" .") for each in items):
            lead, _, word = item.rpartition(" ")
            if is_blank(item):
                continue
            if fold(item) in CONDITIONS:
                listed.conditions.append(item)
            elif lead and fold(word) not in _TYPES:
                listed.unread.append(item)
            else:
                names.append(word)
                note = f"{lead} {note}".strip()
        if note and not names:
            listed.unread.append(group)
        covered = names if re.search(r"(?i)\band\b", group[:cut]) else names[-1:]
        # A list that was cut at its commas has lost the semicolon before the three.
        if names and fold(names[-1]) in _PHYSICAL:
            covered = [name for name in names if fold(name) in _PHYSICAL]
        for name in names:
            listed.types.setdefault(name, note if name in covered else "")
    return listed
