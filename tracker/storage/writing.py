"""The one way in which a file is written: it holds the old bytes or the new, never a mixture."""

import errno
import os
import stat
import time
from contextlib import suppress
from pathlib import Path
from zlib import crc32

from tracker.errors import TrackerError
from tracker.storage.folders import config_folder, data_folder, originals_folder

RETRY_PAUSES = (0.02, 0.05, 0.1, 0.2, 0.4)
TEMPORARY_SUFFIX = ".saving"
_CAUSES = {
    errno.ENOSPC: "the disk is full. Free some space, or save somewhere else",
    errno.EDQUOT: "the disk is full. Free some space, or save somewhere else",
    errno.EROFS: "the disk is read-only. Save somewhere else",
    errno.ENOENT: "its folder is not there. Reconnect the drive, or save somewhere else",
}
_NOT_ALLOWED = "it or its folder is read-only, or another program is using it. Save somewhere else"


def write_safely(path: Path, data: bytes) -> None:
    """Raises TrackerError, with the old file whole. Only the program's own folders are created."""
    try:
        if path.is_relative_to(data_folder()) or path.is_relative_to(config_folder()):
            path.parent.mkdir(parents=True, exist_ok=True)
        _write(Path(os.path.realpath(path)), data)
    except OSError as error:
        raise write_failure(path, error) from error


def append_safely(path: Path, data: bytes) -> None:
    """For a file whose reader ignores an unfinished end."""
    try:
        with open(path, "ab") as file:
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
    except OSError as error:
        raise write_failure(path, error) from error


def keep_copy(path: Path, data: bytes) -> Path:
    """Put what `path` holds among the originals, before it is written over."""
    copy = originals_folder() / f"{path.stem[:60]}-{crc32(data):08x}{path.suffix[:20]}"
    write_safely(copy, data)
    return copy


def write_failure(path: Path, error: OSError) -> TrackerError:
    cause = _NOT_ALLOWED if isinstance(error, PermissionError) else _CAUSES.get(error.errno or 0)
    return TrackerError(f"{path} could not be saved: {cause or error.strerror or error}.")


def _write(path: Path, data: bytes) -> None:
    mode = _mode_to_keep(path)
    temporary = path.with_name(f".{path.name[:40]}.{os.urandom(4).hex()}{TEMPORARY_SUFFIX}")
    try:
        with open(temporary, "xb") as file:
            if mode is not None:
                with suppress(OSError):  # Memory sticks have no modes.
                    os.chmod(temporary, mode)
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        _replace(temporary, path)
    except BaseException:
        with suppress(OSError):
            temporary.unlink()
        raise
    _sync_folder(path.parent)


def _mode_to_keep(path: Path) -> int | None:
    try:
        mode = path.stat().st_mode
    except FileNotFoundError:
        return None
    if not stat.S_ISREG(mode):
        raise OSError(errno.EISDIR, "it is a folder or a device, not a file")
    if not mode & stat.S_IWUSR:
        # Replacing would succeed on POSIX, against the wish of whoever protected the file.
        raise PermissionError(errno.EACCES, "read-only")
    return stat.S_IMODE(mode)


def _replace(temporary: Path, path: Path) -> None:
    """Sync clients and virus scanners hold a file for a moment."""
    for pause in RETRY_PAUSES:
        try:
            return os.replace(temporary, path)
        except OSError as error:
            if not isinstance(error, PermissionError) and error.errno != errno.EBUSY:
                raise
        time.sleep(pause)
    return os.replace(temporary, path)


def _sync_folder(folder: Path) -> None:
    """Make the new name survive a power cut. Windows and some network drives cannot."""
    with suppress(OSError):
        descriptor = os.open(folder, os.O_RDONLY)
        try:
            os.fsync(descriptor)
        finally:
            os.close(descriptor)
