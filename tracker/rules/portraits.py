"""The emblem and colour of a creature for which the GM has chosen none."""

import re
from functools import cache, lru_cache
from zlib import crc32

import msgspec

from tracker.bundled import RESOURCES
from tracker.model.base import unaccented
from tracker.model.creature import Creature, Portrait
from tracker.rules.naming import split_number

COLOURS = {
    "red": "#c2453f",
    "orange": "#c66a26",
    "gold": "#9a8420",
    "green": "#35915c",
    "teal": "#23909a",
    "blue": "#3672c9",
    "violet": "#7d57c8",
    "pink": "#b94a8e",
    "brown": "#8a6244",
    "slate": "#64748b",
}


@cache
def emblems() -> dict[str, str]:
    """Each emblem's name in the Material Design icon set, with the words that suggest it."""
    return msgspec.json.decode((RESOURCES / "emblems.json").read_bytes(), type=dict[str, str])


@cache
def _by_word() -> dict[str, str]:
    return {word: emblem for emblem, words in emblems().items() for word in words.split()}


@lru_cache(maxsize=1024)
def _suggested(name: str, clues: str) -> str:
    """The last word of a name says most: a Fire Beetle is a beetle."""
    named, others = (re.findall(r"\w+", unaccented(each)) for each in (name, clues))
    words = (
        form for word in (*reversed(named), *others) for form in (word, word.removesuffix("s"))
    )
    return next(filter(None, map(_by_word().get, words)), "")


def portrait_of(creature: Creature) -> Portrait:
    """With its emblem and colour filled in. Like creatures look alike.

    Where nothing suggests an emblem, a player character has its initial in the place of one.
    """
    own, name = creature.portrait, split_number(creature.name)[0]
    clues = " ".join(
        (*creature.tags, *(each.name for each in (*creature.attacks, *creature.parts)))
    )
    initial = next((each.upper()[0] for each in name if each.isalnum()), "shield-account")
    plain = "timer-sand" if creature.event else initial if creature.player else "paw"
    return Portrait(
        own.emblem if own.emblem in emblems() else _suggested(name, clues) or plain,
        own.colour
        if own.colour in COLOURS
        else list(COLOURS)[crc32(name.encode(errors="replace")) % len(COLOURS)],
        own.picture,
    )
