"""All that can be had back, as one list."""

from collections.abc import Iterator
from contextlib import suppress
from typing import Any, Literal

from msgspec import Struct
from msgspec.structs import replace

from tracker.errors import TrackerError
from tracker.rules.preparation import UNTITLED
from tracker.stamps import seconds
from tracker.storage import versions
from tracker.storage.fights.journal import Summary, key_of, read_summary
from tracker.storage.fights.store import FightStore
from tracker.storage.library import characters
from tracker.storage.library.campaigns import UNFILED
from tracker.storage.library.merging import Names
from tracker.storage.library.shelf import Shelf
from tracker.storage.library.store import Library
from tracker.storage.versions import Reason, Version

Kind = Literal["fight", "character", "creature", "campaign", "rules", "file"]


class Earlier(Struct, frozen=True):
    kind: Kind
    id: str
    name: str
    time: float
    reason: Reason
    is_gone: bool = False
    """Whether nothing has taken its place."""
    version: Version | None = None
    item: Any = None
    summary: Summary | None = None


def _shelves(library: Library) -> dict[Kind, Shelf[Any]]:
    return {"creature": library.creatures, "campaign": library.campaigns, "rules": library.rulesets}


def earlier_versions(library: Library, kind: Kind | None = None, id: str = "") -> list[Earlier]:
    """The newest first: of one thing, or of all."""
    kept, found = versions.versions_of(), list[Earlier]()
    if kind in (None, "fight"):
        found += _fights([e for e in kept if not id or e.key == key_of(id)], bool(id))
    if kind in (None, "character"):
        found += _characters(library)
    for own, shelf in _shelves(library).items():
        if kind in (None, own):
            found += _items(own, shelf, kept)
    if kind in (None, "file"):
        files = (each for each in kept if each.reason == "original")
        found += (
            Earlier("file", e.key, e.key + e.path.suffix, seconds(e.stamp), e.reason, version=e)
            for e in files
        )
    return sorted((each for each in found if id in ("", each.id)), key=lambda each: -each.time)


def _fights(kept: list[Version], with_every_one: bool) -> Iterator[Earlier]:
    present, prefix = set(FightStore().ids()), key_of("")
    for each in kept:
        id = each.key.removeprefix(prefix)
        if not each.key.startswith(prefix) or (id in present and each.reason == "latest"):
            continue
        is_wanted = with_every_one or id not in present or each.reason == "replaced"
        if is_wanted and (summary := read_summary(each.path)):
            name = summary.card.name if summary.card else summary.name or UNTITLED
            time = seconds(each.stamp)
            yield Earlier(
                "fight", id, name, time, each.reason, id not in present, each, None, summary
            )


def _characters(library: Library) -> Iterator[Earlier]:
    for each in library.characters.everyone():
        if each.deleted and each.has_joined:
            yield Earlier("character", each.id, each.name, seconds(each.saved), "deleted", True)


def _items(kind: Kind, shelf: Shelf[Any], kept: list[Version]) -> Iterator[Earlier]:
    """Each state once, and none that it has now."""
    own = [each for each in kept if each.key == shelf.key and each.reason != "latest"]
    held = shelf.items() if own else {}
    seen = {id: [shelf.essence(each)] for id, each in held.items()}
    for version in own:
        with suppress(TrackerError):
            for item in shelf.held_in(version):
                states = seen.setdefault(item.id, [])
                if shelf.essence(item) not in states and (item.id != UNFILED.id or item.parties):
                    states.append(shelf.essence(item))
                    time, is_gone = seconds(version.stamp), item.id not in held
                    yield Earlier(
                        kind, item.id, item.name, time, version.reason, is_gone, version, item
                    )


def bring_back(library: Library, earlier: Earlier) -> None:
    """Anything but a fight. What it replaces becomes an earlier version in its turn."""
    if earlier.kind == "character":
        characters.bring_back(library, earlier.id)
        return

    def plan(held: Any) -> dict[str, Any]:
        others = [each for id, each in held.items() if id != earlier.id]
        item = earlier.item.called(Names(each.name for each in others).take(earlier.name))
        if earlier.kind == "campaign":
            now = held.get(item.id, item)
            filed = {id for each in others if each.id != UNFILED.id for id in each.fights}
            fights = tuple(id for id in now.fights if id not in filed)
            item = replace(item, order=now.order, fights=fights, archived=now.archived)
        return {earlier.id: item}

    library.change(f"Bring back {earlier.name}", (_shelves(library)[earlier.kind], plan))
