"""One running copy for each data folder. Later copies leave their file in its inbox."""

import os
import time
from contextlib import suppress
from pathlib import Path

from filelock import FileLock, Timeout

from tracker.errors import TrackerError
from tracker.storage.folders import files_in
from tracker.storage.ids import new_id
from tracker.storage.reading import read_bytes
from tracker.storage.writing import remove, write_safely

PATIENCE_SECONDS = 10.0
_REQUEST = ".request"


class Instance:
    def __init__(self, data_folder: Path) -> None:
        self.inbox = data_folder / "inbox"
        self._lock = FileLock(data_folder / "running.lock", timeout=0)

    def claim(self) -> bool:
        """False if another copy runs. The system frees the lock however its holder ends."""
        try:
            self.inbox.mkdir(parents=True, exist_ok=True)
            self._lock.acquire()
        except Timeout:
            return False
        except OSError:
            pass  # Nothing can be written there, which autosave will say.
        return True

    def release(self) -> None:
        self._lock.release(force=True)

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
