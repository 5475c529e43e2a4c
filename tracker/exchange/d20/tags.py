"""Unwrap the tags of 5etools, such as {@hit 5}, and Obsidian's links into the usual prose."""

import re

from tracker.model.stats import stat_key

_TAG = re.compile(r"\{@(\w+) ?([^{}]*)\}")
_LINK = re.compile(r"\[\[(?:[^\[\]|]*\|)?([^\[\]|]*)\]\]|\[([^\[\]]*)\]\([^()]*\)")
_DEEPEST = 4
_WORDS = {
    "h": "Hit: ",
    "hom": "Hit or Miss: ",
    "actSaveFail": "Failure:",
    "actSaveSuccess": "Success:",
    "actSaveSuccessOrFail": "Failure or Success:",
    "actTrigger": "Trigger:",
    "actResponse": "Response:",
}


def without_tags(text: str) -> str:
    for _ in range(_DEEPEST if "{@" in text else 0):
        text = _TAG.sub(lambda tag: _words(tag[1], tag[2]), text)
    return _LINK.sub(lambda link: link[1] or link[2] or "", text)


def _words(tag: str, content: str) -> str:
    text, *more = content.split("|")
    if tag in ("atk", "atkr"):
        reach = " or ".join(word for word in ("Melee", "Ranged") if word[0].lower() in text)
        kind = "Spell " if "s" in text else ("Weapon " if "w" in text else "")
        return f"{reach} {kind}Attack{' Roll' if tag == 'atkr' else ''}:"
    if tag == "hit":
        return text if text.startswith(("+", "-")) else f"+{text}"
    if tag == "dc":
        return f"DC {text}"
    if tag == "recharge":
        return f"(Recharge {text or 6})"
    if tag == "actSave":
        return f"{stat_key(text).title()} Saving Throw:"
    return _WORDS.get(tag, more[1] if len(more) > 1 and more[1] else text)
