"""What is drawn in Python is drawn once, and after that only copied to the screen."""

from collections.abc import Callable, Hashable
from math import ceil

from PySide6.QtCore import QRect
from PySide6.QtGui import QColor, QPainter, QPixmap

from tracker.ui.theme import colours

_SMOOTH = QPainter.RenderHint.Antialiasing | QPainter.RenderHint.SmoothPixmapTransform


class Stamps:
    """Pictures on the surface's colour. The one unused for longest is dropped first."""

    def __init__(self, most: int) -> None:
        self._most = most
        self._pictures: dict[Hashable, QPixmap] = {}

    def forget(self) -> None:
        self._pictures = {}

    def picture(
        self,
        look: Hashable,
        width: int,
        height: int,
        ratio: float,
        draw: Callable[[QPainter, QRect], None],
    ) -> QPixmap:
        """Equal looks must be drawn alike."""
        key = (look, width, ratio, colours().name)
        picture = self._pictures.pop(key, None)
        if picture is None:
            picture = QPixmap(ceil(width * ratio), ceil(height * ratio))
            picture.setDevicePixelRatio(ratio)
            picture.fill(QColor(colours().surface))
            with QPainter(picture) as painter:
                painter.setRenderHints(_SMOOTH)
                draw(painter, QRect(0, 0, width, height))
            if len(self._pictures) >= self._most:
                del self._pictures[next(iter(self._pictures))]
        self._pictures[key] = picture
        return picture
