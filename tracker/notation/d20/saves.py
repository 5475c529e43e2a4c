"""Saves: DC 12 Dexterity saving throw, taking 21 (6d6) fire damage, or half on a success."""

import re

from msgspec.structs import replace

from tracker.dice.notation import DICE_IN_PROSE
from tracker.model.ability import Ability
from tracker.model.attack import ExtraDamage
from tracker.model.base import fold
from tracker.model.effect import Effect, Save
from tracker.model.ruleset import PRESETS
from tracker.model.stats import CHARACTERISTICS, stat_key
from tracker.notation.d20.damage import damage_of, rule_text
from tracker.rules.conditions import GRAPPLED

CONDITIONS = {fold(each.name): each for each in PRESETS["d20"].conditions}
_USUAL_AREA = 3
_STAT = "|".join((*CHARACTERISTICS, *(stat[:3] for stat in CHARACTERISTICS)))
_SAVE = re.compile(
    rf"\bdc ?(\d{{1,3}}) ({_STAT}) sav(?:ing throw|e)"
    rf"|\b({_STAT}) sav(?:ing throw|e) ?[:(] ?dc ?(\d{{1,3}})"
)
_ITS_OWN = re.compile(r" at the end of that turn| plus | ?\+")
"""A save that the creature makes itself, or whose DC is not fixed."""
_AREA = re.compile(r"\b(?:each|every|all) (?:\S+ ){0,2}(?:creature|enem|target|humanoid)|everyone")
_FAILURE = re.compile(r"\bfailure ?:|\bon a fail|\bfails\b|\bfailed save")
_CONDITION = re.compile(
    rf"\b(?:be|becomes?|is|are|has the|have the|falls?)(?: magically| knocked)? "
    rf"({'|'.join(CONDITIONS)})\b|\bknocked (prone)"
)
_HALF = re.compile(r"half (?:as much|damage|the damage|that damage|on a succ)|\bor half\b|for half")


def save_in(name: str, text: str) -> tuple[Ability, bool] | None:
    """The ability, and whether its save and damage are all that the text does."""
    words = rule_text(text)
    if (found := _SAVE.search(words)) is None:
        return None
    following = words[found.end() :]
    if _ITS_OWN.match(following):
        return None
    first, *later = following.split(". ")
    failures = [each for each in later if _FAILURE.search(each)]
    outcomes = [first, *failures[:1]]
    if "failure:" in following:
        outcomes = failures[:1] or [first]
    leading = words[: found.start()].rpartition(". ")[2]
    # Damage at the start of each later turn is not what the save decides now.
    now = [re.split(r"\b(?:if|until|while) (?!it fails)", each)[0] or each for each in outcomes]
    sources = (*now, leading if _HALF.search(following) else "")
    damages = (damage_of(each) for each in sources if "at the start of" not in each)
    damage = next((each for each in damages if each.parts), None)
    base, *extras = damage.parts if damage else [ExtraDamage("0")]
    save = Save(
        stat_key(found[2] or found[3]),
        int(found[1] or found[4]),
        "half" if _HALF.search(following) else "none",
    )
    effect = _condition(". ".join(outcomes), following, save)
    escape = re.search(r"\bescape dc ?(\d{1,3})", following)
    ability = Ability(
        name,
        text,
        damage=base.damage if damage else "",
        damage_type=base.damage_type,
        extra_damage=tuple(extras),
        effect=effect,
        save=save,
        area=(_USUAL_AREA if _AREA.search(words[: found.end() + 40]) else 0),
        escape_dc=int(escape[1]) if escape and effect and effect.name == GRAPPLED else None,
    )
    unread = [
        each for each in later if each not in outcomes and len(each) > len("success: half damage.")
    ]
    rest = damage.rest if damage else ""
    has_more = re.search(rf"{DICE_IN_PROSE}|\band\b(?! takes?\b)|\bif\b", rest) or (
        damage and damage.alternative
    )
    return ability, bool(damage) and not (unread or has_more)


def _condition(failure: str, following: str, save: Save) -> Effect | None:
    found = _CONDITION.search(failure)
    if found is None or re.search(r"\bif\b|\bby 5\b|\bwhile\b", failure[: found.start()]):
        return None
    effect, lasting = CONDITIONS[found[1] or found[2]], failure[found.end() :]
    if re.search(r"repeats? the sav\w+(?: throw)? at the end of each", following):
        effect = replace(effect, ends_on_save=replace(save, on_success="none"))
    if re.search(r"\bfor 1 minute", lasting):
        return replace(effect, duration="rounds", rounds=10)
    if turn := re.search(r"until the (start|end) of (.{1,40}?) next turn", lasting):
        return replace(
            effect,
            duration="turn_start" if turn[1] == "start" else "next_turn_end",
            turn_of="bearer" if re.match("its|their|the target", turn[2]) else "user",
        )
    return effect
