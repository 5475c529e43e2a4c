"""Let one process at a time read, change and write a file."""

import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from tracker.errors import TrackerError
from tracker.storage.writing import write_failure

PATIENCE_SECONDS = 5.0

if sys.platform == "win32":
    import msvcrt

    def lock(descriptor: int) -> None:
        msvcrt.locking(descriptor, msvcrt.LK_NBLCK, 1)

else:
    import fcntl

    def lock(descriptor: int) -> None:
        fcntl.flock(descriptor, fcntl.LOCK_EX | fcntl.LOCK_NB)


@contextmanager
def sole_writer(path: Path) -> Iterator[None]:
    """The system drops the lock with its process, so a crash leaves nothing to clear."""
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        file = path.with_name(f".{path.name}.lock").open("ab")
    except OSError as error:
        raise write_failure(path, error) from error
    with file:
        deadline = time.monotonic() + PATIENCE_SECONDS
        while True:
            try:
                lock(file.fileno())
            except (BlockingIOError, PermissionError):
                if time.monotonic() > deadline:
                    raise TrackerError(
                        f"Another copy of the program is changing {path.name}. Try again."
                    ) from None
                time.sleep(0.02)
                continue
            except OSError:
                pass  # Some network drives have no locks, which is no reason not to save.
            break
        yield
