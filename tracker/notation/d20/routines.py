"""Multiattack: It makes three attacks: one with its bite and two with its claws."""

import re
from collections.abc import Sequence

from tracker.dice.notation import DICE_IN_PROSE
from tracker.model.attack import CustomAttack
from tracker.notation.d20.damage import rule_text

_WORDS = ("one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")
_COUNTS = (
    {word: count for count, word in enumerate(_WORDS, 1)}
    | {str(count): count for count in range(1, 11)}
    | {"a": 1, "an": 1, "once": 1, "twice": 2, "thrice": 3}
)
_COUNT = re.compile(rf"\b({'|'.join(_COUNTS)})\b")
_OTHER_WAY = re.compile(
    rf",? or (?:it |the \w+ )?makes |,? or (?=(?:{'|'.join(_WORDS)}) (?:\w+ ){{1,2}}attacks)"
)
_CHOICE = re.compile(r"\b(?:or|can|if|only|either|instead|replaces?|casts?|each|uses?)\b")


def routines_in(
    text: str, attacks: Sequence[CustomAttack], abilities: Sequence[str] = ()
) -> tuple[list[tuple[str, ...]], bool]:
    """The steps of each way to do it, and whether those leave no choice out."""
    words = rule_text(text)
    sentences = [each for each in words.split(". ") if re.search(r"\b(?:makes?|attacks)\b", each)]
    if not sentences or re.search(rf"as many|{DICE_IN_PROSE}|number of|equal to", sentences[0]):
        return [], False
    ways = _OTHER_WAY.split(sentences[0])
    ways += [each for each in sentences[1:] if re.match(r"alternatively|or\b", each)]
    names = [*(each.name for each in attacks), *abilities]
    found = [
        _steps(way, attacks, names) for way in ways[:4] if " if it " not in way or way == ways[0]
    ]
    routines = list(dict.fromkeys(steps for steps, _ in found if steps))
    is_plain = ". " not in words and not _CHOICE.search(words)
    return routines, is_plain and all(is_sure for _, is_sure in found)


def _mentions(text: str, names: Sequence[str]) -> list[tuple[int, int, str]]:
    """Where each name stands, singular or plural. The longest wins where two overlap."""
    stems: dict[str, str] = {}
    for name in names:
        stems.setdefault(re.sub(r"e?s$|e$", "", rule_text(name.partition(" (")[0])), name)
    stems.pop("", None)
    stems.pop("attack", None)
    if not stems:
        return []
    pattern = "|".join(map(re.escape, sorted(stems, key=len, reverse=True)))
    found = re.finditer(rf"\b({pattern})(?:e?s|e)?\b", text)
    return [(each.start(), each.end(), stems[each[1]]) for each in found]


def _steps(
    way: str, attacks: Sequence[CustomAttack], names: Sequence[str]
) -> tuple[tuple[str, ...], bool]:
    # What it "can use" first is the GM's choice, and its own name may hold an attack's.
    way = re.sub(r"^.*?\b(?:makes?|attacks(?= \w+ce\b| with))\b", "", way, count=1)
    stated = re.match(rf" ?{_COUNT.pattern} (?:(melee|ranged) )?(?:weapon |spell )?attacks?\b", way)
    total = _COUNTS[stated[1]] if stated else 0
    way = way[stated.end() :] if stated else way
    mentions = _mentions(way, names)
    steps: list[str] = []
    end, is_sure = 0, True
    for start, stop, name in mentions:
        before, end = way[end:start], stop
        counts = _COUNT.findall(before)
        if steps and (
            re.search(r"\bor\b", before) or not (counts or re.search(r"\band\b", before))
        ):
            continue
        if re.search(r"\bcan (?:use|cast)", before):
            continue
        if repeated := re.match(r" (twice|thrice)\b", way[stop:]):
            counts, end = [repeated[1]], stop + repeated.end()
        count = _COUNTS[counts[0 if "only" in before else -1]] if counts else 0
        steps += [name] * (count or (1 if steps else total) or 1)
    if not total:
        return tuple(steps), len(_COUNT.findall(way)) <= len(mentions)
    if len(steps) < total:
        reach = stated and stated[2]
        fitting = [each.name for each in attacks if not reach or each.type == reach]
        others = [name for name in fitting if name not in steps]
        is_sure = len(fitting) == 1 and not steps
        steps += others[:1] * (total - len(steps))
    return tuple(steps), is_sure and len(steps) == total
