"""Turn bytes into plain JSON values, within the limits, or say which line is wrong."""

import json
import re
from typing import Any

import msgspec

from tracker.errors import TrackerError
from tracker.limits import (
    MAX_FIELDS,
    MAX_FILE_BYTES,
    MAX_IGNORED,
    MAX_NESTING,
    MAX_OBJECTS,
    MAX_VALUES,
)
from tracker.storage.reading import TOO_LARGE, decode_text

TOO_DEEP = f"The file nests lists and objects more than {MAX_NESTING} deep."
_ADVICE = {
    "trailing comma": "there is a comma too many before the closing bracket",
    "expected ','": "a comma or a closing bracket is missing here or on the line before",
    "expected ':'": "a colon is missing",
    "object keys": "a field's name must be in straight double quotes",
    "trailing characters": "there is more text after the last closing bracket",
    "escape": "a backslash in text must be written twice",
}
_TEXT_OR_STRAY = rb'("(?:[^"\\]++|\\.)*+"?)|(?<=[:,\[\s\xa0])\+(?=[0-9])|\xc2\xa0'


class Repeated:
    """Stands for a key that its object already has, so that neither value is lost."""

    def __init__(self, key: str) -> None:
        self.key = key

    def __str__(self) -> str:
        return self.key


def check_size(data: bytes) -> None:
    """Counting brackets and commas bounds the memory that parsing needs, before it starts."""
    if len(data) > MAX_FILE_BYTES:
        raise TrackerError(f"The file {TOO_LARGE}.")
    if data.count(b"{") > MAX_OBJECTS:
        raise TrackerError(f"The file holds more than the limit of {MAX_OBJECTS:,} objects.")
    if data.count(b",") + data.count(b"[") > MAX_VALUES:
        raise TrackerError(f"The file holds more than the limit of {MAX_VALUES:,} values.")


def check_width(fields: dict[Any, Any]) -> None:
    if len(fields) > MAX_FIELDS:
        raise TrackerError(f"An object has more than the limit of {MAX_FIELDS:,} fields.")


def parse_json(data: bytes) -> tuple[Any, bytes | None]:
    """The value; and, if an object gives a key twice, what to give `parse_keeping_repeats`."""
    check_size(data)
    data = decode_text(data).encode()
    if not data.strip(b" \t\r\n\0"):
        raise TrackerError("The file is empty.")
    try:
        data, value = _parse(data)
        # msgspec keeps the last of two equal keys. Each that it dropped took a colon with it.
        colons = data.count(b":") + data.count(b"\\u003a") + data.count(b"\\u003A")
        dropped = colons - msgspec.json.encode(value).count(b":")
        if dropped > MAX_IGNORED:
            raise TrackerError(f"The file repeats more than the limit of {MAX_IGNORED:,} fields.")
        return value, data if dropped else None
    except RecursionError:
        raise TrackerError(TOO_DEEP) from None


def parse_keeping_repeats(data: bytes) -> Any:

    try:
        return json.loads(data, object_pairs_hook=_keeping_repeats)
    except RecursionError:
        raise TrackerError(TOO_DEEP) from None


def _parse(data: bytes) -> tuple[bytes, Any]:
    try:
        return data, msgspec.json.decode(data)
    except msgspec.ValidationError:
        raise TrackerError("The file holds a number that is far too large.") from None
    except msgspec.DecodeError as error:
        problem = str(error)
    found = re.search(r"\(byte (\d+)\)", problem)
    if found is None:
        last = data.rstrip().count(b"\n") + 1
        raise TrackerError(f"The file is cut off at line {last}, or a closing bracket is missing.")
    at = int(found[1])
    if data.startswith((b"+", b"\xc2\xa0"), at) and (plain := _without_strays(data)) != data:
        return _parse(plain)
    advice = next((text for sign, text in _ADVICE.items() if sign in problem), None)
    if data.startswith((b"//", b"/*", b"#"), at):
        advice = "JSON has no comments. Put it in a “notes” field"
    line = data.count(b"\n", 0, at) + 1
    start = max(data.rfind(b"\n", 0, at) + 1, at - 30)
    near = " ".join(data[start : at + 20].decode(errors="ignore").split("\n")[0].split())
    shown = "".join(filter(str.isprintable, near))
    raise TrackerError(f"Line {line}, near “{shown}”: {advice or 'this is not valid JSON'}.")


def _without_strays(data: bytes) -> bytes:
    """JSON has no +2, which is how people write a bonus, nor a web page's no-break spaces."""
    plain = bytearray(data)
    for match in re.finditer(_TEXT_OR_STRAY, data):
        if match[1] is None:
            plain[match.start() : match.end()] = b" " * len(match[0])
    return bytes(plain)


def _keeping_repeats(pairs: list[tuple[str, Any]]) -> dict[Any, Any]:
    fields: dict[Any, Any] = {}
    for key, value in pairs:
        fields[Repeated(key) if key in fields else key] = value
    return fields
