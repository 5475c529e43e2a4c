"""A creature's face: round for the party, and square for everyone else."""

from collections.abc import Callable
from functools import lru_cache

from PySide6.QtCore import QRect, QRectF, Qt
from PySide6.QtGui import (
    QBrush,
    QColor,
    QFont,
    QImage,
    QLinearGradient,
    QPainter,
    QPaintEvent,
    QPixmap,
)
from PySide6.QtWidgets import QWidget

from tracker.model.base import Side
from tracker.model.creature import Creature, Portrait
from tracker.rules.portraits import COLOURS, portrait_of
from tracker.storage.pictures import stored_picture
from tracker.ui.icons import icon_font
from tracker.ui.portraits.pictures import square_of
from tracker.ui.theme import scaled


@lru_cache(maxsize=256)
def face(portrait: Portrait, is_round: bool, pixels: int) -> QPixmap:
    """`portrait` has its emblem and colour filled in."""
    pixmap, area = QPixmap(pixels, pixels), QRectF(0, 0, pixels, pixels)
    pixmap.fill(Qt.GlobalColor.transparent)
    data = stored_picture(portrait.picture)
    picture = square_of(data, pixels) if data else QImage()
    shade, colour = (
        QLinearGradient(area.topLeft(), area.bottomRight()),
        QColor(COLOURS[portrait.colour]),
    )
    shade.setColorAt(0, colour.lighter(112))
    shade.setColorAt(1, colour.darker(165))
    radius = pixels / 2 if is_round else pixels / 4.5
    with QPainter(pixmap) as painter:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.setPen(Qt.PenStyle.NoPen)
        for brush in (QBrush(shade), *([QBrush(picture)] if not picture.isNull() else [])):
            painter.setBrush(brush)
            painter.drawRoundedRect(area, radius, radius)
        if picture.isNull():
            family, codes = icon_font()
            code = codes.get(portrait.emblem)
            font = QFont(family) if code else scaled(QFont(), bold=True)
            font.setPixelSize(max(1, round(pixels * (0.62 if code else 0.5))))
            font.setStyleStrategy(QFont.StyleStrategy.NoSubpixelAntialias)
            painter.setFont(font)
            painter.setPen(QColor("white"))
            painter.drawText(
                area, Qt.AlignmentFlag.AlignCenter, chr(int(code, 16)) if code else portrait.emblem
            )
    return pixmap


def paint_portrait(
    painter: QPainter, rect: QRect, portrait: Portrait, side: Side, faded: bool = False
) -> None:
    pixels = round(rect.width() * painter.device().devicePixelRatioF())
    painter.setOpacity(0.4 if faded else 1)
    painter.drawPixmap(rect, face(portrait, side == "party", max(pixels, 1)))
    painter.setOpacity(1)


class PortraitView(QWidget):
    def __init__(self, size: int) -> None:
        super().__init__()
        self.setFixedSize(size, size)
        self.shown: tuple[Portrait, Side, bool] | None = None

    def show_face(
        self, portrait: Portrait | None, side: Side = "foes", faded: bool = False
    ) -> None:
        if (shown := (portrait, side, faded) if portrait else None) != self.shown:
            self.shown = shown
            self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        if self.shown:
            with QPainter(self) as painter:
                paint_portrait(painter, self.rect(), *self.shown)


def face_painter(creature: Creature) -> Callable[[QPainter, QRect], None]:
    """For a row of a list."""
    return lambda painter, rect: paint_portrait(
        painter, rect, portrait_of(creature), creature.usual_side
    )
