"""Every icon and picture that the packages need, drawn from the one SVG."""

import struct
from pathlib import Path

from project import write
from PySide6.QtCore import QBuffer, QRectF, Qt
from PySide6.QtGui import QColor, QImage, QImageWriter, QLinearGradient, QPainter
from PySide6.QtSvg import QSvgRenderer

from tracker.bundled import RESOURCES

ICON = RESOURCES / "icons/app.svg"
SIZES = (16, 24, 32, 48, 64, 128, 256)
_ICNS_KINDS = {b"ic11": 32, b"ic12": 64, b"ic07": 128, b"ic08": 256, b"ic09": 512, b"ic10": 1024}


def png(size: int) -> bytes:
    image = QImage(size, size, QImage.Format.Format_ARGB32)
    image.fill(Qt.GlobalColor.transparent)
    with QPainter(image) as painter:
        QSvgRenderer(str(ICON)).render(painter)
    return _encoded(image, b"png")


def ico() -> bytes:
    images = [png(size) for size in SIZES]
    head, offset = struct.pack("<3H", 0, 1, len(images)), 6 + 16 * len(images)
    for size, image in zip(SIZES, images, strict=True):
        head += struct.pack("<4B2H2I", size % 256, size % 256, 0, 0, 1, 32, len(image), offset)
        offset += len(image)
    return head + b"".join(images)


def icns() -> bytes:
    def chunk(kind: bytes, data: bytes) -> bytes:
        return kind + struct.pack(">I", len(data) + 8) + data

    return chunk(b"icns", b"".join(chunk(kind, png(size)) for kind, size in _ICNS_KINDS.items()))


def installer_side() -> bytes:
    """The strip beside the installer's first and last pages, at twice its size for sharpness."""
    image = QImage(328, 628, QImage.Format.Format_RGB32)
    night = QLinearGradient(0, 0, 0, image.height())
    night.setColorAt(0, QColor("#1f3f8f"))
    night.setColorAt(0.55, QColor("#1f3f8f"))
    night.setColorAt(1, QColor("#0f1524"))
    with QPainter(image) as painter:
        painter.fillRect(image.rect(), night)
        QSvgRenderer(str(ICON)).render(painter, QRectF(24, 64, 280, 280))
    return _encoded(image, b"bmp")


def draw_all(folder: Path) -> None:
    write(folder / "app.ico", ico())
    write(folder / "app.icns", icns())
    write(folder / "installer-side.bmp", installer_side())


def _encoded(image: QImage, format: bytes) -> bytes:
    buffer = QBuffer()
    writer = QImageWriter(buffer, format)
    if not writer.write(image):
        raise OSError(writer.errorString())
    return bytes(buffer.data().data())
