"""Reading a picture, and scaling it down to be kept."""

from pathlib import Path

from PySide6.QtCore import QBuffer, QByteArray, Qt
from PySide6.QtGui import QImage, QImageReader

from tracker.errors import TrackerError
from tracker.limits import MAX_PICTURE_PIXELS
from tracker.storage.pictures import keep_picture
from tracker.storage.reading import read_bytes

_KEPT_PIXELS = 256
_MOST_IN_A_PHOTO = 65_000_000
"""A 64-megapixel camera's. A picture that came with a fight has the lower limit."""


def _read(data: bytes, most_pixels: int) -> QImage:
    """Its size is asked for first, so that a huge one is refused before it is decoded."""
    buffer = QBuffer()
    buffer.setData(QByteArray(data))
    reader = QImageReader(buffer)
    reader.setAutoTransform(True)
    if reader.format().data() not in (b"png", b"jpeg", b"gif", b"bmp", b"webp"):
        raise TrackerError("That is not a picture that can be read. Use a PNG, JPEG or WebP.")
    size = reader.size()
    if size.width() * size.height() > most_pixels:
        raise TrackerError(
            f"That picture is {size.width():,} × {size.height():,} pixels, which is too large."
        )
    # A JPEG is then never whole in memory. Twice what is kept leaves room to scale it smoothly.
    if (times := min(size.width(), size.height()) // (2 * _KEPT_PIXELS)) > 1:
        reader.setScaledSize(size / times)
    if (image := reader.read()).isNull():
        raise TrackerError("That picture is damaged.")
    return image


def _squared(image: QImage, pixels: int) -> QImage:
    side = min(image.width(), image.height())
    # A face is usually nearer the top.
    cut = image.copy((image.width() - side) // 2, (image.height() - side) // 4, side, side)
    return cut.scaled(pixels, pixels, mode=Qt.TransformationMode.SmoothTransformation)


def square_of(data: bytes, pixels: int) -> QImage:
    """Null if it cannot be read."""
    try:
        return _squared(_read(data, MAX_PICTURE_PIXELS), pixels)
    except TrackerError:
        return QImage()


def keep_image(source: Path | QImage) -> str:
    """Returns its digest."""
    image = _read(read_bytes(source), _MOST_IN_A_PHOTO) if isinstance(source, Path) else source
    if image.isNull():
        raise TrackerError("There is no picture to paste. Copy one first.")
    buffer = QBuffer()
    # At 16 bits a channel, it could be too large to keep.
    square = _squared(image, _KEPT_PIXELS).convertToFormat(QImage.Format.Format_ARGB32)
    square.save(buffer, "PNG")  # type: ignore[call-overload]
    return keep_picture(bytes(buffer.data().data()))
