"""Keeps the saved characters in step with the open fight, so that the GM need not.

A fight remembers which state of each character it last agreed with. It writes to a character
only while that is still the saved state; otherwise the GM is asked which to keep.
"""

from collections.abc import Mapping
from zlib import crc32

import msgspec

from tracker.document import Document, Step
from tracker.errors import TrackerError
from tracker.model.encounter import Combatant, Encounter
from tracker.model.events import is_notice
from tracker.rules.party import members_among
from tracker.storage.library.parties import all_members, in_parties, put_members
from tracker.storage.library.store import Library


def _digest(member: Combatant) -> str:
    data = msgspec.json.encode(member, order="deterministic")
    return f"{len(data)}-{crc32(data):08x}"


def _ends_combat(step: Step) -> bool:
    return any(is_notice(each, "ended") for each in step.events)


class PartyKeeper:
    """For one document. Writing raises TrackerError if it fails, and can be tried again."""

    def __init__(
        self, library: Library, document: Document, opened: Encounter | None = None
    ) -> None:
        """`opened` is the fight as it was opened, if it has changed since."""
        self._library, self._document = library, document
        self.disputed: dict[str, Combatant] = {}
        """The saved state of each character that has moved on without this fight."""
        self._before_ending: dict[str, Combatant] = {}
        self._compare(opened)

    def follow(self, step: Step) -> None:
        """During combat nothing is read or written, so a turn never waits for the disk."""
        if step.kind == "catch_up":
            self._start_afresh(step)
        elif _ends_combat(step):
            self._before_ending = self.carry()
        elif _ends_combat(step.reversed()):
            self._compare()
            self._put({id: m for id, m in self._before_ending.items() if id not in self.disputed})
        elif not step.after.round:
            self.carry("")
        elif self.disputed or _members(step.before) != _members(step.after):
            self._compare()

    def _start_afresh(self, step: Step) -> None:
        """Undo brings back a state that was given up, which must not pass for a newer one."""
        before, here = members_among(step.before.combatants), self._here()
        agreed = self._document.began_from.items()
        self._document.began_from = {id: d for id, d in agreed if before.get(id) == here.get(id)}
        self._compare()

    def carry(self, name: str = "Update the party from the fight") -> dict[str, Combatant]:
        """Save what has changed here and is not disputed. Returns the states that it replaced."""
        if self._here():
            self._library.parties.refresh()
            self._library.characters.refresh()
        changed = self._compare()
        replaced = {id: each for id, each in self._saved().items() if id in changed}
        self._put(changed, name)
        return replaced

    def news(self) -> list[Combatant]:
        """After the library has changed: those that a fight not under way takes over unasked."""
        known, agreed = set(self.disputed), self._document.began_from
        self._compare()
        here = {} if self._document.encounter.round else self._here()
        fresh = [
            id
            for id in here
            if id in self.disputed.keys() - known and agreed.get(id) == _digest(here[id])
        ]
        return [self.disputed.pop(id) for id in fresh]

    def keep_this_fights(self) -> None:
        self._put(
            {id: each for id, each in self._here().items() if id in self.disputed},
            "Update the party",
        )

    def _here(self) -> dict[str, Combatant]:
        return members_among(self._document.encounter.combatants)

    def _saved(self) -> dict[str, Combatant]:
        """The roster's file is read only for one who is in no party, to spare the start."""
        here = self._here()
        known = in_parties(self._library) if here else {}
        return known if here.keys() <= known.keys() else all_members(self._library)

    def _compare(self, fight: Encounter | None = None) -> dict[str, Combatant]:
        """Note who agrees and who is disputed, and return those that only this fight changed."""
        saved, agreed = self._saved(), dict(self._document.began_from)
        changed, disputed = {}, {}
        for id, each in members_among((fight or self._document.encounter).combatants).items():
            if id not in saved:
                continue
            if each == saved[id]:
                agreed[id] = _digest(each)
            elif agreed.get(id) == _digest(saved[id]):
                changed[id] = each
            else:
                disputed[id] = saved[id]
                if agreed.get(id) == _digest(saved[id]):
                    del agreed[id]
        self._document.began_from, self.disputed = agreed, disputed
        return changed

    def _put(self, members: Mapping[str, Combatant], name: str = "") -> None:
        if not members:
            return
        before = self._document.began_from
        self._document.began_from = before | {id: _digest(each) for id, each in members.items()}
        try:
            put_members(self._library, name, members)
        except TrackerError:
            self._document.began_from = before
            raise
        finally:
            self._compare()


def _members(encounter: Encounter) -> list[str]:
    return [each.member for each in encounter.combatants if each.member]
