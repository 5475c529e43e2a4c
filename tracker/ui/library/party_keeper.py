"""Keeps the saved parties in step with the open encounter, so that the GM need not."""

from collections.abc import Iterable, Mapping

from tracker.commands.library import update_members
from tracker.document import Step
from tracker.errors import TrackerError
from tracker.model.encounter import Combatant, Encounter
from tracker.model.events import Event, Notice
from tracker.rules.party import members_among
from tracker.storage.library.parties import all_members, put_members
from tracker.storage.library.store import Change, Library
from tracker.ui.shell import Shell

_BANNER = "party"


def _ends_combat(events: Iterable[Event]) -> bool:
    return any(isinstance(event, Notice) and event.kind == "ended" for event in events)


class PartyKeeper:
    """A fight reaches the party when it ends or is left, and never costs a write during a turn.

    Outside combat a change goes both ways at once, but only between a combatant and a member
    that agreed before it: an old file must not overwrite a party that has moved on.
    """

    def __init__(self, shell: Shell, store: Library) -> None:
        self._shell, self._controller, self._store = shell, shell.controller, store
        self._played: Encounter | None = None
        """The open fight, if it has moved on since it last reached the party."""
        self._ending: Change | None = None
        self._known: dict[str, Combatant] = {}
        self._outdated: list[Combatant] = []
        """States that this encounter held while the party had others. Undo can bring them back."""
        store.listeners.append(self._library_changed)
        shell.closing.connect(self.carry)

    def follow(self, step: Step | None) -> None:
        if step is None:
            self._ending, self._known, self._outdated = None, {}, []
            self.carry()
            self._check_freshness()
        elif step.after.round:
            self._played = step.after
            if _ends_combat(step.removed):
                self._unend()
            if not step.before.round:
                self._shell.banners.dismiss(_BANNER)
        elif _ends_combat(step.added):
            self._played = step.after
            self._ending = self.carry()
        else:
            self._played = None
            self._carry_edits(step)

    def carry(self) -> Change | None:
        """Write the fight's members to their parties, if it has been played."""
        played, self._played = self._played, None
        members = members_among(played.combatants) if played else {}
        return self._put("Update the party from the fight", members)

    def _carry_edits(self, step: Step) -> None:
        before, after = members_among(step.before.combatants), members_among(step.after.combatants)
        if before != after:
            stored = all_members(self._store)
            agreed = (id for id, old in before.items() if id in after and stored.get(id) == old)
            edited = [id for id in agreed if after[id] not in (before[id], *self._outdated)]
            self._put("", {id: after[id] for id in edited})
            self._check_freshness()

    def _put(self, name: str, members: Mapping[str, Combatant]) -> Change | None:
        if not members:
            return None
        try:
            return put_members(self._store, name, members)
        except TrackerError as error:
            offers = [("Try again", lambda: self._put(name, members))]
            self._shell.banners.put(
                "party not saved", f"The party was not updated. {error}", offers
            )
            return None

    def _unend(self) -> None:
        ending, self._ending = self._ending, None
        if ending:
            try:
                self._store.undo(ending)
            except TrackerError as error:
                self._controller.say(f"The party stays as the fight left it. {error}", "warning")

    def _library_changed(self) -> None:
        known, encounter = self._known, self._controller.encounter
        here = {} if encounter.round else members_among(encounter.combatants)
        stored = all_members(self._store) if here else {}
        moved_on = [
            stored[id]
            for id, member in here.items()
            if known.get(id) == member and stored.get(id, member) != member
        ]
        if moved_on:
            self._controller.run(update_members(moved_on))
        self._check_freshness()

    def _check_freshness(self) -> None:
        encounter = self._controller.encounter
        here = {} if encounter.round else members_among(encounter.combatants)
        stored = self._known = all_members(self._store) if here else {}
        stale = [stored[id] for id, member in here.items() if stored.get(id, member) != member]
        if not stale:
            self._shell.banners.dismiss(_BANNER)
            return
        self._outdated += [here[m.member] for m in stale if here[m.member] not in self._outdated]
        offers = [
            ("Use the saved party", lambda: self._controller.run(update_members(stale))),
            ("Save this one", lambda: self._adopt(here)),
        ]
        text = "The party in this encounter differs from the saved party."
        self._shell.banners.put(_BANNER, text, offers, "info")

    def _adopt(self, members: Mapping[str, Combatant]) -> None:
        self._outdated = []
        self._put("Update the party", members)
