"""New, Open, picking up a paused encounter, and restoring a backup."""

import os
from contextlib import suppress
from pathlib import Path

from PySide6.QtWidgets import QFileDialog

from tracker.errors import TrackerError
from tracker.model.encounter import Encounter
from tracker.model.log import Fight
from tracker.storage.formats.encounter_file import read_encounter
from tracker.storage.formats.versioned import NewerVersion
from tracker.storage.reading import fingerprint, read_bytes
from tracker.storage.recovery.copies import Kept
from tracker.storage.recovery.journal import Journal, Origin
from tracker.storage.writing import keep_copy
from tracker.ui.session.places import FILE_FILTER, usual_folder
from tracker.ui.session.session import Session
from tracker.ui.session.warnings_dialog import WarningsDialog
from tracker.ui.session.wording import brief, progress, when
from tracker.ui.shell.banners import Offer


class Opening:
    def __init__(self, session: Session) -> None:
        self._session = session
        self._controller, self._banners = session.controller, session.shell.banners

    def blank_fight(self) -> Fight:
        return Fight(Encounter(rules=self._controller.settings.rules))

    def start(self, file: Path | None) -> None:
        """Open `file`, or else resume what was open."""
        session, last = self._session, self._session.recovery.last_open()
        shown = self.show_file(file) if file else last is not None and self.resume(last)
        if file and shown and last and last != session.latest.id:
            session.recovery.tidy(last)
        if not shown:
            session.wait_with(self.blank_fight())

    def new(self) -> None:
        self.open_fight(self.blank_fight())

    def open_fight(self, fight: Fight) -> None:
        self._session.leave(lambda: self._begin(fight))

    def choose_file(self) -> None:
        folder = str(usual_folder(self._session))
        name, _ = QFileDialog.getOpenFileName(self._session.shell, "Open", folder, FILE_FILTER)
        if name:
            self.open_file(Path(name))

    def open_file(self, file: Path) -> None:
        self._session.leave(lambda: self.show_file(file))

    def pick_up(self, id: str) -> None:
        self._session.leave(lambda: self.resume(id))

    def restore(self, backup: Kept) -> None:
        """As an untitled encounter, so that Save cannot write over any file unasked."""
        try:
            fight = Journal(backup.path).read().fight
        except TrackerError as error:
            self._banners.put("open", brief(f"That backup cannot be read. {error}"), tone="danger")
            return

        def begin() -> None:
            self._begin(fight)
            self._controller.say(f"Restored the backup from {when(backup.summary.time)} as a copy.")

        self._session.leave(begin)

    def reload(self) -> None:
        """Show what the file holds. Changes that it lacks are paused as an untitled encounter."""
        if file := self._session.file:
            self._session.leave(lambda: self._read(file))

    def show_file(self, file: Path) -> bool:
        """False if it could not be opened, and a banner says why."""
        session, file = self._session, Path(os.path.realpath(file))
        if file == session.file:
            self._controller.say(f"{file.name} is open already.")
            self.check_file()
            return True
        paused = next((each for each in session.recovery.paused() if each.is_of(file)), None)
        if paused and self.resume(paused.path.stem):
            session.remember(file)
            if session.origin.unsaved:
                text = f"Picked up where you left off, with changes that {file.name} does not have."
                self._controller.say(text, "warning", "Open as last saved", self.reload)
            return True
        return self._read(file)

    def resume(self, id: str) -> bool:
        journal = self._session.recovery.journal(id)
        offers = [("Restore a backup…", self._session.shell.table["restore"].trigger)]
        try:
            snapshot = journal.read()
        except TrackerError as error:
            text = f"The encounter could not be picked up. {error}"
            self._banners.put("open", brief(text), offers, "danger")
            return False
        if journal.damaged:
            with suppress(TrackerError):
                keep_copy(journal.path, read_bytes(journal.path))
        self._session.resume(journal, snapshot)
        if journal.damaged:
            text = f"The recovery copy is damaged. This is its state from {when(snapshot.time)}."
            self._banners.put("open", text, offers)
        if (encounter := snapshot.fight.encounter).combatants:
            state = "finished" if encounter.finished else progress(encounter.round).lower()
            self._controller.say(f"Picked up where you left off: {self._session.title}, {state}.")
        self.check_file(follow=True)
        return True

    def check_file(self, follow: bool = False) -> None:
        """Notice an outside change. With `follow`, take it if there is nothing here to lose."""
        session, file = self._session, self._session.file
        if file is None or (found := fingerprint(file)) == session.origin.fingerprint:
            self._banners.dismiss("outside")
            return
        if follow and found and not session.origin.unsaved:
            session.autosave.flush()
            if self._read(file):
                self._controller.say(f"{file.name} was changed elsewhere; this is its new state.")
            else:
                session.part_from_file(keep_name=True)
            return
        session.part_from_file(keep_name=True)
        offers: list[Offer] = [("Save as…", session.shell.table["save_as"].trigger)]
        try:
            read_encounter(file)
        except TrackerError as error:
            problem = str(error)
        else:
            problem = f"{file.name} was changed by another program."
            offers.insert(0, ("Open that version", self.reload))
        self._banners.put("outside", brief(f"{problem} What you see here is safe."), offers)

    def _read(self, file: Path) -> bool:
        session, found = self._session, fingerprint(file)
        try:
            loaded = read_encounter(file)
        except TrackerError as error:
            self._refuse(file, error)
            return False
        if file == session.file and session.origin.unsaved:
            session.part_from_file(keep_name=False)
            session.autosave.flush()
        self._begin(loaded.fight, Origin(str(file), found))
        session.remember(file)
        if loaded.warnings:
            self._warn(file, loaded.warnings)
        return True

    def _begin(self, fight: Fight, origin: Origin | None = None) -> None:
        left, title = self._session.latest, self._session.title
        self._session.begin(fight, origin)
        if self._session.recovery.journal(left.id).path.exists():
            self._controller.say(
                f"{title} is kept under Fights.", "plain", "Go back", lambda: self.pick_up(left.id)
            )

    def _refuse(self, file: Path, error: TrackerError) -> None:
        text, offers = brief(str(error)), list[Offer]()
        if os.path.exists(file):
            text += " The file has been left as it is."
            offers.append(("Try again", lambda: self._session.leave(lambda: self._read(file))))
        backup = next((each for each in self._session.backups.all() if each.is_of(file)), None)
        if backup and not isinstance(error, NewerVersion):
            state = progress(backup.summary.round).lower()
            text += f" There is a backup from {when(backup.summary.time)} ({state})."
            offers.insert(0, ("Open the backup", lambda: self.restore(backup)))
        self._banners.put("open", text, offers, "danger")

    def _warn(self, file: Path, warnings: tuple[str, ...]) -> None:
        def show_all() -> None:
            WarningsDialog(self._session.shell, file, warnings).show()

        more = f" There are {len(warnings)} warnings in all." if len(warnings) > 1 else ""
        offers = [("Show all", show_all)] if more else []
        self._banners.put("open", brief(f"{file.name}: {warnings[0]}") + more, offers)
