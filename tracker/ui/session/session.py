"""The open encounter's place on the disk, and keeping its recovery copy up to date."""

import time
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from msgspec.structs import replace
from PySide6.QtCore import QObject, Signal

from tracker.document import Step
from tracker.model.log import Fight
from tracker.rules.preparation import title_of
from tracker.storage.folders import data_folder
from tracker.storage.ids import new_id
from tracker.storage.pictures import unpack_pictures
from tracker.storage.recovery.autosave import Autosave, Outcome
from tracker.storage.recovery.backups import SECONDS_BETWEEN, Backups, Reason, deletes_something
from tracker.storage.recovery.copies import Recovery, remove
from tracker.storage.recovery.journal import Journal, Origin, Snapshot
from tracker.ui.shell.window import Shell

RECENT_FILES = 10


def is_blank(fight: Fight) -> bool:
    encounter = fight.encounter
    return not (encounter.combatants or encounter.name or encounter.notes or fight.log)


class Session(QObject):
    autosaved = Signal(str, str)
    """An Outcome, and the reason if it is a failure."""
    updated = Signal()
    """The encounter, or how it stands to its file, changed."""
    switched = Signal()
    settled = Signal()
    """Half-edited fields have committed, and the encounter is about to be saved or left."""
    at_risk = Signal(str, object)
    """Leaving was held up: a verb for going on regardless, and the function that does so."""

    def __init__(self, shell: Shell) -> None:
        super().__init__(shell)
        self.shell, self.controller = shell, shell.controller
        self.recovery, self.backups = Recovery(data_folder()), Backups(data_folder())
        self.autosave = Autosave(self.recovery, self.backups, self._report)
        self.latest = Snapshot(new_id(), self.controller.document.fight(), Origin(), time.time())
        self._in_file: Fight | None = None
        self._backed_up: float | None = None
        self._deleting = self._switching = False
        self.controller.changed.connect(self._changed)
        shell.closing.connect(self.autosave.close)

    @property
    def origin(self) -> Origin:
        return self.latest.origin

    @property
    def file(self) -> Path | None:
        return Path(self.origin.file) if self.origin.file else None

    @property
    def title(self) -> str:
        return title_of(self.latest.fight.encounter, self.file.stem if self.file else "")

    def settle(self) -> None:
        self.controller.about_to_leave.emit()
        self.settled.emit()

    def secure(self) -> bool:
        """Commit what is half typed and write it. False if work is now in memory alone."""
        self.settle()
        return self.autosave.flush() or not self.origin.unsaved

    def leave(self, then: Callable[[], object], verb: str = "Open anyway") -> None:
        """Go on to another encounter, unless that would lose this one."""
        if self.secure():
            then()
        else:
            self.at_risk.emit(verb, then)

    def begin(self, fight: Fight, origin: Origin | None = None) -> None:
        """Show an encounter that has no recovery copy yet. Without an origin it is untitled."""
        unpack_pictures(fight.pictures)
        origin = origin or Origin(unsaved=not is_blank(fight))
        self._switch(Snapshot(new_id(), fight, origin, time.time()))
        self._back_up("opened" if origin.file else None)

    def wait_with(self, blank: Fight) -> None:
        """Start on an empty encounter. Nothing is written until it changes."""
        self._switch(replace(self.latest, fight=blank))

    def resume(self, journal: Journal, snapshot: Snapshot) -> None:
        self.autosave.carry_on(journal)
        self._switch(snapshot)
        self.autosave.submit(self.latest)

    def saved_as(self, file: Path, fingerprint: str) -> None:
        self._in_file = self.latest.fight
        self._update(origin=Origin(str(file), fingerprint))
        self._back_up("saved")
        self.remember(file)

    def part_from_file(self, *, keep_name: bool) -> None:
        """The file no longer holds this encounter, so its recovery copy is the only one."""
        self._in_file = None
        self._update(origin=replace(self.origin if keep_name else Origin(), unsaved=True))
        self.autosave.submit(self.latest)

    def record(self) -> None:
        """Have the document as it is now written to the recovery copy."""
        fight, saved = self.controller.document.fight(), self._in_file
        if self.origin.file:
            unsaved = saved is None or fight.encounter is not saved.encounter
        else:
            unsaved = not is_blank(fight)
        history = self.controller.document.history
        self._update(fight=fight, history=history, origin=replace(self.origin, unsaved=unsaved))
        self.autosave.submit(self.latest)

    def remember(self, file: Path) -> None:
        others = [each for each in self.controller.settings.recent_files if Path(each) != file]
        self.controller.change_settings(recent_files=(str(file), *others)[:RECENT_FILES])

    def _switch(self, snapshot: Snapshot) -> None:
        left, self.latest = self.latest, snapshot
        self._in_file = None if snapshot.origin.unsaved else snapshot.fight
        self._backed_up, self._deleting = None, False
        if left.id != snapshot.id:
            self.recovery.tidy(left.id)
            if left.origin.file == snapshot.origin.file and not left.origin.unsaved:
                remove(self.recovery.journal(left.id).path)  # Its file has moved on.
            self.switched.emit()
        self._switching = True
        try:
            self.controller.replace_fight(snapshot.fight, snapshot.history)
        finally:
            self._switching = False
        self.updated.emit()

    def _changed(self, step: Step | None) -> None:
        if step is None and self._switching:
            return
        deleting = step is None or deletes_something(step)
        # Each backup is of the state before this step. A run of deletions needs only one.
        if deleting and not self._deleting:
            self._back_up("deletion")
        elif self._backed_up is None or time.monotonic() - self._backed_up > SECONDS_BETWEEN:
            self._back_up("playing")
        self._deleting = deleting
        self.record()

    def _back_up(self, reason: Reason | None) -> None:
        if reason and not is_blank(self.latest.fight):
            self._backed_up = time.monotonic()
            self.autosave.submit(self.latest, reason)
        else:
            self.autosave.submit(self.latest)

    def _update(self, **changes: object) -> None:
        self.latest = replace(self.latest, time=time.time(), **changes)
        self.updated.emit()

    def _report(self, outcome: Outcome, problem: str) -> None:
        with suppress(RuntimeError):  # The window has been destroyed.
            self.autosaved.emit(outcome, problem)
