"""Line icons, drawn in the theme's colours. Their names are in resources/icons/glyphs.json."""

from functools import cache

import msgspec
from PySide6.QtCore import QByteArray, Qt
from PySide6.QtGui import QAction, QIcon, QPainter, QPixmap
from PySide6.QtSvg import QSvgRenderer
from PySide6.QtWidgets import QAbstractButton, QApplication

from tracker.bundled import RESOURCES
from tracker.ui.theme import colours

_PIXELS = 48
_SVG = (
    '<svg viewBox="0 0 24 24"><path d="{path}" fill="none" stroke="{colour}" stroke-width="2"'
    ' stroke-linecap="round" stroke-linejoin="round"/></svg>'
)


@cache
def _glyphs() -> dict[str, str]:
    return msgspec.json.decode((RESOURCES / "icons/glyphs.json").read_bytes(), type=dict[str, str])


@cache
def glyph(name: str, colour: str, pixels: int = _PIXELS) -> QPixmap:
    pixmap = QPixmap(pixels, pixels)
    pixmap.fill(Qt.GlobalColor.transparent)
    painter = QPainter(pixmap)
    QSvgRenderer(QByteArray(_SVG.format(path=_glyphs()[name], colour=colour).encode())).render(
        painter
    )
    painter.end()
    return pixmap


def icon(name: str, tint: str = "text") -> QIcon:
    """`tint` names a field of Colours."""
    return QIcon(glyph(name, getattr(colours(), tint)))


def set_icon(target: QAbstractButton | QAction, name: str, tint: str = "text") -> None:
    """Give an icon that follows the theme."""
    target.setProperty("glyph", f"{name} {tint}")
    target.setIcon(icon(name, tint))


def retint_icons() -> None:
    for widget in QApplication.allWidgets():
        buttons = [widget] if isinstance(widget, QAbstractButton) else []
        targets: list[QAbstractButton | QAction] = [*widget.actions(), *buttons]
        for target in targets:
            if described := target.property("glyph"):
                target.setIcon(icon(*described.split()))


def application_icon() -> QIcon:
    return QIcon(str(RESOURCES / "icons/app.svg"))
