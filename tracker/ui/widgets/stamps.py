"""What is drawn in Python is drawn once, and after that only copied to the screen."""

from collections.abc import Callable, Hashable
from functools import lru_cache
from math import ceil

from PySide6.QtCore import QRect
from PySide6.QtGui import QColor, QPainter, QPixmap

from tracker.ui.theme import colours

_SMOOTH = QPainter.RenderHint.Antialiasing | QPainter.RenderHint.SmoothPixmapTransform


class Stamps:
    """Pictures on the surface's colour. The one unused for longest is dropped first."""

    def __init__(self, most: int) -> None:
        self._picture_for = lru_cache(most)(lambda *key: QPixmap())

    def forget(self) -> None:
        self._picture_for.cache_clear()

    def put(
        self, onto: QPainter, rect: QRect, look: Hashable, draw: Callable[[QPainter, QRect], None]
    ) -> None:
        """Equal looks must be drawn alike."""
        width, height, ratio = rect.width(), rect.height(), onto.device().devicePixelRatioF()
        picture = self._picture_for(look, width, height, ratio, colours().name)
        if picture.isNull():
            picture.swap(QPixmap(ceil(width * ratio), ceil(height * ratio)))
            picture.setDevicePixelRatio(ratio)
            picture.fill(QColor(colours().surface))
            with QPainter(picture) as painter:
                painter.setRenderHints(_SMOOTH)
                draw(painter, QRect(0, 0, width, height))
        onto.drawPixmap(rect.topLeft(), picture)
