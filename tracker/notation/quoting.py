"""Keep users' words apart from the notation around them.

A value that could be misread is written as a JSON string. Patterns run on a shadow of the text,
of the same length, in which such strings are blanked out and every dash is a minus.
"""

import json
import re
import unicodedata
from collections.abc import Iterable

from tracker.dice.notation import DICE_OR_NUMBER, PLAIN_SIGNS, parse_dice
from tracker.model.base import fold

QUOTED = r'"x*"'
"""Matches a quoted value in a shadow."""
NUMBER = r"[+-]? ?\d{1,30}"

_STRING = re.compile(r'(?<![^\s(,;:])"(?:[^"\\\n]|\\.)*+"(?![^\s),;:])')
_WORDS = re.compile(r'[^\W_][^"(),;:/|=\[\]]*(?<![+-])')
_BETWEEN_NAMES = "[,;\\n]|(?<![^ ])and (?=[^ ,;]+(?:[,;]|$))"
_BLANKS = ("", "-", "--", "/", "none", "n/a", "na", "#n/a", "null", "aucun", "aucune")
_INVISIBLE = dict.fromkeys(map(ord, "\u200b\u200e\u200f\u2060\ufeff\u00ad"))


def tidy(text: str) -> str:
    """One line, without the stray and invisible spaces that web pages bring."""
    return " ".join(unicodedata.normalize("NFC", text.translate(_INVISIBLE)).split())


def in_quotes(text: str) -> str:
    """A JSON string that tidying leaves as it is."""
    composed = unicodedata.is_normalized("NFC", text)
    written = json.dumps(text, ensure_ascii=not composed).replace("  ", r" \u0020")
    return "".join(each if each.isprintable() else json.dumps(each)[1:-1] for each in written)


def is_plain_line(text: str) -> bool:
    return text.isprintable() and tidy(text) == text and not text.startswith('"')


def quoted_line(text: str) -> str:
    """For a value that has the rest of its line to itself."""
    return text if is_plain_line(text) else in_quotes(text)


def quoted(text: str) -> str:
    """For a value among others."""
    is_plain = _WORDS.fullmatch(shadow(text)) and is_plain_line(text)
    # These are where a reader takes two fields to have been run together.
    return text if is_plain and not re.search(r"STR|\d Round", text) else in_quotes(text)


def quoted_prose(text: str) -> str:
    """For text of several lines, which keeps its line breaks and indents."""
    lines = text.split("\n")
    plain = all(line.isprintable() and line == line.rstrip() for line in lines)
    return text if plain and text == text.strip() and text[:1] != '"' else in_quotes(text)


def unquoted(text: str) -> str:
    text = text.strip()
    if _STRING.fullmatch(text):
        try:
            return str(json.loads(text))
        except ValueError:
            return text
    return text


def readable(text: str) -> str:
    """Notation without its quotes, for a page that is never read back."""
    return _STRING.sub(lambda found: unquoted(found[0]), text)


def shadow(text: str) -> str:
    if '"' in text:
        text = _STRING.sub(lambda found: f'"{"x" * (len(found[0]) - 2)}"', text)
    return text if text.isascii() else text.translate(PLAIN_SIGNS)


def parts_of(pattern: str, text: str) -> list[str] | None:
    """The groups of a pattern that matches all of `text`, in any letter case."""
    found = re.fullmatch(pattern, shadow(text), re.IGNORECASE)
    return None if found is None else [text[start:end] for start, end in _spans(found)]


def _spans(found: re.Match[str]) -> list[tuple[int, int]]:
    return [found.span(group) for group in range(1, found.re.groups + 1)]


def split(text: str, separator: str = "[,;\n]") -> list[str]:
    """Cut at a pattern, except inside quotes and round brackets."""
    pieces, start, depth = [], 0, 0
    for found in re.finditer(rf"[()]|{separator}", shadow(text)):
        if found[0] in "()":
            depth = max(0, depth + (1 if found[0] == "(" else -1))
        elif not depth or found[0] == "\n":
            pieces.append(text[start : found.start()])
            start, depth = found.end(), 0
    return [piece for piece in map(tidy, [*pieces, text[start:]]) if piece]


def cut_before(text: str, pattern: re.Pattern[str]) -> list[str]:
    """Separate what was run together: each match starts a new piece."""
    starts = [0, *(found.start() for found in pattern.finditer(shadow(text)))]
    pieces = (text[a:b].strip() for a, b in zip(starts, [*starts[1:], len(text)], strict=True))
    return [piece for piece in pieces if piece]


def write_names(names: Iterable[str]) -> str:
    return ", ".join(in_quotes(n) if read_names(n) != (n,) else quoted(n) for n in names)


def read_names(text: str) -> tuple[str, ...]:
    names = (each.rstrip(". ") for each in split(text, _BETWEEN_NAMES))
    found: dict[str, str] = {}
    for name in (unquoted(each) for each in names if not is_blank(each)):
        found.setdefault(fold(name), name)
    return tuple(found.values())


def is_blank(text: str) -> bool:
    """Whether this is one of the ways in which people write "nothing here"."""
    return text.translate(PLAIN_SIGNS).casefold() in _BLANKS


def write_dice(dice: str) -> str:
    is_plain = re.fullmatch(DICE_OR_NUMBER, dice) and str(parse_dice(dice)) == dice
    return dice if is_plain else in_quotes(dice)


def read_dice(text: str) -> str:
    return unquoted(text) if text.startswith('"') else str(parse_dice(text))
