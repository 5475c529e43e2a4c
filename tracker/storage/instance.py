"""One running copy for each data folder. Later copies leave their file in its inbox."""

import os
import time
from contextlib import suppress
from pathlib import Path

from tracker.errors import TrackerError
from tracker.storage.ids import new_id
from tracker.storage.locks import lock
from tracker.storage.reading import read_bytes
from tracker.storage.recovery.copies import files_in, remove
from tracker.storage.writing import write_safely

PATIENCE_SECONDS = 10.0
_REQUEST = ".request"


class Instance:
    def __init__(self, data_folder: Path) -> None:
        self.inbox = data_folder / "inbox"
        self._lock_file = data_folder / "running.lock"
        self._descriptor: int | None = None

    def claim(self) -> bool:
        """False if another copy runs. The system frees the lock however its holder ends."""
        try:
            self.inbox.mkdir(parents=True, exist_ok=True)
            descriptor = os.open(self._lock_file, os.O_RDWR | os.O_CREAT, 0o666)
        except OSError:
            return True  # Nothing can be written there, which autosave will say.
        try:
            lock(descriptor)
        except OSError as error:
            os.close(descriptor)
            # Any other error is from a drive that has no locks.
            return not isinstance(error, BlockingIOError | PermissionError)
        self._descriptor = descriptor
        return True

    def release(self) -> None:
        if self._descriptor is not None:
            os.close(self._descriptor)
            self._descriptor = None

    def hand_over(self, file: Path | None) -> bool:
        """True once the running copy has taken the file; False if this copy is the one to run."""
        if self.claim():
            return False
        request = self.inbox / f"{time.time_ns():020}-{new_id()}{_REQUEST}"
        write_safely(request, os.fsencode(file.absolute()) if file else b"")
        deadline = time.monotonic() + PATIENCE_SECONDS
        try:
            while time.monotonic() < deadline:
                time.sleep(0.05)
                if not request.exists():
                    return True
                if self.claim():  # It was closing.
                    return False
        finally:
            remove(request)
        raise TrackerError("It does not answer. Close it, or end it, and then start again.")

    def take_requests(self) -> list[Path | None]:
        """None asks only for the window."""
        wanted = []
        for request in files_in(self.inbox, _REQUEST):
            with suppress(TrackerError, UnicodeDecodeError):
                name = os.fsdecode(read_bytes(request))
                wanted.append(Path(name) if name else None)
            remove(request)
        return wanted
