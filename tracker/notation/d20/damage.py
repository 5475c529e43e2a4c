"""Damage in one sentence: 7 (1d8 + 3) piercing damage plus 7 (2d6) fire damage."""

import re
from typing import NamedTuple

from tracker.dice.notation import DICE_OR_NUMBER
from tracker.limits import MAX_DAMAGE_PARTS
from tracker.model.attack import ExtraDamage
from tracker.notation.prose import plain, usual_dice

_AMOUNT = re.compile(
    rf"(?<![\w+-])(?:\d{{1,6}} ?\(({DICE_OR_NUMBER})\)"
    rf"|\(?({DICE_OR_NUMBER})\)?(?: \(\d{{1,6}}\))?) ?"
    r"(?:points? of )?(?:(?:non)?magical )?(?:([a-z]+)((?:,? (?:or )?[a-z]+){0,4}?) )??damage"
)
_CONDITION = re.compile(r"\b(?:if|when|while|against|unless|at the (?:start|end))\b")


class Damage(NamedTuple):
    parts: tuple[ExtraDamage, ...]
    """Those that are always dealt, the base first."""
    alternative: ExtraDamage | None
    """In place of the base."""
    when: str
    """The words after the alternative."""
    sometimes: ExtraDamage | None
    """Added only if something holds."""
    rest: str
    """What was not read."""


def rule_text(text: str) -> str:
    """In lower case, without the breaks inside dice or the full stops of abbreviations."""
    words = re.sub(r"\b(ft|lb)\.(?! hit:)", r"\1", plain(text))
    return re.sub(r"\([\dd +-]{3,40}\)", lambda dice: dice[0].replace(" ", ""), words)


def damage_of(sentence: str) -> Damage:
    amounts = [each for each in _AMOUNT.finditer(sentence) if usual_dice(each[1] or each[2])]
    parts: list[ExtraDamage] = []
    alternative, sometimes, when, rest, end = None, None, "", "", 0
    for index, found in enumerate(amounts[: MAX_DAMAGE_PARTS + 1]):
        until = amounts[index + 1].start() if index + 1 < len(amounts) else len(sentence)
        before, after = sentence[end : found.start()], sentence[found.end() : until]
        part = ExtraDamage(usual_dice(found[1] or found[2]), found[3] or "")
        is_added = re.search(r"\b(?:plus|and)(?: an (?:extra|additional))? $", before)
        if not parts and re.search(r"\bat the (?:start|end) of", before + after.split(",")[0]):
            break
        if not parts:
            parts.append(part)
        elif re.search(r"\bor $", before) and alternative is None and len(parts) == 1:
            alternative, when = part, after
        elif is_added and not _CONDITION.search(re.split(", and |, or ", after)[0]):
            parts.append(part)
            before = before[: is_added.start()]
        else:
            sometimes = part if is_added and re.match(" if ", after) else None
            break
        rest, end = rest + before + (found[4] or ""), found.end()
    return Damage(tuple(parts), alternative, when, sometimes, (rest + sentence[end:]).strip(" ,."))
