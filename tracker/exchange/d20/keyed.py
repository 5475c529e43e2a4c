"""A stat block as keys and values, which is how JSON, YAML and XML all hold one."""

import json
import re
from collections.abc import Iterator
from typing import Any

from tracker.errors import TrackerError
from tracker.exchange.d20.actions import Entry, Section
from tracker.exchange.d20.block import SECTIONS, Block
from tracker.exchange.d20.paragraphs import entries_in
from tracker.exchange.d20.tags import without_tags
from tracker.exchange.result import Imported
from tracker.limits import MAX_NESTING
from tracker.model.stats import CHARACTERISTICS
from tracker.notation.quoting import tidy
from tracker.notation.spellings import spelt

Fields = dict[str, tuple[str, Any]]
"""By spelling: each key as it was written, and its value."""
_BOOKKEEPING = re.compile(
    r"id|version|path|lastupdatems|persistentcharacterid|slug|index|key|url|layout|statblock|player"
    r"|document.*|im(?:g|age).*|page(?:no)?|has[a-z]+|.+tags(?:legendary|spell)?|soundclip|updatedat"
    r"|srd|basicrules|othersources|reprintedas|.*inflict.*|savingthrowforced.*|v2convertedpath"
)
_LEADING = (
    "name",
    "value",
    "ac",
    "average",
    "prenote",
    "resist",
    "immune",
    "vulnerable",
    "headerentries",
)
_TEXTS = ("desc", "content", "text", "entries", "entry", "items", "description")
_UNLABELLED = (
    *_LEADING,
    *_TEXTS,
    "modifier",
    "notes",
    "note",
    "formula",
    "from",
    "special",
    "type",
)
_INTROS = ("legendarydesc", "legendarydescription", "legendaryheader", "legendaryactionscount")
_SIZES = {"T": "tiny", "S": "small", "M": "medium", "L": "large", "H": "huge", "G": "gargantuan"}


def fields_of(value: Any) -> Fields:
    items = value.items() if isinstance(value, dict) else ()
    return {spelt(key): (str(key), each) for key, each in items if each not in (None, "", [], {})}


def take(fields: Fields, key: str) -> Any:
    return fields.pop(key, ("", None))[1]


def json_source(value: Any) -> str:
    written(value)  # Refuses what nests too deep.
    return json.dumps(value, ensure_ascii=False, indent=1)


def written(value: Any, separator: str = ", ", depth: int = 0) -> str:
    """As the line of a printed stat block would say it."""
    if depth > MAX_NESTING:
        raise TrackerError(f"It nests lists and objects more than {MAX_NESTING} deep.")
    if isinstance(value, list):
        return separator.join(filter(None, (written(each, separator, depth + 1) for each in value)))
    if not isinstance(value, dict):
        return "" if value is None else without_tags(str(value)).strip()
    fields = fields_of(value)
    is_prose = bool(fields.keys() & set(_TEXTS))
    for key in ("url", "index", "cond", "style", *(["type"] if is_prose else [])):
        take(fields, key)
    words = []
    for key in sorted(fields, key=lambda key: key not in _LEADING):
        text = written(fields[key][1], separator, depth + 1) + (
            "." if is_prose and key == "name" else ""
        )
        words.append(text if key in _UNLABELLED else f"{fields[key][0]} {text}")
    is_group = bool(fields.keys() & {"resist", "immune", "vulnerable"})
    return f"; {' '.join(words)};" if is_group else " ".join(words)


def block_of(fields: Fields, source: str, result: Imported, name: str = "") -> Block:
    """`name` is for a stat block that has none."""
    block = Block(tidy(written(take(fields, "name"))) or name, source)
    if not block.name:
        raise TrackerError("It has no name.")
    if "copy" in fields or "extends" in fields:
        raise TrackerError("It only says how it differs from another creature. Paste its text.")
    for key, (label, value) in fields.items():
        if key in _INTROS or (key == "legendaryactions" and type(value) is int):
            block.entries.append(Entry("legendary", "", written(value, " ")))
        elif key in SECTIONS:
            block.entries += _entries(SECTIONS[key], value)
        elif _BOOKKEEPING.fullmatch(key):
            result.record(label, "dropped")
        else:
            block.lines += _lines(key, label, value)
    return block


def _lines(key: str, label: str, value: Any) -> Iterator[tuple[str, str]]:
    if key in ("stats", "abilities", "abilityscores") and isinstance(value, dict):
        yield from ((stat, written(score)) for stat, score in fields_of(value).values())
    elif key == "stats" and isinstance(value, list) and len(value) == len(CHARACTERISTICS):
        yield from zip(CHARACTERISTICS, map(written, value), strict=True)
    elif key.endswith("save") and key.removesuffix("save") in CHARACTERISTICS:
        yield "Saves", f"{key.removesuffix('save')} {written(value)}"
    elif key == "proficiencies" and isinstance(value, list):
        for each in map(fields_of, value):
            kind, _, name = written(take(each, "proficiency")).partition(": ")
            yield f"{kind}s", f"{name} {written(take(each, 'value'))}"
    elif key == "size":
        yield label, _SIZES.get(written(value).upper(), written(value))
    elif key in ("initiativebonus", "modifier"):
        yield "Initiative", written(value)
    else:
        yield label, re.sub(r"^; |;$|, (?=;)|(?<=;),", "", written(value))


def _entries(section: Section, value: Any) -> Iterator[Entry]:
    for each in value if isinstance(value, list) else [value]:
        if isinstance(each, list) and len(each) == 2:
            each = {"name": each[0], "desc": each[1]}
        if not isinstance(each, dict):
            yield from entries_in(list(map(tidy, written(each, "\n").split("\n"))), section)
            continue
        fields = fields_of(each)
        name = tidy(written(take(fields, "name")))
        if usage := _usage(take(fields, "usage") or take(fields, "recharge")):
            name += f" ({usage})" if "(" not in name else ""
        # The prose is trusted over any numbers that a tool has worked out from it.
        texts = [value for key, (_, value) in fields.items() if key in _TEXTS]
        text = written(texts or dict(fields.values()), "\n")
        if re.match(r"(?i)legendary actions\b", name):
            name, text = "", f"{''.join(re.findall('[1-9]', name)[:1])} {text}".strip()
        yield Entry(
            "action" if "to hit" in text[:60] and section == "trait" else section, name, text
        )


def _usage(value: Any) -> str:
    """A recharge or a number of uses that is kept apart from the action's name."""
    fields = fields_of(value)
    if least := take(fields, "minvalue"):
        return f"Recharge {written(least)}"
    if times := take(fields, "times"):
        return f"{written(times)}/Day"
    return re.sub(r"^D([1-6])$", r"Recharge \1", written(take(fields, "type") or value))
