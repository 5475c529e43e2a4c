"""Adding what a backup holds to what is here. Nothing that is here is changed."""

from collections.abc import Callable, Iterable, Mapping
from functools import partial
from typing import Literal, TypeVar

from msgspec import Struct
from msgspec.structs import replace

from tracker.limits import MAX_ITEMS
from tracker.model.base import fold
from tracker.model.encounter import Combatant
from tracker.model.library import Campaign
from tracker.model.log import Fight
from tracker.model.ruleset import Ruleset
from tracker.rules.preparation import UNTITLED
from tracker.storage.ids import derived_id
from tracker.storage.library.campaigns import UNFILED
from tracker.storage.library.merging import Names
from tracker.storage.library.shelf import T
from tracker.storage.recovery.journal import Snapshot

Fate = Literal["new", "beside", "here", "no_room"]
Held = TypeVar("Held")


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


def member_ids(here: Mapping[str, Combatant], members: Iterable[Combatant]) -> dict[str, str]:
    """A character who differs from the one here becomes another, so that neither overwrites."""

    def own(each: Combatant) -> str:
        return _place(each.member, here, lambda other: replace(other, member=each.member) == each)

    return {each.member: own(each) for each in members}


def new_ids(
    ids: Iterable[str], arrivals: Iterable[Arrival], added: Iterable[str]
) -> dict[str, str]:
    """By its id in the backup, the id here of each thing that a merge adds."""
    arriving = (id for id, each in zip(ids, arrivals, strict=True) if each.fate != "here")
    return dict(zip(arriving, added, strict=True))


def merged_campaigns(
    held: Mapping[str, Campaign], campaigns: Iterable[Campaign], ids: Mapping[str, str]
) -> tuple[dict[str, Campaign], list[Arrival]]:
    """One that is here gains the fights that arrive. `ids` is from `new_ids`."""
    filed = {id for each in held.values() for id in each.fights}
    names, patch, arrivals = Names(each.name for each in held.values()), {}, []
    for each in campaigns:
        mine = held.get(each.id)
        fights = tuple(ids.get(id, id) for id in each.fights if ids.get(id, id) not in filed)
        archived = tuple(ids.get(id, id) for id in each.archived if ids.get(id, id) in fights)
        if mine:
            new = replace(mine, fights=mine.fights + fights, archived=mine.archived + archived)
        else:
            new = replace(each, fights=fights, archived=archived)
            new = replace(new.called(names.take(each.name)), party=ids.get(each.party, each.party))
        patch[each.id] = new
        if each.id != UNFILED.id:
            arrivals.append(
                Arrival(each.name, "here") if mine else _added(each.name, new.name, False)
            )
    return patch, arrivals


def _called(snapshot: Snapshot, name: str) -> Snapshot:
    fight = snapshot.fight
    return replace(snapshot, fight=replace(fight, encounter=replace(fight.encounter, name=name)))


def _is_same_fight(fight: Fight, other: Snapshot | None) -> bool:
    if other is None or other.fight.log != fight.log:
        return False
    return replace(other.fight.encounter, name=fight.encounter.name) == fight.encounter


def merged_fights(
    held: Mapping[str, Snapshot | None], fights: Iterable[Snapshot]
) -> tuple[list[Snapshot], list[Arrival]]:
    """None stands for a recovery copy that holds no fight that can be read."""
    known, added, arrivals = dict(held), [], []
    here = [each for each in held.values() if each]
    names = Names(each.fight.encounter.name or UNTITLED for each in here)
    for each in fights:
        name = each.fight.encounter.name
        title = name or UNTITLED
        is_it = partial(_is_same_fight, each.fight)
        id = _place(each.id, known, is_it)
        if id in known or any(o.fight.encounter.name == name and is_it(o) for o in here):
            arrivals.append(Arrival(title, "here"))
            continue
        # Fights may share a name, so only a second state of the same one is numbered.
        is_rival = known.get(each.id) is not None
        called = names.take(title) if is_rival else name
        known[id] = copy = replace(_called(each, called), id=id)
        added.append(copy)
        arrivals.append(_added(title, called or title, is_rival))
    return added, arrivals


def merged_rulesets(
    held: tuple[Ruleset, ...], rulesets: Iterable[Ruleset]
) -> tuple[tuple[Ruleset, ...], list[Arrival]]:
    kept, names, arrivals = list(held), Names(each.name for each in held), []
    for each in rulesets:
        if any(o.name.startswith(each.name) and replace(o, name=each.name) == each for o in kept):
            arrivals.append(Arrival(each.name, "here"))
        elif len(kept) >= MAX_ITEMS:
            arrivals.append(Arrival(each.name, "no_room"))
        else:
            kept.append(replace(each, name=names.take(each.name)))
            arrivals.append(_added(each.name, kept[-1].name, False))
    return tuple(kept), arrivals
