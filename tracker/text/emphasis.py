"""The GM's *stars* and [b]tags[/b] in a note, where they come in pairs within a line."""

import re
from collections.abc import Iterable, Iterator

_PAIR = (
    r"\[(?P<tag>[biu])\](?P<tagged>.+?)\[/(?P=tag)\]"
    r"|(?<![\w*])(?P<stars>\*{1,3})(?=[^\s*])(?P<starred>.+?)(?<=[^\s*])(?P=stars)(?![\w*])"
)
_STARS = {"*": "i", "**": "b", "***": "bi"}


class Emphasis:
    """Styles go by BBCode's letters."""

    def __init__(self, names: Iterable[str] = ()) -> None:
        """`names` stay text, whatever marks they hold."""
        marked = sorted((n for n in names if "*" in n or "[" in n), key=len, reverse=True)
        self._pattern = re.compile("|".join([*map(re.escape, marked), _PAIR]), re.IGNORECASE)

    def outermost(self, text: str) -> Iterator[tuple[str, str]]:
        """Each piece with its styles. One that has any may hold further pairs."""
        done = 0
        for found in self._pattern.finditer(text):
            if inner := found["tagged"] or found["starred"]:
                yield text[done : found.start()], ""
                yield inner, found["tag"].lower() if found["tag"] else _STARS[found["stars"]]
                done = found.end()
        yield text[done:], ""

    def pieces(self, text: str, around: str = "") -> Iterator[tuple[str, str]]:
        """Each piece with all the styles that it is inside."""
        for piece, letters in self.outermost(text):
            if letters:
                yield from self.pieces(piece, around + letters)
            elif piece:
                yield piece, around
