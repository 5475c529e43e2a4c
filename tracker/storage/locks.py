"""Let one process at a time read, change and write the library."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from filelock import FileLock, Timeout

from tracker.errors import TrackerError
from tracker.storage.folders import data_folder
from tracker.storage.writing import write_failure

PATIENCE_SECONDS = 5.0


@contextmanager
def sole_writer(path: Path) -> Iterator[None]:
    """One lock serves every file, so `path` is only for the message."""
    try:
        with FileLock(data_folder() / "writing.lock", PATIENCE_SECONDS):
            yield
    except Timeout:
        raise TrackerError(
            f"Another copy of the program is changing {path.name}. Try again."
        ) from None
    except OSError as error:
        raise write_failure(path, error) from error
