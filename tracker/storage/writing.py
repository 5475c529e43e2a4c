"""The one way in which a file is written: it holds the old bytes or the new, never a mixture."""

import errno
import os
import stat
import sys
import time
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path

from tracker.errors import TrackerError
from tracker.storage.folders import config_folder, data_folder, files_in

RETRY_PAUSES = (0.02, 0.05, 0.1, 0.2, 0.4)
TEMPORARY_SUFFIX = ".saving"
_ABANDONED_SECONDS = 3600
_CAUSES = {
    errno.ENOSPC: "the disk is full. Free some space, or save somewhere else",
    errno.EDQUOT: "the disk is full. Free some space, or save somewhere else",
    errno.EROFS: "the disk is read-only. Save somewhere else",
    errno.ENOENT: "its folder is not there. Reconnect the drive, or save somewhere else",
}
_NOT_ALLOWED = "it or its folder is read-only, or another program is using it. Save somewhere else"


def write_safely(path: Path, data: bytes) -> None:
    """Raises TrackerError, with the old file whole. Only the program's own folders are created."""
    write_together({path: data})


def write_together(files: Mapping[Path, bytes]) -> None:
    """No file is replaced until the disk has taken them all."""
    staged: dict[Path, tuple[Path, Path]] = {}
    try:
        for path, data in files.items():
            if path.is_relative_to(data_folder()) or path.is_relative_to(config_folder()):
                path.parent.mkdir(parents=True, exist_ok=True)
            real = Path(os.path.realpath(path))
            name = f".{real.name[:40]}.{os.urandom(4).hex()}{TEMPORARY_SUFFIX}"
            staged[path] = real.with_name(name), real
            _stage(*staged[path], data)
        for path in files:
            _replace(*staged[path])
            _sync_folder(staged.pop(path)[1].parent)
    except OSError as error:
        raise write_failure(path, error) from error
    finally:
        for temporary, _ in staged.values():
            remove(temporary)


def append_safely(path: Path, data: bytes) -> None:
    """For a file whose reader ignores an unfinished end."""
    try:
        with open(path, "ab") as file:
            file.write(data)
            file.flush()
            _sync(file.fileno())
    except OSError as error:
        raise write_failure(path, error) from error


def remove(path: Path) -> None:
    """For what does no harm by staying."""
    with suppress(OSError):
        path.unlink()


def sweep(folder: Path) -> None:
    """Remove the temporary files of writes that a crash cut short."""
    for path in files_in(folder, TEMPORARY_SUFFIX):
        with suppress(OSError):
            if path.stat().st_mtime < time.time() - _ABANDONED_SECONDS:
                path.unlink()


def write_failure(path: Path, error: OSError) -> TrackerError:
    cause = _NOT_ALLOWED if isinstance(error, PermissionError) else _CAUSES.get(error.errno or 0)
    return TrackerError(f"{path} could not be saved: {cause or error.strerror or error}.")


def _stage(temporary: Path, path: Path, data: bytes) -> None:
    mode = _mode_to_keep(path)
    with open(temporary, "xb") as file:
        if mode is not None:
            with suppress(OSError):  # Memory sticks have no modes.
                os.chmod(temporary, mode)
        file.write(data)
        file.flush()
        _sync(file.fileno())


def _sync(descriptor: int) -> None:
    os.fsync(descriptor)
    if sys.platform == "darwin":
        import fcntl

        # There, fsync leaves the data in the drive's own cache. Network drives refuse this.
        with suppress(OSError):
            fcntl.fcntl(descriptor, fcntl.F_FULLFSYNC)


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
            _sync(descriptor)
        finally:
            os.close(descriptor)
