"""All of the GM's fights: listing them, starting one, and keeping it in its campaign."""

from functools import cached_property
from typing import TYPE_CHECKING

from msgspec.structs import replace

from tracker.document import Step
from tracker.model.encounter import Encounter
from tracker.model.library import Campaign, Party, Prepared
from tracker.model.log import Fight
from tracker.rules.party import members_among
from tracker.rules.preparation import unplayed
from tracker.storage.folders import data_folder
from tracker.storage.ids import derived_id
from tracker.storage.library import prepared as shelf
from tracker.storage.library.campaigns import UNFILED, Filing, file_under, succeed
from tracker.storage.library.parties import put_members
from tracker.storage.recovery.copies import remove
from tracker.storage.recovery.journal import Snapshot
from tracker.text.sums import in_a_row
from tracker.ui.session.library import SharedLibrary
from tracker.ui.session.opening import Opening
from tracker.ui.session.session import Session
from tracker.ui.widgets.text import shortened

if TYPE_CHECKING:
    from tracker.storage.cards import Card, Cards


class Fights:
    def __init__(self, session: Session, opening: Opening, library: SharedLibrary) -> None:
        self._session, self._opening, self._library = session, opening, library
        self._store, self._controller = library.store, session.controller
        self._shown = session.latest
        session.updated.connect(self._follow)
        session.switched.connect(lambda: self._controller.attempt(self._switched))
        self._controller.changed.connect(self._warn_of_other_fights)

    @cached_property
    def _cards(self) -> "Cards":
        from tracker.storage.cards import Cards

        return Cards(data_folder())

    @property
    def has_unread(self) -> bool:
        """Whether the last `cards` left some out."""
        return self._cards.unread > 0

    def cards(self, at_most: int | None = None) -> list["Card"]:
        """`at_most` limits how many that are new to the cache are read from the disk."""
        recent = self._controller.settings.recent_files
        played = self._cards.played(self._session.latest, recent, at_most)
        return played + self._cards.prepared(self._store.encounters.items())

    def campaign(self, id: str = "") -> Campaign:
        """Of that fight, or of the open one."""
        return Filing(self._store).campaign_of(id or self._session.latest.id)

    def next_to_run(self) -> Prepared | None:
        return shelf.next_to_run(self._store, self._session.latest.id)

    def new(self, campaign: Campaign, party: Party | None = None) -> None:
        """With the campaign's rules, and its characters unless a party is given."""
        self._session.settle()
        empty = Encounter(rules=campaign.rules or self._controller.settings.rules)
        party = self._playable(
            self._store.parties.items().get(party.id if party else campaign.party)
        )
        self._open(shelf.fight_from(self._store, Prepared("new", empty), party), campaign)

    def new_beside_this(self) -> None:
        """In the open fight's campaign, if it has one."""
        campaign, before = self.campaign(), self._session.latest.id
        if campaign.id == UNFILED.id:
            self._opening.new()
            return
        self.new(campaign)
        if self._session.latest.id != before:
            self._controller.say(f"A new fight in {shortened(campaign.name)}.")

    def usual_party(self, prepared: Prepared) -> Party | None:
        """That of its campaign, or of its last run; else the GM's usual one."""
        parties = self._store.parties.items()
        ids = (self.campaign(prepared.id).party, prepared.party, self._controller.settings.party)
        return next((parties[id] for id in (*ids, *parties) if id in parties), None)

    def run(self, prepared: Prepared, party_id: str | None = None) -> None:
        """Open a copy, with new dice and that party, or the usual one, as it is now."""
        self._session.settle()
        parties = self._store.parties.items()
        party = self.usual_party(prepared) if party_id is None else parties.get(party_id)
        fight = shelf.fight_from(self._store, prepared, self._playable(party))
        if self._open(fight, self.campaign(prepared.id)):
            self._session.shell.use_layout("play")
            shelf.record_run(self._store, prepared, fight, party)

    def open_copy(self, prepared: Prepared) -> None:
        self._session.settle()
        self._open(shelf.fight_from(self._store, prepared), self.campaign(prepared.id))

    def reset(self, prepared: Prepared) -> None:
        """Start the last run over, with the party as it went in."""
        fight = shelf.fight_as_last_run(prepared)
        if self._open(fight, self.campaign(prepared.id)):
            self._session.shell.use_layout("play")
            members = members_among(fight.encounter.combatants)
            if put_members(self._store, f"Put the party back to before {prepared.name}", members):
                self._library.announce()

    @staticmethod
    def _playable(party: Party | None) -> Party | None:
        return party if party and party.members else None

    def _open(self, fight: Fight, campaign: Campaign) -> bool:
        before = self._session.latest.id
        self._opening.open_fight(fight)
        if self._session.latest.id == before:
            return False
        file_under(self._store, "", [self._session.latest.id], campaign)
        return True

    def _follow(self) -> None:
        self._shown = self._session.latest

    def _switched(self) -> None:
        left, now = self._shown, self._session.latest
        self._session.shell.banners.dismiss("two fights")
        if file := now.origin.file:
            is_reread = left.origin.file == file
            succeed(self._store, left.id if is_reread else derived_id(file), now.id)
        if self._is_prepared(left):
            remove(self._session.recovery.journal(left.id).path)

    def _is_prepared(self, left: Snapshot) -> bool:
        """Whether a prepared fight holds all of it, so that it would be listed twice."""
        encounter = left.fight.encounter
        if left.origin.file or left.fight.log or not encounter.combatants or encounter.round:
            return False
        ready = unplayed(left.fight)
        return any(
            each.encounter == replace(ready, name=ready.name or each.name)
            for each in self._store.encounters.items().values()
        )

    def _warn_of_other_fights(self, step: Step | None) -> None:
        """When a character's combat begins, or one joins a combat."""
        if step is None or not step.after.round:
            return
        had = {each.member for each in step.before.combatants} if step.before.round else set()
        new = {c.member: c.name for c in step.after.combatants if c.member and c.member not in had}
        if not new:
            return
        latest, archived = self._session.latest, Filing(self._store).archived
        others = [
            each
            for each in self._cards.played(latest)
            if each.stage == "under_way" and each.id != latest.id and each.id not in archived
            if new.keys() & each.members
        ]
        if others:
            names = [name for id, name in new.items() if any(id in c.members for c in others)]
            where = shortened(in_a_row([each.name for each in others]), 100)
            text = (
                f"{shortened(in_a_row(names), 100)} {'is' if len(names) == 1 else 'are'} also "
                f"fighting in {where}. Where the fights differ, you will be asked which to keep."
            )
            self._session.shell.banners.put("two fights", text, tone="info")
