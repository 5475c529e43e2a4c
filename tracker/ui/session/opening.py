"""New, Open, picking a fight up, and looking at an earlier version."""

import os
from contextlib import suppress
from pathlib import Path

from msgspec.structs import replace

from tracker.document import Document
from tracker.errors import TrackerError
from tracker.model.encounter import Encounter
from tracker.model.log import Fight
from tracker.rules.handovers import in_place_of
from tracker.stamps import new_stamp, now
from tracker.storage import versions
from tracker.storage.fights.journal import Journal, Origin, Snapshot, key_of
from tracker.storage.formats.encounter_file import read_encounter
from tracker.storage.ids import new_id
from tracker.storage.library.roster import FightRoster
from tracker.storage.pictures import unpack_pictures
from tracker.storage.reading import fingerprint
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
        session, last = self._session, self._session.store.last_open()
        if file and last:
            with suppress(TrackerError):  # A crash may have come before its characters were saved.
                snapshot = session.store.open(last, with_history=False)[1]
                Document(snapshot.fight, roster=FightRoster(self._controller.library, last))
        shown = self.show_file(file) if file else last is not None and self.resume(last)
        if file and shown and last and last != session.latest.id:
            session.store.tidy(last)
        if not shown:
            session.wait_with(self.blank_fight())

    def new(self) -> None:
        self.open_fight(self.blank_fight())

    def open_fight(self, fight: Fight, id: str = "", is_kept: bool = True) -> None:
        """Unless `is_kept`, it is forgotten if it is left unchanged."""
        id = id or new_id()
        origin = Origin(unsaved=is_kept and not Snapshot(id, fight, Origin(), 0).is_blank)
        self._session.leave(lambda: self._begin(id, fight, origin))

    def open_file(self, file: Path) -> None:
        self._session.leave(lambda: self.show_file(file))

    def pick_up(self, id: str) -> None:
        self._session.leave(lambda: self.resume(id))

    def look_at(self, id: str, version: Path) -> None:
        """Nothing changes until the GM goes on from it."""
        session, back = self._session, self._session.latest.id
        snapshot = replace(Journal(version).read(), id=id)

        def go_back() -> None:
            self.pick_up(back) if session.store.has(back) else self.new()

        def look() -> None:
            session.look_at(snapshot)
            text = (
                f"This is {session.title} as it was {when(snapshot.time)}. Looking changes "
                "nothing. Going on from here takes back what happened in it later."
            )
            offers: list[Offer] = [
                ("Go on from here", lambda: self._controller.attempt(go_on)),
                ("Go back", go_back),
            ]
            self._banners.put("earlier", brief(text), offers, "info", stays=True)

        def go_on() -> None:
            self.go_on_from(snapshot, f"Go on from an earlier version of {session.title}")

        session.leave(look)

    def go_on_from(self, earlier: Snapshot, name: str, origin: Origin | None = None) -> None:
        """One step of Undo. The state that it replaces is an earlier version too."""
        latest = self._last_known(earlier)
        own = replace(latest.origin, unsaved=True)
        self._controller.library.do(
            name,
            lambda: self._put_in_place(replace(earlier, origin=origin or own)),
            lambda: self._put_in_place(replace(latest, origin=own)),
        )
        self._controller.say(name, "plain", "Undo", self._controller.undo)

    def _last_known(self, of: Snapshot) -> Snapshot:
        """That of a deleted fight is among its versions."""
        self._session.secure()
        path = self._session.store.journal(of.id).path
        deleted = (e.path for e in versions.versions_of(key_of(of.id)) if e.reason == "deleted")
        with suppress(TrackerError, StopIteration):
            return replace(Journal(path if path.exists() else next(deleted)).read(), id=of.id)
        return of

    def _put_in_place(self, snapshot: Snapshot) -> None:
        if not self._session.secure():
            raise TrackerError("The open fight could not be saved, so it stays as it is.")
        fight = in_place_of(self._last_known(snapshot).fight, snapshot.fight, new_stamp())
        new, journal = (
            replace(snapshot, fight=fight, time=now()),
            self._session.store.journal(snapshot.id),
        )
        self._session.store.write(new, journal)
        self._session.resume(journal, new)

    def reload(self) -> None:
        """Go on from what the file holds."""
        session, file = self._session, self._session.file
        if file is None:
            return
        try:
            origin = session.origin.followed_by(file, fingerprint(file))
            fight = read_encounter(file).fight
            unpack_pictures(fight.pictures)
            saved = Snapshot(session.latest.id, fight, origin, now())
            self.go_on_from(saved, f"Open {file.name} as it is saved", origin)
        except TrackerError as error:
            self._refuse(file, error)

    def show_file(self, file: Path) -> bool:
        """False if it could not be opened, and a banner says why."""
        session, file = self._session, Path(os.path.realpath(file))
        if file == session.file:
            self._controller.say(f"{file.name} is open already.")
            self.check_file()
            return True
        if (id := session.store.with_file(file)) and self.resume(id):
            self._controller.change_settings(last_folder=str(file.parent))
            if session.origin.unsaved:
                text = f"Picked up where you left off, with changes that {file.name} does not have."
                self._controller.say(text, "warning", "Open as last saved", self.reload)
            return True
        return self._read(file)

    def resume(self, id: str) -> bool:
        store = self._session.store
        offers = [("Earlier versions…", self._session.shell.table["earlier_versions"].trigger)]
        try:
            journal, snapshot = store.open(id)
        except TrackerError as error:
            text = f"The fight could not be picked up. {error}"
            self._banners.put("open", brief(text), offers, "danger")
            return False
        self._session.resume(journal, snapshot)
        if journal.damaged:
            text = f"The fight's file is damaged. This is its state from {when(snapshot.time)}."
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
        is_set_back = found in session.origin.earlier
        if follow and found and not (session.origin.unsaved or is_set_back):
            session.autosave.flush()
            if self._read(file):
                self._controller.say(f"{file.name} was changed elsewhere; this is its new state.")
            else:
                session.part_from_file()
            return
        session.part_from_file()
        offers: list[Offer] = [("Save as…", session.shell.table["save_as"].trigger)]
        try:
            read_encounter(file)
        except TrackerError as error:
            problem = str(error)
        else:
            how = "set back to an older state" if is_set_back else "changed"
            problem = f"{file.name} was {how} by another program."
            offers.insert(0, ("Open that version", self.reload))
        self._banners.put("outside", brief(f"{problem} What you see here is safe."), offers)

    def _read(self, file: Path) -> bool:
        session, found = self._session, fingerprint(file)
        try:
            loaded = read_encounter(file)
        except TrackerError as error:
            self._refuse(file, error)
            return False
        id = session.latest.id if file == session.file else new_id()
        self._begin(id, loaded.fight, session.origin.followed_by(file, found))
        self._controller.change_settings(last_folder=str(file.parent))
        if loaded.warnings:
            self._warn(file, loaded.warnings)
        return True

    def _begin(self, id: str, fight: Fight, origin: Origin) -> None:
        left, title = self._session.latest, self._session.title
        self._session.begin(id, fight, origin)
        if left.id != id and self._session.store.has(left.id):
            self._controller.say(
                f"{title} is kept under Fights.", "plain", "Go back", lambda: self.pick_up(left.id)
            )

    def _refuse(self, file: Path, error: TrackerError) -> None:
        text, offers = brief(str(error)), list[Offer]()
        if os.path.exists(file):
            text += " The file has been left as it is."
            offers.append(("Try again", lambda: self._session.leave(lambda: self._read(file))))
        self._banners.put("open", text, offers, "danger")

    def _warn(self, file: Path, warnings: tuple[str, ...]) -> None:
        def show_all() -> None:
            WarningsDialog(self._session.shell, file, warnings).show()

        more = f" There are {len(warnings)} warnings in all." if len(warnings) > 1 else ""
        offers = [("Show all", show_all)] if more else []
        self._banners.put("open", brief(f"{file.name}: {warnings[0]}") + more, offers)
