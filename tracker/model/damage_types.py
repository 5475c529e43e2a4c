"""Damage types are free text. The games have different words for some of them."""

from collections.abc import Mapping

from tracker.model.base import fold

CHEMICALS = ("poison", "venom", "acid", "fire")
DAMAGE_TYPES = ("crushing", "piercing", "slicing", "ice", "lightning", *CHEMICALS)
OTHER_WORDS = {"slashing": "slicing", "bludgeoning": "crushing", "cold": "ice"}


def type_key(name: str) -> str:
    """The form in which damage types are compared."""
    return OTHER_WORDS.get(folded := fold(name), folded)


def listed_as(ratings: Mapping[str, int], name: str) -> list[str]:
    """The keys that mean this type. A sheet that lists both words for it counts only one."""
    same = [key for key in ratings if fold(key) == fold(name)]
    return same or [key for key in ratings if type_key(key) == type_key(name)]


def rating(ratings: Mapping[str, int], name: str) -> int:
    return sum(ratings[key] for key in listed_as(ratings, name))
