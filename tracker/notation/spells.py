"""A spell in one line, with no spell list: dex 15 8d6 fire half."""

import re
from collections.abc import Collection, Sequence

from tracker.dice.notation import parse_dice, parse_integer
from tracker.errors import Incomplete
from tracker.model.ability import Ability
from tracker.model.base import fold
from tracker.model.effect import Effect, Save
from tracker.model.stats import STAT_NAMES, stat_key
from tracker.model.validation import validated

SPELL_EXAMPLE = "dex 15 8d6 fire half"


def stat_named(word: str, others: Collection[str] = ()) -> str | None:
    known = (*STAT_NAMES, *others)
    if stat_key(word) in known:
        return stat_key(word)
    begun = [each for each in known if len(word) >= 3 and each.startswith(word)]
    return begun[0] if len(begun) == 1 else None


def read_spell(
    words: Sequence[str],
    stats: Collection[str],
    types: Collection[str],
    conditions: Sequence[Effect],
) -> tuple[Ability, int]:
    """It takes a stat and a DC, then any of damage, `half` and a condition. Also how many words."""
    stat = stat_named(words[0], stats) if words else None
    if stat is None or not re.fullmatch("[0-9]+", "".join(words[1:2])):
        raise Incomplete(f"Give the save and its DC, and then what it does, like {SPELL_EXAMPLE}.")
    at, damage, kind, is_halved, effect = 2, "", "", False, None
    while at < len(words):
        word = words[at]
        named = (
            c for c in conditions if fold(c.name).split() == list(words[at:][: len(c.name.split())])
        )
        if not (damage or effect) and re.match("d?[0-9]", word):
            damage = str(parse_dice(word))
        elif damage and not kind and word in types:
            kind = word
        elif word == "half":
            is_halved = True
        elif not effect and (effect := next(named, None)):
            at += len(effect.name.split()) - 1
        else:
            break
        at += 1
    if not (damage or effect):
        raise Incomplete(f"Go on with its damage or a status, like {SPELL_EXAMPLE}.")
    name = f"{kind.capitalize()} spell" if kind else f"{effect.name} spell" if effect else "Spell"
    save = Save(stat, parse_integer(words[1]), "half" if is_halved else "none")
    spell = Ability(name, damage=damage, damage_type=kind, save=save, effect=effect)
    return validated(spell), at
