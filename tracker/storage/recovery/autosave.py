"""Write recovery copies and backups on a thread that sleeps until there is something to write."""

import threading
from collections.abc import Callable
from typing import Literal

from tracker.errors import TrackerError
from tracker.storage.collector import collector_paused
from tracker.storage.recovery.backups import Backups, Reason
from tracker.storage.recovery.copies import Recovery, sweep
from tracker.storage.recovery.journal import Journal, Snapshot

DELAY_SECONDS = 0.2
"""Counted from the first change, so a stream of changes cannot put the write off."""
RETRY_SECONDS = 5.0
FLUSH_SECONDS = 10.0
Outcome = Literal["saved", "failed", "backup_failed"]
_Job = tuple[Snapshot, Reason | None]


class Autosave:
    def __init__(
        self, recovery: Recovery, backups: Backups, report: Callable[[Outcome, str], object]
    ) -> None:
        """`report` is called on the writing thread."""
        self._recovery, self._backups, self._report = recovery, backups, report
        self._journal: Journal | None = None
        self._marked = ""
        self._jobs: list[_Job] = []
        self._unwritten: Snapshot | None = None
        self._change = threading.Condition()
        self._running = self._busy = self._hurried = self._closed = False

    def carry_on(self, journal: Journal) -> None:
        """Add to a journal that has just been read, in place of writing it afresh."""
        self._journal = journal

    def submit(self, snapshot: Snapshot, backup: Reason | None = None) -> None:
        with self._change:
            if not self._jobs:  # Otherwise the thread is already counting down.
                self._change.notify_all()
            if self._jobs and not self._jobs[-1][1] and self._jobs[-1][0].id == snapshot.id:
                self._jobs.pop()
            self._jobs.append((snapshot, backup))
            if not self._running:
                self._running = True
                threading.Thread(target=self._run, name="autosave", daemon=True).start()
        if self._closed:
            self.flush()

    def flush(self) -> bool:
        """Write now, and wait. True if the latest snapshot is on the disk."""
        with self._change:
            if not self._running:
                return self._unwritten is None
            self._hurried = True
            self._change.notify_all()
            done = self._change.wait_for(
                lambda: not (self._running and (self._hurried or self._busy)), FLUSH_SECONDS
            )
            return done and self._unwritten is None

    def close(self) -> None:
        self._closed = True
        self.flush()

    def _run(self) -> None:
        sweep(self._recovery.folder)
        sweep(self._backups.folder)
        while True:
            jobs = self._next_jobs()
            # A collection on this thread could destroy one of the window's objects on it.
            with collector_paused():
                for job in jobs:
                    self._attempt(*job)
            with self._change:
                self._busy = False
                ending = self._closed and not self._jobs
                self._running = not ending
                self._change.notify_all()
            if ending:
                return

    def _next_jobs(self) -> list[_Job]:
        with self._change:
            patience = RETRY_SECONDS if self._unwritten else None
            self._change.wait_for(lambda: self._jobs or self._hurried, patience)
            self._change.wait_for(lambda: self._hurried, DELAY_SECONDS)
            jobs, self._jobs = self._jobs, []
            self._busy, self._hurried = True, False
            return jobs or ([(self._unwritten, None)] if self._unwritten else [])

    def _attempt(self, snapshot: Snapshot, backup: Reason | None) -> None:
        failure: Outcome = "failed"
        self._unwritten = snapshot
        try:
            if self._journal is None or self._journal.path.stem != snapshot.id:
                self._journal = self._recovery.journal(snapshot.id)
            journal = self._journal
            journal.write(snapshot)
            if self._marked != snapshot.id:
                self._recovery.mark_open(snapshot.id)
                self._marked = snapshot.id
            self._unwritten, failure = None, "backup_failed"
            self._report("saved", "")
            if backup:
                self._backups.add(journal.path, snapshot.origin, backup)
        except Exception as error:  # Whatever it is, the GM must hear, and the thread go on.
            self._report(failure, str(error) if isinstance(error, TrackerError) else repr(error))
