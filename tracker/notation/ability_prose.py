"""What a Worlds Awakening ability does, where only its sentences say so."""

import re

from tracker.dice.notation import DICE, DICE_IN_PROSE
from tracker.model.effect import Effect
from tracker.model.modifiers import Modifier, Target
from tracker.model.stats import CHARACTERISTICS
from tracker.notation.prose import plain

_TARGETS: dict[str, tuple[Target, ...]] = {
    r"physical and magic(?:al)? defen[cs]es?|defen[cs]es": ("physical_defence", "magical_defence"),
    r"physical defen[cs]e|d[eé]f phy|défense physique": ("physical_defence",),
    r"magic(?:al)? defen[cs]e|d[eé]f mag|défense magique": ("magical_defence",),
    r"attack (?:tests?|rolls?)|attacks": ("attack",),
    r"damage(?: rolls?)?": ("damage",),
    **{rf"{stat}(?! (?:tests?|checks?|sav))": (stat,) for stat in CHARACTERISTICS},
}
_BONUS = r"([+-]\d{1,3}) (?:bonus |penalty )?(?:to|on|in|à|en) (?:(?:all|its|their|his|her|sa) )*"
_CONDITIONAL = re.compile(
    r"\b(?:if|when(?:ever)?|while|against|unless|until|during|all(?:y|ies)|enem(?:y|ies)|targets?"
    r"|for each|as long|within|si|quand|lorsqu\w*|contre)\b"
)
_TURNS = re.compile(r"\bfor (\d{1,2}|one|a) (?:turn|round)s?\b")
_NO_ACTIONS = re.compile(
    r"\btargets? (?:cannot|can ?not|can['’]t|(?:is|are) unable to) "
    r"(?:act\b|(?:take|perform) (?:any )?actions?)"
)


def bonuses_in(text: str) -> tuple[Modifier, ...]:
    """Those that always hold. One that depends on something is left to the GM."""
    sentences = (each for each in plain(text).split(". ") if not _CONDITIONAL.search(each))
    return tuple(
        Modifier(target, int(found[1]))
        for sentence in sentences
        for words, targets in _TARGETS.items()
        if (found := re.search(rf"{_BONUS}(?:{words})\b", sentence))
        for target in targets
    )


def raised_by(text: str, modifiers: tuple[Modifier, ...]) -> tuple[Modifier, ...]:
    """From a level's line, such as "the bonus becomes +3" or "increases by 1"."""
    if stated := bonuses_in(text):
        return stated
    numbers = re.findall(rf"(by )?([+-]?(?:{DICE_IN_PROSE}|\d{{1,3}}))", plain(text))
    if not numbers or "d" in numbers[-1][1] or len({each.by for each in modifiers}) != 1:
        return ()
    if not re.search(r"bonus|^[+-]\d+\.?$|increase|becomes", plain(text)):
        return ()
    is_added, by = numbers[-1]
    return tuple(Modifier(each.to, int(by) + (each.by if is_added else 0)) for each in modifiers)


def effect_in(name: str, text: str) -> Effect | None:
    words = plain(text)
    if not (_NO_ACTIONS.search(words) and (turns := _TURNS.search(words))):
        return None
    stopped, count = (Modifier("no_actions"),), int(turns[1]) if turns[1].isdigit() else 1
    if count > 1:
        return Effect(name, "", stopped, "rounds", count)
    return Effect(name, "", stopped, "next_turn_end")


def adds_to_attack(text: str) -> bool:
    return bool(re.search(rf"\badds? \+?{DICE}[^.]{{0,40}}\battack", plain(text)))
