"""Which names players must not see, and blanking them wherever the GM typed them."""

import re
from collections.abc import Iterable
from functools import lru_cache

from msgspec import Struct

from tracker.model.base import fold, unaccented
from tracker.model.encounter import Encounter
from tracker.model.events import Notice, is_notice
from tracker.model.log import LogEntry, events_of
from tracker.rules.naming import plurals, split_number

UNKNOWN = "???"
# Scripts that put spaces between words. In the others a name can touch its neighbours.
_LETTER = "[0-9a-zß-öø-ɏͰ-ӿ]"
_ARTICLES = ("the", "a", "an")


class Secrets(Struct, frozen=True):
    ids: frozenset[int] = frozenset()
    """Those who are hidden, or were when they left."""
    names: frozenset[str] = frozenset()
    known: frozenset[str] = frozenset()
    """Names in plain sight that contain a secret one, as Dire Wolf contains Wolf."""
    aliases: tuple[tuple[int, str, str], ...] = ()
    """Each disguised combatant's id, name and alias."""

    def told(self, text: str) -> str:
        for _, name, alias in self.aliases:
            text = Secrets(names=frozenset({name, split_number(name)[0]})).blanked(text, alias)
        return self.blanked(text)

    def blanked(self, text: str, instead: str = UNKNOWN) -> str:
        if not self.names or not text:
            return text
        letters = [_plain(each) for each in text]
        places = [place for place, plain in enumerate(letters) for _ in plain]
        for match in reversed(list(_pattern(self.names, self.known).finditer("".join(letters)))):
            if match["secret"]:
                end = places[match.end() - 1] + 1
                while end < len(letters) and not letters[end]:
                    end += 1  # An accent that follows its letter.
                text = text[: places[match.start()]] + instead + text[end:]
        return text


def changes_a_name(entry: LogEntry) -> bool:
    """Whether it holds a name that the encounter may no longer have."""
    return any(is_notice(each, "renamed", "removed") for each in entry.changes)


def secrets_of(encounter: Encounter, log: Iterable[LogEntry]) -> Secrets:
    """Of the log, only the name changes count."""
    notices = (each for each in events_of(log) if isinstance(each, Notice))
    changes = [(e, e.actor) for e in notices if e.kind in ("renamed", "removed") and e.actor]
    ids = {each.id for each in encounter.combatants if each.hidden}
    ids.update(actor.id for event, actor in changes if event.kind == "removed" and actor.hidden)
    names, seen = set[str](), set[str]()
    for event, actor in changes:
        name = event.subject if event.kind == "renamed" else actor.name
        (names if actor.hidden or actor.id in ids else seen).add(name)
    names.update(each.name for each in encounter.combatants if each.hidden)
    aliases = tuple(
        (c.id, c.name, c.alias) for c in encounter.combatants if c.alias and not c.hidden
    )
    if not names:
        return Secrets(aliases=aliases)
    present = {each.name for each in encounter.combatants if not each.hidden}
    secret = set(map(fold, names))
    seen = present | {name for name in seen if fold(name) not in secret}
    # With Assassin 1 and Assassin 2 both hidden, "Assassin" is as much a secret.
    kinds = {fold(split_number(name)[0]) for name in seen}
    names |= {kind for name in names if fold(kind := split_number(name)[0]) not in kinds}
    in_sight = set(map(fold, present))
    kept = frozenset(name for name in names if fold(name) and fold(name) not in in_sight)
    return Secrets(frozenset(ids), kept, _known(kept, frozenset(seen)), aliases)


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
    longer = [name for name in names if Secrets(names=known).blanked(name) not in (name, UNKNOWN)]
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
