"""The Markdown and BBCode that come along with copied text."""

import re

_MARKUP = re.compile(
    r"\[/?(?:[biu*]|list|quote|spoiler|code|center|color|size|font)(?:=[^\]]{0,80})?\]"
    r"|(?<!\\)\*\*|^(?:> ?)*(?:#{1,6} |[-=_~]{3,}$)|^(?:> ?)+",
    re.IGNORECASE,
)


def without_markup(line: str) -> str:
    return re.sub(r"\\([^\w\s\"])", r"\1", _MARKUP.sub("", line.strip()))


def is_our_export(text: str) -> bool:
    """Whatever looks like markup or loose notation in one is a user's own text."""
    return re.match(r"\s*Name: .*\nIn play:", text) is not None
