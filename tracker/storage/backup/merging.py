"""Adding what a backup holds to what is here. Nothing that differs is dropped."""

from collections.abc import Callable, Iterable, Mapping
from functools import partial
from typing import Literal, TypeVar

from msgspec import Struct
from msgspec.structs import replace

from tracker.model.base import fold
from tracker.model.character import Character
from tracker.model.library import Campaign, Entry, NamedRules, Party
from tracker.rules.character_history import merged, with_entries
from tracker.storage.ids import derived_id
from tracker.storage.library.campaigns import UNFILED
from tracker.storage.library.characters import undeleted
from tracker.storage.library.merging import Names

Fate = Literal["new", "beside", "added_to", "newer", "older", "here"]
Held = TypeVar("Held")
T = TypeVar("T", Entry, NamedRules, Party)


class Arrival(Struct, frozen=True):
    """One line of the preview."""

    name: str
    fate: Fate
    called: str = ""
    """Its name here, if it is kept beside one that differs."""


def _place(id: str, held: Mapping[str, Held], is_it: Callable[[Held], bool]) -> str:
    """The id under which it is held already, or else a free one."""
    while id in held and not is_it(held[id]):
        id = derived_id(id)
    return id


def _added(name: str, called: str, is_rival: bool) -> Arrival:
    return Arrival(name, "beside", called) if is_rival or called != name else Arrival(name, "new")


def _is_same_item(item: T, other: T) -> bool:
    return replace(other.called(item.name), id=item.id) == item


def merged_items(held: Mapping[str, T], items: Iterable[T]) -> tuple[dict[str, T], list[Arrival]]:
    """What to add to a shelf. One that has only been renamed here counts as here."""
    known: dict[str, T] = dict(held)
    by_name: dict[str, T] = {fold(each.name): each for each in held.values()}
    names, arrivals = Names(by_name), []
    for item in items:
        is_it = partial(_is_same_item, item)
        id, namesake = _place(item.id, known, is_it), by_name.get(fold(item.name))
        if id in known or (namesake and is_it(namesake)):
            arrivals.append(Arrival(item.name, "here"))
        else:
            known[id] = replace(item.called(names.take(item.name)), id=id)
            arrivals.append(_added(item.name, known[id].name, id != item.id))
    return {id: each for id, each in known.items() if id not in held}, arrivals


def merged_campaigns(
    held: Mapping[str, Campaign], campaigns: Iterable[Campaign]
) -> tuple[dict[str, Campaign], list[Arrival]]:
    """One that is here gains the fights and parties that it lacks."""
    filed = {id for each in held.values() for id in each.fights}
    names, patch, arrivals = Names(each.name for each in held.values()), {}, []
    for each in campaigns:
        fights = tuple(id for id in each.fights if id not in filed)
        archived = tuple(id for id in each.archived if id in fights)
        if mine := held.get(each.id):
            parties = merged_items({p.id: p for p in mine.parties}, each.parties)[0]
            patch[each.id] = new = replace(
                mine,
                party=mine.party or each.party,
                fights=mine.fights + fights,
                archived=mine.archived + archived,
                parties=(*mine.parties, *parties.values()),
            )
            arrival = Arrival(each.name, "here" if new == mine else "added_to")
        else:
            new = replace(each, fights=fights, archived=archived)
            patch[each.id] = new = new.called(names.take(each.name))
            arrival = _added(each.name, new.name, False)
        arrivals += [arrival] if each.id != UNFILED.id else []
    return patch, arrivals


def merged_character(mine: Character | None, theirs: Character) -> Character:
    """Restoring brings back one that was deleted here, and deletes nobody."""
    if mine is None:
        return theirs
    both = merged(mine, theirs)
    return with_entries(both, undeleted(both)) if not (mine.deleted and theirs.deleted) else both
