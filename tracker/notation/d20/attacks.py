"""Attacks: Melee Weapon Attack: +5 to hit, reach 5 ft. Hit: 10 (2d6 + 3) slashing damage."""

import re
from typing import NamedTuple

from msgspec.structs import replace

from tracker.dice.notation import parse_integer
from tracker.limits import MAX_DAMAGE_PARTS
from tracker.model.attack import CustomAttack, ExtraDamage
from tracker.model.base import Reach
from tracker.notation.d20.damage import damage_of, rule_text

_TO_HIT = re.compile(
    r"([+-] ?\d{1,4}) ?to hit|(?:attack roll|(?:weapon|spell) attack) ?: ?([+-] ?\d{1,4})"
)
_LONGEST_OPENING = 40
_SAVE = re.compile(r"\bdc ?\d|saving throw")


class Attacks(NamedTuple):
    attacks: list[CustomAttack]
    """One for each way to use it."""
    rider: str
    """What else a hit does."""
    is_whole: bool


def attacks_in(name: str, text: str) -> Attacks | None:
    words = rule_text(text)
    if (bonus := _TO_HIT.search(words)) is None:
        return None
    opening, following = words[: bonus.start()], words[bonus.end() :]
    hit = re.search(r"\bhit ?: ?", following)
    if not hit and (following.startswith(" with") or len(opening) > _LONGEST_OPENING):
        return None  # A spellcaster's bonus, or a sentence about some other attack.
    sentence, _, later = following[hit.end() if hit else 0 :].partition(". ")
    if not hit and "damage" not in sentence:
        sentence, _, later = later.partition(". ")
    # Damage that a save decides is not the hit's.
    cut = save.start() if (save := _SAVE.search(sentence)) else len(sentence)
    damage = damage_of(sentence[:cut])
    base, *extras = damage.parts or [ExtraDamage("0")]
    reach: Reach = "ranged" if "ranged" in opening and "melee" not in opening else "melee"
    usual = CustomAttack(
        name,
        "magical" if "spell" in opening else reach,
        parse_integer(bonus[1] or bonus[2]),
        base.damage if damage.parts else "",
        base.damage_type,
        tuple(extras),
    )
    attacks, other = [usual], damage.alternative
    changed = replace(usual, damage=other.damage, damage_type=other.damage_type) if other else usual
    is_at_range = bool(re.match(r" ?(?:at range|(?:if|as|with|when)[^,.]*\branged)", damage.when))
    is_thrown = usual.type == "melee" and "ranged" in opening
    if is_thrown:
        thrown = changed if is_at_range else usual
        attacks.append(replace(thrown, name=f"{name} (ranged)", type="ranged"))
    if other and not (is_thrown and is_at_range):
        how = "two hands" if "two hands" in damage.when else "alternative"
        attacks.append(replace(changed, name=f"{name} ({how})"))
    if damage.sometimes and len(extras) < MAX_DAMAGE_PARTS:
        more = (*extras, damage.sometimes)
        attacks.append(replace(usual, name=f"{name} (with extra)", extra_damage=more))
    rider = f"{sentence[cut:]}. {later}".strip(" .")
    is_whole = bool(damage.parts) and not (
        rider or (hit and damage.rest) or len(opening) > _LONGEST_OPENING
    )
    return Attacks(attacks, rider, is_whole and not re.search(r"\bto hit\b.*\bto hit\b", words))
