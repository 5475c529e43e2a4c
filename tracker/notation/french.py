"""Worlds Awakening is French first. These are its words for labels, sizes and damage types."""

from tracker.model.base import fold, unaccented

_WORDS = {
    "name": "nom",
    "level": "niveau, niv",
    "power": "puissance",
    "size": "taille",
    "strength": "for, force",
    "dexterity": "dexterite",
    "wisdom": "sag, sagesse",
    "charisma": "charisme",
    "hp": "pv, points de vie",
    "base hp": "pv de base, points de vie de base",
    "ratio": "ra, ratio dadversite",
    "resistances": "resistance, resistances",
    "weaknesses": "faiblesse, faiblesses",
    "attacks": "attaque, attaques, attaques simples",
    "abilities": "capacite, capacites",
    "melee": "contact",
    "ranged": "distance",
    "magical": "magie, magique",
    "tiny": "minuscule, tres petit",
    "small": "petit, petite",
    "medium": "moyen, moyenne",
    "large": "grand, grande",
    "huge": "enorme, tres grand",
    "titanic": "titanesque",
}
_DAMAGE_TYPES = {
    "tranchant": "slashing",
    "contondant": "bludgeoning",
    "perforant": "piercing",
    "feu": "fire",
    "glace": "ice",
    "foudre": "lightning",
    "acide": "acid",
}
_ENGLISH = {word: meant for meant, words in _WORDS.items() for word in words.split(", ")}


def in_english(word: str) -> str:
    """Any other word stays as it is."""
    return _ENGLISH.get(unaccented(fold(word[:40])), word)


def type_in_english(word: str) -> str:
    return _DAMAGE_TYPES.get(fold(word).removesuffix("s"), word)
