"""The HP bar."""

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QColor, QPainter

from tracker.ui.theme import colours


def paint_bar(painter: QPainter, rect: QRectF, share: float, was: float = 0) -> None:
    """What lies between `share` and `was` has just been lost."""
    c, lost, height = colours(), QColor(colours().danger), rect.height()
    lost.setAlphaF(0.45)
    painter.setPen(Qt.PenStyle.NoPen)
    for part, colour in ((1, QColor(c.line)), (was, lost), (share, QColor(c.of_health(share)))):
        if part > 0:
            painter.setBrush(colour)
            width = max(height, rect.width() * min(part, 1))
            painter.drawRoundedRect(
                QRectF(rect.x(), rect.y(), width, height), height / 2, height / 2
            )
