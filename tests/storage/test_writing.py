import errno
import io
import os
import stat

import pytest

from tracker.errors import TrackerError
from tracker.storage import writing
from tracker.storage.writing import write_safely

posix_only = pytest.mark.skipif(os.name == "nt", reason="needs POSIX modes and links")


@pytest.fixture
def file(tmp_path, monkeypatch):
    monkeypatch.setattr(writing, "RETRY_PAUSES", (0, 0, 0))
    (tmp_path / "a.encounter").write_bytes(b"old")
    return tmp_path / "a.encounter"


def fail_at(step, error, monkeypatch):
    def fail(*_):
        raise error

    class Failing(io.FileIO):
        def write(self, data):
            written = super().write(data[:2] if step == "write" else data)
            return fail() if step == "write" else written

        def flush(self):
            if step == "flush" and not self.closed:
                fail()

        def close(self):
            was_open = not self.closed
            super().close()
            if step == "close" and was_open:
                fail()

    if step in ("fsync", "replace"):
        monkeypatch.setattr(os, step, fail)
    else:
        monkeypatch.setattr(writing, "open", fail if step == "open" else Failing, raising=False)


@pytest.mark.parametrize("step", ["open", "write", "flush", "fsync", "close", "replace"])
@pytest.mark.parametrize(
    ("code", "message"),
    [
        (errno.ENOSPC, "the disk is full"),
        (errno.EACCES, "read-only, or another program"),
        (errno.EROFS, "the disk is read-only"),
        (errno.EIO, "it broke"),
    ],
)
def test_a_failure_at_any_step_leaves_the_old_file_whole(file, monkeypatch, step, code, message):
    with monkeypatch.context() as patch, pytest.raises(TrackerError, match=message):
        fail_at(step, OSError(code, "it broke"), patch)
        write_safely(file, b"new contents")
    assert file.read_bytes() == b"old"
    assert list(file.parent.iterdir()) == [file]


def test_a_file_held_for_a_moment_is_retried(file, monkeypatch):
    refusals, replace = [PermissionError(), PermissionError()], os.replace

    def held(*paths):
        if refusals:
            raise refusals.pop()
        replace(*paths)

    monkeypatch.setattr(os, "replace", held)
    write_safely(file, b"new")
    assert file.read_bytes() == b"new"


def test_a_vanished_folder_is_reported_and_only_our_own_are_made(tmp_path, home):
    with pytest.raises(TrackerError, match="folder is not there"):
        write_safely(tmp_path / "stick" / "a.encounter", b"new")
    write_safely(home / "deep" / "a", b"new")
    assert (home / "deep" / "a").read_bytes() == b"new"


def test_a_read_only_file_and_a_folder_are_left_alone(file):
    file.chmod(stat.S_IREAD)
    with pytest.raises(TrackerError, match="read-only"):
        write_safely(file, b"new")
    with pytest.raises(TrackerError, match="a folder or a device"):
        write_safely(file.parent, b"new")
    assert file.read_bytes() == b"old"


@posix_only
def test_a_link_and_a_private_mode_survive(file):
    file.chmod(0o600)
    link = file.with_name("link")
    link.symlink_to(file)
    write_safely(link, b"new")
    assert link.is_symlink()
    assert (file.read_bytes(), stat.S_IMODE(file.stat().st_mode)) == (b"new", 0o600)
