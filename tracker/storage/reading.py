"""Read a file's bytes within the size limit, and its text however it was encoded."""

import codecs
import stat
from pathlib import Path
from zlib import crc32

from tracker.errors import TrackerError
from tracker.limits import MAX_FILE_BYTES

TOO_LARGE = f"is larger than the limit of {MAX_FILE_BYTES // 1_000_000} MB"
# UTF-32's little-endian mark begins with UTF-16's, so it comes first.
_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)


def read_bytes(path: Path) -> bytes:
    """Raises TrackerError for anything but a readable, regular file within the limit."""
    try:
        status = path.stat()
        # Checked before opening, because opening a pipe would wait for ever.
        if not stat.S_ISREG(status.st_mode):
            raise TrackerError(f"{path} is a folder or a device, not a file.")
        if status.st_size > MAX_FILE_BYTES:
            raise TrackerError(f"{path} {TOO_LARGE}.")
        return path.read_bytes()
    except FileNotFoundError:
        raise TrackerError(f"{path} does not exist.") from None
    except OSError as error:
        raise TrackerError(f"{path} cannot be opened: {error.strerror or error}.") from None


def fingerprint(path: Path) -> str:
    """Changes when the contents do, and not when sync only touches them. Empty if unreadable."""
    try:
        data = read_bytes(path)
    except TrackerError:
        return ""
    return f"{len(data)}-{crc32(data):08x}"


def decode_text(data: bytes) -> str:
    """By its byte-order mark; else UTF-16 if it looks so, UTF-8 if it can be, or Windows-1252."""
    if wide := _wide_encoding(data):
        try:
            return data.decode(wide)
        except UnicodeDecodeError:
            raise TrackerError("The file is cut off, or is not text.") from None
    data = data.removeprefix(codecs.BOM_UTF8)
    try:
        return data.decode("utf-8")
    except UnicodeDecodeError:
        return data.decode("cp1252", errors="replace")


def _wide_encoding(data: bytes) -> str | None:
    for mark, encoding in _MARKS:
        if data.startswith(mark):
            return encoding
    # Without a mark, UTF-16 shows as the zero half of each Latin letter, digit and sign.
    start = data[:400]
    even, odd = start[::2].count(0), start[1::2].count(0)
    if abs(odd - even) > len(start) // 8:
        return "utf-16-le" if odd > even else "utf-16-be"
    return None
