"""Let one process at a time read, change and write a file."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from filelock import FileLock, Timeout

from tracker.errors import TrackerError
from tracker.storage.writing import write_failure

PATIENCE_SECONDS = 5.0


@contextmanager
def sole_writer(path: Path) -> Iterator[None]:
    try:
        with FileLock(path.with_name(f".{path.name}.lock"), PATIENCE_SECONDS):
            yield
    except Timeout:
        raise TrackerError(
            f"Another copy of the program is changing {path.name}. Try again."
        ) from None
    except OSError as error:
        raise write_failure(path, error) from error
