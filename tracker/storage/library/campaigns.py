"""Which campaign each fight is in, in what order, and whether it is archived."""

import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Protocol, TypeVar

from msgspec.structs import replace

from tracker.model.base import unaccented
from tracker.model.library import Campaign
from tracker.storage.library.shelf import Patch
from tracker.storage.library.store import Library, Plan

UNFILED = Campaign("unfiled", "No campaign")
"""Has every fight that no other has. It is stored once it has a party or an order."""


class _HasId(Protocol):
    @property
    def id(self) -> str: ...


Filed = TypeVar("Filed", bound=_HasId)


def natural(name: str) -> str:
    """A sort key that puts Room 2 before Room 10."""
    return re.sub(r"\d+", lambda digits: digits[0].zfill(12), unaccented(name))


def by_hand(campaign: Campaign, fights: Iterable[Filed]) -> list[Filed]:
    places = {id: place for place, id in enumerate(campaign.fights)}
    return sorted(fights, key=lambda each: places.get(each.id, len(places)))


class Filing:
    """The campaigns as they are now, for looking up."""

    def __init__(self, library: Library) -> None:
        held = dict(library.campaigns.items())
        self.unfiled = held.pop(UNFILED.id, UNFILED)
        self.campaigns = sorted(held.values(), key=lambda each: natural(each.name))
        everyone = (self.unfiled, *self.campaigns)
        self._by_id = {each.id: each for each in everyone}
        self._homes = {id: each for each in everyone for id in each.fights}
        self.archived = {id for each in everyone for id in each.archived}

    def called(self, id: str) -> Campaign:
        """A character whose campaign has been deleted is in none until it is brought back."""
        return self._by_id.get(id, self.unfiled)

    def campaign_of(self, fight: str) -> Campaign:
        return self._homes.get(fight, self.unfiled)


def amending(library: Library, campaign: Campaign, changed: Callable[[Campaign], Campaign]) -> Plan:
    return library.campaigns, lambda held: {campaign.id: changed(held.get(campaign.id, campaign))}


def _without(ids: Iterable[str], gone: Sequence[str]) -> tuple[str, ...]:
    return tuple(id for id in ids if id not in gone)


def _joined(ids: Iterable[str], more: Iterable[str]) -> tuple[str, ...]:
    return tuple(dict.fromkeys((*ids, *more)))


def file_under(library: Library, name: str, fights: Sequence[str], campaign: Campaign) -> None:
    """Those that are archived stay so."""

    def plan(held: Mapping[str, Campaign]) -> Patch[Campaign]:
        archived = [id for each in held.values() for id in each.archived if id in fights]
        patch = {
            id: replace(c, fights=_without(c.fights, fights), archived=_without(c.archived, fights))
            for id, c in held.items()
        }
        if campaign.id != UNFILED.id or archived:
            new = held.get(campaign.id, campaign)
            patch[new.id] = replace(
                new, fights=_joined(new.fights, fights), archived=_joined(new.archived, archived)
            )
        return patch

    if campaign.id != UNFILED.id or library.campaigns.items():
        library.change(name, (library.campaigns, plan))


def archive(library: Library, name: str, fights: Sequence[str], is_archived: bool) -> None:
    def plan(held: Mapping[str, Campaign]) -> Patch[Campaign]:
        filing, patch = Filing(library), dict[str, Campaign]()
        for id in fights:
            home = filing.campaign_of(id)
            old = patch.get(home.id, home)
            archived = _joined(old.archived, [id]) if is_archived else _without(old.archived, [id])
            patch[old.id] = replace(old, fights=_joined(old.fights, [id]), archived=archived)
        return patch

    library.change(name, (library.campaigns, plan))


def put_in_order(library: Library, name: str, campaign: Campaign, fights: Sequence[str]) -> None:
    def ordered(old: Campaign) -> Campaign:
        return replace(old, order="hand", fights=_joined(fights, old.fights))

    library.change(name, amending(library, campaign, ordered))


def dissolve(library: Library, campaign: Campaign) -> None:
    """Its fights and characters stay, in no campaign."""

    def plan(held: Mapping[str, Campaign]) -> Patch[Campaign]:
        rest, archived = held.get(UNFILED.id, UNFILED), held.get(campaign.id, campaign).archived
        rest = replace(
            rest, fights=_joined(rest.fights, archived), archived=_joined(rest.archived, archived)
        )
        return {campaign.id: None, rest.id: rest}

    library.change(f"Delete the campaign {campaign.name}", (library.campaigns, plan))
