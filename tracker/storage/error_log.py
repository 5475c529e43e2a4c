"""The log of unexpected errors, for the GM to send with a report."""

import platform
import time
import traceback
from contextlib import suppress
from pathlib import Path

from tracker import APP_NAME, __version__
from tracker.errors import TrackerError
from tracker.storage.folders import data_folder
from tracker.storage.reading import read_bytes
from tracker.storage.writing import write_safely

MAX_BYTES = 200_000


def log_error(error: BaseException) -> Path:
    """Add the error to the log, which keeps only its latest part, and return where that is."""
    path, earlier = data_folder() / "errors.log", b""
    with suppress(TrackerError):
        earlier = read_bytes(path)
    heading = (
        f"{time.strftime('%Y-%m-%d %H:%M:%S')} {APP_NAME} {__version__}, "
        f"Python {platform.python_version()}, {platform.system()} {platform.release()}\n"
    )
    entry = heading + "".join(traceback.format_exception(error)) + "\n"
    write_safely(path, (earlier + entry.encode(errors="backslashreplace"))[-MAX_BYTES:])
    return path
