"""Finding secret names wherever the GM typed them, and putting other words in their place."""

import re
from collections.abc import Callable, Iterable, Mapping
from functools import lru_cache

from msgspec import Struct

from tracker.model.base import unaccented
from tracker.rules.naming import plurals

UNKNOWN = "???"
# Scripts that put spaces between words. In the others a name can touch its neighbours.
_LETTER = "[0-9a-zß-öø-ɏͰ-ӿ]"
_ARTICLES = ("the", "a", "an")


class Mask(Struct, frozen=True):
    names: frozenset[str] = frozenset()
    known: frozenset[str] = frozenset()
    """Names in plain sight that contain a secret one, as Dire Wolf contains Wolf."""
    aliases: tuple[tuple[str, str], ...] = ()
    """Those of `names` that are disguised, each with what players know it as."""

    def told(self, text: str) -> str:
        return self._replaced(text, self._alias_of)

    def blanked(self, text: str) -> str:
        return self._replaced(text, lambda _: UNKNOWN)

    def _alias_of(self, found: str) -> str:
        aliases = (alias for name, alias in self.aliases if _whole(name).fullmatch(found))
        return self.blanked(next(aliases, UNKNOWN))

    def _replaced(self, text: str, instead: Callable[[str], str]) -> str:
        if not self.names or not text:
            return text
        letters = [_plain(each) for each in text]
        places = [place for place, plain in enumerate(letters) for _ in plain]
        for match in reversed(list(_pattern(self.names, self.known).finditer("".join(letters)))):
            if match["secret"]:
                end = places[match.end() - 1] + 1
                while end < len(letters) and not letters[end]:
                    end += 1  # An accent that follows its letter.
                text = text[: places[match.start()]] + instead(match["secret"]) + text[end:]
        return text


def mask_of(instead: Mapping[str, str], seen: frozenset[str]) -> Mask:
    """`instead` has the words for each secret name, and `seen` the names that players know."""
    names = frozenset(filter(None, instead))
    aliases = tuple((name, word) for name, word in instead.items() if word != UNKNOWN)
    return Mask(names, _known(names, seen), aliases)


@lru_cache(maxsize=1024)
def _whole(name: str) -> re.Pattern[str]:
    return re.compile(_any_of([name]))


@lru_cache(maxsize=4096)
def _plain(letter: str) -> str:
    return "'" if letter in "'’‘ʼ`" else unaccented(letter)


@lru_cache(maxsize=4)
def _known(names: frozenset[str], seen: frozenset[str]) -> frozenset[str]:
    """A name that points at a secret one, such as Vorlag's hound, is not left whole."""
    if not names:
        return frozenset()
    secret = _any_of(names)
    contains = re.compile(secret)
    points_at = re.compile(rf"(?:{secret})'|\bof\s+(?:the\s+)?(?:{secret})")
    plain = {name: "".join(map(_plain, name)) for name in seen}
    return frozenset(
        n for n in seen if contains.search(plain[n]) and not points_at.search(plain[n])
    )


@lru_cache(maxsize=32)
def _pattern(names: frozenset[str], known: frozenset[str]) -> re.Pattern[str]:
    """A known name is passed over, unless a longer secret one starts at the same place."""
    longer = [name for name in names if Mask(known).blanked(name) not in (name, UNKNOWN)]
    return re.compile(
        f"(?:(?!{_any_of(longer)}){_any_of(known, False)})|(?P<secret>{_any_of(names)})"
    )


def _any_of(names: Iterable[str], loosely: bool = True) -> str:
    """Whole names as people type them, the longest first: Rat is in "rats" but not "pirate"."""
    choices = []
    for name in sorted(names, key=lambda name: (-len(name), name)):
        words = re.findall(r"[^\s-]+", "".join(map(_plain, name))) or [name]
        spelt = [
            "|".join(map(re.escape, (*plurals(word), word))).replace("'", "'?") for word in words
        ]
        pieces = [rf"(?:{each})[\s-]+" for each in spelt[:-1]]
        if loosely and pieces and words[0] in _ARTICLES:
            pieces[0] = f"(?:{pieces[0]})?"
        choices.append(f"{''.join(pieces)}(?:{spelt[-1]})")
    edge = f"(?:(?<!{_LETTER})|(?!{_LETTER}))"
    return f"{edge}(?:{'|'.join(choices) or '(?!)'}){edge}"
