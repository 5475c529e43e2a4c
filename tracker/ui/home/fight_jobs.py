"""What can be done to a fight from its card. Each raises TrackerError if it cannot."""

import time
from collections.abc import Sequence
from pathlib import Path

from msgspec.structs import replace

from tracker.commands.table import describe_encounter
from tracker.document import Document
from tracker.errors import TrackerError
from tracker.model.encounter import DiceState
from tracker.model.library import Prepared
from tracker.model.log import Fight
from tracker.storage.cards import Card
from tracker.storage.formats.encounter_file import read_encounter
from tracker.storage.ids import new_id
from tracker.storage.library.campaigns import file_under
from tracker.storage.library.merging import Names
from tracker.storage.library.prepared import prepare
from tracker.storage.pictures import unpack_pictures
from tracker.storage.reading import fingerprint, read_bytes
from tracker.storage.recovery.journal import Origin, Snapshot
from tracker.storage.writing import keep_copy, write_safely
from tracker.text.sums import counted
from tracker.ui.services import Services
from tracker.ui.widgets.text import shortened


def called(cards: Sequence[Card]) -> str:
    return shortened(cards[0].name) if len(cards) == 1 else counted(len(cards), "fight")


class FightJobs:
    def __init__(self, services: Services) -> None:
        self._services, self._session = services, services.session
        self._shared, self._store = services.library, services.library.store
        self._controller = services.controller

    def is_open(self, card: Card) -> bool:
        return card.id == self._session.latest.id

    def prepared(self, card: Card) -> Prepared:
        if found := self._store.encounters.items().get(card.id):
            return found
        raise TrackerError(f"{card.name} is no longer there.")

    def open(self, card: Card) -> None:
        if card.source == "prepared":
            self._services.fights.open_copy(self.prepared(card))
        elif card.source == "file":
            self._services.opening.open_file(Path(card.file))
        elif not self.is_open(card):
            self._services.opening.pick_up(card.id)

    def describe(self, card: Card, name: str | None = None, notes: str | None = None) -> None:
        """Rename it or change its notes, without opening it or making it the last played."""
        old = self._snapshot(card)
        encounter = old.fight.encounter
        command = describe_encounter(
            encounter.name if name is None else name, encounter.notes if notes is None else notes
        )
        if self.is_open(card):
            self._controller.apply(command)
            return
        document = Document(old.fight, old.history)
        document.run(command)
        if card.source == "prepared":
            new = replace(encounter, name=document.encounter.name, notes=document.encounter.notes)
            self._store.update(
                f"Edit {card.name}",
                self._store.encounters,
                card.id,
                lambda p: replace(p, encounter=new),
            )
        else:
            origin = replace(old.origin, unsaved=True)
            self._write(
                replace(old, fight=document.fight(), origin=origin, history=document.history)
            )

    def rename(self, card: Card, name: str) -> None:
        self.describe(card, name)
        said = f"Renamed {shortened(card.name)} to {shortened(name)}."
        self._controller.say(
            said,
            "plain",
            "Undo",
            lambda: self._shared.attempt(lambda: self.rename(replace(card, name=name), card.name)),
        )
        self._shared.changed.emit()

    def duplicate(self, card: Card) -> str:
        """Gives the copy's id. It has dice of its own."""
        if card.source == "prepared":
            return self.prepare_again(card)
        fight = self._snapshot(card).fight
        name = Names(each.name for each in self._services.fights.cards()).take(card.name)
        fight = replace(fight, encounter=replace(fight.encounter, name=name, dice=DiceState()))
        copy = Snapshot(new_id(), fight, Origin(unsaved=True), time.time())
        self._write(copy)
        file_under(self._store, "", [copy.id], self._services.fights.campaign(card.id))
        self._controller.say(f"Made {shortened(name)}.")
        return copy.id

    def prepare_again(self, card: Card) -> str:
        id = prepare(self._store, self._snapshot(card).fight).id
        file_under(self._store, "", [id], self._services.fights.campaign(card.id))
        self._shared.announce()
        return id

    def replace_with_open(self, card: Card) -> None:
        self._controller.about_to_leave.emit()
        prepare(self._store, self._controller.document.fight(), self.prepared(card))
        self._shared.announce()

    def delete(self, cards: Sequence[Card]) -> None:
        """A fight that was played goes among the backups. The GM's own file is left alone."""
        if any(map(self.is_open, cards)):
            self._services.opening.new()
            if any(map(self.is_open, cards)):
                raise TrackerError("The open fight could not be saved, so nothing was deleted.")
        self._session.autosave.flush()
        journals = {
            path: read_bytes(path)
            for each in cards
            if (path := self._session.recovery.journal(each.id).path).exists()
        }
        for each in cards:
            if (path := self._session.recovery.journal(each.id).path) in journals:
                if each.stage == "unreadable":
                    keep_copy(path, journals[path])
                else:
                    self._session.backups.add(path, Origin(each.file, unsaved=True), "discarded")
        gone = dict.fromkeys(each.id for each in cards if each.source == "prepared")
        plans = [(self._store.encounters, lambda _: gone)] if gone else []
        change = self._store.change(f"Delete {called(cards)}", *plans)
        recent, files = self._controller.settings.recent_files, {each.file for each in cards}
        self._controller.change_settings(recent_files=tuple(f for f in recent if f not in files))

        def put_back() -> None:
            for path, data in journals.items():
                if not path.exists():
                    write_safely(path, data)
            if change in self._store.history:
                self._store.undo(change)
            now = self._controller.settings.recent_files
            self._controller.change_settings(recent_files=tuple(dict.fromkeys((*now, *recent))))
            self._controller.say(f"Brought back {called(cards)}.")
            self._shared.changed.emit()

        try:
            for path in journals:
                path.unlink()
        except OSError as error:
            put_back()
            raise TrackerError(f"Nothing was deleted: {error.strerror or error}.") from None
        text = f"Deleted {called(cards)}.{' Your own file stays.' if any(files) else ''}"
        self._controller.say(text, "plain", "Undo", lambda: self._shared.attempt(put_back))
        self._shared.changed.emit()

    def _snapshot(self, card: Card) -> Snapshot:
        if self.is_open(card):
            return self._session.latest
        if card.source == "prepared":
            return Snapshot(card.id, Fight(self.prepared(card).encounter), Origin(), 0)
        journal = self._session.recovery.journal(card.id)
        if card.source == "journal" or journal.path.exists():
            snapshot = journal.read()
            if journal.damaged:
                keep_copy(journal.path, read_bytes(journal.path))
            return snapshot
        origin = Origin(card.file, fingerprint(Path(card.file)))
        return Snapshot(card.id, read_encounter(Path(card.file)).fight, origin, card.time)

    def _write(self, snapshot: Snapshot) -> None:
        unpack_pictures(snapshot.fight.pictures)
        self._session.autosave.flush()
        self._session.recovery.journal(snapshot.id).write(snapshot)
