"""Which names players must not see, and blanking them wherever the GM typed them."""

import re
from collections.abc import Iterable
from functools import lru_cache

from msgspec import Struct

from tracker.model.base import fold
from tracker.model.encounter import Encounter
from tracker.model.events import Event, Notice
from tracker.rules.naming import split_number

UNKNOWN = "???"
# Scripts that put spaces between words. In the others a name can touch its neighbours.
_LETTER = "[0-9A-Za-zÀ-ÖØ-öø-ɏͰ-ӿ]"


class Secrets(Struct, frozen=True):
    ids: frozenset[int] = frozenset()
    """Those who are hidden, or were when they left."""
    names: frozenset[str] = frozenset()
    known: frozenset[str] = frozenset()
    """Names in plain sight that contain a secret one, as Dire Wolf contains Wolf."""

    def blanked(self, text: str) -> str:
        if not self.names or not text:
            return text
        pattern, known = _pattern(self.names, self.known)
        return pattern.sub(lambda match: UNKNOWN if fold(match[0]) not in known else match[0], text)


def is_name_change(event: Event) -> bool:
    """Whether an entry holds a name that the encounter may no longer have."""
    return isinstance(event, Notice) and event.kind in ("renamed", "removed")


def secrets_of(encounter: Encounter, log: Iterable[Event]) -> Secrets:
    """Of the log, only the name changes count."""
    changes = [(e, e.actor) for e in log if isinstance(e, Notice) and is_name_change(e) and e.actor]
    ids = {each.id for each in encounter.combatants if each.hidden}
    ids.update(actor.id for event, actor in changes if event.kind == "removed" and actor.hidden)
    names, seen = set[str](), set[str]()
    for event, actor in changes:
        name = event.subject if event.kind == "renamed" else actor.name
        (names if actor.hidden or actor.id in ids else seen).add(name)
    names.update(each.name for each in encounter.combatants if each.hidden)
    if not names:
        return Secrets()
    present = {each.name for each in encounter.combatants if not each.hidden}
    secret = set(map(fold, names))
    seen = present | {name for name in seen if fold(name) not in secret}
    # With Assassin 1 and Assassin 2 both hidden, "Assassin" is as much a secret.
    kinds = {fold(split_number(name)[0]) for name in seen}
    names |= {kind for name in names if fold(kind := split_number(name)[0]) not in kinds}
    in_sight = set(map(fold, present))
    kept = frozenset(name for name in names if fold(name) and fold(name) not in in_sight)
    return Secrets(frozenset(ids), kept, _known(kept, frozenset(seen)))


@lru_cache(maxsize=4)
def _known(names: frozenset[str], seen: frozenset[str]) -> frozenset[str]:
    """A name that points at a secret one, such as Vorlag's hound, is not left whole."""
    if not names:
        return frozenset()
    secret = _any_of(names)
    contains = re.compile(secret, re.IGNORECASE)
    points_at = re.compile(rf"(?:{secret})['’]|\bof\s+(?:the\s+)?(?:{secret})", re.IGNORECASE)
    return frozenset(name for name in seen if contains.search(name) and not points_at.search(name))


@lru_cache(maxsize=4)
def _pattern(names: frozenset[str], known: frozenset[str]) -> tuple[re.Pattern[str], set[str]]:
    return re.compile(_any_of(names | known), re.IGNORECASE), set(map(fold, known))


def _any_of(names: Iterable[str]) -> str:
    """Whole names and their plurals, the longest first: Rat is in "rats" but not in "pirate"."""
    edge = f"(?:(?<!{_LETTER})|(?!{_LETTER}))"
    longest_first = sorted(names, key=lambda name: (-len(name), name))
    choices = "|".join(r"\s+".join(map(re.escape, name.split())) for name in longest_first)
    return f"{edge}(?:{choices})(?:e?s)?{edge}"
