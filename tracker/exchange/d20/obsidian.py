"""Obsidian's Fantasy Statblocks: YAML in a statblock fence, in front matter, or alone."""

import re
from typing import Any

from tracker.errors import TrackerError
from tracker.exchange.d20.block import add_block
from tracker.exchange.d20.keyed import block_of, fields_of
from tracker.exchange.result import Imported
from tracker.limits import MAX_NESTING, MAX_TEXT
from tracker.workers import reported

_FENCE = re.compile(
    r"(?ims)^([> \t]*+)(?:```|~~~) ?statblock[ \t]*\n(.*?)(?:^[> \t]*(?:```|~~~)|\Z)"
)
_FRONT_MATTER = re.compile(r"(?s)\s*---[ \t]*\n(.*?)\n---")
_NUMBERS = re.compile(r"(?im)^(?:ac|hp) ?:")
_YAML_SIGN = re.compile(
    r"""(?im)^(?:(?:ac|hp) ?: *["']|stats ?: *\[)|^ *-? +desc ?:|^statblock ?:"""
)


def read_obsidian(text: str, name: str, is_yaml_file: bool = False) -> Imported | None:
    """None if the text is no such note. `name` is for a stat block that has none."""
    blocks = [
        (found.start(), re.sub(f"(?m)^{re.escape(found[1])}", "", found[2]))
        for found in _FENCE.finditer(text)
    ]
    if not blocks:
        front = _FRONT_MATTER.match(text)
        bare = front[1] if front else text
        if not (_NUMBERS.search(bare) and (front or is_yaml_file or _YAML_SIGN.search(bare))):
            return None
        blocks = [(0, bare)]
    result, line, counted = Imported(), 1, 0
    for start, written in reported(blocks):
        line, counted = line + text.count("\n", counted, start), start
        try:
            fields = fields_of(_parsed(written))
            if not fields.keys() & {"hp", "ac", "stats"}:
                raise TrackerError(
                    "It has no HP, AC or stats; it may only name a creature kept elsewhere."
                )
            block = block_of(fields, f"```statblock\n{written.rstrip()}\n```", result, name)
        except TrackerError as error:
            result.refuse(f"Line {line}", error)
        else:
            add_block(result, block, f"Line {line}")
    return result


def _parsed(text: str) -> Any:
    """Only text, lists and maps are ever built, and nothing is expanded."""
    import yaml

    if len(text) > MAX_TEXT:
        raise TrackerError(f"A stat block can have at most {MAX_TEXT:,} characters.")
    text, depth = text.replace("\xa0", " ").expandtabs(2), 0
    try:
        for event in yaml.parse(text, yaml.BaseLoader):
            if isinstance(event, yaml.AliasEvent):
                raise TrackerError("It uses a YAML alias (*). Write the value out, or quote it.")
            depth += isinstance(event, yaml.CollectionStartEvent)
            depth -= isinstance(event, yaml.CollectionEndEvent)
            if depth > MAX_NESTING:
                raise TrackerError(f"It nests lists and objects more than {MAX_NESTING} deep.")
        return yaml.load(text, yaml.BaseLoader)
    except TrackerError:
        raise
    except (yaml.YAMLError, ValueError, OverflowError) as error:
        mark = getattr(error, "problem_mark", None)
        where = f" at its line {mark.line + 1}" if mark else ""
        raise TrackerError(
            f"Its YAML is broken{where}. Text that holds a colon needs quotes around it."
        ) from None
